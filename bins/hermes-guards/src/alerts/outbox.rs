//! Sending again what Hermes could not deliver.
//!
//! Hermes reports one error for all home channels, so a message that failed may yet have reached the owner on another
//! platform. Such a message is therefore repeated only a few times.

use std::time::Duration;

use guards::base::clock::{HOUR, Time};
use guards::host::hermes::installation::alert_job::AlertJob;
use serde::{Deserialize, Serialize};

/// How long after each failure a paragraph is sent again.
const PAUSES: [Duration; 3] = [Duration::ZERO, HOUR, Duration::from_secs(8 * 3600)];

/// The most paragraphs that are kept for a channel that cannot be reached.
const KEPT: usize = 10;

#[derive(Serialize, Deserialize)]
struct Paragraph {
    text: String,
    failures: usize,
    due: Time,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outbox {
    /// The last message, of which Hermes has yet to say whether it arrived.
    sent: Vec<Paragraph>,
    failed: Vec<Paragraph>,
}

impl Outbox {
    /// Takes in what became of the last message, and returns whether it failed.
    pub fn settle(&mut self, job: Option<&AlertJob>, now: Time) -> bool {
        let sent = std::mem::take(&mut self.sent);
        let Some(job) = job.filter(|job| job.delivery_error.is_some()) else { return false };
        for mut paragraph in sent {
            if !job.had_nowhere_to_deliver() {
                let Some(pause) = PAUSES.get(paragraph.failures) else { continue };
                (paragraph.failures, paragraph.due) = (paragraph.failures + 1, now + *pause);
            }
            self.failed.push(paragraph);
        }
        self.failed.drain(..self.failed.len().saturating_sub(KEPT));
        true
    }

    /// The next message: what is new, and what is due again. Quiet hours leave only a first repeat.
    pub fn send(&mut self, new: Vec<String>, is_quiet: bool, now: Time) -> Vec<String> {
        let again = self.failed.extract_if(.., |it| it.due <= now && (!is_quiet || it.failures == 1));
        self.sent = again.chain(new.into_iter().map(|text| Paragraph { text, failures: 0, due: now })).collect();
        self.sent.iter().map(|paragraph| paragraph.text.clone()).collect()
    }
}
