//! The hook's side of a request: raising it, spending a grant, and closing it when the call has run.
//!
//! Guards that run as separate hooks each come here in turn about the same try, and share one request.

use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, OpenFlags, named_params, params};

use super::{Ground, ReasonState, Request, RequestId, RequestState, answers, close, grants, offers, select};
use crate::base::store::{self, Json, Rows};
use crate::base::text;
use crate::journal::{Journal, Occasion};
use crate::model::account::Statement;
use crate::model::{GuardName, Objection};

/// How long a block speaks for its try. Calls made inside `execute_code` have no id, so a retry looks the same.
const REFUSAL_LASTS: Duration = Duration::from_secs(30);

pub(crate) enum Answer {
    /// The owner has said yes, to this request or by a lasting grant.
    Granted(Option<RequestId>),
    /// The owner said no to this call in this session.
    Denied(RequestId),
    /// Another guard's hook has blocked this try, so no answer could let it run.
    Futile,
    /// Put these reasons to the owner through Hermes' prompt.
    Prompt(RequestId, Vec<Statement>),
    /// The call waits, for these reasons of all guards.
    Waiting(RequestId, Vec<Statement>),
}

/// The call that is asked about.
pub(crate) struct Asked<'a> {
    pub tool: &'a str,
    /// The call in a line.
    pub what: &'a str,
    pub is_grave: bool,
    pub may_prompt: bool,
}

/// One try at a call, as the guards of one process see it.
pub(crate) struct Attempt<'a> {
    journal: &'a Journal,
    occasion: Occasion<'a>,
    guards: &'a [GuardName],
    /// The same for every try at this call.
    call: String,
    /// The same for every guard that is asked about this try.
    id: String,
}

impl<'a> Attempt<'a> {
    pub fn new(
        journal: &'a Journal,
        occasion: Occasion<'a>,
        guards: &'a [GuardName],
        fingerprint: &str,
        call_id: &str,
    ) -> Self {
        let call = text::fingerprint([occasion.profile, fingerprint]);
        let id = text::fingerprint([&*occasion.session.id, occasion.turn_id, call_id]);
        Self { journal, occasion, guards, call, id }
    }

    /// Spends the owner's grant for a call that is asked about, or else raises a request.
    pub fn ask(&self, asks: &[Objection], asked: &Asked<'_>) -> Result<Answer> {
        self.journal.write(|_| {
            let asks = self.without_lasting_grants(asks)?;
            if asks.is_empty() {
                return Ok(Answer::Granted(None));
            }
            if self.was_refused()? {
                return Ok(Answer::Futile);
            }
            let earlier = self.earlier_requests()?;
            if let Some(denied) = earlier.first().filter(|request| self.is_denial(request)) {
                return Ok(Answer::Denied(denied.id));
            }
            if let Some(granted) = self.grant_among(&earlier, &asks) {
                self.spend(granted.id)?;
                return Ok(Answer::Granted(Some(granted.id)));
            }
            let open = self.reopen(earlier.into_iter().find(|request| self.is_same_work(request)))?;
            self.raise(open.as_ref(), &asks, asked)
        })
    }

    /// The asks that would still stop the call. No grant is spent.
    pub fn ungranted<'o>(&self, asks: &'o [Objection]) -> Result<Vec<&'o Objection>> {
        let asks = self.without_lasting_grants(asks)?;
        Ok(if self.grant_among(&self.earlier_requests()?, &asks).is_some() { Vec::new() } else { asks })
    }

    /// Whether the owner has said no to this very call.
    pub fn was_denied(&self) -> Result<bool> {
        Ok(self.earlier_requests()?.first().is_some_and(|request| self.is_denial(request)))
    }

    fn without_lasting_grants<'o>(&self, asks: &'o [Objection]) -> Result<Vec<&'o Objection>> {
        let Occasion { profile, session, .. } = self.occasion;
        let lasting = grants::in_force(self.journal, profile, &session.id, session.job.as_deref())?;
        Ok(asks.iter().filter(|ask| !grants::answer(&lasting, ask)).collect())
    }

    fn is_denial(&self, request: &Request) -> bool {
        request.state == RequestState::Denied && request.session == self.occasion.session.id
    }

    /// A job's or a card's request stays its own, since a yes resumes that work and `--job` covers it.
    fn is_same_work(&self, request: &Request) -> bool {
        request.job == self.occasion.session.job && request.card == self.occasion.session.card
    }

    fn is_ours(&self, ground: &Ground) -> bool {
        self.guards.contains(&ground.guard)
    }

    /// The reasons for which other guards' hooks have just stopped this try.
    fn others_waiting<'r>(&self, request: &'r Request) -> Vec<&'r Ground> {
        let is_theirs = |ground: &&Ground| !self.is_ours(ground) && ground.is_waiting() && ground.attempt == self.id;
        request.grounds.iter().filter(is_theirs).collect()
    }

    /// The latest requests for this call from the session's directory, newest first.
    fn earlier_requests(&self) -> Result<Vec<Request>> {
        let key = params![self.call, self.occasion.session.directory().to_string_lossy()];
        select(self.journal, "call = ?1 AND directory = ?2 ORDER BY id DESC LIMIT 16", key)
    }

    /// The request whose grant covers all these reasons.
    ///
    /// When two tries race through separate hooks, the first guard lets one through and raises a new request for the
    /// other. That one must then leave the remaining guards' grants to the winner.
    fn grant_among<'r>(&self, earlier: &'r [Request], asks: &[&Objection]) -> Option<&'r Request> {
        for request in earlier.iter().take_while(|request| request.is_open()) {
            let is_granted = |ask: &&Objection| {
                request.grounds.iter().any(|ground| ground.state == ReasonState::Granted && ground.covers(ask))
            };
            if asks.iter().all(is_granted) {
                return Some(request);
            }
            if !self.others_waiting(request).is_empty() {
                break;
            }
        }
        None
    }

    fn spend(&self, request: RequestId) -> Result<()> {
        for guard in self.guards {
            let sql = "UPDATE reasons SET state = 'spent', attempt = ?3
                       WHERE request = ?1 AND guard = ?2 AND state = 'granted'";
            self.journal.execute(sql, params![request.0, guard, self.id])?;
        }
        // The backup was made when the owner said yes, and `restore` must not bring that yes back. A backup that
        // cannot be written is taken for one that cannot be restored.
        let backup = store::backup_of(self.journal.path());
        if let Ok(backup) = Connection::open_with_flags(backup, OpenFlags::SQLITE_OPEN_READ_WRITE) {
            let sql = "UPDATE reasons SET state = 'closed' WHERE request = ?1 AND state = 'granted'";
            let _ = backup.execute(sql, [request.0]);
        }
        Ok(())
    }

    /// The newest request, unless it is over. No post event said that its granted run was blocked, so that happened.
    fn reopen(&self, newest: Option<Request>) -> Result<Option<Request>> {
        let Some(request) = newest.filter(Request::is_open) else { return Ok(None) };
        let is_used =
            |ground: &Ground| self.is_ours(ground) && matches!(ground.state, ReasonState::Spent | ReasonState::Closed);
        if request.state == RequestState::Waiting || !request.grounds.iter().any(is_used) {
            return Ok(Some(request));
        }
        // The granted run may still be on its way through the other guards' hooks.
        if !request.grounds.iter().any(|ground| !self.is_ours(ground) && ground.state == ReasonState::Granted) {
            close(self.journal, request.id)?;
        }
        Ok(None)
    }

    /// Puts a request in the queue, or back in it.
    fn raise(&self, open: Option<&Request>, asks: &[&Objection], asked: &Asked<'_>) -> Result<Answer> {
        let Asked { tool, what, is_grave, may_prompt } = *asked;
        let others = open.map(|request| self.others_waiting(request)).unwrap_or_default();
        let session = self.occasion.session;
        // The same call can come to do something else, such as when its script is rewritten.
        let is_as_shown = open.is_some_and(|request| {
            request.state == RequestState::Waiting
                && asks.iter().all(|ask| request.grounds.iter().any(|ground| ground.covers(ask)))
        });
        let id = RequestId(self.journal.query_row(
            "INSERT INTO requests (id, call, profile, directory, session, job, card, tool, what, state, times, shown, at)
             VALUES (:id, :call, :profile, :directory, :session, :job, :card, :tool, :what, 'waiting', 1, 0, :at)
             ON CONFLICT DO UPDATE SET session = :session, job = :job, card = :card, at = :at,
                 times = times + :is_new_try, shown = shown AND :is_as_shown,
                 listed = listed AND :is_as_shown, state = 'waiting'
             RETURNING id",
            named_params! {
                ":id": open.map(|request| request.id.0),
                ":call": self.call,
                ":profile": self.occasion.profile,
                ":directory": session.directory().to_string_lossy(),
                ":session": session.id,
                ":job": session.job,
                ":card": session.card,
                ":tool": tool,
                ":what": what,
                ":at": self.occasion.now,
                ":is_new_try": others.is_empty(),
                ":is_as_shown": is_as_shown,
            },
            |row| row.get("id"),
        )?);
        // Hermes prompts with the first hook's message alone, so a yes there would cover reasons never shown.
        let is_prompted = may_prompt && others.is_empty();
        self.journal.execute(
            "UPDATE requests SET offers_always = :is_offer_due AND (offers_always OR :is_first),
                 is_grave = :is_grave OR (is_grave AND NOT :is_first), listed = listed OR :is_prompted
             WHERE id = :id",
            named_params! {
                ":id": id.0,
                ":is_offer_due": offers::is_due(self.journal, self.occasion.profile, asks)?,
                ":is_first": others.is_empty(),
                ":is_grave": is_grave,
                ":is_prompted": is_prompted,
            },
        )?;
        self.shift(id, ReasonState::Spent, ReasonState::Closed)?;
        // A guard that still blocks the call will say so again.
        self.journal.execute("DELETE FROM reasons WHERE request = ?1 AND state = 'blocking'", [id.0])?;
        for (index, ask) in asks.iter().enumerate() {
            let state = if is_prompted { ReasonState::Prompted } else { ReasonState::Waiting };
            self.add_reason(id, ask, others.len() + index, ask.statement(), state)?;
        }
        let theirs = others.iter().map(|ground| ground.statement());
        let messages = theirs.chain(asks.iter().map(|ask| ask.statement())).collect();
        Ok(if is_prompted { Answer::Prompt(id, messages) } else { Answer::Waiting(id, messages) })
    }

    fn add_reason(
        &self,
        request: RequestId,
        Objection { guard, reason }: &Objection,
        position: usize,
        Statement { message, account, .. }: Statement,
        state: ReasonState,
    ) -> Result<()> {
        self.journal
            .prepare_cached(
                "INSERT INTO reasons (request, guard, rule, scope, act, stakes, extent, position, message, account,
                 state, attempt)
             VALUES (:request, :guard, :rule, :scope, :act, :stakes, :extent, :position, :message, :account,
                 :state, :attempt)
             ON CONFLICT DO UPDATE SET stakes = :stakes, extent = :extent, position = :position, message = :message,
                 account = :account, state = :state, attempt = :attempt
                 WHERE state <> 'granted' OR :state = 'blocking'",
            )?
            .execute(named_params! {
                ":request": request.0,
                ":guard": guard,
                ":rule": reason.rule,
                ":scope": reason.scope,
                ":act": Json(&reason.act),
                ":stakes": reason.stakes,
                ":extent": Json(&reason.extent),
                ":position": position as i64,
                ":message": message,
                ":account": Json(&account),
                ":state": state,
                ":attempt": self.id,
            })?;
        Ok(())
    }

    /// Moves our guards' rows of a request from one state to another.
    fn shift(&self, request: RequestId, from: ReasonState, to: ReasonState) -> Result<()> {
        let sql = "UPDATE reasons SET state = ?4 WHERE request = ?1 AND guard = ?2 AND state = ?3";
        for guard in self.guards {
            self.journal.prepare_cached(sql)?.execute(params![request.0, guard, from, to])?;
        }
        Ok(())
    }

    fn refusal_key(&self) -> String {
        text::fingerprint([&*self.id, &self.call])
    }

    fn was_refused(&self) -> Result<bool> {
        let now = self.occasion.now;
        let sql = "SELECT 1 FROM refusals WHERE attempt = ?1 AND at BETWEEN ?2 AND ?3";
        Ok(self.journal.first(sql, params![self.refusal_key(), now - REFUSAL_LASTS, now], |_| Ok(()))?.is_some())
    }

    /// The open request that this try raised or spent. The directory is no help, since the call may have left it.
    fn touched(&self) -> Result<Option<Request>> {
        // Nearly every call has no request, and this is the cheapest way to learn that.
        if self.journal.first("SELECT 1 FROM requests WHERE call = ?1", [&self.call], |_| Ok(()))?.is_none() {
            return Ok(None);
        }
        let condition = "call = ?1 AND state IN ('waiting', 'allowed') ORDER BY id DESC LIMIT 16";
        let open = select(self.journal, condition, [&self.call])?;
        Ok(open.into_iter().find(|request| request.grounds.iter().any(|ground| ground.attempt == self.id)))
    }

    /// Takes in that the call ran, which closes its request if it has one.
    pub fn ran(&self) -> Result<Option<RequestId>> {
        let Some(request) = self.touched()? else { return Ok(None) };
        self.journal.write(|transaction| close(transaction, request.id))?;
        Ok(Some(request.id))
    }

    /// Takes in that the call did not run, which gives its grant back.
    ///
    /// `was_denied` says whether a person refused it at a prompt that stood for so long.
    pub fn did_not_run(&self, was_denied: impl FnOnce(Duration) -> bool) -> Result<()> {
        let Some(request) = self.touched()? else { return Ok(()) };
        let is_refused = request.is_at_prompt() && was_denied(self.occasion.now.since(request.at));
        self.journal.write(|transaction| {
            if is_refused {
                return answers::refuse(transaction, &request, self.occasion.now);
            }
            self.shift(request.id, ReasonState::Prompted, ReasonState::Waiting)?;
            self.shift(request.id, ReasonState::Spent, ReasonState::Granted)
        })
    }

    /// Takes in our block of the call, which also forfeits a grant that an earlier run of it spent.
    ///
    /// If another guard's hook has just asked about the call, the request says that a yes alone will not let it run.
    /// Returns whether this is the first block of this try.
    pub fn blocked(&self, block: Option<&Objection>) -> Result<bool> {
        let now = self.occasion.now;
        self.journal.write(|transaction| {
            let is_first = !self.was_refused()?;
            transaction.execute("DELETE FROM refusals WHERE at < ?1", [now - REFUSAL_LASTS])?;
            let sql = "REPLACE INTO refusals (attempt, at) VALUES (?1, ?2)";
            transaction.execute(sql, params![self.refusal_key(), now])?;
            let Some(request) = self.touched()? else { return Ok(is_first) };
            self.shift(request.id, ReasonState::Spent, ReasonState::Closed)?;
            if let Some(block) = block {
                let message = format!("A yes does not lift this: {}", block.reason.message);
                let statement = Statement { guard: block.guard, message, account: None };
                self.add_reason(request.id, block, request.grounds.len(), statement, ReasonState::Blocking)?;
            }
            Ok(is_first)
        })
    }

    /// Uses up the owner's approval of this call, if a hook has let it through on one.
    pub fn use_approval(&self, ask: &Objection) -> Result<bool> {
        self.journal.write(|_| {
            let newest = self.earlier_requests()?.into_iter().next();
            let Some(request) = newest.filter(Request::is_open) else { return Ok(false) };
            // Hermes only runs a tool that it prompted for once its gate has said yes.
            let is_cleared = |ground: &Ground| {
                ground.covers(ask) && matches!(ground.state, ReasonState::Spent | ReasonState::Prompted)
            };
            let is_approved = request.grounds.iter().any(is_cleared);
            if is_approved {
                close(self.journal, request.id)?;
            }
            Ok(is_approved)
        })
    }
}
