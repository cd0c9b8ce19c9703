//! The longer lists of options, from the programs' own help. Which of them matter is said in the table's entries.

pub const CURL: &str = "--abstract-unix-socket --alt-svc --aws-sigv4 --cacert --capath -E --cert --cert-type \
    --ciphers --connect-timeout --connect-to -C --continue-at -b --cookie --create-file-mode --crlfile --curves \
    --delegation --dns-interface --dns-ipv4-addr --dns-ipv6-addr --dns-servers --doh-url --egd-file --engine \
    --etag-compare --expect100-timeout --ftp-account --ftp-alternative-to-user --ftp-method -P --ftp-port \
    --ftp-ssl-ccc-mode --happy-eyeballs-timeout-ms --hostpubmd5 --hostpubsha256 --hsts --interface --keepalive-time \
    --key --key-type --krb --limit-rate --local-port --login-options --mail-auth --mail-from --mail-rcpt \
    --max-filesize --max-redirs -m --max-time --netrc-file --noproxy --parallel-max --pass --pinnedpubkey --preproxy \
    --proto --proto-default --proto-redir -x --proxy --proxy-cacert --proxy-capath --proxy-cert --proxy-cert-type \
    --proxy-ciphers --proxy-crlfile --proxy-header --proxy-key --proxy-key-type --proxy-pass --proxy-pinnedpubkey \
    --proxy-service-name --proxy-tls13-ciphers --proxy-tlsauthtype --proxy-tlspassword --proxy-tlsuser -U \
    --proxy-user --proxy1.0 --pubkey -Q --quote --random-file -r --range --rate -e --referer --request-target \
    --resolve --retry --retry-delay --retry-max-time --sasl-authzid --service-name --socks4 --socks4a --socks5 \
    --socks5-gssapi-service --socks5-hostname -Y --speed-limit -y --speed-time -t --telnet-option --tftp-blksize -z \
    --time-cond --tls-max --tls13-ciphers --tlsauthtype --tlspassword --tlsuser --unix-socket --url-query -A \
    --user-agent -w --write-out";

pub const WGET: &str = "--report-speed --config --retry-on-http-error --start-pos --progress --dns-timeout \
    --connect-timeout --read-timeout --waitretry --bind-address --limit-rate --restrict-file-names --prefer-family \
    --use-askpass --local-encoding --remote-encoding --cut-dirs --default-page --compression --proxy-user \
    --proxy-password --referer --load-cookies --secure-protocol --certificate --certificate-type --private-key \
    --private-key-type --ca-certificate --ca-directory --crl-file --pinnedpubkey --ciphers --ftp-user --ftp-password \
    --warc-file --warc-header --warc-max-size --warc-dedup --warc-tempdir --backups --accept-regex --reject-regex \
    --regex-type --exclude-domains --follow-tags --ignore-tags -e --execute -B --base -t --tries -T --timeout -w \
    --wait -Q --quota -U --user-agent -l --level -A --accept -R --reject -D --domains -I --include-directories -X \
    --exclude-directories -n";

pub const SSH: &str = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w";

pub const RSYNC: &str = "--info --debug --stderr --suffix --confine-root --chmod --checksum-choice --block-size -B \
    --rsh -e --rsync-path --max-delete --max-size --min-size --max-alloc --partial-dir --usermap --groupmap --chown \
    --timeout --contimeout --modify-window -@ --temp-dir -T --compare-dest --copy-dest --link-dest --compress-choice \
    --compress-level --compress-threads --skip-compress --copy-as --address --port --sockopts --outbuf \
    --remote-option -M --out-format --log-file-format --early-input --bwlimit --stop-after --stop-at --read-batch \
    --protocol --iconv --checksum-seed --config --dparam";

pub const RSYNC_FLAGS: &str = "--checksum --archive --inc-recursive --relative --backup --update --inplace --append \
    --append-verify --dirs --old-dirs --old-d --mkpath --links --copy-links --copy-unsafe-links --safe-links \
    --insecure-links --munge-links --copy-dirlinks --keep-dirlinks --hard-links --perms --executability --acls \
    --xattrs --owner --group --devices --copy-devices --write-devices --specials --times --atimes --open-noatime \
    --crtimes --omit-dir-times --omit-link-times --super --fake-super --sparse --preallocate --whole-file \
    --one-file-system --existing --ignore-non-existing --ignore-existing --remove-source-files --del --delete \
    --delete-before --delete-during --delete-delay --delete-after --delete-excluded --ignore-missing-args \
    --delete-missing-args --ignore-errors --partial --delay-updates --prune-empty-dirs --numeric-ids --ignore-times \
    --size-only --fuzzy --compress --cvs-exclude --from0 --old-args --secluded-args --trust-sender --blocking-io \
    --stats --human-readable --progress --itemize-changes --fsync --ipv4 --ipv6 --daemon";

pub const TAR: &str = "--hole-detection --level --sparse-version --exclude-caches-under --exclude-ignore \
    --exclude-ignore-recursive --exclude-tag --exclude-tag-all --exclude-tag-under -X --exclude-from --group \
    --group-map --mode --mtime --owner --owner-map --sort --xattrs-exclude --xattrs-include -F --info-script \
    --new-volume-script -L --tape-length --rmt-command --rsh-command --volno-file -b --blocking-factor --record-size \
    -H --format --pax-option -V --label -I --use-compress-program -K --starting-file --newer-mtime -N --newer \
    --after-date --suffix --checkpoint-action --no-quote-chars --quote-chars --quoting-style --warning";

pub const TAR_FLAGS: &str = "--create --extract --get --list --append --update --delete --remove-files --to-stdout \
    --gzip --bzip2 --xz --zstd --overwrite --dereference --wildcards --keep-old-files --preserve-permissions \
    --one-top-level";

pub const GREP_FLAGS: &str = "--extended-regexp --fixed-strings --basic-regexp --perl-regexp --ignore-case \
    --word-regexp --line-regexp --null-data --invert-match --byte-offset --line-number --line-buffered \
    --with-filename --only-matching --text --dereference-recursive --files-without-match --files-with-matches \
    --count --initial-tab --null --color --colour --binary";

pub const RG: &str = "--color --colors --context-separator --dfa-size-limit -E --encoding --engine \
    --field-context-separator --field-match-separator --ignore-file -M --max-columns --max-depth --max-filesize \
    --path-separator --pre-glob --regex-size-limit --sort --sortr -j --threads --type-add --type-clear -T --type-not \
    -d";

pub const RG_FLAGS: &str = "--auto-hybrid-regex --binary --block-buffered --byte-offset --case-sensitive --column \
    --count --count-matches --crlf --files --files-with-matches --files-without-match --fixed-strings --follow \
    --glob-case-insensitive --heading --hidden --ignore-case --ignore-file-case-insensitive --include-zero \
    --invert-match --json --line-buffered --line-number --line-regexp --max-columns-preview --mmap --multiline \
    --multiline-dotall --null --null-data --one-file-system --only-matching --passthru --pcre2 --pcre2-version \
    --pretty --search-zip --smart-case --stats --text --trim --type-list --unrestricted --vimgrep --with-filename \
    --word-regexp";

/// With those of Podman.
pub const DOCKER: &str = "--config -c --context -H --host -l --log-level --tlscacert --tlscert --tlskey \
    --cgroup-manager --conmon --connection --events-backend --hooks-dir --identity --namespace --network-cmd-path \
    --network-config-dir --root --runroot --runtime --runtime-flag --ssh --storage-driver --storage-opt --tmpdir \
    --url --volumepath --filter --format";

pub const DOCKER_RUN: &str = "--add-host --annotation -a --attach --blkio-weight --blkio-weight-device --cap-add \
    --cap-drop --cgroup-parent --cgroupns --cidfile --cpu-count --cpu-percent --cpu-period --cpu-quota \
    --cpu-rt-period --cpu-rt-runtime -c --cpu-shares --cpus --cpuset-cpus --cpuset-mems --detach-keys --device \
    --device-cgroup-rule --device-read-bps --device-read-iops --device-write-bps --device-write-iops --dns \
    --dns-option --dns-search --domainname --entrypoint -e --env --env-file --expose --gpus --group-add --health-cmd \
    --health-interval --health-retries --health-start-interval --health-start-period --health-timeout -h --hostname \
    --io-maxbandwidth --io-maxiops --ip --ip6 --ipc --isolation --kernel-memory -l --label --label-file --link \
    --link-local-ip --log-driver --log-opt --mac-address -m --memory --memory-reservation --memory-swap \
    --memory-swappiness --mount --name --network --network-alias --oom-score-adj --pid --pids-limit --platform -p \
    --publish --pull --restart --runtime --security-opt --shm-size --stop-signal --stop-timeout --storage-opt \
    --sysctl --tmpfs --ulimit -u --user --userns --uts -v --volume --volume-driver --volumes-from -w --workdir \
    --env-from-file --index --pod";

pub const COMPOSE: &str = "--ansi --env-file -f --file --parallel --profile --progress --project-directory -p \
    --project-name";

pub const KUBECTL: &str = "--as --as-group --as-uid --cache-dir --certificate-authority --client-certificate \
    --client-key --cluster --context --kubeconfig --log-flush-frequency -n --namespace --password --profile \
    --profile-output --request-timeout -s --server --tls-server-name --token --user --username -v --v --vmodule \
    --field-selector --grace-period -k --kustomize --raw -l --selector --timeout --field-manager --prune-allowlist \
    --subresource --template --chunk-size -L --label-columns --sort-by -c --container --pod-running-timeout \
    --current-replicas --replicas --resource-version --patch --patch-file --type --pod-selector \
    --skip-wait-for-delete-timeout --retries --annotations --env --image --image-pull-policy --labels \
    --override-type --overrides --port --restart --limit-bytes --max-log-requests --since --since-time --tail";

pub const HELM: &str = "--ca-file --cert-file --description --history-max --key-file --keyring -l --labels -o \
    --output --password --post-renderer --post-renderer-args --repo --set --set-file --set-json --set-literal \
    --set-string --timeout --username -f --values --version --burst-limit --color --colour --content-cache \
    --kube-apiserver --kube-as-group --kube-as-user --kube-ca-file --kube-context --kube-tls-server-name \
    --kube-token --kubeconfig -n --namespace --qps --registry-config --repository-cache --repository-config";

pub const TERRAFORM: &str = "-backup -lock-timeout -parallelism -state -state-out -var -var-file -replace -target \
    -generate-config-out -out -chdir -backend-config";

/// For every service, and for `aws s3`.
pub const AWS: &str = "--endpoint-url --output --query --profile --region --color --ca-bundle --cli-read-timeout \
    --cli-connect-timeout --content-type --exclude --include --acl --grants --sse-c-key --sse-kms-key-id \
    --sse-c-copy-source-key --storage-class --website-redirect --cache-control --content-disposition \
    --content-encoding --content-language --expires --metadata --metadata-directive --index-document \
    --error-document --expected-size --page-size --checksum-mode --checksum-algorithm --source-region";

pub const RCLONE: &str = "--backup-dir --bind --buffer-size --bwlimit --bwlimit-file --ca-cert --cache-dir \
    --checkers --client-cert --client-key --compare-dest --config --contimeout --copy-dest --cpuprofile \
    --cutoff-mode --disable --dscp --dump --exclude --exclude-from --exclude-if-present --expect-continue-timeout \
    --files-from --files-from-raw -f --filter --filter-from --fs-cache-expire-duration --fs-cache-expire-interval \
    --header --header-download --header-upload --include --include-from --kv-lock-time --log-format --log-level \
    --low-level-retries --max-age --max-backlog --max-delete --max-depth --max-duration --max-size \
    --max-stats-groups --max-transfer --memprofile --metadata-set --min-age --min-size --modify-window \
    --multi-thread-cutoff --multi-thread-streams --order-by --password-command --retries --retries-sleep --stats \
    --stats-file-name-length --stats-log-level --stats-one-line-date-format --stats-unit --streaming-upload-cutoff \
    --suffix --syslog-facility --temp-dir --timeout --tpslimit --tpslimit-burst --track-renames-strategy --transfers \
    --user-agent";

pub const S3CMD: &str = "-c --config --access_key --secret_key --upload-id --acl-grant --acl-revoke -D \
    --restore-days --restore-priority --max-delete --limit --add-destination --exclude --exclude-from --rexclude \
    --rexclude-from --include --include-from --rinclude --rinclude-from --files-from --region --bucket-location \
    --host --host-bucket --storage-class --default-mime-type -m --mime-type --add-header --remove-header --encoding \
    --multipart-chunk-size-mb --cache-file --ca-certs --ssl-cert --ssl-key --limit-rate --content-disposition \
    --content-type";

pub const GH: &str = "--cache --hostname --jq --preview --template --assignee --base --head --label --milestone \
    --project --recover --reviewer --repo --author-email --match-head-commit --subject --add-assignee --add-label \
    --add-project --add-reviewer --remove-assignee --remove-label --remove-project --remove-reviewer --app --author \
    --json --limit --search --state --mention --reason --discussion-category --notes-start-tag --target --archive \
    --pattern --description --gitignore --homepage --license --remote --source --team --name --job --env --env-file \
    --org --repos --visibility --desc --filename --ref -R -q -L -B -A -S -l";

pub const PSQL: &str = "-d --dbname -v --set --variable -F --field-separator -P --pset -R --record-separator -T \
    --table-attr -h --host -p --port -U --username";

pub const PG_DUMP: &str = "-F --format -j --jobs -Z --compress --lock-wait-timeout -e --extension -E --encoding -n \
    --schema -N --exclude-schema -S --superuser -t --table -T --exclude-table --exclude-table-data \
    --extra-float-digits --include-foreign-data --restrict-key --rows-per-insert --section --snapshot -d --dbname -h \
    --host -p --port -U --username --role";

pub const SYSTEMCTL: &str = "-H --host -M --machine -t --type --state -p --property -P --job-mode --check-inhibitors \
    --kill-whom -s --signal --what --legend --preset-mode --root --image -n --lines -o --output --boot-loader-menu \
    --boot-loader-entry --timestamp";

pub const SYSTEMD_RUN: &str = "-H --host -M --machine -u --unit -p --property --description --slice --service-type \
    --uid --gid --nice --working-directory -E --setenv --path-property --socket-property --on-active --on-boot \
    --on-startup --on-unit-active --on-unit-inactive --on-calendar --timer-property";

pub const PIP: &str = "-r --requirement -c --constraint --platform --python-version --implementation --abi --src \
    --upgrade-strategy -C --config-settings --global-option --no-binary --only-binary --progress-bar \
    --root-user-action --report -i --index-url --extra-index-url -f --find-links --python --log --keyring-provider \
    --proxy --retries --timeout --exists-action --trusted-host --cert --client-cert --cache-dir --use-feature \
    --use-deprecated";

/// With the few that other environment managers add.
pub const UV: &str = "--extra --no-extra --group --no-group --only-group --no-editable-package --env-file -w --with \
    --with-editable --with-requirements --package --python-platform --index --default-index -i --index-url \
    --extra-index-url -f --find-links --index-strategy --keyring-provider -P --upgrade-package --upgrade-group \
    --resolution --prerelease --prerelease-package --fork-strategy --exclude-newer --exclude-newer-package \
    --no-sources-package --reinstall-package --link-mode --config-setting --config-settings-package \
    --no-build-isolation-package --no-build-package --no-binary-package --cache-dir --refresh-package -p --python \
    --color --allow-insecure-host --project --config-file -n --name --prefix -r -e -c";
