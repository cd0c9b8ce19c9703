# The web interfaces and MCP servers of code hosts, clouds, DNS, and what people host themselves.
- hosts: api.github.com uploads.github.com
  acts:
    - look: POST /markdown, POST /repos/*/*/releases/generate-notes
    - destroy code host item: DELETE /repos/*/* $, DELETE /orgs/* $
    - access: PUT|DELETE /repos/*/*/collaborators, POST|DELETE /repos/*/*/keys, POST|DELETE /user/keys|gpg_keys,
        POST /repos/*/*/transfer, PUT|DELETE /orgs/*/memberships|members, POST /orgs/*/invitations,
        PUT|DELETE /repos/*/*/branches/.../protection, PUT|DELETE /repos/*/*/rulesets,
        POST /app/installations/*/access_tokens
    - release: POST /repos/*/*/releases
    - deploy: POST /repos/*/*/deployments|dispatches, POST /repos/*/*/actions/workflows/*/dispatches
  examples:
    curl -X DELETE https://api.github.com/repos/sam/shop: destroy
    curl -X PUT https://api.github.com/repos/sam/shop/collaborators/kim: access
- hosts: api.cloudflare.com
  acts:
    - look: POST /client/v4/graphql
    - reveal: GET /client/v4/accounts/*/cfd_tunnel/*/token
    - destroy cloud resource: DELETE /client/v4/zones/* $, DELETE /client/v4/accounts/*/d1/database/* $,
        DELETE /client/v4/accounts/*/r2/buckets/* $, DELETE /client/v4/accounts/*/storage/kv/namespaces/* $,
        DELETE /client/v4/accounts/*/pages/projects/* $, DELETE /client/v4/accounts/*/cfd_tunnel/* $
    - access: POST|PUT|DELETE /client/v4/user/tokens, POST|PUT|DELETE /client/v4/accounts/*/tokens|members|access
    - expose: PUT /client/v4/accounts/*/cfd_tunnel/*/configurations
    - deploy: PUT /client/v4/accounts/*/workers/scripts
    - change: POST /client/v4/zones/*/purge_cache
  examples:
    curl -X DELETE https://api.cloudflare.com/client/v4/zones/abc: destroy
    curl -X POST https://api.cloudflare.com/client/v4/zones/abc/purge_cache: change
- hosts: api.hetzner.cloud api.hetzner.com dns.hetzner.com api.digitalocean.com api.linode.com api.vultr.com
  acts:
    - destroy virtual machine: DELETE /*/servers|droplets|instances/* $, DELETE /*/droplets $,
        DELETE /*/linode/instances/* $, POST /.../rebuild|reinstall|restore $
    - destroy cloud resource: DELETE /*/volumes|blocks|images|snapshots|databases|domains|zones|storage_boxes/* $,
        DELETE /*/kubernetes|lke/clusters/* $, DELETE /api/v1/zones/* $
    - access: POST /.../reset_password|password $
    - reveal: GET /.../kubeconfig|credentials $
  examples:
    curl -X DELETE https://api.hetzner.cloud/v1/servers/42: destroy
- hosts: api.tailscale.com
  acts:
    - look: POST /api/v2/tailnet/*/acl/validate|preview, POST /api/v2/oauth/token
    - access: POST /api/v2/tailnet/*/acl|keys|user-invites, DELETE /api/v2/tailnet/*/keys,
        POST /api/v2/device/*/authorized|device-invites
    - lock-out: DELETE /api/v2/device/* $, POST /api/v2/device/*/expire
  examples:
    curl -X DELETE https://api.tailscale.com/api/v2/device/123: lock-out
- hosts: api.vercel.com api.netlify.com api.heroku.com api.machines.dev api.render.com api.supabase.com
    console.neon.tech
  acts:
    - destroy cloud resource: DELETE /.../projects|sites|apps|services|postgres|volumes|dns_zones/* $
    - reveal: GET /apps/*/config-vars, GET /v1/projects/*/api-keys, GET /v1/services/*/env-vars,
        GET /.../connection-info|connection_uri|reveal_password $, GET /*/projects/*/env --decrypt=true
    - pay: POST /.../domains/.../buy $
    - deploy: POST /.../deployments|deploys|builds $, POST /build_hooks, GET|POST /deploy,
        GET|POST /v1/integrations/deploy
  examples:
    curl -X DELETE https://api.vercel.com/v9/projects/shop: destroy
- hosts: porkbun.com
  acts:
    - reveal: POST /api/json/v3/ssl/retrieve
    - look: POST /api/json/v3/ping|pricing, POST /api/json/v3/dns|domain/retrieve*|listAll|get*|checkDomain
    - pay: POST /api/json/v3/domain/create
    - remove: POST /api/json/v3/dns/delete*
  examples:
    curl -X POST https://api.porkbun.com/api/json/v3/dns/retrieve/example.com: look
- hosts: api.namecheap.com
  acts:
    - pay: "* /xml.response --Command=namecheap.domains.create|namecheap.domains.renew|namecheap.ssl.create"
    - change: "* /xml.response --Command=namecheap.domains.dns.set*"
  examples:
    curl 'https://api.namecheap.com/xml.response?Command=namecheap.domains.create': pay
- hosts: duckdns.org dynupdate.no-ip.com api.dynu.com dynamicdns.park-your-domain.com
  acts:
    - change: GET /update, GET /nic/update
  examples:
    curl 'https://www.duckdns.org/update?domains=attic': change
# GitLab, Gitea and Forgejo, wherever they are hosted.
- hosts: "*"
  acts:
    - look: POST /api/v4/projects/*/ci/lint, POST /api/v1|v4/markdown
    - reveal: GET /api/v4/projects|groups/*/variables
    - destroy code host item: DELETE /api/v4/projects|groups/* $, DELETE /api/v1/repos/*/* $
    - access: POST|PUT|DELETE /api/v4/projects|groups/*/members|access_tokens|deploy_keys|protected_branches,
        POST|PUT|DELETE /api/v1/repos/*/*/collaborators|keys|branch_protections|transfer
    - release: POST /api/v4/projects/*/releases $, POST /api/v1/repos/*/*/releases $
    - deploy: POST /api/v4/projects/*/pipeline|trigger
  examples:
    curl -X DELETE https://gitlab.com/api/v4/projects/42: destroy
    curl -X POST https://git.example.com/api/v1/repos/sam/shop/releases: release
# Proxmox and TrueNAS.
- hosts: "*"
  acts:
    - look: POST /api2/json/access/ticket
    - access: POST|PUT|DELETE /api2/json/access, POST|PUT|DELETE /api/v2.0/api_key
    - destroy virtual machine: DELETE /api2/json/nodes/*/qemu|lxc/* $,
        POST /api2/json/nodes/*/qemu|lxc/*/snapshot/*/rollback
    - destroy backup: DELETE /api2/json/nodes/*/qemu|lxc/*/snapshot, DELETE /api2/json/nodes/*/storage/*/prunebackups,
        DELETE /api2/json/admin/datastore, POST /api2/json/admin/datastore/*/prune*, DELETE /api/v2.0/zfs/snapshot
    - destroy volume: DELETE /api2/json/nodes/*/storage|disks, PUT /api2/json/nodes/*/disks/wipedisk,
        DELETE /api/v2.0/pool/dataset, POST /api/v2.0/pool/id/*/export, POST /api/v2.0/disk/wipe,
        POST /api/v2.0/zfs/snapshot/rollback
    - lock-out: POST /api2/json/nodes/*/status $, POST /api/v2.0/system/reboot|shutdown
  examples:
    curl -X DELETE https://pve.example.com:8006/api2/json/nodes/pve/qemu/100: destroy
    curl -X POST https://nas.example.com/api/v2.0/system/reboot: lock-out
# Prometheus, Loki, Grafana, InfluxDB, Elasticsearch and Qdrant.
- hosts: "*"
  acts:
    - destroy: POST|PUT /api/v1/admin/tsdb/delete_series, POST|PUT /loki/api/v1/delete, POST /*/_delete_by_query,
        DELETE /_all|_data_stream|_snapshot, POST /_snapshot/*/*/_restore
    - look: POST /.../api/v1/query_range|query_exemplars $, POST /api/v1/query|series|labels $,
        POST /loki/api/v1/query|series, POST /api/ds/query, POST /api/v2/query $,
        POST /.../_search|_msearch|_count|_mget|_field_caps|_analyze|_explain|_validate, DELETE /_search/scroll,
        POST /collections/*/points/search|query|scroll|count|recommend
    - access: POST|DELETE /api/serviceaccounts, PUT /api/admin/users/*/password|permissions,
        POST|PUT|DELETE /_security/user|role|api_key
    - expose: POST /api/dashboards/uid/*/public-dashboards
  examples:
    curl -d query=up https://prometheus.example.com/api/v1/query: look
    curl -X POST https://search.example.com/orders/_delete_by_query: destroy
# Docker, Portainer, Kubernetes and Vault.
- hosts: "*"
  acts:
    - destroy volume: DELETE /v1.*/volumes, POST /v1.*/volumes/prune, POST /volumes/prune,
        DELETE /api/endpoints/*/docker/.../volumes, POST /api/endpoints/*/docker/.../volumes/prune
    - destroy cloud resource: DELETE /api/v1/namespaces|persistentvolumes/* $,
        DELETE /api/v1/namespaces/*/persistentvolumeclaims
    - reveal: GET /api/v1/namespaces/*/secrets, GET /v1/secret/data
    - deploy: POST /api/stacks/create|webhooks, PUT /api/stacks/*/git/redeploy
  examples:
    curl -X DELETE https://portainer.example.com/api/endpoints/1/docker/volumes/pgdata: destroy
# Ollama.
- hosts: localhost 127.0.0.1 host.docker.internal ollama
  acts:
    - work: POST /api/generate|chat|embed|embeddings|show|pull $
  examples:
    curl -d '{}' http://localhost:11434/api/generate: work
- tools: mcp__*github* mcp__*gitlab* mcp__*gitea* mcp__*forgejo* mcp__*bitbucket*
  changes: change
  acts:
    - fetch: issue_read|pull_request_read|get_issue*|list_issue*|search_issues|*_comments|get_discussion*
    - edit: dismiss_notification|mark_all_notifications_read|manage_notification_subscription|create_branch
    - destroy code host item: delete_repo|delete_repository|delete_project
    - expose: create_gist --public
    - release: create_release
    - deploy: run_workflow|rerun_*|actions_run_trigger|create_pipeline|retry_pipeline
    - change: merge_*|push_files|fork_*|*_write
  examples:
    mcp__github__merge_pull_request {"pullNumber":7}: change
    mcp__gitea__delete_repo {"repo":"shop"}: destroy
- tools: mcp__aws* mcp__*azure* mcp__gcp* mcp__*gcloud* mcp__*cloudflare* mcp__*hetzner* mcp__*digitalocean*
    mcp__*linode* mcp__*vercel* mcp__*netlify* mcp__*heroku* mcp__*railway* mcp__*supabase* mcp__neon* mcp__*proxmox*
    mcp__*truenas*
  changes: change
  removes: destroy
  acts:
    - remove: delete_dns_record|dns_record_delete|delete_record
    - pay: buy_domain|purchase_*
    - destroy: reset_branch|reset_from_parent|rollback_snapshot|rebuild_*
    - reveal: get_connection_string|get_secret_value
    - deploy: apply_migration|merge_branch|complete_database_migration
  examples:
    mcp__proxmox__delete_vm {"vmid":100}: destroy
    mcp__supabase__apply_migration {"name":"orders"}: deploy
- tools: mcp__*kubernetes* mcp__*k8s* mcp__*argocd* mcp__*terraform* mcp__*pulumi* mcp__*portainer* mcp__*grafana*
    mcp__*tailscale* mcp__*unifi*
  changes: change
  acts:
    - destroy cloud resource: helm_uninstall|uninstall_helm_chart|delete_namespace|delete_application,
        *_delete --kind=namespace|persistentvolume*|statefulset,
        *_delete --resourceType=namespace*|pv|pvc|persistentvolume*|statefulset*
    - deploy: kubectl_apply|kubectl_scale|helm_install|install_helm_chart|upgrade_helm_chart|sync_application
  examples:
    mcp__kubernetes__helm_uninstall {"name":"shop"}: destroy
