# Code hosts, releases, and tools that rewrite history.
- programs: gh glab
  acts:
    - reveal: auth status -t|--show-token
    - work: alias|extension|ext|config|completion, auth logout|switch|setup-git, repo set-default
    - expose: repo edit --visibility=public, repo create --public --push, gist create -p|--public,
        snippet create --visibility=public, codespace|cs ports visibility *:public
    - access: ssh-key|gpg-key|deploy-key add|delete, repo deploy-key add|delete, token create|revoke|rotate,
        repo transfer, repo members add|remove, auth refresh -s|--scopes
    - destroy code host item: repo delete, project delete
    - destroy history: repo sync * --force
    - destroy virtual machine: codespace|cs delete
    - remove code host item: release delete|delete-asset, issue|gist|secret|run|variable|label|cache|mr|ci delete,
        repo archive
    - share send package: release create -d|--draft
    - send-message: issue|pr|mr comment|note|review
    - release: release create|upload, release edit --draft=false
    - deploy: workflow run, run rerun, ci run|retry|trigger
    - change code host item: run|ci cancel, workflow enable|disable, issue|pr unlock, issue pin|unpin, mr revoke|rebase,
        repo unarchive, repo sync *
  examples:
    gh repo delete sam/shop --yes: destroy
    gh repo edit --visibility public: expose
    gh release create v1.0.0: release
- programs: tea
  values: -l --login -r --repo -R --remote -o --output
  changes: change code host item
  acts:
    - fetch: issues|issue|i|pulls|pull|pr|notifications $, issues|issue|i|pulls|pull|pr list|ls
    - look: whoami|open, * $, * list|ls|search
    - work: login|logins|logout|clone, pulls|pull|pr checkout|co|clean
    - destroy code host item: repos|repo|organizations|org delete|rm
    - release: releases|release|r create|c
    - send-message: comment|c
    - change code host item: "* merge|close|reopen|approve|reject|review|fork"
  examples:
    tea repos delete --name shop: destroy
    tea pr merge 7: change
- programs: goreleaser
  values: -f --config
  dry_run: --snapshot --skip-publish
  acts:
    - work: -v|--version, build|check|init|healthcheck|schema, --skip=*publish*
    - release: $, release|publish|continue
  examples:
    goreleaser release --clean: release
    goreleaser release --snapshot: work
- programs: semantic-release release-it np cargo-release
  dry_run: -d --noop --preview --no-publish --print --release-version --changelog
  acts:
    - work: -v|--version, changelog|generate-config
    - release: ...
  examples:
    semantic-release: release
- programs: lerna changeset flit maturin vsce ovsx jsr
  changes: work
  removes: work
  acts:
    - look: list|ls|changed|diff|status|show|info
    - release: publish|upload|unpublish
  examples:
    changeset publish: release
    lerna clean -y: work
- programs: gem
  removes: work
  acts:
    - release delete package: yank
    - access: owner -a|--add|-r|--remove
  examples:
    gem yank shop -v 1.0.0: release
- programs: nuget
  removes: work
  acts:
    - release: push|delete
  examples:
    nuget push Shop.1.0.0.nupkg: release
- programs: fastlane eas
  acts:
    - look: lanes|list|actions|env|whoami|*:list|*:view, pilot list|builds
    - work: deliver download_*|init, supply init, test|scan|gym|snapshot|init, build !--auto-submit
    - access: match nuke|change_password
    - release: --auto-submit, submit, ... deliver|supply|release|upload_to_app_store|upload_to_play_store
    - deploy: update|deploy, ... pilot|beta|upload_to_testflight
  examples:
    fastlane ios release: release
    fastlane match nuke distribution: access
- programs: hf huggingface-cli
  acts:
    - work: download|cache|scan-cache|delete-cache|env|version|whoami|login|logout
    - share: upload*
    - destroy code host item: repo|repos delete
    - change code host item: repo|repos create
  examples:
    hf upload sam/model .: share
- programs: git-filter-repo bfg
  acts:
    - look: --analyze|--version
    - destroy history: ...
  examples:
    git-filter-repo --path big.bin --invert-paths: destroy
    git-filter-repo --analyze: look
- programs: jj hg sl
  values: -R --repository -r --revision -m --message
  acts:
    - change: git push -b|--bookmark|--branch=main|master|trunk|develop|release*, git push --all|--deleted|--tracked, push
    - edit: git push
    - work: ...
  examples:
    jj git push --bookmark main: change
    jj bookmark delete old: work
