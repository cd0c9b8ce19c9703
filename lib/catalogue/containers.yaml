# Containers, clusters, and what deploys to them.
- programs: docker podman nerdctl
  changes: maintain
  removes: maintain delete container
  acts:
    - look: ps|images|logs|inspect|stats|top|port|diff|events|history|info|version|search|wait, *
        ls|list|ps|inspect|logs|top|stats|history|df|info|events|version|images|port|exists|show,
        compose config|convert, stack services|config
    - reveal: swarm join-token|unlock-key
    - destroy volume: volume rm|remove|prune, system reset
    - destroy virtual machine: machine rm|reset
    - maintain delete image: rmi, image rm|remove|prune, builder prune, buildx prune|rm
    - maintain delete container: rm, system prune, container rm|prune, network rm|prune, pod rm|prune
    - maintain modify container: stop|kill|restart|start|pause|unpause|rename|update,
        container|pod stop|kill|restart|start, compose stop|restart|kill|down|rm|start|pause|unpause
    - maintain run container: run|create, container run, compose up|run
    - maintain run container: exec, container exec, compose exec
    - share send image: push, image push, compose push, manifest push, build --push, buildx build|bake --push
    - maintain create image: build|pull|tag|load|commit|import, buildx build|bake, compose build|pull,
        image build|pull|tag|load
    - deploy: stack deploy, service create|update|scale|rollback
    - remove deployment: stack rm|remove|down, service rm|remove, node rm|remove, secret|config rm|remove
    - destroy cloud resource: swarm leave -f|--force
    - work: context, login|logout, save|export|cp, compose cp, scout
  examples:
    docker volume prune -f: destroy
    docker compose restart web: maintain
    docker push registry.example.com/shop:1.2: share
- programs: crictl ctr buildah
  values: -n --namespace -a --address -r --runtime-endpoint
  changes: maintain
  removes: maintain delete container
  acts:
    - look: ps|pods|logs|stats|info|version|inspect*, images|containers $, * ls|list|info
    - maintain delete image: rmi, images|image|i rm|remove|delete|prune
    - maintain delete container: rm|rmp|prune
    - share send image: push, images|image|i push
  examples:
    crictl rmi --prune: maintain
- programs: skopeo crane oras
  acts:
    - look: inspect|list-tags|ls|digest|config|catalog|discover|version, manifest fetch, repo ls|tags
    - work: pull|export|login|logout, copy * dir:*|oci:*|oci-archive:*|docker-archive:*|docker-daemon:*
    - share send image: copy|cp|sync|push|tag|attach
    - remove image: delete, manifest|blob delete
  examples:
    crane delete registry.example.com/shop:old: remove
- programs: kubectl oc
  changes: deploy
  acts:
    - reveal: config view --raw|--flatten, create token, whoami -t|--show-token, view-secret
    - look: get|describe|logs|top|explain|diff|events|version|cluster-info|api-*|wait|kustomize|whoami|status,
        auth can-i|whoami, rollout status|history, apply view-last-applied
    - work: config, port-forward|proxy|cp|completion|krew|plugin|login|logout|project
    - access: create rolebinding|clusterrolebinding, certificate approve, adm policy add-*|remove-*
    - destroy cloud resource: delete --all|-A|--all-namespaces, delete -f|--filename|-k|--kustomize, delete
        ns|ns/*|namespace*|project*|pv|pv/*|pvc*|persistentvolume*|volumesnapshot*|all, delete
        sts*|statefulset*|deploy*|crd*|customresourcedefinition*|no|node*|secret*|cluster|clusters*
    - remove cloud resource: delete, drain
    - deploy: apply|create|replace|patch|scale|set|edit|run|expose|cordon|uncordon|autoscale, rollout restart|undo
    - deploy: exec
    - change: label|annotate|taint|debug, rollout pause|resume, new-app|new-project|start-build
  examples:
    kubectl delete namespace shop: destroy
    kubectl -n shop delete pod web: remove
    kubectl rollout status deploy/web: look
- programs: helm
  acts:
    - look: list|ls|status|history|get|show|search|diff|env|version|verify
    - work: repo|dependency|dep|plugin|registry|template|lint|package|pull|create
    - destroy cloud resource: uninstall|delete|del|un
    - deploy: install|upgrade|rollback
    - release: push
  examples:
    helm --kube-context prod uninstall shop: destroy
    helm repo remove bitnami: work
- programs: helmfile skaffold tilt kapp
  values: -f --file --filename -e --environment -n --namespace -l --selector -p --profile --kube-context
  acts:
    - look: list|ls|status|diff|inspect|diagnose|logs|get|describe|version
    - work: template|lint|build|render|deps|repos|fetch|init|config
    - deploy: apply|sync|deploy|run|dev|up|ci
    - destroy cloud resource: destroy|delete|down
  examples:
    helmfile -e prod apply: deploy
- programs: flux
  values: -n --namespace --context --kubeconfig --timeout
  dry_run: --export
  changes: deploy
  acts:
    - look: get|check|logs|events|stats|tree|trace|diff|export|build|version
    - destroy cloud resource: uninstall, delete kustomization|ks|helmrelease|hr
    - deploy: bootstrap|install|reconcile|resume|suspend
  examples:
    flux -n apps delete hr shop: destroy
    flux reconcile source git flux-system: deploy
- programs: argocd
  values: --server --config --argocd-context --kube-context --port-forward-namespace
  flags: --grpc-web --insecure --core --plaintext --port-forward
  credentials: --auth-token
  changes: deploy
  acts:
    - look: version, * list|get|diff|history|logs|manifests|resources|wait, account can-i|get-user-info
    - work: login|logout|relogin|context
    - reveal: admin initial-password
    - access: account update-password|generate-token|delete-token
    - remove deployment: app delete --cascade=false
    - destroy cloud resource: app|appset|proj delete
    - deploy: app sync|rollback|terminate-op, app actions run
  examples:
    argocd app delete shop: destroy
    argocd app sync shop: deploy
- programs: nomad
  values: -address -region -namespace
  changes: change
  acts:
    - reveal: var get, acl token self|info
    - look: status|plan|validate|inspect|logs|version, * status|plan|validate|inspect|logs|history|list|members|fs
    - work: fmt|init, job init, system gc
    - access: acl bootstrap, acl * create|update|delete|apply
    - destroy volume: volume delete
    - remove deployment: stop, job stop
    - deploy: run, job run|revert|promote|scale|dispatch|restart, deployment promote|fail
    - change: node drain|eligibility, alloc signal
  examples:
    nomad job run shop.nomad.hcl: deploy
    nomad volume delete pgdata: destroy
- programs: consul
  changes: change
  acts:
    - look: members|info|catalog|monitor|validate|version, kv get|export, * list|read|inspect|list-peers|check
    - work: snapshot save
    - access: acl bootstrap, acl * create|update|delete
    - destroy: kv delete -recurse, snapshot restore
    - change: leave|force-leave|join|maint|reload, kv put|import, config write, services register|deregister
  examples:
    consul kv delete -recurse shop/: destroy
    consul members: look
- programs: kubeadm k0s k0sctl microk8s
  changes: maintain
  acts:
    - look: version|status|inspect|sysinfo, upgrade plan|diff, certs check-expiration, config print|view
    - reveal: token list, config|kubeconfig $, kubeconfig admin
    - access: token create|delete|invalidate, add-node
    - destroy cloud resource: reset, kubectl delete ns|namespace*|pv|pvc
    - remove cloud resource: kubectl delete
    - maintain: init|join|upgrade|enable|disable|leave, certs renew
  examples:
    kubeadm reset -f: destroy
- programs: istioctl cilium
  values: -n --namespace --context --kubeconfig
  acts:
    - look: status|analyze|version|proxy-status|proxy-config|profile, manifest generate, config view
    - deploy: install|upgrade
    - destroy cloud resource: uninstall
  examples:
    istioctl uninstall --purge: destroy
