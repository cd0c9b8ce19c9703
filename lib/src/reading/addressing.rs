//! Whether a message goes to nobody but the recipients that were read from its call.
//!
//! Every argument has to be one of those, or be known to say nothing of who gets it. `--all`, a further header or a
//! list's id is neither.

use super::reader::Reader;
use super::{Deed, Effect, Target};
use crate::base::words::Words;
use crate::model::Name;

/// An argument adds no recipient if its name has no other words than these.
pub(super) const BESIDE_THE_POINT: Words<'_> = Words(
    "subject body text message msg content contents html markdown md mrkdwn blocks caption title summary description \
     payload comment location where start end time date datetime timezone zone duration when allday reminder reminders \
     minutes method overrides use default calendar event color visibility transparency conference meet from sender \
     account profile config folder store inbox attach attachment attachments file files filename path paths media \
     image mime type format json plain output is send yes no input noprompt force quiet verbose silent stdin service \
     region thread ts in reply references quote id priority importance notify updates notification notifications \
     action platform parse mode unfurl link links preview disable web page display name optional response status \
     language alt token recurrence save sent items note icon emoji server guild team workspace cloud issue key or with \
     params value identity tts flags",
);
const HEADERS: Words<'_> = Words(
    "from to cc bcc subject date reply-to in-reply-to references message-id mime-version content-type \
     content-transfer-encoding",
);
/// A call with more arguments is not gone through.
const MOST_ARGUMENTS: usize = 64;

/// Whether each of these arguments is beside the point, or gives recipients that the effects have.
pub(super) fn accounts_for(arguments: &[(&str, Option<&str>)], effects: &[Effect]) -> bool {
    let is_recipient = |given: &str| {
        effects.iter().any(|effect| {
            matches!(&effect.target, Target::Recipient { channel, address }
                if *address == *given.trim() || given.split_once(':') == Some((channel, address)))
        })
    };
    let is_accounted_for = |(key, value): &(&str, Option<&str>)| {
        let words = Name::new(key).0;
        let takes_to = Words("reply save").has_any(&words);
        let is_beside = words.iter().all(|word| BESIDE_THE_POINT.has(word) || (takes_to && word == "to"));
        is_beside
            || value.is_some_and(|value| ["", "false", "me"].contains(&value) || value.split(',').all(is_recipient))
    };
    arguments.len() <= MOST_ARGUMENTS && arguments.iter().all(is_accounted_for)
}

/// Whether a whole mail has only headers that are known, so that no further one names a recipient.
pub(super) fn has_plain_headers(mail: &str) -> bool {
    let mut headers = mail.lines().take_while(|line| !line.trim().is_empty());
    headers.all(|line| {
        let is_known = line.split_once(':').is_some_and(|(name, _)| HEADERS.has(&name.to_lowercase()));
        (is_known || line.starts_with([' ', '\t'])) && !super::holes::has_holes(line)
    })
}

pub(super) fn mark(effects: &mut [Effect], is_fully_addressed: bool) {
    for effect in effects.iter_mut().filter(|effect| matches!(effect.target, Target::Recipient { .. })) {
        effect.manner.is_fully_addressed = is_fully_addressed;
    }
}

impl Reader<'_> {
    /// A script that the catalogue knows sends its message through some library, to which the recipient is unknown.
    /// That is no second message.
    pub(super) fn merge_scripts_messages(&mut self) {
        for step in 0..self.reading.steps.len() {
            let is_addressed_script = |at: usize| {
                let script = &self.reading.steps[at];
                script.deed.is_some_and(Deed::is_message)
                    && script.effects.iter().any(|it| it.manner.is_fully_addressed)
            };
            let is_by_library = |effect: &Effect| {
                matches!(&effect.target, Target::Recipient { channel, address }
                    if !address.is_known() && !self.library_entries(channel).is_empty())
            };
            let effects = &self.reading.steps[step].effects;
            if effects.iter().any(is_by_library) && self.reading.lineage(step).any(is_addressed_script) {
                self.reading.steps[step].effects = effects.iter().filter(|it| !is_by_library(it)).cloned().collect();
            }
        }
    }
}
