//! The options of git's subcommands, from its own help. The same letter takes a value in one, and none in the next.

use super::table::{Subcommand, subcommand};

pub const SUBCOMMANDS: &[Subcommand] = &[
    subcommand("push")
        .values("--repo --recurse-submodules --receive-pack --exec -o --push-option")
        .flags(
            "--branches --mirror --delete --tags --porcelain --force-with-lease --force-if-includes --thin \
             --set-upstream --progress --prune --verify --follow-tags --signed --atomic",
        )
        .dry_run("-n"),
    subcommand("clone")
        .values(
            "-j --jobs --template --reference --reference-if-able -o --origin -b --branch -u --upload-pack --depth \
             --shallow-since --shallow-exclude --separate-git-dir --ref-format -c --config --server-option --filter \
             --bundle-uri",
        )
        .flags(
            "--progress --reject-shallow --checkout --bare --mirror --local --hardlinks --shared \
             --recurse-submodules --dissociate --single-branch --tags --shallow-submodules --also-filter-submodules \
             --remote-submodules --sparse",
        ),
    subcommand("checkout").values("-b -B --conflict --orphan --pathspec-from-file").flags(
        "--guess --overlay --recurse-submodules --progress --merge --detach --track --overwrite-ignore \
             --ignore-other-worktrees --ours --theirs --patch --ignore-skip-worktree-bits",
    ),
    subcommand("switch").values("-c --create -C --force-create --conflict --orphan").flags(
        "--guess --discard-changes --recurse-submodules --progress --merge --detach --track --overwrite-ignore \
             --ignore-other-worktrees",
    ),
    subcommand("restore").values("-s --source --conflict --pathspec-from-file").flags(
        "--staged --worktree --ignore-unmerged --overlay --recurse-submodules --progress --merge --ours \
             --theirs --patch --ignore-skip-worktree-bits",
    ),
    subcommand("reset")
        .values("--pathspec-from-file")
        .flags("--refresh --mixed --soft --hard --merge --keep --recurse-submodules --patch --intent-to-add"),
    subcommand("clean").values("-e --exclude").flags("--interactive").dry_run("-n"),
    subcommand("branch").values("-u --set-upstream-to --sort --points-at --format").flags(
        "--track --unset-upstream --color --remotes --abbrev --delete --move --omit-empty --copy --list \
             --show-current --create-reflog --edit-description --column --ignore-case --recurse-submodules \
             --contains --merged",
    ),
    subcommand("tag")
        .values("-m --message -F --file --trailer --cleanup -u --local-user --sort --points-at --format")
        .flags(
            "--list --delete --verify --annotate --edit --sign --create-reflog --column --omit-empty --color \
             --ignore-case --contains --merged",
        ),
    subcommand("add stage")
        .values("--chmod --pathspec-from-file")
        .flags(
            "--interactive --patch --edit --update --renormalize --intent-to-add --refresh --ignore-errors \
             --ignore-missing --sparse",
        )
        .dry_run("-n"),
    subcommand("rm").values("--pathspec-from-file").flags("--cached --ignore-unmatch --sparse").dry_run("-n"),
    subcommand("apply am").values("--exclude --include -p --build-fake-ancestor -C --whitespace --directory").flags(
        "--add --stat --numstat --summary --check --index --intent-to-add --cached --unsafe-paths --apply \
             --3way --ours --theirs --union --ignore-space-change --ignore-whitespace --reverse --unidiff-zero \
             --reject --allow-overlap --inaccurate-eof --recount --allow-empty",
    ),
    subcommand("init")
        .values("--template --separate-git-dir -b --initial-branch --object-format --ref-format")
        .flags("--bare --shared"),
    subcommand("commit")
        .values(
            "-F --file --author --date -m --message -c --reedit-message -C --reuse-message --squash --trailer -t \
             --template --cleanup --pathspec-from-file --fixup",
        )
        .flags(
            "--reset-author --signoff --edit --status --gpg-sign --include --interactive --patch --only --verify \
             --short --branch --ahead-behind --porcelain --long --null --amend --post-rewrite --untracked-files",
        ),
    subcommand("mv").flags("--sparse").dry_run("-n"),
    subcommand("stash")
        .values("-m --message --pathspec-from-file")
        .flags("--keep-index --staged --patch --include-untracked --index"),
    subcommand("worktree")
        .values("-b -B --reason --expire")
        .flags("--orphan --detach --checkout --lock --track --guess-remote"),
    subcommand("fetch pull")
        .values(
            "--upload-pack -j --jobs --depth --shallow-since --shallow-exclude --deepen --refmap -o --server-option \
             --negotiation-tip --filter -s --strategy -X --strategy-option",
        )
        .flags("--prune --tags --rebase --ff-only"),
    subcommand("merge cherry-pick revert")
        .values("--strategy -X --strategy-option -m --message -F --file --into-name")
        .flags("--autostash --ff-only --squash"),
    subcommand("rebase")
        .values("--onto -C --whitespace --empty -x --exec -s --strategy -X --strategy-option")
        .flags("--interactive --autosquash --autostash --root --rebase-merges --update-refs"),
    subcommand("format-patch")
        .values(
            "--suffix --start-number -v --reroll-count --filename-max-length --cover-from-description \
             --description-file --subject-prefix -o --output-directory --add-header --to --cc --in-reply-to \
             --signature --base --signature-file --interdiff --range-diff --creation-factor",
        )
        .flags("--stdout"),
    subcommand("config").values("-f --file --blob -t --type --default --comment --value").flags(
        "--global --system --local --worktree --get --get-all --get-regexp --list --add --replace-all --unset \
             --unset-all --remove-section --bool --int --path",
    ),
    subcommand("grep")
        .values("-e -f -A -B -C -m --max-depth --max-count --context")
        .flags("--cached --untracked --ignore-case --line-number --files-with-matches --count"),
    subcommand("blame").values("-L -S --contents --date --ignore-rev").flags("--porcelain --line-porcelain"),
    subcommand("log show diff whatchanged")
        .values(
            "-n -G -S -L --output --format --author --committer --since --until --after --before --grep --max-count \
             --skip --date",
        )
        .flags("--oneline --stat --name-only --name-status --cached --staged --graph --patch --follow"),
    subcommand("ls-files")
        .values("-x --exclude -X --exclude-from")
        .flags("--others --ignored --cached --modified --deleted --exclude-standard --directory --error-unmatch"),
    subcommand("submodule").values("-b --branch --name --depth --reference -j --jobs").flags("--init --remote"),
    subcommand(Subcommand::ANY).values("-m --message -F --file -o --output --prefix --format --remote --sort"),
];
