# Migrations, and the tools that administer databases and queues. Stepping one migration back counts as outward.
- programs: rails rake
  values: -e --environment
  removes: work
  acts:
    - look: -T|--tasks, routes|about|stats|db:version|db:migrate:status
    - reveal: credentials:show
    - work: -e=test, ... RAILS_ENV=test, db:test:*|generate|g|destroy|d|tmp:*|log:*|assets:*
    - destroy database: ... db:drop*|db:reset*|db:purge*|db:truncate_all|db:migrate:reset|db:schema:load*,
        ... db:structure:load|db:seed:replant, db:migrate VERSION=0
    - destroy table, outward: ... db:rollback*|db:migrate:down*|db:migrate:redo*
    - release: release
    - work: db:migrate*|db:create*|db:prepare|db:seed|db:schema:dump
  examples:
    rails db:drop db:create: destroy
    rails destroy model Post: work
- programs: manage.py django-admin
  values: --settings --database --pythonpath
  removes: work
  acts:
    - look: showmigrations|sql*|check|diffsettings|inspectdb, migrate --plan|--check
    - work: migrate --fake
    - destroy database: flush|reset_db|reset_schema, migrate * zero
    - access: changepassword
    - send-mail: sendtestemail
    - work: migrate|makemigrations|collectstatic|test|runserver|loaddata|dumpdata|clearsessions|createsuperuser
  examples:
    manage.py flush --noinput: destroy
    django-admin migrate: work
- programs: alembic flask aerich
  values: -c --config -n --name -x --app -A
  removes: work
  acts:
    - look: --sql, current|history|heads|show|check|branches|routes, db current|history|heads|show|check
    - destroy database: downgrade base, db downgrade base, drop-db|dropdb|drop_db|reset-db
    - destroy table, outward: downgrade, db downgrade
    - work: upgrade|revision|stamp|merge|init|migrate|db
  examples:
    alembic downgrade base: destroy
    flask db upgrade: work
- programs: artisan
  values: --env --database
  dry_run: --pretend
  removes: work
  acts:
    - look: list|about|*:list|migrate:status|db:show|db:table|queue:failed
    - work: --env=testing, key:generate --show
    - destroy database: migrate:fresh|migrate:refresh|migrate:reset|db:wipe
    - destroy table, outward: migrate:rollback
    - remove rows: queue:clear|queue:flush|model:prune
    - access: passport:keys --force, key:generate --force
    - maintain: down|up|queue:restart|horizon:terminate
    - work: migrate|db:seed|make:*|*:clear|*:cache|*:publish|optimize|serve|test|key:generate
  examples:
    artisan migrate:fresh --seed: destroy
    artisan vendor:publish: work
- programs: console
  values: -e --env
  removes: work
  acts:
    - reveal: secrets:list --reveal, secrets:reveal
    - look: list|about|debug:*|lint:*|*:status|*:validate, --dump-sql !--force
    - work: --env=test, -e=test
    - destroy database: doctrine:database:drop|doctrine:schema:drop|d:d:d|d:s:d, doctrine:fixtures:load|d:f:l !--append,
        doctrine:migrations:migrate|d:m:m first|0
    - destroy table, outward: doctrine:migrations:migrate|d:m:m prev, doctrine:migrations:execute --down
    - work: cache:*|make:*|assets:*|doctrine:migrations:*
  examples:
    console doctrine:database:drop --force: destroy
- programs: prisma
  values: --app --project --profile --region --context --env-file --token --api-key --config --schema --cwd --name
  flags: -y --prod
  acts:
    - look: validate|version, migrate status|diff
    - destroy database: migrate|db reset, db push --force-reset|--accept-data-loss
    - maintain modify rows: migrate, db push|execute|seed
    - work: generate|format|init|studio, db pull
  examples:
    prisma migrate reset --force: destroy
    prisma generate: work
- programs: drizzle-kit
  values: --config
  acts:
    - destroy table: push* --force
    - work: generate*|migrate|push*|pull|introspect*|check|up|drop|studio|export
  examples:
    drizzle-kit drop: work
    drizzle-kit push --force: destroy
- programs: knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm
  values: --env --knexfile --config -d --dataSource --url
  removes: work
  acts:
    - look: "*:status|*:list|*:show|*:log|*:pending|migrate:currentVersion"
    - work: --env=test
    - destroy database: db:drop|schema:drop|schema:fresh|migration:fresh|db:migrate:undo:all|db:seed:undo:all,
        migrate:rollback --all
    - destroy table, outward: migrate:rollback|migrate:down|db:migrate:undo|migration:revert|migration:down
    - work: migrate:*|migration:*|db:migrate|db:create|db:seed*|seed:*|cache:clear
  examples:
    sequelize db:drop: destroy
    knex migrate:unlock: work
- programs: flyway liquibase
  acts:
    - look: info|validate|status|history|diff*|list-locks|*sql
    - destroy database: ... clean|drop-all|dropAll
    - destroy table, outward: undo|rollback*
    - work: migrate|update*|baseline|repair|tag|release-locks|clear-checksums|changelog-sync
  examples:
    flyway clean: destroy
- programs: dbmate goose migrate diesel sqlx sea-orm-cli
  values: -u --url -e --env -d --migrations-dir -dir -path -database -source --database-url -D --source
  removes: work
  acts:
    - look: status|version|print-schema, * list|info|status|pending
    - destroy database: drop|reset, down -all, down-to 0, database|db drop|reset, migrate fresh|refresh|reset,
        migration revert|redo -a|--all, postgres|mysql|sqlite3 * reset
    - destroy table, outward: down|down-to|rollback|redo, migration|migrate revert|redo|down,
        postgres|mysql|sqlite3 * down|down-to|redo
    - work: up*|new|create|migrate|migration|setup|prepare|force|dump|database
  examples:
    sqlx database reset -y: destroy
    dbmate up: work
- programs: mix
  removes: work
  acts:
    - destroy database: ... ecto.drop|ecto.reset, ecto.rollback --all
    - destroy table, outward: ecto.rollback
    - release: hex.publish|hex.retire
    - work: ecto.*|deps.*|release|*.deploy|phx.*
  examples:
    mix ecto.reset: destroy
    mix deps.unlock --all: work
- programs: dotnet dotnet-ef
  removes: work
  acts:
    - destroy database: ef database drop, ef database update 0, database drop, database update 0
    - release: nuget push|delete
    - reveal: user-secrets list
    - work: publish|ef|remove|clean|nuget|tool|sln|workload|migrations|database
  examples:
    dotnet ef database drop -f: destroy
    dotnet publish -c Release: work
- programs: atlas
  values: -u --url --env -c --config --projectId -P --profile
  acts:
    - look: version, * inspect|diff|status|lint|validate|list|ls|describe
    - destroy database: schema clean, clusters|cluster|projects|deployments delete|rm, backups snapshots delete,
        backups restores start
    - destroy table, outward: migrate down
    - access: dbusers|accessLists create|update|delete
    - change: schema apply, clusters|cluster create|update|pause|start
    - work: migrate
  examples:
    atlas schema clean --env prod: destroy
- programs: wp
  values: --path --url --user --ssh
  changes: maintain
  acts:
    - reveal: config list, config get *password|*key|*salt
    - look: "* list|get|status|version|check*|verify-checksums|size|tables|search|is-*, * * list|get"
    - destroy database: db drop|reset|clean|import, site empty|delete, db query drop*|truncate*
    - access: user create|delete|set-role|add-role|add-cap|reset-password, user update --user_pass|--role,
        super-admin add|remove, user application-password create
    - post: post create|update --post_status=publish
    - change rows: search-replace, db query update*|delete*|insert*
    - maintain: cache|transient|rewrite|plugin|theme|core|language|maintenance-mode, db export|optimize|repair
  examples:
    wp db reset --yes: destroy
    wp cache flush: maintain
- programs: drush
  values: -r --root -l --uri
  changes: maintain
  acts:
    - look: status|st|*:status|*:list|*:get|*:show|cget|pml|ws
    - destroy database: ... sql:drop|sql-drop|sql:create|sql-create|sql:sync|sql-sync|site:install|site-install|si
    - access: user:password|upwd|user:login|uli|user:role:add|urol|user:cancel
    - maintain: cr|cache:*|updb|updatedb|cim|cex|config:*|en|pm:*|cron|deploy
  examples:
    drush sql:drop -y: destroy
- programs: occ
  changes: maintain
  acts:
    - reveal: config:list --private, config:system:get *password|secret|passwordsalt
    - look: status|check|list|*:list|*:info|*:get|user:report|user:lastseen
    - destroy: user:delete|trashbin:cleanup|versions:cleanup|groupfolders:delete
    - access: user:resetpassword|user:add*|user:disable|group:adduser|twofactorauth:disable|encryption:disable
    - maintain: maintenance:*|files:scan*|files:cleanup|db:*|app:*|config:*|upgrade
  examples:
    occ trashbin:cleanup --all-users: destroy
- programs: mysqladmin mariadb-admin
  values: -h --host -P --port -u --user -S --socket
  flags: -p -f
  acts:
    - look: ping|status|version|processlist|proc|variables|extended-status
    - destroy database: drop
    - access: password
    - maintain: create|shutdown|reload|refresh|flush-*|kill|start-*|stop-*
  examples:
    mysqladmin -u root drop shop: destroy
- programs: pg_restore
  values: -d --dbname -h --host -p --port -U --username -j --jobs -F --format -t --table -n --schema
  writes: -f --file
  acts:
    - look: -l|--list, !-d|--dbname
    - destroy database: -c|--clean
    - maintain modify rows: ...
  examples:
    pg_restore --clean -d shop shop.dump: destroy
    pg_restore -l shop.dump: look
- programs: mongorestore mongoimport
  dry_run: --dryRun
  acts:
    - destroy table: --drop
    - maintain modify rows: ...
  examples:
    mongorestore --drop dump: destroy
- programs: dropuser
  values: -h --host -p --port -U --username
  acts:
    - access: ...
  examples:
    dropuser sam: access
- programs: createuser
  values: -h --host -p --port -U --username
  acts:
    - access: -s|--superuser|-r|--createrole
    - maintain: ...
  examples:
    createuser --superuser sam: access
- programs: pg_dropcluster pg_resetwal
  dry_run: -n
  acts:
    - destroy database: ...
  examples:
    pg_dropcluster --stop 15 main: destroy
- programs: createdb vacuumdb reindexdb pg_ctl pg_ctlcluster mysqlcheck
  values: -D -h -p -U
  acts:
    - look: ... status
    - maintain: ...
  examples:
    pg_ctl -D data status: look
- programs: influx
  values: --host -o --org -c --active-config
  credentials: -t --token
  changes: change
  acts:
    - reveal: auth list|ls|find
    - look: query|ping|version|export, * list|ls|find
    - work: config|backup
    - destroy database: delete, bucket|org delete, restore --full
    - access: auth, user password
  examples:
    influx bucket delete -n sensors: destroy
- programs: etcdctl
  values: --endpoints --cacert --cert --key -w --write-out
  credentials: --user --password
  changes: change
  acts:
    - look: get|watch|version, * list|status|health|get
    - work: snapshot save
    - destroy: del --prefix|--from-key, member remove, snapshot restore
    - access: user|role|auth
    - remove: del
    - change: put|txn|compact*|defrag|move-leader, alarm disarm, lease revoke
  examples:
    etcdctl del --prefix /: destroy
- programs: kafka-topics kafka-topics.sh kafka-consumer-groups kafka-consumer-groups.sh kafka-configs kafka-configs.sh
  values: --bootstrap-server --topic --group --command-config
  acts:
    - look: --list|--describe
    - destroy: --delete
    - change: --create|--alter|--execute
  examples:
    kafka-topics.sh --bootstrap-server localhost:9092 --delete --topic orders: destroy
- programs: rabbitmqctl
  values: -n --node -p --vhost
  changes: maintain
  acts:
    - look: status|cluster_status|list_*|report|ping|version|environment
    - destroy: reset|force_reset|purge_queue|delete_queue|delete_vhost
    - access: add_user|delete_user|change_password|set_permissions|clear_permissions|set_user_tags
  examples:
    rabbitmqctl purge_queue orders: destroy
- programs: turso pscale neonctl neon
  values: --org --project-id -o --output -f --format
  credentials: --api-key --service-token
  changes: change
  acts:
    - reveal: connection-string|cs, auth token
    - look: me, * list|ls|show|get|inspect|diff|schema|whoami
    - work: auth|dev|shell|connect|set-context, db shell
    - access: ... tokens create|invalidate, password|service-token|roles create|delete|reset
    - destroy database: db|database|databases|group|projects|branch|branches|backup destroy|delete,
        branches reset|restore
    - deploy: deploy-request deploy|revert|apply, branch promote
  examples:
    turso db destroy shop: destroy
