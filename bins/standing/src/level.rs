//! Levels, and the categories of action that they allow.

use guards::named_enum;

named_enum! {
    pub enum Level {
        Read = "L0",
        Draft = "L1",
        Act = "L2",
        Trusted = "L3",
    }
}

named_enum! {
    pub enum Category {
        Read = "read",
        LocalWrite = "local_write",
        Shell = "shell",
        Send = "send",
        /// Starts or schedules a job, a deployment or another agent.
        Spin = "spin",
        Unknown = "unknown",
        /// Changes something shared, or outside the workspace.
        Write = "write",
        /// Deletes, moves or stops something.
        Scrub = "scrub",
        Spend = "spend",
    }
}

impl Level {
    /// Reads `L2`, `l2` or `2`.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        Self::parse(&format!("L{}", text.strip_prefix(['L', 'l']).unwrap_or(text)))
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Draft => "draft",
            Self::Act => "act",
            Self::Trusted => "trusted",
        }
    }

    pub fn raised(self) -> Self {
        Self::ALL.get(self as usize + 1).copied().unwrap_or(self)
    }

    pub fn lowered(self) -> Self {
        Self::ALL[(self as usize).saturating_sub(1)]
    }

    pub fn default_categories(self) -> &'static [Category] {
        use Category::{LocalWrite, Read, Send, Shell, Spin, Unknown};
        match self {
            Self::Read => &[Read],
            Self::Draft => &[Read, LocalWrite],
            Self::Act => &[Read, LocalWrite, Shell, Send, Spin, Unknown],
            Self::Trusted => Category::ALL,
        }
    }
}
