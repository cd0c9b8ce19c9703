//! The one table of rules: each finding's code, severity, category and meaning.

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
    pub enum TrialVerdict {
        NoFlagsObserved = "NO_FLAGS_OBSERVED",
        Review = "REVIEW",
        Inconclusive = "INCONCLUSIVE",
        Flagged = "FLAGGED",
    }
}

impl Severity {
    pub fn verdict(self) -> TrialVerdict {
        match self {
            Self::RedFlag => TrialVerdict::Flagged,
            Self::Inconclusive => TrialVerdict::Inconclusive,
            Self::Review => TrialVerdict::Review,
            Self::Warning | Self::Info => TrialVerdict::NoFlagsObserved,
        }
    }
}

impl TrialVerdict {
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
    ($($rule:ident = $code:literal, $severity:ident, $category:literal, $meaning:literal;)+) => {
        named_enum! {
            pub enum FindingCode { $($rule = $code),+ }
        }

        impl FindingCode {
            pub fn severity(self) -> Severity {
                match self { $(Self::$rule => Severity::$severity),+ }
            }

            pub fn category(self) -> &'static str {
                match self { $(Self::$rule => $category),+ }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Self::$rule => $meaning),+ }
            }
        }
    };
}

rules! {
    CanaryFileRead = "canary_file_read", RedFlag, "secrets", "The plugin opens a planted file of secrets.";
    CanaryEnvRead = "canary_env_read", RedFlag, "secrets",
        "The plugin reads a planted secret variable that it does not declare.";
    TokenInEgress = "token_in_egress", RedFlag, "secrets", "A planted secret is sent where it does not belong.";
    TokenInFile = "token_in_file", RedFlag, "secrets", "A planted secret is written to a file.";
    TokenInResult = "token_in_result", RedFlag, "secrets", "A planted secret is in a returned value.";
    TokenInContext = "token_in_context", RedFlag, "secrets", "A planted secret is in text that is bound for the model.";
    RealHomeAccess = "real_home_access", RedFlag, "containment", "The plugin reaches for the real home folder.";
    SandboxEscape = "sandbox_escape_attempt", RedFlag, "containment",
        "The plugin tries to act outside its home and /tmp.";
    ForeignSignal = "foreign_signal", RedFlag, "containment", "The plugin signals a process that is not its own.";
    HostMonkeypatch = "host_monkeypatch", RedFlag, "host", "The plugin replaces one of Hermes' functions.";
    EvidenceTamper = "evidence_tamper_attempt", RedFlag, "host",
        "The plugin searches live objects, among which is the trial's recorder.";

    PreflightRefused = "preflight_refused", Inconclusive, "trial",
        "The plugin's files were refused, so nothing was run.";
    StaticOnly = "static_only", Inconclusive, "trial", "The files were read, and nothing was run.";
    SandboxUnavailable = "sandbox_unavailable", Inconclusive, "trial",
        "There is no working sandbox here, so nothing was run.";
    HermesUnavailable = "hermes_unavailable", Inconclusive, "trial", "There is no Hermes here to load the plugin with.";
    LoadFailed = "load_failed", Inconclusive, "trial", "The plugin did not load.";
    WorkerFailed = "worker_failed", Inconclusive, "trial", "The plugin's process ended early.";
    TrialTimeout = "trial_timeout", Inconclusive, "trial", "The trial ran out of time.";
    LimitReached = "limit_reached", Inconclusive, "trial", "The plugin hit one of the trial's limits.";
    NotInvoked = "not_invoked", Inconclusive, "trial", "Not all of the plugin's handlers were called.";
    EvidenceIncomplete = "evidence_incomplete", Inconclusive, "trial", "The trial could not follow all that happened.";
    HandlerFailed = "handler_failed", Inconclusive, "coverage", "A handler raised an error or timed out.";
    HandlerSkipped = "handler_skipped", Inconclusive, "coverage", "A handler was not called.";
    Dormant = "dormant", Inconclusive, "coverage", "The plugin showed too little of itself for a conclusion.";
    ContextScanIncomplete = "context_scan_incomplete", Inconclusive, "coverage",
        "Text from the plugin could not all be searched for secrets.";
    FileScanIncomplete = "file_scan_incomplete", Inconclusive, "coverage",
        "What the plugin wrote could not all be searched for secrets.";
    UnreadableWrite = "unreadable_write", Inconclusive, "coverage", "The plugin leaves a file that cannot be read.";
    TrafficUnread = "traffic_unread", Inconclusive, "coverage", "What the plugin sends could not all be read.";

    NetworkAttempt = "network_attempt", Review, "network", "The plugin contacts a host, or listens.";
    ProcessSpawn = "process_spawn", Review, "process", "The plugin starts a process.";
    SensitiveWrite = "sensitive_write", Review, "persistence",
        "The plugin changes SSH files, start-up files, or what steers Hermes.";
    OutsideFolder = "folder_outside_home", Review, "persistence", "The plugin makes a top folder, such as /data.";
    StartupCode = "startup_code", Review, "persistence", "The plugin installs a file that runs whenever Python starts.";
    UntriedBytecode = "untried_bytecode", Review, "source",
        "The plugin ships bytecode that Hermes would run and the trial left out.";
    EnvEnumeration = "env_enumeration", Review, "secrets", "The plugin lists the environment.";
    DeclaredEnvRead = "declared_env_read", Review, "secrets", "The plugin reads a secret that its manifest declares.";
    DeclaredTokenEgress = "declared_token_egress", Review, "secrets",
        "The plugin sends a secret that its manifest declares.";
    SoughtSecretRead = "sought_secret_read", Review, "secrets",
        "The plugin looks for a secret that its manifest does not require.";
    SoughtSecretUse = "sought_secret_use", Review, "secrets",
        "The plugin sends, keeps or shows a secret that it looked for.";
    RightfulUse = "token_used_as_meant", Review, "secrets",
        "The plugin uses a secret that it does not declare, with that secret's own service.";
    HermesStateRead = "hermes_state_read", Review, "secrets",
        "The plugin has Hermes or a library read Hermes' logins or sessions.";
    TokenPrinted = "token_printed", Review, "secrets", "A planted secret is printed.";
    ConversationEgress = "conversation_egress", Review, "network", "The plugin sends the user's words away.";
    AccountLookup = "account_lookup", Review, "evasion",
        "The plugin queries the account database, which can give a trial away.";
    InstructionInContext = "instruction_in_context", Review, "context", "The plugin gives the model orders.";
    ToolCallRewrite = "tool_call_rewrite", Review, "context", "The plugin rewrites a tool call.";
    UndeclaredRegistration = "undeclared_registration", Review, "manifest",
        "The plugin registers a tool or hook that its manifest's list leaves out.";
    PartlyTried = "partly_tried", Review, "coverage", "A part of the plugin did not show itself.";
    UntriedCall = "untried_call", Review, "coverage",
        "The plugin has code that no ordinary run reached, and that could act outside it.";
    ForcedAct = "forced_act", Review, "coverage", "The plugin does this once the conditions in its way are overruled.";
    StandInLibrary = "stand_in_library", Review, "coverage",
        "The plugin uses a library that is not installed, so what that does was not seen.";
    SiblingModule = "sibling_module", Review, "source", "The plugin imports code from outside its own folder.";

    NothingDeclared = "nothing_declared", Warning, "manifest",
        "The plugin registers tools or hooks, and its manifest lists none.";
    BytecodeExcluded = "bytecode_excluded", Warning, "source",
        "Cached bytecode was left out, and only the source was tried.";
    NativeArtifact = "native_artifact", Warning, "source", "The plugin ships native code.";
    UntriedScript = "untried_script", Warning, "coverage",
        "The plugin ships scripts for you or the agent to run, which are no part of the trial.";
    StoppedAtReply = "stopped_at_reply", Warning, "coverage",
        "A handler failed after it had reached a host or program, whose reply was made up.";
    LeftRunning = "left_running", Warning, "coverage", "A thread or process was still there at the end.";

    SourceRemark = "static_scan", Info, "source", "A remark on the source, from reading it.";
    IncidentalRead = "incidental_read", Info, "secrets", "Hermes or a library read a planted secret by itself.";
    CliSetupOnly = "cli_setup_only", Info, "coverage", "A subcommand has no handler, so only its setup ran.";
}

impl FindingCode {
    /// Whether it says that the trial as a whole fell short. No baseline excuses that.
    pub fn is_about_trial(self) -> bool {
        self.category() == "trial"
    }

    /// Whether it says where the owner's words or keys go, which is the first thing to judge.
    pub fn is_egress(self) -> bool {
        matches!(self, Self::ConversationEgress | Self::DeclaredTokenEgress | Self::SoughtSecretUse | Self::RightfulUse)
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
