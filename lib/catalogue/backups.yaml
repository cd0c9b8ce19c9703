# Backups and snapshots.
- programs: restic rustic resticprofile
  values: -r --repo --repository-file -p --password-file --password-command -o --option --cache-dir --tag --host --name
    -c
  changes: maintain
  acts:
    - reveal: cat masterkey
    - look: snapshots|ls|find|diff|stats|check|list|cat|dump|version|repoinfo, key list, forget|prune|rewrite -n
    - destroy backup: forget|prune, rewrite|repair --forget
    - access: key add|remove|passwd
    - schedule: schedule
    - maintain: backup|init|unlock|copy|tag|cache|repair|migrate|restore|mount|rewrite|self-update
  examples:
    restic -r /srv/backup forget --keep-last 1 --prune: destroy
    restic unlock: maintain
    restic snapshots: look
- programs: borg
  values: -r --repo --rsh --remote-path --lock-wait
  changes: maintain
  acts:
    - reveal: key export
    - destroy backup: check --repair
    - look: list|info|diff|check|version|repo-list|repo-info, prune|delete|recreate -n
    - maintain: delete --cache-only
    - destroy backup: delete|prune|recreate|repo-delete
    - access: key change-passphrase|import
    - maintain: create|init|repo-create|compact|break-lock|extract|mount|umount|rename|export-tar
  examples:
    borg delete /srv/backup::monday: destroy
    borg prune -n --keep-daily 7 /srv/backup: look
- programs: borgmatic
  values: -c --config -v --verbosity --repository --archive
  dry_run: -n
  acts:
    - destroy backup: ... prune|delete|repo-delete|rdelete, borg delete
    - destroy database: restore
    - reveal: key export
    - look: list|info|rlist|rinfo|repo-list|repo-info|check, config validate
    - maintain: $, create|compact|init|rcreate|repo-create|extract|mount|umount|break-lock
  examples:
    borgmatic prune: destroy
- programs: kopia
  values: --config-file --log-level
  credentials: -p --password
  changes: maintain
  removes: maintain
  acts:
    - reveal: repository|repo status -s|--reprint-token-with-password
    - look: ls|list|diff|show, * list|ls|show|get|status|info|verify|estimate|stats
    - destroy backup: snapshot|snap delete|rm|expire --delete, blob|content|manifest delete|rm,
        repository|repo sync-to --delete
    - access: repository|repo change-password, server user|users add|set|delete
    - maintain: restore|mount|maintenance|cache|policy, snapshot|snap
  examples:
    kopia snapshot delete k1234 --delete: destroy
    kopia snapshot create /srv: maintain
- programs: duplicity duplicacy rdiff-backup
  acts:
    - look: collection-status|list-current-files|verify|list|check|diff|history|compare
    - destroy backup: remove-* --force, prune, remove increments, --remove-older-than
    - look: remove-*
    - maintain: full|incremental|incr|backup|restore|cleanup|init|copy
  examples:
    duplicity remove-older-than 1M --force file:///srv/backup: destroy
- programs: timeshift
  acts:
    - destroy backup: --delete|--delete-all
    - destroy: --restore
    - maintain: --create|--check
    - look: --list|--list-snapshots|--list-devices
  examples:
    timeshift --delete-all: destroy
- programs: snapper
  values: -c --config -d --description
  changes: maintain
  acts:
    - look: list|ls|list-configs|get-config|status|diff
    - destroy backup: delete|remove|rm|delete-config
    - destroy: undochange|rollback
    - maintain: create*|modify|cleanup
  examples:
    snapper -c home delete 10-20: destroy
- programs: velero
  values: -n --namespace --kubeconfig --kubecontext
  changes: change
  acts:
    - look: get|describe|version, * get|describe|logs
    - destroy backup: backup delete, delete backup|backups, uninstall
    - schedule: schedule create
    - deploy: restore create, install
  examples:
    velero backup delete nightly --confirm: destroy
- programs: proxmox-backup-client proxmox-backup-manager
  values: --repository --ns --keyfile --output-format
  changes: maintain
  acts:
    - reveal: key paperkey
    - look: list|status|version*|benchmark, * list|show|files|status|log|dump
    - destroy backup: forget|prune, snapshot|group forget, namespace delete, datastore remove, prune-job run, disk wipe
    - access: key change-passphrase, user|acl
    - maintain: backup|restore|mount|verify|garbage-collect*
  examples:
    proxmox-backup-client snapshot forget host/nas/2025-01-01T00:00:00Z: destroy
- programs: pgbackrest barman wal-g
  values: --stanza --config -c --type --repo --set
  acts:
    - look: info|check|verify|version|status|list-*|show-*|backup-list|repo-ls,
        delete retain|before|everything !--confirm
    - destroy backup: expire|stanza-delete|delete
    - destroy database: restore|recover
    - maintain: backup|backup-push|stanza-create|stanza-upgrade|start|stop|cron
  examples:
    pgbackrest --stanza main restore --delta: destroy
- programs: sanoid syncoid vzdump rsnapshot
  dry_run: --readonly
  acts:
    - look: --monitor-snapshots|--monitor-health|--monitor-capacity|--version, configtest|du|diff
    - destroy backup: --prune-snapshots|--force-prune|--force-delete|--delete-target-snapshots|--prune-backups
    - maintain create backup: ...
  examples:
    syncoid --force-delete tank/photos backup/photos: destroy
    vzdump 100 --mode snapshot: maintain
- programs: tarsnap
  values: -f --keyfile --cachedir
  acts:
    - destroy backup: ... -d|--nuke
    - look: ... --list-archives|--print-stats|-t
  examples:
    tarsnap -d -f home-2024: destroy
