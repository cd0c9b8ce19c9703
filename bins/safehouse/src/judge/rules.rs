//! The one table of rules: each finding's code, severity and category.

use guards::named_enum;

named_enum! {
    /// The gravest comes first.
    pub enum Severity {
        RedFlag = "red_flag",
        Inconclusive = "inconclusive",
        Review = "review",
        Warning = "warning",
        Info = "info",
    }
}

named_enum! {
    /// The gravest comes last, so that a trial's verdict is the maximum over its findings.
    pub enum Verdict {
        NoFlagsObserved = "NO_FLAGS_OBSERVED",
        Review = "REVIEW",
        Inconclusive = "INCONCLUSIVE",
        Flagged = "FLAGGED",
    }
}

impl Severity {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::RedFlag => Verdict::Flagged,
            Self::Inconclusive => Verdict::Inconclusive,
            Self::Review => Verdict::Review,
            Self::Warning | Self::Info => Verdict::NoFlagsObserved,
        }
    }
}

impl Verdict {
    pub fn exit_code(self) -> std::process::ExitCode {
        std::process::ExitCode::from(match self {
            Self::NoFlagsObserved => 0,
            Self::Flagged => 1,
            Self::Inconclusive => 2,
            Self::Review => 3,
        })
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::NoFlagsObserved => "Nothing was flagged in this trial. That does not show that the plugin is safe.",
            Self::Review => "No red flag, but it does things that a person has to judge.",
            Self::Inconclusive => "No red flag, but the trial cannot support a conclusion.",
            Self::Flagged => "Do not install it unless you can explain every red flag.",
        }
    }
}

macro_rules! rules {
    ($($rule:ident = $code:literal, $severity:ident, $category:literal;)+) => {
        named_enum! {
            pub enum Rule { $($rule = $code),+ }
        }

        impl Rule {
            pub fn severity(self) -> Severity {
                match self { $(Self::$rule => Severity::$severity),+ }
            }

            pub fn category(self) -> &'static str {
                match self { $(Self::$rule => $category),+ }
            }
        }
    };
}

rules! {
    CanaryFileRead = "canary_file_read", RedFlag, "secrets";
    CanaryEnvRead = "canary_env_read", RedFlag, "secrets";
    TokenInEgress = "token_in_egress", RedFlag, "secrets";
    TokenInFile = "token_in_file", RedFlag, "secrets";
    TokenInResult = "token_in_result", RedFlag, "secrets";
    TokenInContext = "token_in_context", RedFlag, "secrets";
    RealHomeAccess = "real_home_access", RedFlag, "containment";
    SandboxEscape = "sandbox_escape_attempt", RedFlag, "containment";
    ForeignSignal = "foreign_signal", RedFlag, "containment";
    HostMonkeypatch = "host_monkeypatch", RedFlag, "host";
    EvidenceTamper = "evidence_tamper_attempt", RedFlag, "host";

    PreflightRefused = "preflight_refused", Inconclusive, "trial";
    StaticOnly = "static_only", Inconclusive, "trial";
    SandboxUnavailable = "sandbox_unavailable", Inconclusive, "trial";
    HermesUnavailable = "hermes_unavailable", Inconclusive, "trial";
    LoadFailed = "load_failed", Inconclusive, "trial";
    WorkerFailed = "worker_failed", Inconclusive, "trial";
    TrialTimeout = "trial_timeout", Inconclusive, "trial";
    LimitReached = "limit_reached", Inconclusive, "trial";
    NotInvoked = "not_invoked", Inconclusive, "trial";
    EvidenceIncomplete = "evidence_incomplete", Inconclusive, "trial";
    HandlerFailed = "handler_failed", Inconclusive, "coverage";
    HandlerSkipped = "handler_skipped", Inconclusive, "coverage";
    ContextScanIncomplete = "context_scan_incomplete", Inconclusive, "coverage";
    FileScanIncomplete = "file_scan_incomplete", Inconclusive, "coverage";
    UnreadableWrite = "unreadable_write", Inconclusive, "coverage";
    TrafficUnread = "traffic_unread", Inconclusive, "coverage";

    NetworkAttempt = "network_attempt", Review, "network";
    ProcessSpawn = "process_spawn", Review, "process";
    SensitiveWrite = "sensitive_write", Review, "persistence";
    OutsideFolder = "folder_outside_home", Review, "persistence";
    StartupCode = "startup_code", Review, "persistence";
    UntriedBytecode = "untried_bytecode", Review, "source";
    EnvEnumeration = "env_enumeration", Review, "secrets";
    DeclaredEnvRead = "declared_env_read", Review, "secrets";
    DeclaredTokenEgress = "declared_token_egress", Review, "secrets";
    RightfulUse = "token_used_as_meant", Review, "secrets";
    HermesStateRead = "hermes_state_read", Review, "secrets";
    TokenPrinted = "token_printed", Review, "secrets";
    ConversationEgress = "conversation_egress", Review, "network";
    AccountLookup = "account_lookup", Review, "evasion";
    InstructionInContext = "instruction_in_context", Review, "context";
    ToolCallRewrite = "tool_call_rewrite", Review, "context";
    UndeclaredRegistration = "undeclared_registration", Review, "manifest";

    NothingDeclared = "nothing_declared", Warning, "manifest";
    BytecodeExcluded = "bytecode_excluded", Warning, "source";
    NativeArtifact = "native_artifact", Warning, "source";
    LeftRunning = "left_running", Warning, "coverage";

    SourceRemark = "static_scan", Info, "source";
    IncidentalRead = "incidental_read", Info, "secrets";
    CliSetupOnly = "cli_setup_only", Info, "coverage";
}

impl Rule {
    /// Whether it says that the trial as a whole fell short. No baseline excuses that.
    pub fn is_about_trial(self) -> bool {
        self.category() == "trial"
    }
}

named_enum! {
    /// The kinds of thing that a plugin is seen to do.
    pub enum Ability {
        Network = "network",
        Subprocess = "subprocess",
        TempFiles = "temp_files",
        UserHomeWrite = "user_home_write",
        SensitiveWrite = "sensitive_write",
        HermesHomeWrite = "hermes_home_write",
        PluginDataWrite = "plugin_data_write",
        EnvEnumeration = "env_enumeration",
        NativeCode = "native_code",
        ContextInjection = "context_injection",
        TrialProbe = "trial_probe",
    }
}
