//! The Console's state, and what each key does to it.

use std::ops::Range;

use anyhow::Result;
use guards::base::{problem, secrets};
use guards::journal::requests::Request;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::widgets::TableState;
use zeroize::Zeroizing;

use super::actions::{ACTIONS, Action, Order};
use super::asks;
use super::names::Names;
use super::pages::{self, Row, View};
use crate::core::Core;
use crate::status::{QUICK_COUNT, Status};

const PAGE: usize = 10;
const KEYS: &str = "1-9, Tab, ← →     change the view
↑ ↓, j k          move; also PgUp, PgDn, Home, End
Enter             show the whole detail
/                 search; Esc clears it
f                 go to the next filter
q, Ctrl-C         quit";

/// What has the keyboard, if the list does not.
pub enum Dialog {
    Search(String),
    /// The last of the order's answers is being typed.
    Prompt(Order),
    /// A text to read. With an order, it is a question, and `y` carries the order out.
    Text {
        title: &'static str,
        text: String,
        scroll: u16,
        order: Option<Order>,
    },
}

pub struct App {
    pub core: Core,
    pub status: Status,
    pub view: View,
    pub filter: Option<&'static str>,
    pub search: String,
    pub rows: Vec<Row>,
    pub table: TableState,
    /// The rows that were last drawn.
    pub on_screen: Range<usize>,
    names: Names,
    pub waiting: Vec<Request>,
    pub activity: [Vec<u64>; 2],
    pub dialog: Option<Dialog>,
    /// What the last action did, until the next key.
    pub notice: String,
    pub is_done: bool,
}

fn text(title: &'static str, text: String, order: Option<Order>) -> Option<Dialog> {
    Some(Dialog::Text { title, text, scroll: 0, order })
}

fn explain(error: &anyhow::Error) -> String {
    secrets::redact(&format!("{error:#}\n\n{}", problem::hint_of(error).unwrap_or_default())).into_owned()
}

fn edit(line: &mut String, key: KeyEvent) {
    match key.code {
        KeyCode::Backspace => drop(line.pop()),
        KeyCode::Char('u') if key.modifiers == KeyModifiers::CONTROL => line.clear(),
        KeyCode::Char(character) if !key.modifiers.contains(KeyModifiers::CONTROL) => line.push(character),
        _ => {}
    }
}

impl App {
    pub fn new(core: Core) -> Result<Self> {
        let mut app = Self {
            status: Status::of(&core, 1)?,
            core,
            view: View::Overview,
            filter: None,
            search: String::new(),
            rows: Vec::new(),
            table: TableState::default(),
            on_screen: 0..0,
            names: Names::default(),
            waiting: Vec::new(),
            activity: Default::default(),
            dialog: None,
            notice: String::new(),
            is_done: false,
        };
        app.load().map(|()| app)
    }

    pub fn selected(&self) -> Option<&Row> {
        self.rows.get(self.table.selected()?)
    }

    /// The actions that the view and the selected row offer.
    pub fn actions(&self) -> impl Iterator<Item = &'static Action> {
        let applies =
            |action: &&Action| action.on.is_empty() || self.selected().is_some_and(|row| action.on.contains(&row.kind));
        ACTIONS.iter().filter(|action| action.view == self.view).filter(applies)
    }

    pub fn refresh(&mut self) {
        if let Err(error) = self.load() {
            self.notice = format!("Cannot refresh: {error:#}");
        }
    }

    /// After drawing: the requests on the screen now count as shown to the owner. One that is scrolled away does not.
    pub fn note_shown(&mut self) {
        if self.view != View::Requests || matches!(self.dialog, Some(Dialog::Text { .. })) {
            return;
        }
        let rows = self.rows.get(self.on_screen.clone()).unwrap_or_default();
        let is_new = |request: &&Request| !request.is_seen && rows.iter().any(|row| row.id == request.id.to_string());
        let new: Vec<Request> = self.waiting.iter().filter(is_new).cloned().collect();
        if !new.is_empty()
            && let Err(error) = asks::mark_listed(&self.core, &new)
        {
            self.notice = format!("Cannot note what was shown: {error:#}");
        }
    }

    fn load(&mut self) -> Result<()> {
        // The top of a list of events follows what is new. Any other selection stays on its row.
        let at = self.table.selected().unwrap_or(0);
        let kept = self.selected().filter(|row| at > 0 || row.kind != pages::Kind::Event).map(|row| row.id.clone());
        self.status = Status::of(&self.core, QUICK_COUNT)?;
        self.waiting = asks::waiting(&self.core)?;
        self.rows = self.view.rows(&self.core, &self.names, &self.status, self.filter, &self.search)?;
        if self.view == View::Overview {
            self.activity = pages::activity(&self.core)?;
        }
        self.select(self.rows.iter().position(|row| Some(&row.id) == kept.as_ref()).unwrap_or(at));
        Ok(())
    }

    fn select(&mut self, index: usize) {
        self.table.select(self.rows.len().checked_sub(1).map(|last| index.min(last)));
    }

    fn show(&mut self, view: View, filter: Option<&'static str>, search: String) {
        (self.view, self.filter, self.search) = (view, filter, search);
        (self.rows, self.table) = Default::default();
        self.refresh();
    }

    pub fn press(&mut self, key: KeyEvent) {
        self.notice.clear();
        self.is_done = key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL;
        self.dialog = match self.dialog.take() {
            _ if self.is_done => None,
            None => self.press_in_list(key),
            Some(_) if key.code == KeyCode::Esc => None,
            Some(dialog) => self.press_in_dialog(dialog, key),
        };
    }

    fn press_in_list(&mut self, key: KeyEvent) -> Option<Dialog> {
        let at = self.table.selected().unwrap_or(0);
        let tab = View::ALL.iter().position(|view| *view == self.view).unwrap_or(0);
        let mut turn_to = |tab: usize| self.show(View::ALL[tab % View::ALL.len()], None, String::new());
        match key.code {
            KeyCode::Char(_) if key.modifiers.contains(KeyModifiers::CONTROL) => {}
            KeyCode::Char(digit @ '1'..='9') => turn_to(digit as usize - '1' as usize),
            KeyCode::Tab | KeyCode::Right => turn_to(tab + 1),
            KeyCode::BackTab | KeyCode::Left => turn_to(tab + View::ALL.len() - 1),
            KeyCode::Char('q') => self.is_done = true,
            KeyCode::Down | KeyCode::Char('j') => self.select(at + 1),
            KeyCode::Up | KeyCode::Char('k') => self.select(at.saturating_sub(1)),
            KeyCode::PageDown => self.select(at + PAGE),
            KeyCode::PageUp => self.select(at.saturating_sub(PAGE)),
            KeyCode::Home => self.select(0),
            KeyCode::End => self.select(usize::MAX),
            KeyCode::Esc => self.show(self.view, None, String::new()),
            KeyCode::Char('/') => return Some(Dialog::Search(self.search.clone())),
            KeyCode::Char('f') => {
                let filters = self.view.filters();
                let next = filters.iter().position(|filter| Some(*filter) == self.filter).map_or(0, |index| index + 1);
                self.show(self.view, filters.get(next).copied(), self.search.clone());
            }
            KeyCode::Enter => return text("Detail", self.selected()?.detail.join("\n"), None),
            KeyCode::Char('?') => {
                let own = ACTIONS.iter().filter(|action| action.view == self.view);
                let lines: String = own.map(|action| format!("\n{:<18}{}", action.key, action.label)).collect();
                return text("Keys", format!("{KEYS}\n{lines}"), None);
            }
            KeyCode::Char(letter) => {
                let action = self.actions().find(|action| action.key == letter)?;
                let row = self.selected();
                let (id, name) = row.map(|row| (row.id.clone(), row.cells[2].clone())).unwrap_or_default();
                return self.advance(Order { action, kind: row.map(|row| row.kind), id, name, answers: Vec::new() });
            }
            _ => {}
        }
        None
    }

    fn press_in_dialog(&mut self, mut dialog: Dialog, key: KeyEvent) -> Option<Dialog> {
        match (&mut dialog, key.code) {
            (Dialog::Text { scroll, .. }, KeyCode::Down | KeyCode::Char('j')) => *scroll = scroll.saturating_add(1),
            (Dialog::Text { scroll, .. }, KeyCode::Up | KeyCode::Char('k')) => *scroll = scroll.saturating_sub(1),
            (Dialog::Text { scroll, .. }, KeyCode::PageDown) => *scroll = scroll.saturating_add(PAGE as u16),
            (Dialog::Text { scroll, .. }, KeyCode::PageUp) => *scroll = scroll.saturating_sub(PAGE as u16),
            (Dialog::Text { order: Some(order), .. }, KeyCode::Char('y')) => return self.carry_out(order),
            (Dialog::Text { .. }, _) => return None,
            (Dialog::Search(typed), KeyCode::Enter) => {
                self.show(self.view, self.filter, typed.trim().to_owned());
                return None;
            }
            (Dialog::Search(typed), _) => edit(typed, key),
            (Dialog::Prompt(order), KeyCode::Enter) => {
                let answers = std::mem::take(&mut order.answers);
                return self.advance(Order { answers, id: order.id.clone(), name: order.name.clone(), ..*order });
            }
            (Dialog::Prompt(order), _) => edit(order.answers.last_mut()?, key),
        }
        Some(dialog)
    }

    /// Takes an order to its next prompt, to its question, or to its end.
    fn advance(&mut self, mut order: Order) -> Option<Dialog> {
        if order.answers.len() < order.action.prompts.len() {
            order.answers.push(Zeroizing::default());
            return Some(Dialog::Prompt(order));
        }
        match order.action.confirm.map(|question| question(&self.core, &order)) {
            Some(Ok(question)) => text("Confirm", question, Some(order)),
            Some(Err(error)) => text("Not done", explain(&error), None),
            None => self.carry_out(&order),
        }
    }

    fn carry_out(&mut self, order: &Order) -> Option<Dialog> {
        let done = (order.action.run)(&self.core, order);
        self.refresh();
        match done {
            Ok(report) if report.contains('\n') || report.len() > 78 => text(order.action.title, report, None),
            Ok(report) => {
                self.notice = report;
                None
            }
            Err(error) => text("Not done", explain(&error), None),
        }
    }
}
