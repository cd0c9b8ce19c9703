# Tunnels, VPNs, firewalls, interfaces, DNS and certificates.
- programs: tailscale
  values: --socket
  credentials: --authkey --auth-key
  changes: maintain
  acts:
    - look: status|ip|ping|netcheck|version|whois|metrics, * status|list
    - maintain: funnel|serve reset, funnel|serve ... off
    - expose: funnel
    - lock-out: down|logout|switch, up --reset|--force-reauth, up|set --shields-up, lock init|disable|remove
    - access: up|set --ssh
    - share: file cp, drive share
    - maintain: up|set|login|serve|cert|update
  examples:
    tailscale funnel 3000: expose
    tailscale down: lock-out
    tailscale funnel status: look
- programs: headscale netbird zerotier-cli warp-cli mullvad nordvpn
  values: -c --config -u --user
  changes: maintain
  acts:
    - look: status|info|list*|peers|version|settings, * list|ls|get
    - access: preauthkeys|apikeys create|expire, nodes register, join
    - lock-out: down|leave|disconnect|logout, nodes|users delete|expire|destroy
    - maintain: up|connect|reconnect
  examples:
    netbird down: lock-out
- programs: cloudflared
  values: --config --url --origincert --loglevel --name --hostname
  credentials: --token
  changes: change
  acts:
    - look: version, tunnel list|info|ingress, tunnel route ip show|list
    - reveal: tunnel|access token
    - work: access|login|update, tunnel login
    - expose: tunnel run, tunnel route dns, tunnel --url, --url
    - autostart: service install
    - lock-out: service uninstall, tunnel delete
  examples:
    cloudflared tunnel --url http://localhost:3000: expose
    cloudflared tunnel list: look
- programs: ngrok zrok bore devtunnel
  values: --config --log
  credentials: --authtoken
  acts:
    - look: version|diagnose|status|list|overview, api * list|get
    - work: config|authtoken|update
    - expose: http|tcp|tls|start|local|host, share public|reserved
    - autostart: service install
  examples:
    ngrok http 3000: expose
- programs: lt localtunnel frpc tmate upterm
  acts:
    - look: --version|-V, verify|status|version
    - expose: ...
  examples:
    lt --port 3000: expose
- programs: upnpc
  acts:
    - expose: -a|-r|-n
    - change: -d
    - look: -l|-L|-s
  examples:
    upnpc -a 192.168.1.5 22 2222 tcp: expose
- programs: wg wg-quick
  acts:
    - reveal: showconf|strip, show * private-key|preshared-keys|dump
    - look: $, show
    - work: genkey|genpsk|pubkey
    - lock-out: down, set ... remove, setconf
    - access: set|addconf|syncconf
    - maintain: up|save
  examples:
    wg-quick down wg0: lock-out
    wg show: look
- programs: ufw
  acts:
    - look: status|show|version, app list|info
    - lock-out: allow|deny|disable|enable|delete|reset|reject|limit|default|insert|prepend|route
    - maintain: reload|logging
  examples:
    ufw disable: lock-out
    ufw status verbose: look
- programs: firewall-cmd
  values: --zone
  flags: --permanent
  acts:
    - lock-out: --add-*|--remove-*|--set-*|--change-*|--delete-*|--panic-on|--direct
    - maintain: --reload|--complete-reload|--runtime-to-permanent|--panic-off
    - look: --state|--list-*|--get-*|--query-*|--info-*|--check-config
  examples:
    firewall-cmd --permanent --remove-service=ssh: lock-out
    firewall-cmd --list-all: look
- programs: pfctl
  values: -f -F -s -a -t -T -k
  dry_run: -n
  acts:
    - look: -T=show|test
    - lock-out: -d|-e|-E|-f|-F|-k|-T
    - look: -s
  examples:
    pfctl -d: lock-out
- programs: ip6tables iptables-legacy iptables-nft ebtables iptables-restore ip6tables-restore ifdown
  acts:
    - look: -L|-S|-C|--list|--list-rules|--check|--test
    - lock-out: ...
  examples:
    ip6tables -F: lock-out
- programs: ip
  values: -n -netns -f -family
  flags: -4 -6 -br -brief -c -color -d -j -json -o -p -s
  acts:
    - look: "* $, * show|sh|s|list|ls|get, monitor"
    - work: netns exec
    - lock-out: link|l set ... down, link|l del|delete, address|addr|a del|delete|flush, route|ro|r|rule flush,
        route|ro|r del|delete|replace|change default
    - maintain: "* add|del|delete|set|replace|change|flush"
  examples:
    ip link set eth0 down: lock-out
    ip -br addr: look
- programs: ifconfig
  acts:
    - lock-out: "* down|destroy"
  examples:
    ifconfig en0 down: lock-out
- programs: route arp ethtool iw iwconfig rfkill bridge tc conntrack
  changes: maintain
  removes: maintain
  acts:
    - lock-out: del|delete default, flush, block, dev * disconnect
    - maintain: -s|-K|-G|-d|-D|-F, add|del|delete|unblock, * add|del|replace|change, dev|reg ... set
    - look: $, * $, get|list|print, ... show|link|info|scan|dump|get
  examples:
    route del default: lock-out
    ethtool eth0: look
- programs: nmcli
  values: -f --fields -g --get-values -m --mode -w --wait
  flags: -t --terse -p --pretty -s --show-secrets -a --ask
  changes: maintain
  acts:
    - reveal: -s|--show-secrets, d|dev|device wifi show-password
    - look: $, * $, * show|status|list|connectivity, * wifi $, * wifi list|rescan
    - lock-out: n|networking off, r|radio * off, c|con|conn|connection down|delete|del,
        d|dev|device disconnect|down|delete,
        c|con|conn|connection mod|modify ... ipv4.method|ipv4.addresses|ipv4.gateway
    - maintain: "* up|on|connect|reload|reapply|mod|modify|add|import, * wifi connect|on"
  examples:
    nmcli connection down home: lock-out
    nmcli device status: look
- programs: netplan
  acts:
    - look: get|status|info|ip
    - lock-out: apply
    - maintain: try|generate|set
  examples:
    netplan apply: lock-out
- programs: fail2ban-client cscli
  changes: maintain
  removes: maintain
  acts:
    - look: status|get|banned|ping|version|metrics, * list|inspect|status
    - lock-out: stop
    - maintain: set|unban|reload|restart|start
  examples:
    fail2ban-client status sshd: look
- programs: pihole
  changes: maintain
  removes: maintain
  acts:
    - look: status|version|query|tail, -q|-v|-t|-c
    - access: setpassword, -a -p
    - lock-out: uninstall
    - maintain: enable|disable|allow*|deny*|restartdns|reload*|updateGravity|flush, -g|-up|-w|-b
  examples:
    pihole disable 5m: maintain
- programs: certbot acme.sh
  values: -d --domain --cert-name -w --webroot-path -m --email
  acts:
    - look: certificates|plugins|show_account, --list|--info|--version
    - access: revoke|delete|unregister, --revoke|--deactivate-account
    - maintain: $, certonly|renew|run|install|register|reconfigure
  examples:
    certbot revoke --cert-name example.com: access
    certbot renew: maintain
- programs: uci
  acts:
    - reveal: show|export wireless, get *.key|*.password|*.private_key
    - look: show|get|export|changes
    - lock-out: commit $, commit network|firewall|wireless|dropbear
    - maintain: set|add*|del*|rename|reorder|revert|commit|import|batch
  examples:
    uci commit firewall: lock-out
- programs: sysupgrade firstboot jffs2reset
  acts:
    - work: -b|--create-backup|-l|--list-backup|-T|--test
    - lock-out: ...
  examples:
    firstboot -y: lock-out
- programs: dnscontrol
  acts:
    - look: preview|check|get-zones|version
    - deploy: push
  examples:
    dnscontrol push: deploy
- programs: wakeonlan etherwake
  acts:
    - edit device: ...
  examples:
    wakeonlan 00:00:5e:00:53:01: edit
- programs: nsupdate knsupdate
  acts:
    - change: ...
  examples:
    nsupdate -k update.key changes.txt: change
- programs: logread iwinfo ifstatus
  acts:
    - look: ...
  examples:
    logread -e dnsmasq: look
