# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_promise_global_optspecs
    string join \n p/profile= json h/help V/version
end

function __fish_promise_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_promise_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_promise_using_subcommand
    set -l cmd (__fish_promise_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c promise -n "__fish_promise_needs_command" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_needs_command" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_needs_command" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_needs_command" -s V -l version -d 'Print version'
complete -c promise -n "__fish_promise_needs_command" -f -a "list" -d 'List the rules, with how often each stopped a call and the last one it did'
complete -c promise -n "__fish_promise_needs_command" -f -a "add" -d 'Add a rule or a pack of them, active at once'
complete -c promise -n "__fish_promise_needs_command" -f -a "confirm" -d 'Turn on a waiting or revoked rule'
complete -c promise -n "__fish_promise_needs_command" -f -a "revoke" -d 'Turn a rule off, or dismiss a waiting one'
complete -c promise -n "__fish_promise_needs_command" -f -a "ask" -d 'Make a rule ask you first'
complete -c promise -n "__fish_promise_needs_command" -f -a "block" -d 'Make a rule block outright'
complete -c promise -n "__fish_promise_needs_command" -f -a "show" -d 'Show what a rule enforces, what is best effort and what it does not cover'
complete -c promise -n "__fish_promise_needs_command" -f -a "review" -d 'Answer the waiting rules and requests, each with a single key'
complete -c promise -n "__fish_promise_needs_command" -f -a "why" -d 'Show the last call that a rule stopped, and why'
complete -c promise -n "__fish_promise_needs_command" -f -a "history" -d 'Show every change to the rules, and every call that they stopped'
complete -c promise -n "__fish_promise_needs_command" -f -a "check" -d 'Show what a call would do and which rules would stop it, running nothing'
complete -c promise -n "__fish_promise_needs_command" -f -a "replay" -d 'Show what rules would have stopped in Hermes\' own history'
complete -c promise -n "__fish_promise_needs_command" -f -a "export" -d 'Print the rules as YAML'
complete -c promise -n "__fish_promise_needs_command" -f -a "import" -d 'Add or update the rules in a YAML file, or propose those in an AGENTS.md, CLAUDE.md or SOUL.md'
complete -c promise -n "__fish_promise_needs_command" -f -a "run" -d 'Start a command with the kernel holding the path rules (Linux)'
complete -c promise -n "__fish_promise_needs_command" -f -a "requests" -d 'List the calls that wait for your answer, from all guards and profiles'
complete -c promise -n "__fish_promise_needs_command" -f -a "allow" -d 'Say yes to waiting calls and resume their work, or allow a kind of act ahead'
complete -c promise -n "__fish_promise_needs_command" -f -a "deny" -d 'Say no to waiting calls'
complete -c promise -n "__fish_promise_needs_command" -f -a "grants" -d 'List the grants and allowances in force'
complete -c promise -n "__fish_promise_needs_command" -f -a "withdraw" -d 'Take back a grant or an allowance'
complete -c promise -n "__fish_promise_needs_command" -f -a "pause" -d 'Record, and stop nothing, for a while'
complete -c promise -n "__fish_promise_needs_command" -f -a "digest" -d 'Show what all guards did, and what waits for you; print nothing if nothing happened'
complete -c promise -n "__fish_promise_needs_command" -f -a "setup" -d 'Install into a Hermes profile, or remove from it'
complete -c promise -n "__fish_promise_needs_command" -f -a "doctor" -d 'Check that the guarding is really in force'
complete -c promise -n "__fish_promise_needs_command" -f -a "restore" -d 'Replace a damaged store with its backup'
complete -c promise -n "__fish_promise_needs_command" -f -a "hook" -d 'Answer one Hermes event from stdin; always exits 0'
complete -c promise -n "__fish_promise_needs_command" -f -a "completions" -d 'Print completions for a shell'
complete -c promise -n "__fish_promise_needs_command" -f -a "man" -d 'Print the man page'
complete -c promise -n "__fish_promise_needs_command" -f -a "describe" -d 'Tell the bridge what to register'
complete -c promise -n "__fish_promise_needs_command" -f -a "bridge" -d 'Answer the bridge about a reply or a result'
complete -c promise -n "__fish_promise_needs_command" -f -a "slash" -d 'Run a slash command for the bridge'
complete -c promise -n "__fish_promise_needs_command" -f -a "tool" -d 'Run one of the model\'s tools on an event from stdin'
complete -c promise -n "__fish_promise_needs_command" -f -a "alarms" -d 'Give this guard\'s warnings to another\'s digest'
complete -c promise -n "__fish_promise_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c promise -n "__fish_promise_using_subcommand list" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand list" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand list" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -l max -d 'Allow this much first, such as 10/day; the turns of a loop count' -r
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -l project -d 'Have it hold only in the project in this folder' -r -F
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -l ask -d 'Ask you first, and do not block outright'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -l strict -d 'Also stop code that cannot be followed, wherever it runs'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -l all-profiles -d 'Add it to every profile'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -f -a "path" -d 'Protect a file, a folder, or whatever matches a glob'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -f -a "command" -d 'Forbid a command, in any spelling, wrapper or script'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -f -a "tool" -d 'Forbid a tool, or all that match a glob'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -f -a "act" -d 'Forbid a kind of act, by whichever program or tool'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -f -a "order" -d 'Let one thing run only after another has succeeded in the session'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -f -a "pack" -d 'Add a ready set of rules, or without a name show what each holds'
complete -c promise -n "__fish_promise_using_subcommand add; and not __fish_seen_subcommand_from path command tool act order pack help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from path" -l forbid -d 'Forbid only deleting, any change, or reading too' -r -f -a "delete\t''
write\t''
read\t''"
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from path" -l max -d 'Allow this much first, such as 10/day; the turns of a loop count' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from path" -l project -d 'Have it hold only in the project in this folder' -r -F
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from path" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from path" -l ask -d 'Ask you first, and do not block outright'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from path" -l strict -d 'Also stop code that cannot be followed, wherever it runs'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from path" -l all-profiles -d 'Add it to every profile'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from path" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from path" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from command" -l max -d 'Allow this much first, such as 10/day; the turns of a loop count' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from command" -l project -d 'Have it hold only in the project in this folder' -r -F
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from command" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from command" -l ask -d 'Ask you first, and do not block outright'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from command" -l strict -d 'Also stop code that cannot be followed, wherever it runs'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from command" -l all-profiles -d 'Add it to every profile'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from command" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from command" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from tool" -l max -d 'Allow this much first, such as 10/day; the turns of a loop count' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from tool" -l project -d 'Have it hold only in the project in this folder' -r -F
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from tool" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from tool" -l ask -d 'Ask you first, and do not block outright'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from tool" -l strict -d 'Also stop code that cannot be followed, wherever it runs'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from tool" -l all-profiles -d 'Add it to every profile'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from tool" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from tool" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from act" -l max -d 'Allow this much first, such as 10/day; the turns of a loop count' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from act" -l project -d 'Have it hold only in the project in this folder' -r -F
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from act" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from act" -l ask -d 'Ask you first, and do not block outright'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from act" -l strict -d 'Also stop code that cannot be followed, wherever it runs'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from act" -l all-profiles -d 'Add it to every profile'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from act" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from act" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from order" -l max -d 'Allow this much first, such as 10/day; the turns of a loop count' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from order" -l project -d 'Have it hold only in the project in this folder' -r -F
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from order" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from order" -l ask -d 'Ask you first, and do not block outright'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from order" -l strict -d 'Also stop code that cannot be followed, wherever it runs'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from order" -l all-profiles -d 'Add it to every profile'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from order" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from order" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from pack" -l max -d 'Allow this much first, such as 10/day; the turns of a loop count' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from pack" -l project -d 'Have it hold only in the project in this folder' -r -F
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from pack" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from pack" -l ask -d 'Ask you first, and do not block outright'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from pack" -l strict -d 'Also stop code that cannot be followed, wherever it runs'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from pack" -l all-profiles -d 'Add it to every profile'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from pack" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from pack" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from help" -f -a "path" -d 'Protect a file, a folder, or whatever matches a glob'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from help" -f -a "command" -d 'Forbid a command, in any spelling, wrapper or script'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from help" -f -a "tool" -d 'Forbid a tool, or all that match a glob'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from help" -f -a "act" -d 'Forbid a kind of act, by whichever program or tool'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from help" -f -a "order" -d 'Let one thing run only after another has succeeded in the session'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from help" -f -a "pack" -d 'Add a ready set of rules, or without a name show what each holds'
complete -c promise -n "__fish_promise_using_subcommand add; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c promise -n "__fish_promise_using_subcommand confirm" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand confirm" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand confirm" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand revoke" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand revoke" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand revoke" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand ask" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand ask" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand ask" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand block" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand block" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand block" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand show" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand show" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand show" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand review" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand review" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand review" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand why" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand why" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand why" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand history" -s n -l limit -d 'Show this many of the latest entries' -r
complete -c promise -n "__fish_promise_using_subcommand history" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand history" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand history" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand check" -l tool -d 'Check a call of this tool instead' -r
complete -c promise -n "__fish_promise_using_subcommand check" -l args -d 'The tool\'s arguments, as a JSON object' -r
complete -c promise -n "__fish_promise_using_subcommand check" -s C -l directory -d 'The folder that the call would run in [default: this one]' -r -F
complete -c promise -n "__fish_promise_using_subcommand check" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand check" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand check" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand replay" -l since -d 'How far back to look, such as 7d or 2026-01-31 [default: 30d, or all of an export]' -r
complete -c promise -n "__fish_promise_using_subcommand replay" -l session -d 'Read this file from `hermes sessions export`, and not the profile\'s history' -r -F
complete -c promise -n "__fish_promise_using_subcommand replay" -s n -l limit -d 'List this many of each rule\'s latest stops' -r
complete -c promise -n "__fish_promise_using_subcommand replay" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand replay" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand replay" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand export" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand export" -l all -d 'Include waiting and revoked rules'
complete -c promise -n "__fish_promise_using_subcommand export" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand export" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand import" -l project -d 'Have its rules hold only in this project [default for an AGENTS.md or CLAUDE.md: the file\'s own]' -r -F
complete -c promise -n "__fish_promise_using_subcommand import" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand import" -l everywhere -d 'Have the rules of a project\'s Markdown file hold in other folders too'
complete -c promise -n "__fish_promise_using_subcommand import" -l all-profiles -d 'Import into every profile'
complete -c promise -n "__fish_promise_using_subcommand import" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand import" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand run" -l except -d 'Leave this rule to the hook alone' -r
complete -c promise -n "__fish_promise_using_subcommand run" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand run" -l keep-sockets -d 'Leave Docker, Podman, tmux and your systemd session within reach, though they act from outside'
complete -c promise -n "__fish_promise_using_subcommand run" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand run" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand requests" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand requests" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand requests" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand allow" -l target -d 'Name the exact target of something grave that is to be allowed for always' -r
complete -c promise -n "__fish_promise_using_subcommand allow" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand allow" -l session -d 'Allow that kind of act at that place for the rest of that session'
complete -c promise -n "__fish_promise_using_subcommand allow" -l job -d 'Allow that kind of act at that place for that cron job, or else that profile, until withdrawn'
complete -c promise -n "__fish_promise_using_subcommand allow" -l always -d 'Allow that kind of act at that place in the whole profile, until withdrawn'
complete -c promise -n "__fish_promise_using_subcommand allow" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand allow" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand deny" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand deny" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand deny" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand grants" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand grants" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand grants" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand withdraw" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand withdraw" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand withdraw" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand pause" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand pause" -l off -d 'End the pause now'
complete -c promise -n "__fish_promise_using_subcommand pause" -l all -d 'Do so for every guard in this profile'
complete -c promise -n "__fish_promise_using_subcommand pause" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand pause" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand digest" -l since -d 'How far back to look: a length of time, or a date' -r
complete -c promise -n "__fish_promise_using_subcommand digest" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand digest" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand digest" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand setup" -l observe -d 'For this long, such as 7d, stop only blocks, your own rules and what is grave; `off` ends that early' -r
complete -c promise -n "__fish_promise_using_subcommand setup" -l notify -d 'Send alerts and a morning digest to your home channel, or to one platform or chat; `off` ends that' -r
complete -c promise -n "__fish_promise_using_subcommand setup" -l hermes -d 'The hermes program, if it is not on PATH' -r -F
complete -c promise -n "__fish_promise_using_subcommand setup" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand setup" -l all -d 'Set up every guard that is installed beside this one, as one hook'
complete -c promise -n "__fish_promise_using_subcommand setup" -l separate -d 'Give each guard hook entries of its own, so that each call starts a process for every guard'
complete -c promise -n "__fish_promise_using_subcommand setup" -l all-profiles -d 'Set up every profile, workers included, with one standing ledger'
complete -c promise -n "__fish_promise_using_subcommand setup" -l strict -d 'Write no starter settings, now or later, so that standing asks about every command'
complete -c promise -n "__fish_promise_using_subcommand setup" -l update-starters -d 'Write the starter settings that a profile lacks, even if it is set up already or was strict'
complete -c promise -n "__fish_promise_using_subcommand setup" -l no-bridge -d 'Install no Python plugin: no slash commands or model tools, and no guard in Hermes 0.19\'s TUI'
complete -c promise -n "__fish_promise_using_subcommand setup" -l dry-run -d 'Say what would change, and change nothing'
complete -c promise -n "__fish_promise_using_subcommand setup" -l remove -d 'Undo the setup, and keep rules, levels and history'
complete -c promise -n "__fish_promise_using_subcommand setup" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand setup" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand doctor" -l hermes -d 'The hermes program for the live drill, if it is not the one that setup found' -r -F
complete -c promise -n "__fish_promise_using_subcommand doctor" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand doctor" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand restore" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand restore" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand restore" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand hook" -l ask -d 'How to ask: by a block that names the request, by Hermes\' prompt where a person will see it, or always by Hermes\' approval gate' -r -f -a "block\t''
prompt\t''
host\t''"
complete -c promise -n "__fish_promise_using_subcommand hook" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand hook" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand hook" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand completions" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand completions" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand completions" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand man" -l dir -d 'Write a page for every subcommand into this folder instead' -r -F
complete -c promise -n "__fish_promise_using_subcommand man" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand man" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand man" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand describe" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand describe" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand describe" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand bridge" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand bridge" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand bridge" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand slash" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand slash" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand slash" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand tool" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand tool" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand tool" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand alarms" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c promise -n "__fish_promise_using_subcommand alarms" -l json -d 'Print JSON'
complete -c promise -n "__fish_promise_using_subcommand alarms" -s h -l help -d 'Print help'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "list" -d 'List the rules, with how often each stopped a call and the last one it did'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "add" -d 'Add a rule or a pack of them, active at once'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "confirm" -d 'Turn on a waiting or revoked rule'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "revoke" -d 'Turn a rule off, or dismiss a waiting one'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "ask" -d 'Make a rule ask you first'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "block" -d 'Make a rule block outright'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "show" -d 'Show what a rule enforces, what is best effort and what it does not cover'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "review" -d 'Answer the waiting rules and requests, each with a single key'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "why" -d 'Show the last call that a rule stopped, and why'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "history" -d 'Show every change to the rules, and every call that they stopped'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "check" -d 'Show what a call would do and which rules would stop it, running nothing'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "replay" -d 'Show what rules would have stopped in Hermes\' own history'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "export" -d 'Print the rules as YAML'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "import" -d 'Add or update the rules in a YAML file, or propose those in an AGENTS.md, CLAUDE.md or SOUL.md'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "run" -d 'Start a command with the kernel holding the path rules (Linux)'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "requests" -d 'List the calls that wait for your answer, from all guards and profiles'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "allow" -d 'Say yes to waiting calls and resume their work, or allow a kind of act ahead'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "deny" -d 'Say no to waiting calls'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "grants" -d 'List the grants and allowances in force'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "withdraw" -d 'Take back a grant or an allowance'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "pause" -d 'Record, and stop nothing, for a while'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "digest" -d 'Show what all guards did, and what waits for you; print nothing if nothing happened'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "setup" -d 'Install into a Hermes profile, or remove from it'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "doctor" -d 'Check that the guarding is really in force'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "restore" -d 'Replace a damaged store with its backup'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "hook" -d 'Answer one Hermes event from stdin; always exits 0'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "completions" -d 'Print completions for a shell'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "man" -d 'Print the man page'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "describe" -d 'Tell the bridge what to register'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "bridge" -d 'Answer the bridge about a reply or a result'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "slash" -d 'Run a slash command for the bridge'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "tool" -d 'Run one of the model\'s tools on an event from stdin'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "alarms" -d 'Give this guard\'s warnings to another\'s digest'
complete -c promise -n "__fish_promise_using_subcommand help; and not __fish_seen_subcommand_from list add confirm revoke ask block show review why history check replay export import run requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c promise -n "__fish_promise_using_subcommand help; and __fish_seen_subcommand_from add" -f -a "path" -d 'Protect a file, a folder, or whatever matches a glob'
complete -c promise -n "__fish_promise_using_subcommand help; and __fish_seen_subcommand_from add" -f -a "command" -d 'Forbid a command, in any spelling, wrapper or script'
complete -c promise -n "__fish_promise_using_subcommand help; and __fish_seen_subcommand_from add" -f -a "tool" -d 'Forbid a tool, or all that match a glob'
complete -c promise -n "__fish_promise_using_subcommand help; and __fish_seen_subcommand_from add" -f -a "act" -d 'Forbid a kind of act, by whichever program or tool'
complete -c promise -n "__fish_promise_using_subcommand help; and __fish_seen_subcommand_from add" -f -a "order" -d 'Let one thing run only after another has succeeded in the session'
complete -c promise -n "__fish_promise_using_subcommand help; and __fish_seen_subcommand_from add" -f -a "pack" -d 'Add a ready set of rules, or without a name show what each holds'
