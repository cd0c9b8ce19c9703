# Disks, backups, accounts and protections of a Mac.
- programs: diskutil
  acts:
    - look: list*|info*|activity|verify*, apfs|ap|cs|appleRAID list*
    - destroy volume: erase*|reformat|partitionDisk|zeroDisk|randomDisk|secureErase|splitPartition|mergePartitions,
        apfs|ap delete*|erase*, cs|coreStorage|appleRAID delete*|create*
    - access: apfs|ap changePassphrase|decryptVolume|encryptVolume
    - change volume: resizeVolume|repairDisk, apfs|ap resizeContainer
    - maintain: mount*|unmount*|umount*|eject|rename*|repairVolume, apfs|ap addVolume|unlockVolume|lockVolume
  examples:
    diskutil eraseDisk APFS Empty disk4: destroy
    diskutil apfs list: look
- programs: tmutil
  acts:
    - look: list*|latestbackup|status|destinationinfo|isexcluded|compare|machinedirectory|version|calculatedrift
    - destroy backup: delete|deleteinprogress
    - destroy backup, outward: deletelocalsnapshots|thinlocalsnapshots
    - lock-out: disable|removedestination
    - maintain: enable|startbackup|stopbackup|localsnapshot|snapshot|addexclusion|removeexclusion|setdestination|restore
  examples:
    tmutil delete -d /Volumes/Backup -t 2025-01-01-000000: destroy
    tmutil localsnapshot: maintain
- programs: defaults
  values: -host
  flags: -currentHost -g -bool -int -string -array -float
  acts:
    - look: read*|domains|find|export
    - autostart: write *loginwindow LoginHook|LogoutHook
    - lock-out: write *com.apple.alf, write * LSQuarantine|askForPassword|autoLoginUser
    - maintain: write|delete|import|rename
  examples:
    defaults write com.apple.dock autohide -bool true: maintain
    defaults read com.apple.dock: look
- programs: csrutil fdesetup
  acts:
    - look: ... status, list|isactive|has*
    - lock-out: ... disable, clear|authrestart|enable
    - access: add|remove|changerecovery|removerecovery
  examples:
    csrutil disable: lock-out
- programs: spctl socketfilterfw
  acts:
    - lock-out: --master-disable|--global-disable|--disable|--add|--setglobalstate|--setblockall
    - maintain: --master-enable|--global-enable|--enable|--remove|--blockapp|--unblockapp|--setstealthmode
    - look: --status|-a|--assess|--list*|--get*
  examples:
    spctl --master-disable: lock-out
- programs: networksetup
  acts:
    - look: -list*|-get*|-show*|-print*
    - lock-out: -setairportpower|-setnetworkserviceenabled ... off, -removenetworkservice|-setmanual|-setv4off,
        -removeallpreferredwirelessnetworks|-setwebproxy|-setsecurewebproxy|-setsocksfirewallproxy|-setautoproxyurl
    - maintain: -set*|-create*|-add*|-remove*|-switchtolocation
  examples:
    networksetup -setairportpower en0 off: lock-out
    networksetup -listallhardwareports: look
- programs: systemsetup
  acts:
    - look: -get*|-list*
    - lock-out: -setremotelogin|-setremoteappleevents|-setstartupdisk
    - maintain: -set*
  examples:
    systemsetup -setremotelogin off: lock-out
- programs: pmset
  flags: -g -a -b -c
  acts:
    - look: -g
    - lock-out: sleepnow, schedule|repeat ... shutdown|sleep|restart
    - maintain: "*"
  examples:
    pmset -g batt: look
    pmset sleepnow: lock-out
- programs: dscl
  acts:
    - look: -read|-readall|-list|-search, * read|readall|list|ls|search
    - access: -create|-delete|-append|-merge|-change|-passwd, * create|delete|append|merge|change|passwd
  examples:
    dscl . -append /Groups/admin GroupMembership sam: access
    dscl . -list /Users: look
- programs: sysadminctl
  acts:
    - look: -secureTokenStatus, status
    - destroy: -deleteUser !-keepHome
    - access: -deleteUser|-addUser|-resetPasswordFor|-newPassword|-secureTokenOn|-secureTokenOff|-guestAccount,
        -autologin|-screenLock
  examples:
    sysadminctl -deleteUser sam: destroy
- programs: dseditgroup
  values: -o -a -d -t -m -u -n
  acts:
    - access: -o=edit|create|delete
    - look: ...
  examples:
    dseditgroup -o edit -a sam -t user admin: access
- programs: tccutil profiles
  acts:
    - look: list|show|status
    - access: reset|install|remove
  examples:
    tccutil reset All: access
- programs: softwareupdate
  acts:
    - lock-out: -R|--restart
    - maintain: -i|--install|-d|--download|--install-rosetta|--fetch-full-installer
    - look: -l|--list|--history|--list-full-installers
  examples:
    softwareupdate -i -a --restart: lock-out
- programs: mas
  acts:
    - look: list|search|info|outdated|account|version
    - maintain create package: install|upgrade|update|lucky|get|purchase
    - maintain delete package: uninstall
  examples:
    mas upgrade: maintain
- programs: scutil dscacheutil mdutil
  acts:
    - maintain: --set|-flushcache|-E|-i
    - lock-out: --nc=stop, --nc stop
    - look: ...
  examples:
    scutil --dns: look
- programs: nvram
  acts:
    - lock-out: -c|-d|-f, *=*
    - look: ...
  examples:
    nvram -c: lock-out
- programs: asr
  acts:
    - destroy volume: restore
  examples:
    asr restore --source a.dmg --target /Volumes/Data --erase: destroy
