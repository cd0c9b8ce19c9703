# Clouds, hosting platforms, and infrastructure as code.
- programs: terraform tofu
  acts:
    - reveal: output -json|-raw, state pull
    - look: plan|show|output|validate|graph|providers|version|console, state list|show, workspace list|show
    - work: init|fmt|get|login|logout, workspace new|select
    - destroy cloud resource: destroy|remove, apply -destroy, state rm|push, workspace delete
    - deploy: apply|up|deploy|import
    - change: taint|untaint|refresh|force-unlock, state mv|replace-provider
  examples:
    terraform apply -destroy: destroy
    tofu apply -auto-approve: deploy
    terraform plan -destroy: look
- programs: terragrunt
  values: --working-dir --config --terragrunt-working-dir --terragrunt-config
  flags: --non-interactive --terragrunt-non-interactive -auto-approve -destroy
  acts:
    - look: ... plan|show|output|validate
    - destroy cloud resource: ... destroy, ... apply -destroy, ... state rm, backend delete
    - deploy: ... apply|import
    - change: ... force-unlock|taint|untaint
  examples:
    terragrunt run-all destroy: destroy
- programs: pulumi
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd -C -s
    --stack
  flags: -y --prod
  dry_run: --preview-only
  acts:
    - reveal: --show-secrets, env open
    - look: preview|about|whoami|logs|version, stack $, stack ls|output|history|export|graph
    - work: config|plugin|new|login|logout|install, stack init|select|unselect
    - destroy cloud resource: destroy|down|remove, state rm|delete, stack rm, workspace delete
    - deploy: up|update|apply|deploy|import
    - change: refresh|cancel, state unprotect|rename|move, stack import|rename
  examples:
    pulumi -s prod destroy -y: destroy
    pulumi config rm region: work
- programs: cdk cdktf serverless sls sam sst
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd -a -c
    --stage --stack-name
  flags: -y --prod
  acts:
    - reveal: secret list
    - look: ls|list|diff|doctor|info|logs|metrics|print|validate|traces, deploy list
    - work: synth|synthesize|init|build|package|context|local|offline|plugin|get, invoke local
    - destroy cloud resource: destroy|remove|delete, state rm, workspace delete
    - deploy: deploy|apply|up|import|bootstrap|rollback|sync|watch
    - change: invoke|unlock, remote invoke, secret set|load
    - release: publish
  examples:
    cdk destroy ShopStack: destroy
    serverless deploy --stage prod: deploy
- programs: ansible-playbook
  acts:
    - look: --syntax-check|--list-hosts|--list-tasks|--list-tags
    - deploy: ...
  examples:
    ansible-playbook -i hosts site.yml: deploy
    ansible-playbook site.yml --syntax-check: look
- programs: ansible
  values: -i --inventory -m --module-name -a --args -u --user -l --limit -e --extra-vars -f --forks
  flags: -b --become -K -k -o -v
  dry_run: -C --check --list-hosts
  acts:
    - look: $, -m=ping|setup|debug|stat|*_facts|*_info|*.ping|*.setup|*.debug|*.stat, -a=uptime|hostname|whoami|date
    - lock-out: -m=reboot|*.reboot|*.shutdown, -a=reboot*|shutdown*|poweroff*
    - change: ...
  examples:
    ansible all -m ping: look
    ansible web -b -m apt -a name=nginx: change
- programs: kamal cap dokku
  values: -d --destination -c --config-file -h --hosts -r --roles
  changes: change
  acts:
    - reveal: secrets print|fetch|extract, config:show|config:get|config:export
    - look: -T|--tasks, details|audit|config|version|logs|*:list|*:report|*:info,
        * details|logs|containers|images|status
    - destroy cloud resource: remove|*:destroy, accessory remove
    - deploy: deploy|redeploy|rollback|setup|ps:rebuild, * deploy|deploy:rollback, app|accessory|proxy boot|reboot
    - change: lock, prune, config:set|config:unset|ps:*
  examples:
    kamal deploy -d staging: deploy
    dokku postgres:destroy shop: destroy
- programs: vercel
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd -t -S
    --scope
  flags: -y --prod --prebuilt
  credentials: --token -t
  changes: change
  acts:
    - look: -v|--version, ls|list|inspect|logs|whoami|help, * ls|list|inspect
    - work: dev|build|link|pull|login|logout|switch|init, env pull
    - pay: domains buy|transfer-in
    - destroy cloud resource: rm|remove|destroy|delete|down, project|projects|domains rm|remove
    - deploy: $, deploy|publish|up|redeploy|promote|rollback|.
    - change: cache purge, alias set
  examples:
    vercel --prod: deploy
    vercel domains buy example.com: pay
    vercel env pull: work
- programs: netlify ntl
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd --site --dir
  flags: -y --prod
  credentials: --auth
  changes: change
  acts:
    - reveal: env:get, env:list --plain|--json
    - look: status*|logs*|open*|watch|*:list|*:get, api get*|list*
    - expose: dev --live
    - work: dev*|build|serve|link|unlink|login|logout, functions:create|functions:build|functions:serve|functions:invoke
    - destroy cloud resource: sites:delete|rm|remove|destroy|delete|down, api deleteSite|deleteDnsZone
    - deploy: deploy|publish|up
    - change: env:set|env:import|env:clone|env:unset|sites:create|blobs:set
  examples:
    netlify deploy --prod: deploy
    netlify sites:delete 1234: destroy
- programs: fly flyctl
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd -a -c -t -r
  flags: -y --prod
  credentials: --access-token -t --token
  dry_run: --build-only
  changes: change
  acts:
    - reveal: auth token
    - look: status|logs|releases|doctor|version|platform|dashboard, * list|ls|show|status|check|validate|whoami
    - work: ssh|proxy|console|auth|agent, config save
    - access: tokens create|revoke, orgs invite|remove
    - destroy cloud resource: rm|remove|destroy|delete|down|apps:destroy, apps|app|volumes|volume|vol destroy|delete|rm,
        machine|machines|m|postgres|pg|mpg|redis|storage|orgs destroy|delete|remove|rm
    - deploy: deploy|publish|up|launch, scale, machine|machines|m run|clone|update, secrets set|unset|import|deploy
    - change: ips release|allocate*, machine|machines|m kill, postgres|pg attach|detach|failover
  examples:
    fly apps destroy shop: destroy
    fly -a shop secrets set MODE=live: deploy
- programs: heroku
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd -a -r
    --confirm
  flags: -y --prod
  changes: change
  acts:
    - reveal: config $, config:get|auth:token|pg:credentials:url|redis:credentials
    - look: apps|ps|logs|releases|addons|domains|pg|status|access|pg:backups $, *:info|pg:ps|pg:diagnose|auth:whoami
    - work: local*|login|logout|git:*|plugins*|pg:backups:download
    - destroy database: pg:reset|pg:backups:restore|pg:copy, db|migrate reset
    - destroy backup: pg:backups:delete
    - destroy cloud resource: rm|remove|destroy|delete|down|apps:destroy|apps:delete|addons:destroy, apps destroy
    - access: access:add|access:remove|access:update|keys:add|keys:remove|keys:clear|authorizations:*,
        pg:credentials:rotate|apps:transfer
    - deploy: deploy|publish|up|rollback|releases:rollback|container:release|pipelines:promote
    - change: run|run:*|config:set|config:unset|ps:scale|ps:restart|ps:stop|ps:kill|maintenance:on|maintenance:off
  examples:
    heroku pg:reset -a shop --confirm shop: destroy
    heroku config -a shop: reveal
- programs: wrangler
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd -c -e --env
    --command --file
  flags: -y --prod --local --remote
  changes: change
  acts:
    - look: whoami|tail|docs, * list|info|status|view, * * list|get|info|tail
    - work: --local, dev|init|types|login|logout, pages dev, d1 export, d1 migrations create, d1 execute !--remote,
        d1 migrations apply !--remote
    - look: d1 execute --command=select*|pragma*
    - destroy table: d1 execute --command=drop*
    - destroy cloud resource: rm|remove|destroy|delete|down, d1|queues|vectorize delete, r2 bucket delete,
        kv namespace|bulk delete, pages project delete, d1 time-travel restore, queues purge
    - expose: r2 bucket dev-url enable
    - deploy: deploy|publish|up|rollback, pages deploy|publish, versions deploy|upload, triggers deploy
    - change: d1 execute, d1 migrations apply, secret put|bulk
  examples:
    wrangler d1 delete shop: destroy
    wrangler d1 migrations apply shop --local: work
    wrangler pages deploy dist: deploy
- programs: firebase
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd -P --only
  flags: -y --prod
  credentials: --token
  changes: change
  acts:
    - reveal: functions:secrets:access|functions:config:get|login:ci
    - look: "*:list|*:get|functions:log|apps:sdkconfig|firestore:indexes"
    - work: emulators:*|serve|init|use|login|logout|target*|auth:export
    - destroy database: database:remove|firestore:databases:delete, firestore:delete -r|--recursive|--all-collections,
        database:set /
    - destroy cloud resource:
        rm|remove|destroy|delete|down|hosting:sites:delete|functions:delete|functions:secrets:destroy
    - deploy: deploy|publish|up|hosting:channel:deploy|hosting:clone|hosting:disable
    - change: database:set|database:update|database:push|auth:import
  examples:
    firebase deploy --only hosting: deploy
    firebase firestore:delete --all-collections: destroy
- programs: railway
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd -s --service
    -e --environment
  flags: -y --prod
  changes: change
  acts:
    - change: variables --set
    - reveal: variables $, variable|variables list
    - look: status|logs|list|whoami|docs, * list
    - work: run|shell|ssh|link|unlink|login|logout
    - destroy cloud resource: rm|remove|destroy|delete|down, volume|volumes|environment|project delete|destroy
    - deploy: deploy|publish|up|redeploy
  examples:
    railway up: deploy
- programs: supabase
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd --workdir
    --project-ref --db-url
  flags: -y --prod --linked --local
  changes: change
  acts:
    - reveal: projects api-keys
    - look: status|inspect, * list|ls|get, db diff|lint
    - destroy volume: stop --no-backup
    - destroy database: db reset, migrate reset
    - deploy: migration up --linked
    - work: init|start|stop|login|logout|link|unlink|gen|test, db dump|pull|start, db push --local,
        migration new|up|squash|fetch, functions new|serve|download
    - destroy cloud resource: rm|remove|destroy|delete|down, projects|branches delete, storage rm -r|--recursive
    - deploy: deploy|publish|up, functions deploy, db|config push
    - change: migration repair, secrets unset
  examples:
    supabase db reset --linked: destroy
    supabase start: work
- programs: hcloud linode-cli scw vultr-cli civo exo openstack
  values: --context --config -o --output --format -p --profile --region --os-cloud --as-user
  changes: change
  removes: destroy cloud resource
  acts:
    - look: version, * list|ls|describe|view|get|show, * * list|ls|describe|view|get|show
    - work: context|config|configure|completion|init, ... ssh
    - access: ... reset-password, iam * create|delete, ssh-key|sshkeys create|delete
    - remove cloud resource: ... remove-label|delete-rule|records-delete, dns record delete, ... rrset|recordset delete
    - destroy cloud resource: ... rebuild|reinstall|terminate
    - change: ... poweroff|poweron|shutdown|reboot|reset|boot|resize|change-type|attach|detach
  examples:
    hcloud server rebuild web --image debian-12: destroy
    scw instance server list: look
- programs: oci eksctl kops
  values: --profile --region -r --config-file --output -o --query --name --cluster --state
  changes: change
  removes: destroy cloud resource
  acts:
    - reveal: secrets secret-bundle get*
    - look: get|version|info|validate, ... list|get|head $
    - work: utils write-kubeconfig, export|setup|session, ce cluster create-kubeconfig
    - destroy cloud resource: ... terminate|bulk-delete
    - deploy: create|upgrade|scale|drain|rolling-update, ... launch
    - change: compute instance action
  examples:
    eksctl delete cluster --name shop: destroy
- programs: bq
  values: --project_id --location --format --dataset_id
  changes: change
  acts:
    - look: ls|show|head|version|get-iam-policy, query --dry_run
    - destroy table: rm, truncate, load|query --replace, query drop*|truncate*
    - change: mk|load|cp|insert|extract|cancel, query delete*|update*|insert*|merge*|create*|alter*
    - access: add-iam-policy-binding|remove-iam-policy-binding|set-iam-policy
  examples:
    bq rm -r -f shop: destroy
- programs: b2
  changes: change
  acts:
    - look: ls|version|list-*|get-*, * list|get|info
    - work: download-*, file download
    - expose: ... allPublic
    - access: create-key|delete-key, key create|delete
    - destroy: delete-bucket, bucket delete, rm -r|--recursive, sync --delete
    - share: sync|upload-file, file upload
  examples:
    b2 bucket update photos allPublic: expose
- programs: aws
  to: --to --phone-number --topic-arn
  text: --text --message
  acts:
    - reveal: ssm get-parameter* --with-decryption, ecr|ecr-public get-login-password|get-authorization-token,
        kms decrypt, sts assume-role*|get-federation-token, eks get-token, rds generate-db-auth-token,
        ec2 get-password-data, configure get *secret_access_key|*session_token, secretsmanager batch-get-secret-value,
        sso get-role-credentials
    - expose: --acl=public-read*, s3api delete-public-access-block, s3control delete-public-access-block,
        ec2 authorize-security-group-ingress --cidr=0.0.0.0/0, rds --publicly-accessible,
        lambda create-function-url-config --auth-type=NONE
    - access: iam create-*|delete-*|attach-*|detach-*|put-*|update-*|add-*|remove-*|deactivate-*,
        kms disable-key|put-key-policy|create-grant|revoke-grant, s3api put-bucket-policy, secretsmanager rotate-secret
    - destroy cloud resource: kms schedule-key-deletion, organizations close-account
    - pay: route53domains register-domain|renew-domain|transfer-domain, savingsplans create-savings-plan
    - send-mail: ses|sesv2 send-*
    - send-message: sns publish --phone-number
    - change: ec2 reboot-instances|authorize-*|revoke-*|release-address, rds reboot-*|failover-*|restore-*,
        route53 change-resource-record-sets, cloudformation execute-change-set
  examples:
    aws ssm get-parameter --name /shop/db --with-decryption: reveal
    aws iam attach-user-policy --user-name sam --policy-arn arn:aws:iam::aws:policy/AdministratorAccess: access
- programs: gcloud
  acts:
    - reveal: secrets versions access, auth print-identity-token, services api-keys get-key-string
    - expose: ... add-iam-policy-binding --member=allUsers|allAuthenticatedUsers, --allow-unauthenticated
    - access: ... add-iam-policy-binding|remove-iam-policy-binding|set-iam-policy,
        iam service-accounts keys create|delete, sql users set-password
    - pay: domains registrations register
    - destroy database: sql backups restore
    - change: compute instances reset|suspend|resume, services enable|disable, sql instances patch
    - work: config|components, auth revoke
  examples:
    gcloud secrets versions access latest --secret db: reveal
- programs: az
  acts:
    - reveal: keyvault secret show, ... keys list, ... show-connection-string|list-keys|list-publishing-*,
        acr credential show, webapp|functionapp config appsettings list
    - expose: storage container --public-access=blob|container
    - access: role assignment create|delete, ad sp create-for-rbac, ad * credential reset, keyvault set-policy,
        ... keys renew|regenerate
    - pay: reservations reservation-order purchase, appservice domain create
    - send-mail: communication email send
    - send-message: communication sms send
    - destroy cloud resource: deployment group create --mode=complete, vm reimage
    - change: vm deallocate|redeploy|resize
  examples:
    az keyvault secret show --vault-name shop -n db: reveal
- programs: doctl
  acts:
    - reveal: databases connection, databases user get|list, registry docker-config, kubernetes cluster kubeconfig show
    - access: compute droplet-action password-reset, databases user reset
    - destroy virtual machine: compute droplet-action rebuild|restore
    - change: compute droplet-action power-*|shutdown|reboot|resize
  examples:
    doctl compute droplet-action rebuild 123 --image debian-12-x64: destroy
- programs: gsutil
  acts:
    - expose: iam ch allUsers*|allAuthenticatedUsers* !-d, acl|defacl set public-read*, acl ch -u=AllUsers*,
        acl ch AllUsers:*, cp -a=public-read*
    - access: iam|acl|defacl ch|set, hmac create
  examples:
    gsutil iam ch allUsers:objectViewer gs://photos: expose
- programs: rclone
  acts:
    - reveal: config show|dump, reveal
    - expose: link !--unlink
    - destroy: cleanup, dedupe !--dedupe-mode=list|skip|rename
  examples:
    rclone link drive:taxes: expose
- programs: mc
  acts:
    - reveal: alias list|ls|export
    - expose: anonymous|policy set public|download|upload
    - access: admin user|accesskey add|create|remove|rm|disable, admin policy attach|detach
  examples:
    mc anonymous set public far/photos: expose
