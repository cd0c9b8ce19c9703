# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_safehouse_global_optspecs
    string join \n p/profile= json h/help V/version
end

function __fish_safehouse_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_safehouse_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_safehouse_using_subcommand
    set -l cmd (__fish_safehouse_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c safehouse -n "__fish_safehouse_needs_command" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_needs_command" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_needs_command" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_needs_command" -s V -l version -d 'Print version'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "trial" -d 'Try a plugin in the sandbox, and report what it does'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "audit" -d 'Try every installed plugin'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "accept" -d 'Let the agent install a plugin that you have tried, whatever its verdict'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "list" -d 'List the trials on record'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "requests" -d 'List the calls that wait for your answer, from all guards and profiles'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "allow" -d 'Say yes to waiting calls and resume their work, or allow a kind of act ahead'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "deny" -d 'Say no to waiting calls'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "grants" -d 'List the grants and allowances in force'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "withdraw" -d 'Take back a grant or an allowance'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "pause" -d 'Record, and stop nothing, for a while'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "digest" -d 'Show what all guards did, and what waits for you; print nothing if nothing happened'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "setup" -d 'Install into a Hermes profile, or remove from it'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "doctor" -d 'Check that the guarding is really in force'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "restore" -d 'Replace a damaged store with its backup'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "hook" -d 'Answer one Hermes event from stdin; always exits 0'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "completions" -d 'Print completions for a shell'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "man" -d 'Print the man page'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "describe" -d 'Tell the bridge what to register'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "bridge" -d 'Answer the bridge about a reply or a result'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "slash" -d 'Run a slash command for the bridge'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "tool" -d 'Run one of the model\'s tools on an event from stdin'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "alarms" -d 'Give this guard\'s warnings to another\'s digest'
complete -c safehouse -n "__fish_safehouse_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -l env -d 'Set a variable for the plugin; without a value it gets a made-up one' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -l config -d 'Put a setting, or those of a YAML file, into the trial\'s config.yaml' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -l deps -d 'Let the plugin import the packages in this folder' -r -F
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -l timeout -d 'Stop a run of a plugin after this many seconds; one call may take a fifteenth of that, and at least 2' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -l baseline -d 'Show and judge only what this earlier JSON report does not have' -r -F
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -l format -d 'Print the report in this form' -r -f -a "receipt\t''
markdown\t''
json\t''
sarif\t''"
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -l output -d 'Also write report.json, report.md and report.sarif into this folder' -r -F
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -l static-only -d 'Check and scan the files, and run nothing'
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -l no-invoke -d 'Load the plugin, and call none of its handlers'
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand trial" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand audit" -l timeout -d 'Stop a run of a plugin after this many seconds; one call may take a fifteenth of that, and at least 2' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand audit" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand audit" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand audit" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand accept" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand accept" -l undo -d 'Take the acceptance back'
complete -c safehouse -n "__fish_safehouse_using_subcommand accept" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand accept" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand list" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand list" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand list" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand requests" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand requests" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand requests" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand allow" -l target -d 'Name the exact target of something grave that is to be allowed for always' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand allow" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand allow" -l session -d 'Allow that kind of act at that place for the rest of that session'
complete -c safehouse -n "__fish_safehouse_using_subcommand allow" -l job -d 'Allow that kind of act at that place for that cron job, or else that profile, until withdrawn'
complete -c safehouse -n "__fish_safehouse_using_subcommand allow" -l always -d 'Allow that kind of act at that place in the whole profile, until withdrawn'
complete -c safehouse -n "__fish_safehouse_using_subcommand allow" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand allow" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand deny" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand deny" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand deny" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand grants" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand grants" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand grants" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand withdraw" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand withdraw" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand withdraw" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand pause" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand pause" -l off -d 'End the pause now'
complete -c safehouse -n "__fish_safehouse_using_subcommand pause" -l all -d 'Do so for every guard in this profile'
complete -c safehouse -n "__fish_safehouse_using_subcommand pause" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand pause" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand digest" -l since -d 'How far back to look: a length of time, or a date' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand digest" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand digest" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand digest" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l observe -d 'For this long, such as 7d, stop only blocks, your own rules and what is grave; `off` ends that early' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l notify -d 'Send alerts and a morning digest to your home channel, or to one platform or chat; `off` ends that' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l hermes -d 'The hermes program, if it is not on PATH' -r -F
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l all -d 'Set up every guard that is installed beside this one, as one hook'
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l separate -d 'Give each guard hook entries of its own, so that each call starts a process for every guard'
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l all-profiles -d 'Set up every profile, workers included, with one standing ledger'
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l strict -d 'Write no starter settings, now or later, so that standing asks about every command'
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l update-starters -d 'Write the starter settings that a profile lacks, even if it is set up already or was strict'
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l no-bridge -d 'Install no Python plugin: no slash commands or model tools, and no guard in Hermes 0.19\'s TUI'
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l dry-run -d 'Say what would change, and change nothing'
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l remove -d 'Undo the setup, and keep rules, levels and history'
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand setup" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand doctor" -l hermes -d 'The hermes program for the live drill, if it is not the one that setup found' -r -F
complete -c safehouse -n "__fish_safehouse_using_subcommand doctor" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand doctor" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand restore" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand restore" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand restore" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand hook" -l ask -d 'How to ask: by a block that names the request, by Hermes\' prompt where a person will see it, or always by Hermes\' approval gate' -r -f -a "block\t''
prompt\t''
host\t''"
complete -c safehouse -n "__fish_safehouse_using_subcommand hook" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand hook" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand hook" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand completions" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand completions" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand completions" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand man" -l dir -d 'Write a page for every subcommand into this folder instead' -r -F
complete -c safehouse -n "__fish_safehouse_using_subcommand man" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand man" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand man" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand describe" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand describe" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand describe" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand bridge" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand bridge" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand bridge" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand slash" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand slash" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand slash" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand tool" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand tool" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand tool" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand alarms" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c safehouse -n "__fish_safehouse_using_subcommand alarms" -l json -d 'Print JSON'
complete -c safehouse -n "__fish_safehouse_using_subcommand alarms" -s h -l help -d 'Print help'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "trial" -d 'Try a plugin in the sandbox, and report what it does'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "audit" -d 'Try every installed plugin'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "accept" -d 'Let the agent install a plugin that you have tried, whatever its verdict'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "list" -d 'List the trials on record'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "requests" -d 'List the calls that wait for your answer, from all guards and profiles'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "allow" -d 'Say yes to waiting calls and resume their work, or allow a kind of act ahead'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "deny" -d 'Say no to waiting calls'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "grants" -d 'List the grants and allowances in force'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "withdraw" -d 'Take back a grant or an allowance'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "pause" -d 'Record, and stop nothing, for a while'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "digest" -d 'Show what all guards did, and what waits for you; print nothing if nothing happened'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "setup" -d 'Install into a Hermes profile, or remove from it'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "doctor" -d 'Check that the guarding is really in force'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "restore" -d 'Replace a damaged store with its backup'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "hook" -d 'Answer one Hermes event from stdin; always exits 0'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "completions" -d 'Print completions for a shell'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "man" -d 'Print the man page'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "describe" -d 'Tell the bridge what to register'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "bridge" -d 'Answer the bridge about a reply or a result'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "slash" -d 'Run a slash command for the bridge'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "tool" -d 'Run one of the model\'s tools on an event from stdin'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "alarms" -d 'Give this guard\'s warnings to another\'s digest'
complete -c safehouse -n "__fish_safehouse_using_subcommand help; and not __fish_seen_subcommand_from trial audit accept list requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
