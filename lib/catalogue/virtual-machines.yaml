# Virtual machines, system containers, and clusters for development.
- programs: qm pct
  changes: maintain modify virtual machine
  acts:
    - look: list|status|config|pending|listsnapshot|showcmd|df|cpusets|wait, cloudinit dump|pending
    - work: exec|enter|console|terminal, guest exec|exec-status
    - destroy virtual machine: destroy|rollback, restore --force
    - destroy backup: delsnapshot
    - destroy volume: unlink, disk unlink
    - access: guest passwd, set --cipassword|--sshkeys
    - maintain modify virtual machine: start|stop|shutdown|reboot|reset|suspend|resume|unlock|set|create|clone|snapshot,
        restore|resize|migrate|template|disk|importdisk|move*|rescan|push|pull|mount|unmount|fstrim|sendkey
  examples:
    qm destroy 100 --purge: destroy
    pct unlock 101: maintain
    qm config 100: look
- programs: qmrestore
  acts:
    - destroy virtual machine: --force
    - maintain create virtual machine: ...
  examples:
    qmrestore vzdump-qemu-100.vma.zst 100 --force: destroy
- programs: pvesh
  values: --output-format
  acts:
    - look: get|ls|usage
    - access: create|set|delete /access*
    - lock-out: create --command=reboot|shutdown
    - destroy virtual machine: delete /nodes/*|/storage/*, create */rollback
    - remove: delete
    - maintain: create|set
  examples:
    pvesh delete /nodes/pve/qemu/100: destroy
    pvesh get /cluster/resources: look
- programs: pvesm pveam pvecm pvenode ha-manager pvesr pve-firewall
  changes: maintain
  removes: maintain
  acts:
    - look: status|list|scan|path|available|nodes|config $, list|scan|path|extractconfig|compile|localnet, task,
        * get|info
    - destroy volume: free
    - destroy backup: prune-backups
    - lock-out: delnode|expected|stop
    - maintain: download|alloc|startall|stopall|migrate*
  examples:
    pvesm free local-lvm:vm-100-disk-0: destroy
    pvesm status: look
- programs: pveum
  acts:
    - look: "* list|permissions, user token list|permissions"
    - access: user*|group*|role*|acl*|passwd|realm
  examples:
    pveum user token add root@pam agent: access
- programs: virsh
  values: -c --connect
  changes: maintain modify virtual machine
  acts:
    - look: list|version|uri|nodeinfo|capabilities|dominfo|domstate|domstats|domifaddr|domiflist|domblklist|vncdisplay,
        *-list|*-info|*dumpxml|net-dhcp-leases|snapshot-current|vcpuinfo
    - work: console
    - destroy virtual machine: undefine|snapshot-revert
    - destroy volume: vol-delete|vol-wipe|pool-delete|vol-upload
    - destroy backup: snapshot-delete
    - access: set-user-password|set-user-sshkeys
    - reveal: secret-get-value
    - maintain modify virtual machine:
        destroy|net-destroy|pool-destroy|start|shutdown|reboot|reset|suspend|resume|define,
        autostart|edit|save|restore|migrate|set*|attach-*|detach-*|snapshot-create*|net-*|pool-*|vol-*
  examples:
    virsh destroy web: maintain
    virsh undefine web --remove-all-storage: destroy
- programs: VBoxManage vboxmanage vmrun prlctl utmctl tart
  values: -T
  changes: maintain modify virtual machine
  removes: destroy virtual machine
  acts:
    - look: list*|show*|status|ip|ip-address|getGuestIPAddress, snapshot * list|showvminfo
    - work: exec|guestcontrol
    - destroy virtual machine: unregistervm|closemedium --delete|--delete-all,
        deleteVM|revertToSnapshot|snapshot-switch, snapshot * restore*
    - destroy backup: snapshot * delete, deleteSnapshot|snapshot-delete
    - maintain modify virtual machine: startvm|controlvm|modify*|create*|clone*|storage*|snapshot|import|unregistervm
  examples:
    VBoxManage unregistervm web --delete: destroy
- programs: vagrant
  changes: maintain modify virtual machine
  acts:
    - look: status|global-status|validate|ssh-config|port|version, * list|outdated
    - work: ssh|init|plugin|package, box
    - destroy virtual machine: destroy, snapshot restore|pop|delete
    - expose: share
    - release: cloud publish
    - maintain modify virtual machine: up|halt|reload|suspend|resume|provision, snapshot save|push
  examples:
    vagrant destroy -f: destroy
    vagrant box prune: work
- programs: multipass limactl colima orb orbctl
  values: -p --profile
  changes: maintain modify virtual machine
  acts:
    - look: list|ls|info|status|find|version|get|networks|validate
    - work: exec|shell|ssh|run|prune
    - destroy virtual machine: delete|remove|rm|purge|factory-reset|reset|restore, disk delete, kubernetes reset|delete
    - maintain modify virtual machine: launch|start|stop|restart|suspend|recover|snapshot|mount|umount
  examples:
    colima delete: destroy
    multipass launch --name web: maintain
- programs: lxc incus
  values: --project
  changes: maintain modify virtual machine
  removes: maintain
  acts:
    - look: list|ls|info|version|monitor, * list|ls|show|get|info, * * list|show|get|info
    - work: exec|shell|console, file pull
    - destroy virtual machine: delete|rm|rebuild|restore, snapshot restore|delete, project delete
    - destroy volume: storage delete, storage volume|bucket delete|restore
    - access: config trust add|remove
    - expose: publish --public
    - remove: file delete
    - maintain modify virtual machine: launch|init|copy|move|snapshot|publish|pause|export|import|image, file push
  examples:
    incus delete web --force: destroy
    lxc publish web --alias base: maintain
- programs: lxc-destroy
  acts:
    - destroy virtual machine: ...
  examples:
    lxc-destroy -n web: destroy
- programs: kind k3d minikube
  values: -p --profile -n --name
  changes: maintain modify container
  removes: maintain delete container
  acts:
    - look: get|status|version|ip|logs, * list|ls|get|view
    - work: ssh|export|kubeconfig|docker-env|dashboard|service|tunnel
    - maintain delete container: delete, cluster|node|registry delete
    - maintain: load|image|addons|pause|unpause
  examples:
    kind delete cluster --name test: maintain
- programs: k3s rke2
  values: -n --namespace
  acts:
    - look: check-config, kubectl get|describe|logs|top, crictl ps|images|logs, etcd-snapshot ls|list
    - destroy cloud resource: server --cluster-reset, kubectl delete ns|namespace*|pv|pvc|sts|statefulset*
    - destroy backup: etcd-snapshot delete|prune
    - remove cloud resource: kubectl delete|drain
    - deploy: kubectl apply|create|patch|scale, kubectl rollout restart|undo
    - access: token create|delete|rotate, certificate rotate*
    - maintain: server|agent|etcd-snapshot|crictl|ctr
  examples:
    k3s server --cluster-reset: destroy
- programs: k3s-uninstall.sh k3s-agent-uninstall.sh rke2-uninstall.sh
  acts:
    - destroy cloud resource: ...
  examples:
    k3s-uninstall.sh: destroy
- programs: talosctl
  values: -n --nodes -e --endpoints --talosconfig --context
  changes: change
  acts:
    - reveal: get machineconfig*|mc
    - look: get|health|version|dmesg|logs|containers|stats|dashboard|list|ls|events|memory|processes,
        service|services $, etcd members|status
    - work: gen|config|kubeconfig|validate, etcd snapshot
    - destroy virtual machine: reset|wipe, etcd remove-member|leave, cluster destroy
    - lock-out: reboot|shutdown
    - deploy: apply-config|patch|edit|upgrade*|bootstrap|rollback
  examples:
    talosctl -n 192.0.2.5 reset: destroy
- programs: govc xe
  changes: change virtual machine
  acts:
    - look: ls|find|about|events|*.info|*.ls|*.tree|*-list|*-param-get
    - destroy virtual machine: vm.destroy|vm-destroy|vm-uninstall|vdi-destroy|sr-destroy|datastore.rm,
        snapshot.revert|snapshot.remove|snapshot-revert|snapshot-destroy|snapshot-uninstall
    - lock-out: host.shutdown|host-shutdown|host-reboot
    - change virtual machine: vm.power|vm.change|vm.clone|vm-shutdown|vm-reboot
  examples:
    govc vm.destroy web: destroy
