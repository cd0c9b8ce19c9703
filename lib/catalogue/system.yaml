# Services, accounts and settings of a machine, the tools that only look at one, and managers of developers' tools.
- programs: systemctl
  changes: maintain
  acts:
    - look: status|show|cat|list-*|is-*|get-default|show-environment|help
    - lock-out: stop|disable|mask|kill ... ssh|sshd|ssh.*|sshd.*|dropbear*|hermes-gateway*|hermes|hermes.service,
        stop|disable|mask|kill ... networking*|network|network.service|NetworkManager|NetworkManager.service,
        stop|disable|mask|kill ... systemd-networkd|systemd-networkd.*|wpa_supplicant*|iwd*|dhcpcd*,
        stop|disable|mask|kill ... tailscaled*|wg-quick*|openvpn*|zerotier*|netbird*|cloudflared*,
        stop|disable|mask|kill ... ufw*|firewalld*|nftables*|iptables*|fail2ban*|apparmor*|auditd*
    - lock-out: reboot|poweroff|halt|suspend|hibernate|hybrid-sleep|kexec|soft-reboot|rescue|emergency|isolate
    - autostart: enable|reenable|link|edit|add-wants|set-default
    - maintain delete service: disable|mask
    - maintain: start|stop|restart|reload|kill|daemon-reload|daemon-reexec|try-*|reload-or-*|reset-failed|unmask|revert
  examples:
    systemctl --user enable --now web: autostart
    systemctl stop sshd: lock-out
    systemctl restart nginx: maintain
- programs: launchctl
  changes: maintain
  acts:
    - look: list|print*|blame|dumpstate|getenv|managername|version|error|procinfo
    - lock-out: reboot, stop|unload|bootout|disable|remove|kill ...
        *hermes.gateway*|*openssh.sshd|*/ssh.plist|*tailscale*
    - autostart: enable|load|bootstrap|submit
    - maintain delete service: disable|unload|bootout|remove
    - maintain: start|stop|kill|kickstart|setenv|unsetenv
  examples:
    launchctl bootstrap gui/501 com.example.web.plist: autostart
    launchctl bootout gui/501/ai.hermes.gateway: lock-out
- programs: pm2
  values: --name -n -i --lines
  changes: maintain
  acts:
    - look: list|ls|l|ps|status|jlist|prettylist|show|describe|info|logs|monit|ping|report
    - lock-out: stop|delete hermes*
    - autostart: startup|save
    - maintain delete service: delete|del|unstartup
    - maintain: start|stop|restart|reload|kill|flush|reset|resurrect|scale|update|install|uninstall
    - deploy: deploy
  examples:
    pm2 startup: autostart
    pm2 delete web: maintain
- programs: supervisorctl
  values: -c --configuration -s --serverurl -u --username
  credentials: -p --password
  acts:
    - look: status|avail|pid|tail|maintail|version|reread
    - lock-out: stop ... hermes*|sshd
    - maintain: start|stop|restart|reload|update|add|remove|clear|signal|shutdown
  examples:
    supervisorctl stop web: maintain
- programs: schtasks
  acts:
    - look: ... /query
    - autostart: ... /create
    - maintain delete service: ... /delete
    - maintain: ... /run|/end|/change
  examples:
    schtasks /create /tn web /tr web.exe /sc onlogon: autostart
- programs: rc-service rc-update update-rc.d chkconfig
  acts:
    - look: $, show, * status
    - lock-out: sshd|ssh|networking|tailscale|iptables|nftables stop|disable|remove|off, del|delete sshd|networking
    - autostart: add, * defaults|enable|on
    - maintain: del|delete, * start|stop|restart|reload|disable|remove|off
  examples:
    rc-service sshd stop: lock-out
- programs: journalctl
  acts:
    - destroy history, outward: --vacuum-time|--vacuum-size|--vacuum-files
    - maintain: --rotate|--flush
  examples:
    journalctl --vacuum-time=7d: destroy
- programs: loginctl
  acts:
    - look: $, list-*|show-*|*-status
    - autostart: enable-linger
    - lock-out: terminate-*|kill-*|disable-linger
    - unlock: unlock-session*
    - maintain: lock-session*
  examples:
    loginctl terminate-user sam: lock-out
- programs: hostnamectl timedatectl localectl resolvectl networkctl coredumpctl bootctl chronyc powerprofilesctl
  changes: maintain
  acts:
    - look: $, status|show*|list*|get|info|query|statistics|timesync-status|tracking|sources|sourcestats|lldp,
        hostname|dns|domain $
    - lock-out: down|delete|remove
    - maintain: set*|hostname|flush-caches|revert|reload|renew|reconfigure|makestep, dns|domain * *
  examples:
    timedatectl set-timezone Europe/Oslo: maintain
    resolvectl status: look
- programs: nginx
  values: -s -c -p -g -e
  acts:
    - look: -t|-T|-v|-V
    - maintain: ...
  examples:
    nginx -t: look
    nginx -s reload: maintain
- programs: caddy apachectl apache2ctl postfix rndc unbound-control
  values: --config --adapter -c -k -s
  acts:
    - look: -t|-S|-M|-v|-V, validate|adapt|version|list*|environ|configtest|status|check|stats*|lookup|dump*
    - work: fmt|hash-password
    - access: trust
    - maintain: -k, start|stop|run|restart|reload|reconfig|graceful*|flush*|upgrade|untrust
  examples:
    caddy reload --config Caddyfile: maintain
- programs: sysctl
  acts:
    - maintain modify machine: -w|--write|-p|--load|--system, *=*
    - look: ...
  examples:
    sysctl -w vm.swappiness=10: maintain
    sysctl -n hw.ncpu: look
- programs: mount umount swapon swapoff modprobe rmmod insmod losetup exportfs
  values: -t -o
  acts:
    - maintain: -a|--all
    - look: $
    - maintain: ...
  examples:
    umount /mnt/backup: maintain
    mount: look
- programs: a2ensite a2dissite a2enmod a2dismod a2enconf a2disconf update-grub update-initramfs mkinitcpio dracut
    locale-gen updatedb fstrim dpkg-reconfigure unattended-upgrade
  acts:
    - maintain: ...
  examples:
    a2enmod rewrite: maintain
- programs: deluser delgroup groupdel groupmod gpasswd chage smbpasswd htpasswd ssh-copy-id setcap vipw newusers
    update-ca-certificates
  acts:
    - look: -l|--list|-n
    - destroy: --remove-home|--remove-all-files
    - access: ...
  examples:
    gpasswd -a sam sudo: access
    chage -l sam: look
- programs: groupadd addgroup chsh chfn
  acts:
    - access: "* sudo|wheel|admin|docker"
    - maintain: ...
  examples:
    groupadd media: maintain
- programs: init telinit setenforce
  acts:
    - lock-out: 0|6|s|permissive
  examples:
    setenforce 0: lock-out
- programs: aa-disable aa-teardown aa-complain kexec grub-install do-release-upgrade
  acts:
    - look: -c|--check-dist-upgrade-only
    - lock-out: ...
  examples:
    grub-install /dev/sda: lock-out
- programs: ipmitool
  values: -I -H -U -p -L -C
  credentials: -P
  changes: change
  acts:
    - look: sdr|fru, sensor $, ... status|list|elist|print|info|get
    - lock-out: ... power off|cycle|reset|soft, lan set
    - access: user set|enable|disable|priv
    - change: ... power on, raw, mc reset, sel clear, chassis bootdev
  examples:
    ipmitool -H bmc -U admin chassis power off: lock-out
- programs: aa-status acpi ansible-doc ansible-inventory apparmor_status arcstat arc_summary arping atop atq aureport
    ausearch avahi-browse avahi-resolve biosdecode bmon btop checkupdates cpuid ctop debsums delv dmidecode dpkg-query
    drill dstat duf fastfetch fc-list finger findfs fping getcap getenforce getpcaps getsebool glances glxinfo gpustat
    hddtemp hostid hwinfo iftop intel_gpu_top inxi ioreg iotop ipcalc ipcs iptables-save ip6tables-save iwgetid iwlist
    kextstat landscape-sysinfo lastb lastlog lnstat locate lpq lpstat lsdev lsfd lshw lsinitramfs lsipc lsirq lslocks
    lslogins lsns lsscsi mailq mdfind memory_pressure modinfo mpstat mtr named-checkconf named-checkzone neofetch
    nethogs nettop nfsiostat nfsstat nload nmon nstat numastat nvtop pg_controldata pg_isready pg_lsclusters pidstat
    pinky plocate pmap powermetrics procs prtstat pveperf pveversion pwdx radeontop rc-status rocm-smi rpcinfo runlevel
    sar screenfetch sestatus showmount slabtop smbstatus smem speedtest speedtest-cli system_profiler systemd-analyze
    systemd-cgls systemd-cgtop systemd-delta systemd-detect-virt systemd-escape systemd-path systeminfo tasklist
    testparm tload tracepath tracert traceroute6 upsc usb-devices vainfo virt-what vnstat vulkaninfo xdpyinfo
  acts:
    - look: ...
  examples:
    dmidecode -t memory: look
- programs: dpkg rpm
  acts:
    - look: -l|-L|-s|-S|-q|-V|--list|--listfiles|--status|--search|--query|--verify|--get-selections|--audit,
        --print-architecture|--compare-versions|--info|--contents
    - maintain delete package: -r|-P|-e|--remove|--purge|--erase
    - maintain create package: -i|-U|--install|--upgrade|--configure
  examples:
    dpkg --purge nano: maintain
- programs: pacman yay paru
  acts:
    - maintain delete package: -R|--remove
    - look: -Q|--query|-F, -S -s|-i|-l
    - maintain create package: -S|-U|--sync|--upgrade
  examples:
    pacman -Syu: maintain
    pacman -Qi bash: look
- programs: apt-mark add-apt-repository update-alternatives opkg pkg emerge nix-env nix-channel nix-collect-garbage
    nixos-rebuild darwin-rebuild home-manager fwupdmgr udevadm
  changes: maintain
  removes: maintain delete package
  acts:
    - look: show*|list*|info|search|query|get-*|dry-*|monitor|generations,
        -q|--query|--list|--display|--list-generations
    - maintain: purge|autoremove|clean|switch|boot|hold|unhold|trigger|control|ppa:*, -d|--delete-old|--set|--install
  examples:
    opkg remove nano: maintain
- programs: nvm fnm volta n asdf pyenv rbenv nodenv goenv jenv rvm sdk tfenv tenv ghcup opam juliaup corepack nix devbox
    direnv ccache sccache pod carthage flutter vcpkg conan luarocks cpanm tldr
  changes: work
  removes: work
  acts:
    - look: list|ls|ls-remote|list-remote|current|versions|version|which|info|search|doctor|status|outdated
    - release: trunk push|delete|deprecate, pub publish, upload
    - work:
        install|uninstall|remove|rm|purge|prune|clean|cleanup|gc|flush|destroy|deintegrate|implode|revoke|allow|deny,
        cache|store|plugin|profile|pub|virtualenv-delete
  examples:
    pyenv uninstall 3.9.1: work
    pod trunk push Shop.podspec: release
- programs: ollama lms
  changes: maintain
  removes: maintain
  acts:
    - look: list|ls|ps|show|status
    - work: run|pull|get|create|cp|serve|load|unload|stop
    - release: push
  examples:
    ollama rm llama3: maintain
- programs: xcrun simctl avdmanager sdkmanager watchman
  changes: work
  removes: work
  acts:
    - release: altool --upload-app|--upload-package
    - work: simctl|erase|shutdown|boot|watch-del*
  examples:
    xcrun simctl erase all: work
- programs: fuser
  acts:
    - kill: 22/*|53/*|80/*|443/*|3306/*|5432/*|6379/*|8123/*|27017/*|/* -k|--kill
    - maintain delete process: ... -k|--kill
    - look: ...
  examples:
    sudo fuser -k 5432/tcp: kill
    fuser -k 3000/tcp: maintain
- programs: tmux zellij
  acts:
    - kill: kill-server !-L|-S, kill-session -a, kill-all-sessions
  examples:
    tmux kill-server: kill
    tmux -L trial kill-server: maintain
- programs: tldr cheat trans espeak espeak-ng figlet toilet cowsay banner dict vcgencmd
  acts:
    - look: ...
  examples:
    tldr drop: look
- programs: workmux wezterm kitty kitten overmind sesh wt
  acts:
    - work: ...
  examples:
    workmux send review 'Carry on': work
