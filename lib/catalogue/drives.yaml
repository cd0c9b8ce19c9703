# Drives, photo libraries, and the sites and programs that hand a file to others.
- programs: gdrive
  values: --parent --role --type --domain --query --max --destination -c --config
  flags: --recursive -r
  to: --email
  changes: edit
  acts:
    - look: share list, permissions|account|drives list, about|version, account current
    - share: permissions share --type=user|group|domain, share --type=user|group|domain, files upload|update|import,
        upload|upload-stream|update|import, sync upload !--delete-extraneous
    # Without a type, it shares with anyone.
    - expose: permissions share, share !--revoke
    - destroy data: files delete --recursive, delete -r|--recursive, sync upload
    - edit: files mkdir|rename|move|copy, permissions revoke
    - fetch: files list|info|download|export, list|info|download|export
  examples:
    gdrive permissions share 1AbC: expose
    gdrive files upload notes.txt: share
- programs: dbxcli
  values: --as-member
  acts:
    - share: put
    - edit: mkdir|mv|cp|restore
    - remove: rm !--permanent
    - expose: share-link create
    - access: team add-member|remove-member
    - look: ls|du|revs|search|account|version, share list
    - fetch: get
  examples:
    dbxcli put notes.txt /notes.txt: share
    dbxcli rm /notes.txt: remove
- programs: box
  values: --as-user --fields --parent-id --role
  credentials: -t --token
  to: --login
  acts:
    - expose: files:share|folders:share|shared-links:create
    - share: files:upload|folders:upload|files:versions:upload|collaborations:create|*:collaborations:add
    - destroy data: trash:delete|users:delete, folders:delete -f|--force
    - remove: files:delete -f|--force
    - remove: files:delete|folders:delete
    - edit: folders:create|*:move|*:copy|*:rename|trash:restore
    - reveal: tokens:get
    - fetch: search|*:get|*:items|*:download
  examples:
    box files:share 12: expose
    box folders:items 0: fetch
- programs: immich immich-go
  values: -u --url -s --server -d --config-directory -A --album-name
  credentials: -k --key --api-key
  dry_run: -n
  acts:
    - destroy data: upload --delete
    - share: upload
    - look: server-info|version
  examples:
    immich upload --recursive photos: share
    immich upload --delete photos: destroy
- programs: nextcloudcmd owncloudcmd
  credentials: -p --password
  acts:
    - share: ...
  examples:
    nextcloudcmd docs https://cloud.example: share
- programs: croc wormhole wormhole-william wormhole-rs
  values: --relay --relay-url --code --out --transit-helper
  text: --text
  acts:
    - expose: send|tx
    - fetch: receive|recv|rx
  examples:
    croc send notes.txt: expose
    wormhole receive 7-green-tea: fetch
- programs: ffsend
  values: -h --host
  credentials: -p --password
  acts:
    - expose: upload|up|u
    - fetch: download|down|d
    - look: info|exists|history
  examples:
    ffsend upload notes.txt: expose
- programs: pastebinit wgetpaste onionshare-cli
  reads: -i
  acts:
    - look: --version|--list-services
    - expose: ...
  examples:
    pastebinit -i notes.txt: expose
- hosts: transfer.sh 0x0.st x0.at file.io temp.sh tmpfiles.org bashupload.com catbox.moe uguu.se gofile.io filebin.net
    pixeldrain.com pastebin.com paste.rs dpaste.com dpaste.org hastebin.com paste.debian.net bpa.st sprunge.us ix.io
    termbin.com rentry.co paste.ee api.imgur.com api.imgbb.com
  acts:
    - expose: POST|PUT ...
  examples:
    curl -F file=@notes.txt https://0x0.st: expose
- hosts: www.googleapis.com
  acts:
    - destroy data: DELETE /drive/*/files/trash $, DELETE /drive/*/drives
    # Who is let in stands in the body: it may be anyone.
    - expose: POST /drive/*/files/*/permissions !--sendNotificationEmail !--emailMessage
    - share: POST|PATCH /drive/*/files/*/permissions, POST|PUT|PATCH /upload/drive
    - send-message: POST /drive/*/files/*/comments
    - edit: POST|PATCH /drive/*/files
  examples:
    curl -X DELETE https://www.googleapis.com/drive/v3/files/trash: destroy
    curl -X POST https://www.googleapis.com/drive/v3/files/1AbC/copy: edit
- hosts: docs.googleapis.com sheets.googleapis.com slides.googleapis.com
  acts:
    - look: POST /.../*getByDataFilter|*:search $
    - edit: POST|PUT ...
  examples:
    curl -d @v.json https://sheets.googleapis.com/v4/spreadsheets/s1/values/A1:append: edit
- hosts: dropboxapi.com
  acts:
    - expose: POST /2/sharing/create_shared_link*
    - share: POST /2/files/upload*|save_url, POST /2/sharing/add_*|share_folder
    - remove: POST /2/files/permanently_delete
    - remove: POST /2/files/delete_v2
    - edit: POST /2/files/move*|copy*|create_folder*|restore
    - fetch: POST /2/files/download*|export
    - look: POST /2/*/list_*|get_*|search*, POST /2/check, POST /oauth2/token
  examples:
    curl -d @p.json https://api.dropboxapi.com/2/files/list_folder: look
    curl -d @p.json https://api.dropboxapi.com/2/sharing/create_shared_link_with_settings: expose
- hosts: api.box.com upload.box.com
  acts:
    - expose: PUT /2.0/files|folders --fields=*shared_link*
    - share: POST /2.0/collaborations, POST /api/2.0/files
    - edit: POST /2.0/folders $, POST /2.0/files|folders/*/copy
  examples:
    curl -d @c.json https://api.box.com/2.0/collaborations: share
# Nextcloud and Immich.
- hosts: "*"
  acts:
    - expose: POST /.../files_sharing/api/*/shares $, POST /api/shared-links $
    - destroy data: DELETE /.../remote.php/dav/trashbin, POST /api/trash/empty
    - look: PROPFIND|REPORT|SEARCH /.../remote.php, POST /api/search/metadata|smart|random $
    - edit: MKCOL|DELETE /.../remote.php/dav/files/*/*
    - share: PUT /.../remote.php/dav/files
  examples:
    curl -d path=/Photos https://cloud.example/ocs/v2.php/apps/files_sharing/api/v1/shares: expose
    curl -X POST https://photos.example/api/trash/empty: destroy
- tools: mcp_*drive* mcp_*dropbox* mcp_*nextcloud*
  acts:
    - expose: "*share*|*create_permission|*add_permission --type=anyone, *create_shared_link*|*create_public_link"
  examples:
    mcp__gdrive__create_permission {"fileId":"1AbC","type":"anyone"}: expose
- programs: mega-export
  acts:
    - expose: ... -a
    - look: ...
  examples:
    mega-export -a /Documents: expose
