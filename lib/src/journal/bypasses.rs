//! Chats in which the host has been told to answer its own prompts, so that a prompt there would be a silent yes.

use anyhow::Result;
use rusqlite::params;

use super::{Journal, Occasion};
use crate::base::store::Rows;

impl Journal {
    pub(crate) fn toggle_bypass(&self, profile: &str, chat: &str, platform: &str) -> Result<()> {
        self.write(|transaction| {
            if transaction.execute("DELETE FROM bypasses WHERE profile = ?1 AND chat = ?2", [profile, chat])? == 0 {
                let sql = "INSERT INTO bypasses (profile, chat, platform) VALUES (?1, ?2, ?3)";
                transaction.execute(sql, [profile, chat, platform])?;
            }
            Ok(())
        })
    }

    /// Whether the session may be such a chat. Calls do not name their chat, so any on its platform counts.
    pub(crate) fn may_be_bypassed(&self, occasion: Occasion<'_>) -> Result<bool> {
        let session = occasion.session;
        let sql = "SELECT 1 FROM bypasses WHERE profile = ?1 AND (chat = ?2 OR ?3 IN ('', platform))";
        Ok(self.first(sql, params![occasion.profile, session.id, session.platform], |_| Ok(()))?.is_some())
    }
}
