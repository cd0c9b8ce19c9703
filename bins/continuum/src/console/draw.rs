//! Drawing. Only the terminal's own colours are used, so any theme suits it.

use guards::base::text::{count, one_line};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Cell, Clear, Padding, Paragraph, Row, Sparkline, Table, Wrap};

use super::app::{App, Dialog};
use super::pages::{BAR_LIMIT, HOURS, View};
use crate::policy::Mode;

/// From this width on the tabs have their full names, and from `SIDE_BY_SIDE` the detail stands beside the list.
const ROOMY: u16 = 104;
const SIDE_BY_SIDE: u16 = 150;

fn pane(title: &str) -> Block<'static> {
    let title = format!(" {} ", one_line(title)).bold().not_dim();
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(Style::new().dim())
        .title(title)
        .padding(Padding::horizontal(1))
}

fn paragraph<'a>(lines: impl Iterator<Item = &'a str>) -> Paragraph<'a> {
    Paragraph::new(lines.map(|line| Line::raw(one_line(line))).collect::<Vec<_>>()).wrap(Wrap { trim: false })
}

pub fn all(frame: &mut Frame<'_>, app: &mut App) {
    let [top, tab_bar, body, bottom] =
        Layout::vertical([Constraint::Length(1), Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
            .areas(frame.area());
    frame.render_widget(heading(app), top);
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
        frame.render_widget(paragraph(detail).block(pane("Detail")), side);
    }
    if let Some(Dialog::Text { title, text, scroll, .. }) = &mut app.dialog {
        popup(frame, title, text, scroll, body);
    }
}

fn heading(app: &App) -> Line<'static> {
    let is_enforcing = !app.status.hookless && app.status.mode == Mode::Enforce && app.status.paused_until.is_none();
    let mut spans = vec![
        " Continuum ".bold(),
        format!("· profile {} · ", one_line(&app.status.profile)).into(),
        app.status.stance().fg(if is_enforcing { Color::Green } else { Color::Red }),
    ];
    if app.waiting > 0 {
        spans.extend([" · ".into(), format!("{} waiting", count(app.waiting, "request")).yellow().bold()]);
    }
    Line::from(spans)
}

fn tabs(app: &App, width: u16) -> Line<'static> {
    let tab = |(index, view): (usize, &View)| {
        let (full, short) = view.names();
        let label = Span::raw(format!(" {} {} ", index + 1, if width >= ROOMY { full } else { short }));
        if *view == app.view { label.cyan().reversed().bold() } else { label }
    };
    View::ALL.iter().enumerate().map(tab).collect()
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
        let bar = |column: usize| {
            series
                .get(column * series.len() / usize::from(width))
                .map_or(0, |&value| if value > 0 { value.max(least) } else { 0 })
        };
        frame.render_widget(Sparkline::default().data((0..usize::from(width)).map(bar)).fg(colour).block(block), area);
    }
}

fn list(frame: &mut Frame<'_>, app: &mut App, area: Rect) {
    let mut title = if app.view == View::Overview { "Latest events" } else { app.view.names().0 }.to_owned();
    title.extend(app.filter.map(|filter| format!(" · {filter}")));
    title.extend((!app.search.is_empty()).then(|| format!(" · \"{}\"", app.search)));
    let position = app.table.selected().map(|at| format!(" {} of {} ", at + 1, app.rows.len())).unwrap_or_default();
    let block = pane(&title).title_bottom(Line::raw(position).right_aligned());
    if app.rows.is_empty() {
        return frame.render_widget(Paragraph::new("Nothing here.".dim()).block(block), area);
    }
    let width_of =
        |column: usize| app.rows.iter().map(|row| row.cells[column].chars().count()).max().unwrap_or(0).min(28) as u16;
    let widths = [Constraint::Length(width_of(0)), Constraint::Length(width_of(1)), Constraint::Fill(1)];
    let rows = app.rows.iter().map(|row| {
        let [first, state, what] = row.cells.each_ref().map(|cell| Cell::from(one_line(cell)));
        Row::new([first, state.fg(row.colour), what])
    });
    let table = Table::new(rows, widths)
        .column_spacing(2)
        .row_highlight_style(Style::new().fg(Color::Reset).reversed())
        .block(block);
    frame.render_stateful_widget(table, area, &mut app.table);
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
    let within = within.inner(Margin::new(3, 1));
    let width = within.width.min(100);
    // Words wrap before the edge, so a line is reckoned a little shorter than the box.
    let room = usize::from(width.saturating_sub(12).max(1));
    let lines: usize = text.trim_end().lines().map(|line| line.chars().count().div_ceil(room).max(1)).sum();
    let lines = u16::try_from(lines).unwrap_or(u16::MAX);
    let area = within.centered(Constraint::Length(width), Constraint::Length(lines.saturating_add(2)));
    *scroll = (*scroll).min(lines.saturating_sub(area.height.saturating_sub(2)));
    frame.render_widget(Clear, area);
    frame
        .render_widget(paragraph(text.lines()).scroll((*scroll, 0)).block(pane(title).border_style(Color::Cyan)), area);
}
