//! Drawing. Only the terminal's own colours are used, so any theme suits it.

use guards::base::text::{count, one_line, shorten};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Cell, Clear, Padding, Paragraph, Row, Sparkline, Table, Wrap};

use super::actions::DIFF;
use super::app::{App, Dialog};
use super::pages::{self, BAR_LIMIT, HOURS, View};
use crate::policy::Mode;

/// From these widths on, a row says when and whose it is, and the detail stands beside the list.
const WITH_TIMES: u16 = 52;
const WITH_NAMES: u16 = 68;
const SIDE_BY_SIDE: u16 = 150;
/// Between two columns.
const GAP: usize = 2;

fn pane(title: &str) -> Block<'static> {
    let title = format!(" {} ", one_line(title)).bold().not_dim();
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(Style::new().dim())
        .title(title)
        .padding(Padding::horizontal(1))
}

fn paragraph<'a>(lines: impl Iterator<Item = &'a str>, is_diff: bool) -> Paragraph<'a> {
    let line = |text: &str| {
        // `changes --diff` indents a diff's lines by this much, which a narrow screen has no room for.
        let of_diff = text.strip_prefix("      ").filter(|_| is_diff);
        let colour = match of_diff.and_then(|line| line.chars().next()) {
            Some('+') => Color::Green,
            Some('-') => Color::Red,
            Some('@') => Color::Cyan,
            _ => Color::Reset,
        };
        Line::raw(one_line(&of_diff.unwrap_or(text).replace('\t', "    ")).into_owned()).fg(colour)
    };
    Paragraph::new(lines.map(line).collect::<Vec<_>>()).wrap(Wrap { trim: false })
}

pub fn all(frame: &mut Frame<'_>, app: &mut App) {
    let [top, tab_bar, body, bottom] =
        Layout::vertical([Constraint::Length(1), Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
            .areas(frame.area());
    frame.render_widget(heading(app, top.width), top);
    frame.render_widget(tabs(app, tab_bar.width), tab_bar);
    let mut hints = footer(app);
    // A hint is two spans, and one that does not fit is left out whole.
    while hints.width() > usize::from(bottom.width) && hints.spans.len() > 3 {
        hints.spans.truncate(hints.spans.len() - 2);
    }
    frame.render_widget(hints, bottom);
    if app.view == View::Overview {
        let chart_height = (body.height * 2 / 5).clamp(7, 14);
        let [counts, charts, rest] =
            Layout::vertical([Constraint::Length(1), Constraint::Length(chart_height), Constraint::Fill(1)])
                .areas(body);
        frame.render_widget(tallies(app), counts);
        chart(frame, app, charts);
        list(frame, app, rest);
    } else {
        let split = [Constraint::Fill(3), Constraint::Fill(2)];
        let [main, side] =
            if body.width >= SIDE_BY_SIDE { Layout::horizontal(split) } else { Layout::vertical(split) }.areas(body);
        list(frame, app, main);
        let detail = app.selected().into_iter().flat_map(|row| &row.detail).map(String::as_str);
        frame.render_widget(paragraph(detail, false).block(pane("Detail")), side);
    }
    if let Some(Dialog::Text { title, text, scroll, .. }) = &mut app.dialog {
        popup(frame, title, text, scroll, body);
    }
}

fn heading(app: &App, width: u16) -> Line<'static> {
    let is_enforcing = !app.status.hookless && app.status.mode == Mode::Enforce && app.status.paused_until.is_none();
    let mut line = Line::from(vec![
        " Continuum".bold(),
        format!(" · profile {} ·", one_line(&app.status.profile)).into(),
        format!(" {}", app.status.stance()).fg(if is_enforcing { Color::Green } else { Color::Red }),
    ]);
    if !app.waiting.is_empty() {
        line.extend([" · ".into(), format!("{} waiting", count(app.waiting.len(), "request")).yellow().bold()]);
    }
    if line.width() > usize::from(width) {
        line.spans.drain(..2);
    }
    line
}

/// The fullest labels that fit. The current view always has its name.
fn tabs(app: &App, width: u16) -> Line<'static> {
    let labels: [fn(usize, View) -> String; 4] = [
        |key, view| format!(" {key} {} ", view.names().0),
        |key, view| format!(" {key} {} ", view.names().1),
        |_, view| format!(" {}", view.names().1),
        |key, _| format!(" {key}"),
    ];
    let mut line = Line::default();
    for (index, label) in labels.into_iter().enumerate() {
        line = Line::default();
        for (key, view) in (1..).zip(View::ALL) {
            if view != app.view {
                line.push_span(label(key, view));
            } else if index < 2 {
                line.push_span(label(key, view).cyan().reversed().bold());
            } else {
                line.extend([" ".into(), labels[1](key, view).cyan().reversed().bold()]);
            }
        }
        if line.width() <= usize::from(width) {
            break;
        }
    }
    line
}

fn tallies(app: &App) -> Line<'static> {
    const SHOWN: [(&str, &str); 6] = [
        ("events", "events"),
        ("blocked", "blocked"),
        ("asked", "asked"),
        ("outside_sources", "sources"),
        ("candidate_facts", "to review"),
        ("checkpoints", "checkpoints"),
    ];
    let tally = |(name, label): (&str, &str)| {
        let value = app.status.systems.iter().find_map(|part| part.figures.get(name))?;
        Some([format!(" {label} ").into(), format!("{} ", value.to_string().trim_matches('"')).bold()])
    };
    SHOWN.into_iter().filter_map(tally).flatten().collect::<Vec<Span<'_>>>().into()
}

fn chart(frame: &mut Frame<'_>, app: &App, area: Rect) {
    let areas: [Rect; 2] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
    for ((series, area), (name, colour)) in
        app.activity.iter().zip(areas).zip([("Calls", Color::Cyan), ("Stops", Color::Red)])
    {
        let peak = series.iter().copied().max().unwrap_or(0);
        let more = if peak == u64::from(BAR_LIMIT) { "+" } else { "" };
        let block = pane(&format!("{name} per hour (peak {peak}{more})"))
            .title_bottom(format!(" {HOURS}h ago "))
            .title_bottom(Line::raw(" now ").right_aligned());
        let Rect { width, height, .. } = block.inner(area);
        // A cell has eight levels, and an hour with anything in it gets at least the lowest.
        let least = peak.div_ceil(8 * u64::from(height.max(1)));
        // In a narrow chart a column stands for several hours, and shows the busiest.
        let bar = |column: usize| {
            let [first, next] = [column, column + 1].map(|column| column * series.len() / usize::from(width));
            let value = series.iter().take(next.max(first + 1)).skip(first).copied().max().unwrap_or(0);
            if value > 0 { value.max(least) } else { 0 }
        };
        frame.render_widget(Sparkline::default().data((0..usize::from(width)).map(bar)).fg(colour).block(block), area);
    }
}

fn list(frame: &mut Frame<'_>, app: &mut App, area: Rect) {
    let mut title = if app.view == View::Overview { "Latest events" } else { app.view.names().0 }.to_owned();
    if let Some(filter) = app.filter {
        let system = app.status.systems.iter().find(|part| part.system.as_str() == filter);
        title += &format!(" · {}", system.map_or(filter, |part| part.role));
    }
    title.extend((!app.search.is_empty()).then(|| format!(" · \"{}\"", app.search)));
    let position = app.table.selected().map(|at| format!(" {} of {} ", at + 1, app.rows.len())).unwrap_or_default();
    let block = pane(&title).title_bottom(Line::raw(position).right_aligned());
    app.on_screen = 0..0;
    if app.rows.is_empty() {
        return frame.render_widget(Paragraph::new("Nothing here.".dim()).block(block), area);
    }
    let inner = block.inner(area);
    let has_times = !matches!(app.view, View::Systems | View::Forge);
    let widths = column_widths(&app.rows, inner.width, has_times);
    let rows = app.rows.iter().map(|row| {
        let styles = [Style::new(), Style::new().fg(row.colour), Style::new(), Style::new().dim()];
        let cells = row.cells.iter().chain([&row.whose]).zip(widths).zip(styles).filter(|((_, width), _)| *width > 0);
        Row::new(
            cells.map(|((text, width), style)| Cell::from(shorten(&one_line(text), width).into_owned()).style(style)),
        )
    });
    let widths = widths.into_iter().filter(|width| *width > 0).map(|width| Constraint::Length(width as u16));
    let table = Table::new(rows, widths)
        .column_spacing(GAP as u16)
        .row_highlight_style(Style::new().fg(Color::Reset).reversed())
        .block(block);
    frame.render_stateful_widget(table, area, &mut app.table);
    let first = app.table.offset();
    app.on_screen = first..app.rows.len().min(first + usize::from(inner.height));
}

/// What a row is about gets the room that the other columns leave. One that is left out has no width.
fn column_widths(rows: &[pages::Row], width: u16, has_times: bool) -> [usize; 4] {
    let room = usize::from(width);
    let widest = |text: fn(&pages::Row) -> &String| rows.iter().map(|row| text(row).chars().count()).max().unwrap_or(0);
    let without = |room: usize, column: usize| if column > 0 { room.saturating_sub(column + GAP) } else { room };
    let first = if has_times && width < WITH_TIMES { 0 } else { widest(|row| &row.cells[0]).min(room / 3) };
    let state = widest(|row| &row.cells[1]).min(room * 2 / 5);
    let rest = without(without(room, first), state);
    let name = if width < WITH_NAMES { 0 } else { widest(|row| &row.whose).min(rest * 3 / 8) };
    [first, state, without(rest, name), name]
}

fn hints<'a>(pairs: impl IntoIterator<Item = (String, &'a str)>) -> Line<'a> {
    pairs
        .into_iter()
        .flat_map(|(key, label)| [format!(" {key}").cyan().bold(), format!(" {label} ").into()])
        .collect::<Vec<Span<'_>>>()
        .into()
}

fn footer(app: &App) -> Line<'_> {
    let fixed = |pairs: &[(&str, &'static str)]| {
        pairs.iter().map(|(key, label)| ((*key).to_owned(), *label)).collect::<Vec<_>>()
    };
    let field = |label: &str, typed: &str| {
        // Only the end of a long answer is shown, since that is where the typing goes on.
        let shown: String = typed.chars().skip(typed.chars().count().saturating_sub(50)).collect();
        Line::from(vec![format!(" {label}: ").cyan().bold(), one_line(&shown).into_owned().into(), " ".reversed()])
    };
    match &app.dialog {
        Some(Dialog::Search(typed)) => field("Search", typed),
        Some(Dialog::Prompt(order)) => match (order.action.prompts.iter().zip(&order.answers)).next_back() {
            Some((label, typed)) if label.starts_with("Passphrase") => field(label, &"•".repeat(typed.chars().count())),
            Some((label, typed)) => field(label, typed),
            None => Line::default(),
        },
        Some(Dialog::Text { order: Some(_), .. }) => hints(fixed(&[("y", "yes"), ("n", "no"), ("↑↓", "scroll")])),
        Some(Dialog::Text { .. }) => hints(fixed(&[("Esc", "close"), ("↑↓", "scroll")])),
        None if !app.notice.is_empty() => Line::raw(format!(" {}", one_line(&app.notice))).bold(),
        None => {
            let own = app.actions().map(|action| (action.key.to_string(), action.label));
            let filter = (!app.view.filters().is_empty()).then(|| ("f".to_owned(), "filter"));
            hints(
                fixed(&[("?", "keys")])
                    .into_iter()
                    .chain(own)
                    .chain(filter)
                    .chain(fixed(&[("/", "search"), ("q", "quit")])),
            )
        }
    }
}

fn popup(frame: &mut Frame<'_>, title: &str, text: &str, scroll: &mut u16, within: Rect) {
    let within = within.inner(Margin::new(if within.width >= WITH_NAMES { 3 } else { 0 }, 1));
    let width = within.width.min(100);
    // Words wrap before the edge, so a line is reckoned a little shorter than the box.
    let room = usize::from(width.saturating_sub(12).max(1));
    let lines: usize = text.trim_end().lines().map(|line| line.chars().count().div_ceil(room).max(1)).sum();
    let lines = u16::try_from(lines).unwrap_or(u16::MAX);
    let area = within.centered(Constraint::Length(width), Constraint::Length(lines.saturating_add(2)));
    *scroll = (*scroll).min(lines.saturating_sub(area.height.saturating_sub(2)));
    frame.render_widget(Clear, area);
    frame.render_widget(
        paragraph(text.lines(), title == DIFF).scroll((*scroll, 0)).block(pane(title).border_style(Color::Cyan)),
        area,
    );
}
