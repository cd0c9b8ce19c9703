# Pools, volumes, disks, and the machines that serve them.
- programs: zfs
  values: -o -t
  dry_run: -n
  changes: maintain
  acts:
    - look: list|get|diff|holds|userspace|groupspace|version|send|wait, mount $, allow * $
    - destroy volume: destroy|rollback, receive|recv -F
    - access: allow|unallow|change-key
    - maintain: create|snapshot|snap|clone|promote|rename|set|inherit|mount|unmount|umount|hold|release|bookmark,
        receive|recv|load-key|unload-key|share|unshare|upgrade
  examples:
    zfs destroy -r tank/photos: destroy
    zfs destroy -nv tank/photos@old: look
    zfs snapshot tank/photos@today: maintain
- programs: zpool
  values: -o -O -d -R -m
  dry_run: -n
  changes: maintain
  acts:
    - look: list|status|iostat|get|history|events|version|wait, import|upgrade $ !-a
    - destroy volume: destroy|labelclear|create|remove|detach|split, import -F|-X|--rewind-to-checkpoint
    - change volume: add|attach|replace|offline|export|upgrade
    - maintain: scrub|trim|clear|online|import|set|resilver|sync|checkpoint|reopen
  examples:
    zpool create -f tank mirror sda sdb: destroy
    zpool status -x: look
- programs: btrfs
  changes: maintain
  acts:
    - destroy volume: subvolume|subvol|sub|su delete|del, device|dev remove|delete, check --repair|--init-*,
        rescue zero-log, replace start -f, device|dev add -f
    - look: version|check|inspect-internal|send, * list|show|df|du|usage|status|stats|get|get-default
    - change volume: device|dev add, replace start, filesystem|fi resize
    - maintain: scrub|balance|quota|qgroup|receive, * snapshot|snap|defragment|defrag|sync
  examples:
    btrfs subvolume delete /mnt/pool/home: destroy
    btrfs filesystem usage /: look
- programs: lvs vgs pvs lvdisplay vgdisplay pvdisplay lvscan vgscan pvscan lvmdiskscan dumpe2fs xfs_info zdb filefrag
  acts:
    - look: ...
  examples:
    lvs -a: look
- programs: lvm
  acts:
    - destroy volume: lvremove|vgremove|pvremove|lvreduce|pvcreate|vgcfgrestore
    - look: "*s|*display|*scan|version"
  examples:
    lvm vgremove archive: destroy
- programs: lvremove vgremove pvremove lvreduce pvcreate vgcfgrestore
  dry_run: -t --test
  acts:
    - destroy volume: ...
  examples:
    lvremove -y vg0/data: destroy
- programs: lvcreate lvextend lvresize lvchange lvrename lvconvert vgcreate vgextend vgreduce vgchange pvresize pvmove
    resize2fs xfs_growfs growpart partprobe
  values: -L --size -l --extents -n --name
  dry_run: -t --test
  acts:
    - destroy volume: -L=-*, --size=-*, -l=-*, --merge|--mergesnapshot|--removemissing
    - maintain modify volume: ...
  examples:
    lvextend -r -L +10G vg0/data: maintain
    lvresize -L -10G vg0/data: destroy
- programs: fsck e2fsck xfs_repair ntfsfix
  acts:
    - look: -n|-N
    - change volume: ...
  examples:
    e2fsck -fy /dev/sdb1: change
- programs: mdadm
  acts:
    - destroy volume: -C|--create|--zero-superblock|-B|--build
    - change volume: -f|--fail|-r|--remove|-S|--stop|-G|--grow|-a|--add|--replace
    - maintain: -A|--assemble|--re-add|--action
    - look: -D|--detail|-E|--examine|-Q|--query|--detail-platform
  examples:
    mdadm --zero-superblock /dev/sdb1: destroy
    mdadm --detail /dev/md0: look
- programs: cryptsetup
  values: -d --key-file --type --header -S --key-slot
  acts:
    - reveal: luksDump --dump-master-key|--dump-volume-key
    - look: status|luksDump|isLuks|luksUUID|benchmark
    - destroy volume: luksFormat|erase|luksErase|luksHeaderRestore|reencrypt
    - access: luksAddKey|luksRemoveKey|luksKillSlot|luksChangeKey
    - maintain: open|close|luksOpen|luksClose|resize|refresh|luksHeaderBackup
  examples:
    cryptsetup luksFormat /dev/sdb: destroy
- programs: smartctl
  values: -d -t --test -l -s -n
  acts:
    - maintain: -t|--test|-s|--smart|-X
    - look: ...
  examples:
    smartctl -a /dev/sda: look
- programs: hdparm
  acts:
    - destroy volume: --security-erase|--security-erase-enhanced|--trim-sector-ranges|--write-sector|--make-bad-sector,
        --dco-restore|--fwdownload|--sanitize-*
    - access: --security-set-pass|--security-disable
    - maintain: -S|-B|-W|-y|-Y
    - look: -I|-i|-t|-T|-C
  examples:
    hdparm --security-erase x /dev/sda: destroy
- programs: badblocks
  acts:
    - destroy volume: -w
    - look: ...
  examples:
    badblocks -wsv /dev/sdb: destroy
- programs: nvme
  changes: maintain
  acts:
    - look: list*|id-*|*-log|get-*|show-*|version|discover
    - destroy volume: format|sanitize|delete-ns|write|write-zeroes|write-uncor|dsm
    - change device: fw-commit|fw-activate|fw-download|detach-ns|disconnect*|reset
  examples:
    nvme format /dev/nvme0n1: destroy
    nvme sanitize-log /dev/nvme0: look
- programs: snapraid
  values: -c --conf -d -f -p -o
  acts:
    - look: status|diff|list|dup|check|smart|devices
    - destroy backup: sync -E|--force-empty|-Z|--force-zero
    - change volume: fix
    - maintain: sync|scrub|touch|up|down|pool|rehash
  examples:
    snapraid sync --force-empty: destroy
- programs: ceph rbd rados pveceph
  values: -c --conf --cluster -p --pool --id -n --name -f --format
  changes: change
  removes: destroy volume
  acts:
    - reveal: auth get|get-key|print-key|ls|list|export
    - look: -s|-w, status|health|df|du|versions|ls|lspools|info|showmapped, ... ls|tree|df|stat|status|dump|get|ps
    - access: auth
    - destroy volume: purge|rmpool, osd purge|destroy|lost, osd pool delete|rm, snap rollback|purge, orch device zap
    - change: config rm, crash, osd out|in|down|reweight|unset, lock
  examples:
    ceph osd pool delete photos photos --yes-i-really-really-mean-it: destroy
    ceph osd tree: look
- programs: midclt
  values: -u --uri -U --username
  credentials: -P --password -K --api-key
  flags: -j --job
  acts:
    - look: ping, call *.query|*.config|*.get_instance|*.info|*.list|*.status|*.version|*.get_jobs|*.temperatures
    - reveal: call pool.dataset.export_key*
    - destroy volume: call pool.dataset.delete|pool.export|pool.create|disk.wipe|*.snapshot.delete|*.snapshot.rollback,
        call vm.delete|app.delete|config.reset
    - lock-out: call system.reboot|system.shutdown|interface.commit|update.update
    - access: call user.*|api_key.*|filesystem.setacl|filesystem.setperm
    - remove: call *.delete
    - maintain: call *.create|*.update|*.start|*.stop|*.restart|*.reload|*.run|*.upgrade|*.redeploy
  examples:
    midclt call pool.dataset.delete tank/photos: destroy
    midclt call pool.query: look
- programs: synopkg synosystemctl
  changes: maintain
  acts:
    - look: list|status|version|is_onoff|log|get-*
    - lock-out: stop|disable sshd*|ssh-shell|Tailscale
    - remove package: uninstall
  examples:
    synopkg restart Plex: maintain
- programs: synoshare synouser synogroup
  acts:
    - look: --get|--enum|--getmap|--list_acl
    - destroy: --del
    - access: --setpw|--setuser|--add|--member|--modify
  examples:
    synoshare --del TRUE photos: destroy
- programs: synoshutdown synopoweroff
  acts:
    - lock-out: ...
  examples:
    synoshutdown -r: lock-out
