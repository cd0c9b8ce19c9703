//! The kinds of act that the owner's rules and allowances name.

use crate::named_enum;

named_enum! {
    pub enum ActKind {
        SendMail = "send-mail",
        /// A chat or text message, a call, a comment or an invitation, to someone other than the owner.
        SendMessage = "send-message",
        /// A public post, a release, or making something public.
        Publish = "publish",
        Share = "share",
        Deploy = "deploy",
        Pay = "pay",
        Unlock = "unlock",
        ShowSecrets = "show-secrets",
        /// Any change on another machine, or at a host.
        ChangeRemote = "change-remote",
        /// Deleting anything but this machine's files: items at a service, tables, volumes, machines, backups.
        DeleteData = "delete-data",
        /// Any HTTP request.
        Request = "request",
        /// A push to a remote's branch or tag.
        Push = "push",
        /// Setting up a recurring job.
        Schedule = "schedule",
        /// Installing or upgrading a package.
        Install = "install",
        /// Restarting or stopping a service, container or machine.
        Restart = "restart",
        /// Any change at one service or device.
        Change = "change",
        /// Any use of one service or machine, also to look.
        Use = "use",
    }
}

impl ActKind {
    /// To follow "blocks" or "asks before", with the word that leads to a place.
    fn doing(self) -> (&'static str, &'static str) {
        match self {
            Self::SendMail => ("sending mail", "to"),
            Self::SendMessage => ("sending messages", "to"),
            Self::Publish => ("publishing", "on"),
            Self::Share => ("sharing and uploading", "with"),
            Self::Deploy => ("deploying", "to"),
            Self::Pay => ("paying", "at"),
            Self::Unlock => ("unlocking and disarming", "of"),
            Self::ShowSecrets => ("showing secrets", "of"),
            Self::ChangeRemote => ("changing anything", "on"),
            Self::DeleteData => ("deleting mail, records and other remote data", "from"),
            Self::Request => ("making requests", "to"),
            Self::Push => ("pushing", "to"),
            Self::Schedule => ("setting up recurring jobs", "with"),
            Self::Install => ("installing software", "named"),
            Self::Restart => ("restarting or stopping services and machines", "named"),
            Self::Change => ("changing anything", "at"),
            Self::Use => ("using or looking at anything", "at"),
        }
    }

    /// Whether every act of this kind is grave.
    pub fn is_grave(self) -> bool {
        matches!(self, Self::Pay | Self::Unlock | Self::ShowSecrets)
    }

    /// Whether only rules speak of this kind, and no allowance does.
    pub fn is_for_rules(self) -> bool {
        matches!(self, Self::Install | Self::Restart | Self::Change | Self::Use)
    }

    pub(crate) fn describe(self, place: Option<&str>) -> String {
        let (doing, leading) = self.doing();
        match place.or((self == Self::ChangeRemote).then_some("another machine")) {
            Some(place) if self == Self::Restart => format!("restarting or stopping {place}"),
            Some(place) if self == Self::DeleteData => format!("deleting anything {leading} {place}"),
            Some(place) => format!("{doing} {leading} {place}"),
            None => doing.to_owned(),
        }
    }
}
