# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_continuum_global_optspecs
    string join \n p/profile= json h/help V/version
end

function __fish_continuum_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_continuum_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_continuum_using_subcommand
    set -l cmd (__fish_continuum_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c continuum -n "__fish_continuum_needs_command" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_needs_command" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_needs_command" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_needs_command" -s V -l version -d 'Print version'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "status" -d 'Show the nine systems and their counts'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "overview" -d 'Show the status, the latest stops and what waits for you'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "config" -d 'List the settings, and where each value comes from'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "timeline" -d 'List what happened'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "replay" -d 'Show what the rules would have stopped in Hermes\' history'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "rules" -d 'List Tripwire\'s rules, or set one to block, ask or off'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "mode" -d 'Show or choose whether calls are stopped, or only recorded'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "preview" -d 'Show what a call would touch, without running it'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "execution" -d 'List repeated failures, or reset a circuit'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "attack-lab" -d 'Put made-up attacks through the real pipeline; exit 1 if one gets by'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "memory" -d 'Review what is remembered'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "dream" -d 'Consolidate the statements captured since the last dream'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "recall" -d 'Search memory, confirmed facts first'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "reality" -d 'Fingerprint a workspace, and see what has changed since'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "evidence" -d 'Keep receipts of what was checked, and protect finished work'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "charter" -d 'Show, amend and complete the goals that you set'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "checkpoint" -d 'Carry state to another profile or machine in an encrypted file'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "resume" -d 'Show or dismiss the brief that an import left for the next session'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "playbook" -d 'List, distil or quarantine playbooks'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "forge" -d 'Turn a session into a skill with a lease'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "lease" -d 'List, issue, renew or revoke the leases that bound cron jobs'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "console" -d 'Watch and steer everything in a terminal'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "retention" -d 'Remove old events and episodes now'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "requests" -d 'List the calls that wait for your answer, from all guards and profiles'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "allow" -d 'Say yes to waiting calls and resume their work, or allow a kind of act ahead'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "deny" -d 'Say no to waiting calls'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "grants" -d 'List the grants and allowances in force'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "withdraw" -d 'Take back a grant or an allowance'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "pause" -d 'Record, and stop nothing, for a while'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "digest" -d 'Show what all guards did, and what waits for you; print nothing if nothing happened'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "setup" -d 'Install into a Hermes profile, or remove from it'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "doctor" -d 'Check that the guarding is really in force'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "restore" -d 'Replace a damaged store with its backup'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "hook" -d 'Answer one Hermes event from stdin; always exits 0'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "completions" -d 'Print completions for a shell'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "man" -d 'Print the man page'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "describe" -d 'Tell the bridge what to register'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "bridge" -d 'Answer the bridge about a reply or a result'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "slash" -d 'Run a slash command for the bridge'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "tool" -d 'Run one of the model\'s tools on an event from stdin'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "alarms" -d 'Give this guard\'s warnings to another\'s digest'
complete -c continuum -n "__fish_continuum_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand status" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand status" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand status" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand overview" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand overview" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand overview" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand config" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand config" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand config" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -l limit -d 'Show at most this many events, the newest first' -r
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -l system -l module -d 'Show only this system\'s events' -r -f -a "continuum\t''
oneiros\t''
tripwire\t''
kairos\t''
aletheia\t''
telos\t''
moirai\t''
metis\t''
hephaestus\t''"
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -l session -d 'Show only this session\'s events' -r
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -l type -d 'Show only events whose type starts with this, such as `security` or `lease.issued`' -r
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -l since -d 'Start at a length of time ago, or a date' -r
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -l until -d 'End at a length of time ago, or a date' -r
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -l search -d 'Show only events that mention this text' -r
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -s f -l follow -d 'Keep printing events as they come, oldest first; with --json, one to a line'
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand timeline" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand replay; and not __fish_seen_subcommand_from grant help" -l since -d 'Look this far back: a length of time, or a date' -r
complete -c continuum -n "__fish_continuum_using_subcommand replay; and not __fish_seen_subcommand_from grant help" -l export -d 'Read a file from `hermes sessions export`, and not the profile\'s history' -r -F
complete -c continuum -n "__fish_continuum_using_subcommand replay; and not __fish_seen_subcommand_from grant help" -l job -d 'Replay only this cron job\'s runs' -r
complete -c continuum -n "__fish_continuum_using_subcommand replay; and not __fish_seen_subcommand_from grant help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand replay; and not __fish_seen_subcommand_from grant help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand replay; and not __fish_seen_subcommand_from grant help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand replay; and not __fish_seen_subcommand_from grant help" -f -a "grant" -d 'Grant a cron job what its past runs would have had to ask for'
complete -c continuum -n "__fish_continuum_using_subcommand replay; and not __fish_seen_subcommand_from grant help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand replay; and __fish_seen_subcommand_from grant" -l since -d 'Look this far back: a length of time, or a date' -r
complete -c continuum -n "__fish_continuum_using_subcommand replay; and __fish_seen_subcommand_from grant" -l export -d 'Read a file from `hermes sessions export`, and not the profile\'s history' -r -F
complete -c continuum -n "__fish_continuum_using_subcommand replay; and __fish_seen_subcommand_from grant" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand replay; and __fish_seen_subcommand_from grant" -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand replay; and __fish_seen_subcommand_from grant" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand replay; and __fish_seen_subcommand_from grant" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand replay; and __fish_seen_subcommand_from help" -f -a "grant" -d 'Grant a cron job what its past runs would have had to ask for'
complete -c continuum -n "__fish_continuum_using_subcommand replay; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and not __fish_seen_subcommand_from set unset help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand rules; and not __fish_seen_subcommand_from set unset help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and not __fish_seen_subcommand_from set unset help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and not __fish_seen_subcommand_from set unset help" -f -a "set" -d 'Set a rule\'s level, whatever config.yaml says'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and not __fish_seen_subcommand_from set unset help" -f -a "unset" -d 'Go back to config.yaml or the default for a rule'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and not __fish_seen_subcommand_from set unset help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and __fish_seen_subcommand_from set" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand rules; and __fish_seen_subcommand_from set" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and __fish_seen_subcommand_from unset" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand rules; and __fish_seen_subcommand_from unset" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and __fish_seen_subcommand_from unset" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and __fish_seen_subcommand_from help" -f -a "set" -d 'Set a rule\'s level, whatever config.yaml says'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and __fish_seen_subcommand_from help" -f -a "unset" -d 'Go back to config.yaml or the default for a rule'
complete -c continuum -n "__fish_continuum_using_subcommand rules; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and not __fish_seen_subcommand_from enforce observe help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand mode; and not __fish_seen_subcommand_from enforce observe help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and not __fish_seen_subcommand_from enforce observe help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and not __fish_seen_subcommand_from enforce observe help" -f -a "enforce" -d 'Stop calls'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and not __fish_seen_subcommand_from enforce observe help" -f -a "observe" -d 'Record what would be stopped, and let it run'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and not __fish_seen_subcommand_from enforce observe help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and __fish_seen_subcommand_from enforce" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand mode; and __fish_seen_subcommand_from enforce" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and __fish_seen_subcommand_from enforce" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and __fish_seen_subcommand_from observe" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand mode; and __fish_seen_subcommand_from observe" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and __fish_seen_subcommand_from observe" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and __fish_seen_subcommand_from help" -f -a "enforce" -d 'Stop calls'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and __fish_seen_subcommand_from help" -f -a "observe" -d 'Record what would be stopped, and let it run'
complete -c continuum -n "__fish_continuum_using_subcommand mode; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and not __fish_seen_subcommand_from run shell help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand preview; and not __fish_seen_subcommand_from run shell help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and not __fish_seen_subcommand_from run shell help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and not __fish_seen_subcommand_from run shell help" -f -a "run" -d 'Preview a call of any tool'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and not __fish_seen_subcommand_from run shell help" -f -a "shell" -d 'Preview a terminal command'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and not __fish_seen_subcommand_from run shell help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and __fish_seen_subcommand_from run" -l args-json -d 'Its arguments, as a JSON object' -r
complete -c continuum -n "__fish_continuum_using_subcommand preview; and __fish_seen_subcommand_from run" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand preview; and __fish_seen_subcommand_from run" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and __fish_seen_subcommand_from run" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and __fish_seen_subcommand_from shell" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand preview; and __fish_seen_subcommand_from shell" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and __fish_seen_subcommand_from shell" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and __fish_seen_subcommand_from help" -f -a "run" -d 'Preview a call of any tool'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and __fish_seen_subcommand_from help" -f -a "shell" -d 'Preview a terminal command'
complete -c continuum -n "__fish_continuum_using_subcommand preview; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and not __fish_seen_subcommand_from list reset help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand execution; and not __fish_seen_subcommand_from list reset help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and not __fish_seen_subcommand_from list reset help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and not __fish_seen_subcommand_from list reset help" -f -a "list" -d 'List circuits and the failures being counted, open circuits first'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and not __fish_seen_subcommand_from list reset help" -f -a "reset" -d 'Close a circuit, so that its call may run again'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and not __fish_seen_subcommand_from list reset help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and __fish_seen_subcommand_from list" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand execution; and __fish_seen_subcommand_from list" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and __fish_seen_subcommand_from reset" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand execution; and __fish_seen_subcommand_from reset" -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and __fish_seen_subcommand_from reset" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and __fish_seen_subcommand_from reset" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and __fish_seen_subcommand_from help" -f -a "list" -d 'List circuits and the failures being counted, open circuits first'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and __fish_seen_subcommand_from help" -f -a "reset" -d 'Close a circuit, so that its call may run again'
complete -c continuum -n "__fish_continuum_using_subcommand execution; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand attack-lab" -l suite -d 'Run these cases' -r -f -a "tripwire\t''
hephaestus\t''
rules\t''"
complete -c continuum -n "__fish_continuum_using_subcommand attack-lab" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand attack-lab" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand attack-lab" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and not __fish_seen_subcommand_from list confirm reject edit forget help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand memory; and not __fish_seen_subcommand_from list confirm reject edit forget help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and not __fish_seen_subcommand_from list confirm reject edit forget help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and not __fish_seen_subcommand_from list confirm reject edit forget help" -f -a "list" -d 'List facts, the newest first'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and not __fish_seen_subcommand_from list confirm reject edit forget help" -f -a "confirm" -d 'Confirm facts, superseding others on their subjects'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and not __fish_seen_subcommand_from list confirm reject edit forget help" -f -a "reject" -d 'Reject facts, so that they are neither recalled nor proposed again'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and not __fish_seen_subcommand_from list confirm reject edit forget help" -f -a "edit" -d 'Reword a fact and confirm it, keeping the old version'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and not __fish_seen_subcommand_from list confirm reject edit forget help" -f -a "forget" -d 'Erase a fact and all its versions for good'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and not __fish_seen_subcommand_from list confirm reject edit forget help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from list" -l status -d 'Show only facts with this status' -r -f -a "candidate\t''
confirmed\t''
rejected\t''
superseded\t''
forgotten\t''"
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from list" -l limit -d 'Show at most this many' -r
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from list" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from list" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from confirm" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from confirm" -s y -l yes -d 'Go ahead; only forget needs this'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from confirm" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from confirm" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from reject" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from reject" -s y -l yes -d 'Go ahead; only forget needs this'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from reject" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from reject" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from edit" -l value -d 'The new wording, as an option' -r
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from edit" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from edit" -s y -l yes -d 'Go ahead; only forget needs this'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from edit" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from edit" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from forget" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from forget" -s y -l yes -d 'Go ahead; only forget needs this'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from forget" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from forget" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from help" -f -a "list" -d 'List facts, the newest first'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from help" -f -a "confirm" -d 'Confirm facts, superseding others on their subjects'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from help" -f -a "reject" -d 'Reject facts, so that they are neither recalled nor proposed again'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from help" -f -a "edit" -d 'Reword a fact and confirm it, keeping the old version'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from help" -f -a "forget" -d 'Erase a fact and all its versions for good'
complete -c continuum -n "__fish_continuum_using_subcommand memory; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand dream" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand dream" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand dream" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand recall" -l limit -d 'Return at most this many facts, up to 10' -r
complete -c continuum -n "__fish_continuum_using_subcommand recall" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand recall" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand recall" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and not __fish_seen_subcommand_from list snapshot diff help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and not __fish_seen_subcommand_from list snapshot diff help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and not __fish_seen_subcommand_from list snapshot diff help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and not __fish_seen_subcommand_from list snapshot diff help" -f -a "list" -d 'List snapshots, the newest first'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and not __fish_seen_subcommand_from list snapshot diff help" -f -a "snapshot" -d 'Fingerprint a folder, without keeping any content'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and not __fish_seen_subcommand_from list snapshot diff help" -f -a "diff" -d 'Compare a snapshot with the present, as GREEN, AMBER or RED'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and not __fish_seen_subcommand_from list snapshot diff help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from list" -l limit -d 'Show at most this many' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from list" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from list" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from snapshot" -l scope -d 'The folder; by default kairos_scope, or else the current one' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from snapshot" -l label -d 'A name to find it by' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from snapshot" -l path -d 'Observe this file or folder before any other; may be repeated' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from snapshot" -l precondition -d 'Check exists:PATH, absent:PATH, tool:NAME, env:NAME or branch:NAME at every diff; may be repeated' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from snapshot" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from snapshot" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from snapshot" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from diff" -l scope -d 'Compare with this folder, and not the snapshot\'s own' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from diff" -l precondition -d 'Check this precondition too; may be repeated' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from diff" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from diff" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from diff" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from help" -f -a "list" -d 'List snapshots, the newest first'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from help" -f -a "snapshot" -d 'Fingerprint a folder, without keeping any content'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from help" -f -a "diff" -d 'Compare a snapshot with the present, as GREEN, AMBER or RED'
complete -c continuum -n "__fish_continuum_using_subcommand reality; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "list" -d 'List receipts, after checking that the current ones still hold'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "record-file" -d 'Record a file\'s SHA-256'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "record-test" -d 'Run tests, and record them if at least one passes and none fails'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "record-command" -d 'Run a command, and record it if it succeeds'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "record-custom" -d 'Record a check that Continuum did not see'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "confirm" -d 'Vouch for a receipt that still holds'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "reject" -d 'Reject a receipt, so that it counts for nothing'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "protect" -d 'Make every call that could change a file or folder ask first'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "release" -d 'Lift a protection'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "protected" -d 'List the protected paths'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "accuse" -d 'File a claim that some work is wrong, as a candidate memory'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "challenges" -d 'List attempts on protected work, and accusations'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and not __fish_seen_subcommand_from list record-file record-test record-command record-custom confirm reject protect release protected accuse challenges help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from list" -l status -d 'Show only receipts with this status' -r -f -a "current\t''
stale\t''
superseded\t''
rejected\t''"
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from list" -l limit -d 'Show at most this many' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from list" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from list" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-file" -l fact -d 'The memory that it supports, which is marked when the receipt goes stale' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-file" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-file" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-file" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-test" -l fact -d 'The memory that it supports, which is marked when the receipt goes stale' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-test" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-test" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-test" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-command" -l fact -d 'The memory that it supports, which is marked when the receipt goes stale' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-command" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-command" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-command" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-custom" -l fact -d 'The memory that it supports, which is marked when the receipt goes stale' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-custom" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-custom" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from record-custom" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from confirm" -l fact -d 'The memory that it supports, which is marked when the receipt goes stale' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from confirm" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from confirm" -s y -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from confirm" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from confirm" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from reject" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from reject" -s y -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from reject" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from reject" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from protect" -l reason -d 'Why, for the record' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from protect" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from protect" -s y -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from protect" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from protect" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from release" -l reason -d 'Why, for the record' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from release" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from release" -s y -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from release" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from release" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from protected" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from protected" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from protected" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from accuse" -l receipt -d 'The receipt that it disputes' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from accuse" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from accuse" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from accuse" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from challenges" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from challenges" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from challenges" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "list" -d 'List receipts, after checking that the current ones still hold'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "record-file" -d 'Record a file\'s SHA-256'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "record-test" -d 'Run tests, and record them if at least one passes and none fails'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "record-command" -d 'Run a command, and record it if it succeeds'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "record-custom" -d 'Record a check that Continuum did not see'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "confirm" -d 'Vouch for a receipt that still holds'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "reject" -d 'Reject a receipt, so that it counts for nothing'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "protect" -d 'Make every call that could change a file or folder ask first'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "release" -d 'Lift a protection'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "protected" -d 'List the protected paths'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "accuse" -d 'File a claim that some work is wrong, as a candidate memory'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "challenges" -d 'List attempts on protected work, and accusations'
complete -c continuum -n "__fish_continuum_using_subcommand evidence; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -f -a "active" -d 'Show the charters in force'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -f -a "list" -d 'List all charters, completed ones too'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -f -a "show" -d 'Show a charter with all its versions'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -f -a "create" -d 'Set a goal, with any constraints and criteria'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -f -a "confirm" -d 'Keep a goal from a chat for later sessions too'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -f -a "amend" -d 'Add constraints and criteria, or restate the goal, as a new version'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -f -a "advance" -d 'Note progress, and the receipts that show it'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -f -a "score" -d 'Score a charter from its evidence, and leave it open'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -f -a "complete" -d 'Close a charter as verified, partial or unverified, which ends its constraints'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and not __fish_seen_subcommand_from active list show create confirm amend advance score complete help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from active" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from active" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from active" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from list" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from list" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from show" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from show" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from create" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from create" -s y -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from create" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from confirm" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from confirm" -s y -l yes -d 'Accepted, and not needed'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from confirm" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from confirm" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from amend" -l rationale -l reason -d 'Why, for the record' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from amend" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from amend" -l replace -d 'Drop the earlier constraints and criteria'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from amend" -s y -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from amend" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from amend" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from advance" -l evidence -d 'A receipt to count besides the current ones, which are found; may be repeated' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from advance" -l criterion -d 'The criterion that the receipt is meant for, counted from 1' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from advance" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from advance" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from advance" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from score" -l evidence -d 'A receipt to count besides the current ones, which are found; may be repeated' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from score" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from score" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from score" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from complete" -l evidence -d 'A receipt to count besides the current ones, which are found; may be repeated' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from complete" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from complete" -s y -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from complete" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from complete" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from help" -f -a "active" -d 'Show the charters in force'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from help" -f -a "list" -d 'List all charters, completed ones too'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a charter with all its versions'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from help" -f -a "create" -d 'Set a goal, with any constraints and criteria'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from help" -f -a "confirm" -d 'Keep a goal from a chat for later sessions too'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from help" -f -a "amend" -d 'Add constraints and criteria, or restate the goal, as a new version'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from help" -f -a "advance" -d 'Note progress, and the receipts that show it'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from help" -f -a "score" -d 'Score a charter from its evidence, and leave it open'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from help" -f -a "complete" -d 'Close a charter as verified, partial or unverified, which ends its constraints'
complete -c continuum -n "__fish_continuum_using_subcommand charter; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and not __fish_seen_subcommand_from list export inspect import help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and not __fish_seen_subcommand_from list export inspect import help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and not __fish_seen_subcommand_from list export inspect import help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and not __fish_seen_subcommand_from list export inspect import help" -f -a "list" -d 'List the checkpoints that were exported or imported here'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and not __fish_seen_subcommand_from list export inspect import help" -f -a "export" -d 'Write Continuum\'s records and a fingerprint of the workspace to an encrypted file'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and not __fish_seen_subcommand_from list export inspect import help" -f -a "inspect" -d 'Check a checkpoint and show what it holds, without importing it'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and not __fish_seen_subcommand_from list export inspect import help" -f -a "import" -d 'Merge a checkpoint into this profile, and leave a brief for the next session'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and not __fish_seen_subcommand_from list export inspect import help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from list" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from list" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from export" -l out -d 'The file to write; by default a new one in checkpoint_dir' -r
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from export" -l scope -d 'The workspace; by default kairos_scope, or else the current folder' -r
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from export" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from export" -l passphrase-stdin -d 'Read the passphrase from the first line of stdin, and not from HERMES_CONTINUUM_PASSPHRASE or a prompt'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from export" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from export" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from inspect" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from inspect" -l passphrase-stdin -d 'Read the passphrase from the first line of stdin, and not from HERMES_CONTINUUM_PASSPHRASE or a prompt'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from inspect" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from inspect" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from import" -l scope -d 'Where its workspace is on this machine, if it has moved; by default kairos_scope' -r
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from import" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from import" -l passphrase-stdin -d 'Read the passphrase from the first line of stdin, and not from HERMES_CONTINUUM_PASSPHRASE or a prompt'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from import" -s y -l yes -l confirm -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from import" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from import" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the checkpoints that were exported or imported here'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from help" -f -a "export" -d 'Write Continuum\'s records and a fingerprint of the workspace to an encrypted file'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from help" -f -a "inspect" -d 'Check a checkpoint and show what it holds, without importing it'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from help" -f -a "import" -d 'Merge a checkpoint into this profile, and leave a brief for the next session'
complete -c continuum -n "__fish_continuum_using_subcommand checkpoint; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and not __fish_seen_subcommand_from show dismiss help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand resume; and not __fish_seen_subcommand_from show dismiss help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and not __fish_seen_subcommand_from show dismiss help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and not __fish_seen_subcommand_from show dismiss help" -f -a "show" -d 'Show the brief of the last import'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and not __fish_seen_subcommand_from show dismiss help" -f -a "dismiss" -d 'Dismiss a brief, so that no session is given it'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and not __fish_seen_subcommand_from show dismiss help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and __fish_seen_subcommand_from show" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand resume; and __fish_seen_subcommand_from show" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and __fish_seen_subcommand_from dismiss" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand resume; and __fish_seen_subcommand_from dismiss" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and __fish_seen_subcommand_from dismiss" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show the brief of the last import'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and __fish_seen_subcommand_from help" -f -a "dismiss" -d 'Dismiss a brief, so that no session is given it'
complete -c continuum -n "__fish_continuum_using_subcommand resume; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and not __fish_seen_subcommand_from list show distill quarantine unquarantine help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and not __fish_seen_subcommand_from list show distill quarantine unquarantine help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and not __fish_seen_subcommand_from list show distill quarantine unquarantine help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and not __fish_seen_subcommand_from list show distill quarantine unquarantine help" -f -a "list" -d 'List the playbooks'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and not __fish_seen_subcommand_from list show distill quarantine unquarantine help" -f -a "show" -d 'Show a playbook\'s procedure, anti-patterns and evidence'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and not __fish_seen_subcommand_from list show distill quarantine unquarantine help" -f -a "distill" -d 'Make a playbook from a session\'s calls'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and not __fish_seen_subcommand_from list show distill quarantine unquarantine help" -f -a "quarantine" -d 'Take a playbook\'s skill out of use, and block the cron jobs bound to it'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and not __fish_seen_subcommand_from list show distill quarantine unquarantine help" -f -a "unquarantine" -d 'Release a playbook from quarantine'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and not __fish_seen_subcommand_from list show distill quarantine unquarantine help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from list" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from list" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from show" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from show" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from distill" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from distill" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from distill" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from quarantine" -l reason -d 'Say why, for the timeline' -r
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from quarantine" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from quarantine" -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from quarantine" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from quarantine" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from unquarantine" -l reason -d 'Say why, for the timeline' -r
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from unquarantine" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from unquarantine" -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from unquarantine" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from unquarantine" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the playbooks'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a playbook\'s procedure, anti-patterns and evidence'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from help" -f -a "distill" -d 'Make a playbook from a session\'s calls'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from help" -f -a "quarantine" -d 'Take a playbook\'s skill out of use, and block the cron jobs bound to it'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from help" -f -a "unquarantine" -d 'Release a playbook from quarantine'
complete -c continuum -n "__fish_continuum_using_subcommand playbook; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l name -d 'Name the skill, in lower-case letters, digits and hyphens' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l description -d 'Say what the skill is for; Hermes chooses skills by this line' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l request -d 'Say what the skill is to do, in place of your messages in the session' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l turns -d 'Forge only what some of your messages led to, such as 3 or 2-4' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l allowed-tool -d 'Allow this tool, in place of those that the session used' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l allowed-path -d 'Allow reading and writing here, in place of the paths that the session used' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l allowed-domain -d 'Allow this domain with all below it, or this chat target or git remote' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l allowed-opaque-tool -d 'Allow this program or tool although its effects cannot be checked' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l max-tool-calls -d 'Allow this many calls in one run' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l max-writes -d 'Allow this many calls that write in one run' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l max-external-calls -d 'Allow this many calls to the network in one run' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l ttl-minutes -d 'End the lease after this many minutes' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l cron-job -d 'Bind the lease to this cron job, given by its id or name' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l force -d 'Forge even below the least confidence'
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l yes -d 'Go ahead; without this it only previews'
complete -c continuum -n "__fish_continuum_using_subcommand forge" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand forge" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and not __fish_seen_subcommand_from list show issue renew revoke help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and not __fish_seen_subcommand_from list show issue renew revoke help" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and not __fish_seen_subcommand_from list show issue renew revoke help" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and not __fish_seen_subcommand_from list show issue renew revoke help" -f -a "list" -d 'List the leases'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and not __fish_seen_subcommand_from list show issue renew revoke help" -f -a "show" -d 'Show what a lease allows'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and not __fish_seen_subcommand_from list show issue renew revoke help" -f -a "issue" -d 'Issue a lease for a playbook or from a cron job\'s past runs, in place of the job\'s earlier one'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and not __fish_seen_subcommand_from list show issue renew revoke help" -f -a "renew" -d 'Give a lease a new term from now'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and not __fish_seen_subcommand_from list show issue renew revoke help" -f -a "revoke" -d 'End a lease, which blocks its cron job'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and not __fish_seen_subcommand_from list show issue renew revoke help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from list" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from list" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from show" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from show" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l allowed-tool -d 'Allow this tool, in place of those that the session used' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l allowed-path -d 'Allow reading and writing here, in place of the paths that the session used' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l allowed-domain -d 'Allow this domain with all below it, or this chat target or git remote' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l allowed-opaque-tool -d 'Allow this program or tool although its effects cannot be checked' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l max-tool-calls -d 'Allow this many calls in one run' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l max-writes -d 'Allow this many calls that write in one run' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l max-external-calls -d 'Allow this many calls to the network in one run' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l ttl-minutes -d 'End the lease after this many minutes' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l cron-job -d 'Bind the lease to this cron job, given by its id or name' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from issue" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from renew" -l ttl-minutes -d 'End it after this many minutes' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from renew" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from renew" -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from renew" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from renew" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from revoke" -l reason -d 'Say why, for the timeline' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from revoke" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from revoke" -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from revoke" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from revoke" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the leases'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show what a lease allows'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from help" -f -a "issue" -d 'Issue a lease for a playbook or from a cron job\'s past runs, in place of the job\'s earlier one'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from help" -f -a "renew" -d 'Give a lease a new term from now'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from help" -f -a "revoke" -d 'End a lease, which blocks its cron job'
complete -c continuum -n "__fish_continuum_using_subcommand lease; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand console" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand console" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand console" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand retention" -l days -d 'Keep this many days [default: the setting episode_retention_days]' -r
complete -c continuum -n "__fish_continuum_using_subcommand retention" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand retention" -l yes -d 'Go ahead'
complete -c continuum -n "__fish_continuum_using_subcommand retention" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand retention" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand requests" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand requests" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand requests" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand allow" -l target -d 'Name the exact target of something grave that is to be allowed for always' -r
complete -c continuum -n "__fish_continuum_using_subcommand allow" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand allow" -l session -d 'Allow that kind of act at that place for the rest of that session'
complete -c continuum -n "__fish_continuum_using_subcommand allow" -l job -d 'Allow that kind of act at that place for that cron job, or else that profile, until withdrawn'
complete -c continuum -n "__fish_continuum_using_subcommand allow" -l always -d 'Allow that kind of act at that place in the whole profile, until withdrawn'
complete -c continuum -n "__fish_continuum_using_subcommand allow" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand allow" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand deny" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand deny" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand deny" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand grants" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand grants" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand grants" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand withdraw" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand withdraw" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand withdraw" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand pause" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand pause" -l off -d 'End the pause now'
complete -c continuum -n "__fish_continuum_using_subcommand pause" -l all -d 'Do so for every guard in this profile'
complete -c continuum -n "__fish_continuum_using_subcommand pause" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand pause" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand digest" -l since -d 'How far back to look: a length of time, or a date' -r
complete -c continuum -n "__fish_continuum_using_subcommand digest" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand digest" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand digest" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l observe -d 'For this long, such as 7d, stop only blocks, your own rules and what is grave; `off` ends that early' -r
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l notify -d 'Send alerts and a morning digest to your home channel, or to one platform or chat; `off` ends that' -r
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l hermes -d 'The hermes program, if it is not on PATH' -r -F
complete -c continuum -n "__fish_continuum_using_subcommand setup" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l all -d 'Set up every guard that is installed beside this one, as one hook'
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l separate -d 'Give each guard hook entries of its own, so that each call starts a process for every guard'
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l all-profiles -d 'Set up every profile, workers included, with one standing ledger'
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l strict -d 'Write no starter settings, now or later, so that standing asks about every command'
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l update-starters -d 'Write the starter settings that a profile lacks, even if it is set up already or was strict'
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l no-bridge -d 'Install no Python plugin: no slash commands or model tools, and no guard in Hermes 0.19\'s TUI'
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l dry-run -d 'Say what would change, and change nothing'
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l remove -d 'Undo the setup, and keep rules, levels and history'
complete -c continuum -n "__fish_continuum_using_subcommand setup" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand setup" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand doctor" -l hermes -d 'The hermes program for the live drill, if it is not the one that setup found' -r -F
complete -c continuum -n "__fish_continuum_using_subcommand doctor" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand doctor" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand restore" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand restore" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand restore" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand hook" -l ask -d 'How to ask: by a block that names the request, by Hermes\' prompt where a person will see it, or always by Hermes\' approval gate' -r -f -a "block\t''
prompt\t''
host\t''"
complete -c continuum -n "__fish_continuum_using_subcommand hook" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand hook" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand hook" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand completions" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand completions" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand completions" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand man" -l dir -d 'Write a page for every subcommand into this folder instead' -r -F
complete -c continuum -n "__fish_continuum_using_subcommand man" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand man" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand man" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand describe" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand describe" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand describe" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand bridge" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand bridge" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand bridge" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand slash" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand slash" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand slash" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand tool" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand tool" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand tool" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand alarms" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c continuum -n "__fish_continuum_using_subcommand alarms" -l json -d 'Print JSON'
complete -c continuum -n "__fish_continuum_using_subcommand alarms" -s h -l help -d 'Print help'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "status" -d 'Show the nine systems and their counts'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "overview" -d 'Show the status, the latest stops and what waits for you'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "config" -d 'List the settings, and where each value comes from'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "timeline" -d 'List what happened'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "replay" -d 'Show what the rules would have stopped in Hermes\' history'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "rules" -d 'List Tripwire\'s rules, or set one to block, ask or off'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "mode" -d 'Show or choose whether calls are stopped, or only recorded'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "preview" -d 'Show what a call would touch, without running it'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "execution" -d 'List repeated failures, or reset a circuit'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "attack-lab" -d 'Put made-up attacks through the real pipeline; exit 1 if one gets by'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "memory" -d 'Review what is remembered'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "dream" -d 'Consolidate the statements captured since the last dream'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "recall" -d 'Search memory, confirmed facts first'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "reality" -d 'Fingerprint a workspace, and see what has changed since'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "evidence" -d 'Keep receipts of what was checked, and protect finished work'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "charter" -d 'Show, amend and complete the goals that you set'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "checkpoint" -d 'Carry state to another profile or machine in an encrypted file'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "resume" -d 'Show or dismiss the brief that an import left for the next session'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "playbook" -d 'List, distil or quarantine playbooks'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "forge" -d 'Turn a session into a skill with a lease'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "lease" -d 'List, issue, renew or revoke the leases that bound cron jobs'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "console" -d 'Watch and steer everything in a terminal'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "retention" -d 'Remove old events and episodes now'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "requests" -d 'List the calls that wait for your answer, from all guards and profiles'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "allow" -d 'Say yes to waiting calls and resume their work, or allow a kind of act ahead'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "deny" -d 'Say no to waiting calls'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "grants" -d 'List the grants and allowances in force'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "withdraw" -d 'Take back a grant or an allowance'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "pause" -d 'Record, and stop nothing, for a while'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "digest" -d 'Show what all guards did, and what waits for you; print nothing if nothing happened'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "setup" -d 'Install into a Hermes profile, or remove from it'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "doctor" -d 'Check that the guarding is really in force'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "restore" -d 'Replace a damaged store with its backup'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "hook" -d 'Answer one Hermes event from stdin; always exits 0'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "completions" -d 'Print completions for a shell'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "man" -d 'Print the man page'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "describe" -d 'Tell the bridge what to register'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "bridge" -d 'Answer the bridge about a reply or a result'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "slash" -d 'Run a slash command for the bridge'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "tool" -d 'Run one of the model\'s tools on an event from stdin'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "alarms" -d 'Give this guard\'s warnings to another\'s digest'
complete -c continuum -n "__fish_continuum_using_subcommand help; and not __fish_seen_subcommand_from status overview config timeline replay rules mode preview execution attack-lab memory dream recall reality evidence charter checkpoint resume playbook forge lease console retention requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from replay" -f -a "grant" -d 'Grant a cron job what its past runs would have had to ask for'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from rules" -f -a "set" -d 'Set a rule\'s level, whatever config.yaml says'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from rules" -f -a "unset" -d 'Go back to config.yaml or the default for a rule'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from mode" -f -a "enforce" -d 'Stop calls'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from mode" -f -a "observe" -d 'Record what would be stopped, and let it run'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from preview" -f -a "run" -d 'Preview a call of any tool'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from preview" -f -a "shell" -d 'Preview a terminal command'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from execution" -f -a "list" -d 'List circuits and the failures being counted, open circuits first'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from execution" -f -a "reset" -d 'Close a circuit, so that its call may run again'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from memory" -f -a "list" -d 'List facts, the newest first'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from memory" -f -a "confirm" -d 'Confirm facts, superseding others on their subjects'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from memory" -f -a "reject" -d 'Reject facts, so that they are neither recalled nor proposed again'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from memory" -f -a "edit" -d 'Reword a fact and confirm it, keeping the old version'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from memory" -f -a "forget" -d 'Erase a fact and all its versions for good'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from reality" -f -a "list" -d 'List snapshots, the newest first'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from reality" -f -a "snapshot" -d 'Fingerprint a folder, without keeping any content'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from reality" -f -a "diff" -d 'Compare a snapshot with the present, as GREEN, AMBER or RED'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "list" -d 'List receipts, after checking that the current ones still hold'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "record-file" -d 'Record a file\'s SHA-256'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "record-test" -d 'Run tests, and record them if at least one passes and none fails'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "record-command" -d 'Run a command, and record it if it succeeds'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "record-custom" -d 'Record a check that Continuum did not see'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "confirm" -d 'Vouch for a receipt that still holds'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "reject" -d 'Reject a receipt, so that it counts for nothing'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "protect" -d 'Make every call that could change a file or folder ask first'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "release" -d 'Lift a protection'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "protected" -d 'List the protected paths'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "accuse" -d 'File a claim that some work is wrong, as a candidate memory'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from evidence" -f -a "challenges" -d 'List attempts on protected work, and accusations'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from charter" -f -a "active" -d 'Show the charters in force'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from charter" -f -a "list" -d 'List all charters, completed ones too'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from charter" -f -a "show" -d 'Show a charter with all its versions'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from charter" -f -a "create" -d 'Set a goal, with any constraints and criteria'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from charter" -f -a "confirm" -d 'Keep a goal from a chat for later sessions too'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from charter" -f -a "amend" -d 'Add constraints and criteria, or restate the goal, as a new version'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from charter" -f -a "advance" -d 'Note progress, and the receipts that show it'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from charter" -f -a "score" -d 'Score a charter from its evidence, and leave it open'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from charter" -f -a "complete" -d 'Close a charter as verified, partial or unverified, which ends its constraints'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from checkpoint" -f -a "list" -d 'List the checkpoints that were exported or imported here'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from checkpoint" -f -a "export" -d 'Write Continuum\'s records and a fingerprint of the workspace to an encrypted file'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from checkpoint" -f -a "inspect" -d 'Check a checkpoint and show what it holds, without importing it'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from checkpoint" -f -a "import" -d 'Merge a checkpoint into this profile, and leave a brief for the next session'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from resume" -f -a "show" -d 'Show the brief of the last import'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from resume" -f -a "dismiss" -d 'Dismiss a brief, so that no session is given it'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from playbook" -f -a "list" -d 'List the playbooks'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from playbook" -f -a "show" -d 'Show a playbook\'s procedure, anti-patterns and evidence'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from playbook" -f -a "distill" -d 'Make a playbook from a session\'s calls'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from playbook" -f -a "quarantine" -d 'Take a playbook\'s skill out of use, and block the cron jobs bound to it'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from playbook" -f -a "unquarantine" -d 'Release a playbook from quarantine'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from lease" -f -a "list" -d 'List the leases'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from lease" -f -a "show" -d 'Show what a lease allows'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from lease" -f -a "issue" -d 'Issue a lease for a playbook or from a cron job\'s past runs, in place of the job\'s earlier one'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from lease" -f -a "renew" -d 'Give a lease a new term from now'
complete -c continuum -n "__fish_continuum_using_subcommand help; and __fish_seen_subcommand_from lease" -f -a "revoke" -d 'End a lease, which blocks its cron job'
