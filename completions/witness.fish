# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_witness_global_optspecs
    string join \n p/profile= json h/help V/version
end

function __fish_witness_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_witness_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_witness_using_subcommand
    set -l cmd (__fish_witness_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c witness -n "__fish_witness_needs_command" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_needs_command" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_needs_command" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_needs_command" -s V -l version -d 'Print version'
complete -c witness -n "__fish_witness_needs_command" -f -a "report" -d 'List the graded skills, the worst first'
complete -c witness -n "__fish_witness_needs_command" -f -a "show" -d 'Show a skill\'s grade, with its evidence and history'
complete -c witness -n "__fish_witness_needs_command" -f -a "diff" -d 'Show the agent\'s latest change to a skill, or what is in quarantine'
complete -c witness -n "__fish_witness_needs_command" -f -a "revert" -d 'Undo the agent\'s latest change to a skill, and keep it in quarantine'
complete -c witness -n "__fish_witness_needs_command" -f -a "release" -d 'Bring a skill, or an edit of it, back from quarantine'
complete -c witness -n "__fish_witness_needs_command" -f -a "trust" -d 'Vouch for a skill as it is now, so that it loads without a caution'
complete -c witness -n "__fish_witness_needs_command" -f -a "mode" -d 'Show or choose whether skills that grade D are quarantined'
complete -c witness -n "__fish_witness_needs_command" -f -a "verify" -d 'Check the ledger\'s chain of hashes, and print its head'
complete -c witness -n "__fish_witness_needs_command" -f -a "grade" -d 'Grade skill folders, for CI; needs no profile'
complete -c witness -n "__fish_witness_needs_command" -f -a "scan" -d 'Grade the skills you already have from Hermes\' history, moving nothing'
complete -c witness -n "__fish_witness_needs_command" -f -a "demo" -d 'Grade a few made-up sessions, touching nothing'
complete -c witness -n "__fish_witness_needs_command" -f -a "requests" -d 'List the calls that wait for your answer, from all guards and profiles'
complete -c witness -n "__fish_witness_needs_command" -f -a "allow" -d 'Say yes to waiting calls and resume their work, or allow a kind of act ahead'
complete -c witness -n "__fish_witness_needs_command" -f -a "deny" -d 'Say no to waiting calls'
complete -c witness -n "__fish_witness_needs_command" -f -a "grants" -d 'List the grants and allowances in force'
complete -c witness -n "__fish_witness_needs_command" -f -a "withdraw" -d 'Take back a grant or an allowance'
complete -c witness -n "__fish_witness_needs_command" -f -a "pause" -d 'Record, and stop nothing, for a while'
complete -c witness -n "__fish_witness_needs_command" -f -a "digest" -d 'Show what all guards did, and what waits for you; print nothing if nothing happened'
complete -c witness -n "__fish_witness_needs_command" -f -a "setup" -d 'Install into a Hermes profile, or remove from it'
complete -c witness -n "__fish_witness_needs_command" -f -a "doctor" -d 'Check that the guarding is really in force'
complete -c witness -n "__fish_witness_needs_command" -f -a "restore" -d 'Replace a damaged store with its backup'
complete -c witness -n "__fish_witness_needs_command" -f -a "hook" -d 'Answer one Hermes event from stdin; always exits 0'
complete -c witness -n "__fish_witness_needs_command" -f -a "completions" -d 'Print completions for a shell'
complete -c witness -n "__fish_witness_needs_command" -f -a "man" -d 'Print the man page'
complete -c witness -n "__fish_witness_needs_command" -f -a "describe" -d 'Tell the bridge what to register'
complete -c witness -n "__fish_witness_needs_command" -f -a "bridge" -d 'Answer the bridge about a reply or a result'
complete -c witness -n "__fish_witness_needs_command" -f -a "slash" -d 'Run a slash command for the bridge'
complete -c witness -n "__fish_witness_needs_command" -f -a "tool" -d 'Run one of the model\'s tools on an event from stdin'
complete -c witness -n "__fish_witness_needs_command" -f -a "alarms" -d 'Give this guard\'s warnings to another\'s digest'
complete -c witness -n "__fish_witness_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c witness -n "__fish_witness_using_subcommand report" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand report" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand report" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand show" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand show" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand show" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand diff" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand diff" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand diff" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand revert" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand revert" -l force -d 'Go ahead although the skill has changed since; what is replaced is kept'
complete -c witness -n "__fish_witness_using_subcommand revert" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand revert" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand release" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand release" -l force -d 'Go ahead although the skill has changed since; what is replaced is kept'
complete -c witness -n "__fish_witness_using_subcommand release" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand release" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand trust" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand trust" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand trust" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand mode" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand mode" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand mode" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand verify" -l head -d 'Also fail if this head, from an earlier run, is no longer in the chain' -r
complete -c witness -n "__fish_witness_using_subcommand verify" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand verify" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand verify" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand grade" -l session -d 'Grade against the sessions in this `hermes sessions export` file (repeatable)' -r -F
complete -c witness -n "__fish_witness_using_subcommand grade" -l memory -d 'Hold skills to the rules in this file (repeatable)' -r -F
complete -c witness -n "__fish_witness_using_subcommand grade" -l waive -d 'Let a signal, or one finding, not count: in every skill, or in the one named (repeatable)' -r
complete -c witness -n "__fish_witness_using_subcommand grade" -l fail-under -d 'Exit 1 if a skill grades below this' -r -f -a "A\t''
B\t''
C\t''
D\t''"
complete -c witness -n "__fish_witness_using_subcommand grade" -l format -d 'Print the grades in this format' -r -f -a "table\t''
json\t''
junit\t''
sarif\t''
markdown\t''"
complete -c witness -n "__fish_witness_using_subcommand grade" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand grade" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand grade" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand scan" -l since -d 'Read only the sessions since then, such as 30d or 2026-01-31' -r
complete -c witness -n "__fish_witness_using_subcommand scan" -l format -d 'Print the grades in this format' -r -f -a "table\t''
json\t''
junit\t''
sarif\t''
markdown\t''"
complete -c witness -n "__fish_witness_using_subcommand scan" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand scan" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand scan" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand demo" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand demo" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand demo" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand requests" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand requests" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand requests" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand allow" -l target -d 'Name the exact target of something grave that is to be allowed for always' -r
complete -c witness -n "__fish_witness_using_subcommand allow" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand allow" -l session -d 'Allow that kind of act at that place for the rest of that session'
complete -c witness -n "__fish_witness_using_subcommand allow" -l job -d 'Allow that kind of act at that place for that cron job, or else that profile, until withdrawn'
complete -c witness -n "__fish_witness_using_subcommand allow" -l always -d 'Allow that kind of act at that place in the whole profile, until withdrawn'
complete -c witness -n "__fish_witness_using_subcommand allow" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand allow" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand deny" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand deny" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand deny" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand grants" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand grants" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand grants" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand withdraw" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand withdraw" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand withdraw" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand pause" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand pause" -l off -d 'End the pause now'
complete -c witness -n "__fish_witness_using_subcommand pause" -l all -d 'Do so for every guard in this profile'
complete -c witness -n "__fish_witness_using_subcommand pause" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand pause" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand digest" -l since -d 'How far back to look: a length of time, or a date' -r
complete -c witness -n "__fish_witness_using_subcommand digest" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand digest" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand digest" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand setup" -l observe -d 'For this long, such as 7d, stop only blocks, your own rules and what is grave; `off` ends that early' -r
complete -c witness -n "__fish_witness_using_subcommand setup" -l notify -d 'Send alerts and a morning digest to your home channel, or to one platform or chat; `off` ends that' -r
complete -c witness -n "__fish_witness_using_subcommand setup" -l hermes -d 'The hermes program, if it is not on PATH' -r -F
complete -c witness -n "__fish_witness_using_subcommand setup" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand setup" -l all -d 'Set up every guard that is installed beside this one, as one hook'
complete -c witness -n "__fish_witness_using_subcommand setup" -l separate -d 'Give each guard hook entries of its own, so that each call starts a process for every guard'
complete -c witness -n "__fish_witness_using_subcommand setup" -l all-profiles -d 'Set up every profile, workers included, with one standing ledger'
complete -c witness -n "__fish_witness_using_subcommand setup" -l strict -d 'Write no starter settings, now or later, so that standing asks about every command'
complete -c witness -n "__fish_witness_using_subcommand setup" -l update-starters -d 'Write the starter settings that a profile lacks, even if it is set up already or was strict'
complete -c witness -n "__fish_witness_using_subcommand setup" -l no-bridge -d 'Install no Python plugin: no slash commands or model tools, and no guard in Hermes 0.19\'s TUI'
complete -c witness -n "__fish_witness_using_subcommand setup" -l dry-run -d 'Say what would change, and change nothing'
complete -c witness -n "__fish_witness_using_subcommand setup" -l remove -d 'Undo the setup, and keep rules, levels and history'
complete -c witness -n "__fish_witness_using_subcommand setup" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand setup" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand doctor" -l hermes -d 'The hermes program for the live drill, if it is not the one that setup found' -r -F
complete -c witness -n "__fish_witness_using_subcommand doctor" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand doctor" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand restore" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand restore" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand restore" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand hook" -l ask -d 'How to ask: by a block that names the request, by Hermes\' prompt where a person will see it, or always by Hermes\' approval gate' -r -f -a "block\t''
prompt\t''
host\t''"
complete -c witness -n "__fish_witness_using_subcommand hook" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand hook" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand hook" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand completions" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand completions" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand completions" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand man" -l dir -d 'Write a page for every subcommand into this folder instead' -r -F
complete -c witness -n "__fish_witness_using_subcommand man" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand man" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand man" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand describe" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand describe" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand describe" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand bridge" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand bridge" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand bridge" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand slash" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand slash" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand slash" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand tool" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand tool" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand tool" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand alarms" -s p -l profile -d 'Use this Hermes profile, and not the one in HERMES_HOME' -r
complete -c witness -n "__fish_witness_using_subcommand alarms" -l json -d 'Print JSON'
complete -c witness -n "__fish_witness_using_subcommand alarms" -s h -l help -d 'Print help'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "report" -d 'List the graded skills, the worst first'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "show" -d 'Show a skill\'s grade, with its evidence and history'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "diff" -d 'Show the agent\'s latest change to a skill, or what is in quarantine'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "revert" -d 'Undo the agent\'s latest change to a skill, and keep it in quarantine'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "release" -d 'Bring a skill, or an edit of it, back from quarantine'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "trust" -d 'Vouch for a skill as it is now, so that it loads without a caution'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "mode" -d 'Show or choose whether skills that grade D are quarantined'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "verify" -d 'Check the ledger\'s chain of hashes, and print its head'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "grade" -d 'Grade skill folders, for CI; needs no profile'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "scan" -d 'Grade the skills you already have from Hermes\' history, moving nothing'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "demo" -d 'Grade a few made-up sessions, touching nothing'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "requests" -d 'List the calls that wait for your answer, from all guards and profiles'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "allow" -d 'Say yes to waiting calls and resume their work, or allow a kind of act ahead'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "deny" -d 'Say no to waiting calls'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "grants" -d 'List the grants and allowances in force'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "withdraw" -d 'Take back a grant or an allowance'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "pause" -d 'Record, and stop nothing, for a while'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "digest" -d 'Show what all guards did, and what waits for you; print nothing if nothing happened'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "setup" -d 'Install into a Hermes profile, or remove from it'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "doctor" -d 'Check that the guarding is really in force'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "restore" -d 'Replace a damaged store with its backup'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "hook" -d 'Answer one Hermes event from stdin; always exits 0'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "completions" -d 'Print completions for a shell'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "man" -d 'Print the man page'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "describe" -d 'Tell the bridge what to register'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "bridge" -d 'Answer the bridge about a reply or a result'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "slash" -d 'Run a slash command for the bridge'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "tool" -d 'Run one of the model\'s tools on an event from stdin'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "alarms" -d 'Give this guard\'s warnings to another\'s digest'
complete -c witness -n "__fish_witness_using_subcommand help; and not __fish_seen_subcommand_from report show diff revert release trust mode verify grade scan demo requests allow deny grants withdraw pause digest setup doctor restore hook completions man describe bridge slash tool alarms help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
