# Notes and tasks: the owner's own, and the trackers that a team shares.
- programs: memo
  values: -f --folder
  acts:
    - remove: notes -r|--remove
    # A deleted note stays in Recently Deleted.
    - remove: notes|rem -d|--delete
    - edit: notes|rem -a|--add|-e|--edit|-m|--move|-c|--complete
    - look: notes|rem
  examples:
    memo notes -f Recipes: look
    memo notes -a Soup: edit
- programs: remindctl
  values: --title --list --due --notes --priority --rename
  flags: --json --plain --quiet --force --create --delete
  acts:
    - remove: list|lists --delete
    - remove: delete|rm
    - edit: add|edit|complete|done, list|lists --create|--rename
    - look: list|lists|show|today|tomorrow|week|overdue|upcoming|completed|all|status, $
  examples:
    remindctl list Errands --delete: remove
    remindctl add "Post the parcel" --due friday: edit
- programs: things
  values: --db --notes --when --deadline --list --tags --id
  credentials: --auth-token
  changes: edit
  acts:
    - remove: delete*
    - edit: add*|update*
    - look: inbox|today|upcoming|anytime|someday|logbook|search|show|projects|areas|tags|tasks|trash
  examples:
    things add "Pay the rent" --when today: edit
- programs: todoist
  changes: edit
  acts:
    - edit: add|a|quick|q|modify|m|close|c|add-project
    - remove: delete|d
    - look: list|l|show|projects|labels|completed-list|karma|sync
  examples:
    todoist close 12: edit
# Taskwarrior shares its name with a build tool, so only what could be no build's target is here.
- programs: task
  acts:
    - edit: add ... due:*|project:*|priority:*, 1*|2*|3*|4*|5*|6*|7*|8*|9* done|modify|annotate|delete
    - remove: status:deleted purge
  examples:
    task 12 delete: edit
- programs: obsidian obsidian-cli notesmd-cli
  values: -v --vault --content
  changes: edit
  acts:
    - remove: delete ... permanent
    - expose: publish:add
    - edit: create|append|prepend|move|rename|daily:append|daily:prepend|property:set|property:remove
    - look: read|print|search*|files|tags|tasks|backlinks|daily:read|print-default|open
  examples:
    obsidian daily:append content=Walked: edit
    obsidian delete file=Old permanent: remove
- programs: joplin
  values: --profile
  changes: edit
  acts:
    - remove: rmnote|rmbook -p|--permanent
    - remove: rmnote
    - destroy: rmbook
    - edit: mknote|mktodo|mkbook|mv|cp|ren|set|done|undone|tag|attach|import|restore|sync
    - look: ls|cat|status|use|version
  examples:
    joplin rmnote -p Soup: remove
    joplin mktodo "Send the form": edit
- programs: ntn
  values: -X --method -d --data --json --name --external-url
  changes: change
  acts:
    - fetch: api *v1/search|*/query, api -X|--method=GET, api * $ !-X !--method !-d !--data !--json
    - send-message: api *v1/comments
    - remove: pages trash
    - edit: api *v1/pages*|*v1/blocks*, pages create|update|edit
    - look: api * *==* $ !-X !--method, files|workers list|get, workers runs|webhooks list|logs
    - remove: api -X|--method=DELETE
    - change: api, workers exec, workers sync trigger|pause|resume, workers env set|unset|push
    - share: files create
    - deploy: workers deploy
    - work: workers new, login|logout
  examples:
    ntn api v1/search query=soup: fetch
    ntn api v1/pages/p1 -X PATCH archived:=true: edit
    ntn workers deploy: deploy
- programs: jira
  values: -c --config -p --project -t --type -s -a --assignee -q --jql
  text: -b --body
  changes: change
  acts:
    - send-message: issue comment add
    - change: issue create|edit|assign|move|clone|link|unlink|watch|worklog, epic|sprint add|remove|close
    - fetch: issue|epic|sprint list|view
    - look: me|open|serverinfo, board|project list
  examples:
    jira issue move OPS-4 Done: change
    jira issue comment add OPS-4 Fixed: send-message
- hosts: api.notion.com
  acts:
    - fetch: POST /v1/search, POST /v1/.../query $
    - send-message: POST /v1/comments
    - share: POST /v1/file_uploads
    - edit: POST|PATCH /v1/pages, PATCH|DELETE /v1/blocks, POST /v1/databases|data_sources $
  examples:
    curl -d @q.json https://api.notion.com/v1/databases/d1/query: fetch
    curl -d @p.json https://api.notion.com/v1/pages: edit
- hosts: api.todoist.com api.ticktick.com tasks.googleapis.com
  acts:
    - edit: POST|PATCH|PUT /.../task|tasks|labels|sections, POST /.../projects|lists $
  examples:
    curl -X POST https://api.todoist.com/api/v1/tasks/12/close: edit
- hosts: atlassian.net api.atlassian.com
  acts:
    - fetch: POST /.../rest/api/*/search|jql, POST /.../rest/api/*/issue|changelog/bulkfetch
    - send-message: POST /.../comment|footer-comments|inline-comments|notify $
    - destroy data: DELETE /.../rest/api/*/project|space/* $, DELETE /wiki/rest/api/space/* $
  examples:
    curl -d @q.json https://acme.atlassian.net/rest/api/3/search/jql: fetch
    curl -X DELETE https://acme.atlassian.net/rest/api/3/project/OPS: destroy
- hosts: api.trello.com app.asana.com api.clickup.com
  acts:
    - send-message: POST /.../comments|comment|stories $
    - destroy data: DELETE /.../boards|organizations|projects|space/* $
    - share: PUT /1/boards/*/members, POST /.../addMembers|addUser $
  examples:
    curl -d text=Done https://api.trello.com/1/cards/c1/actions/comments: send-message
- hosts: api.airtable.com
  acts:
    - fetch: POST /v0/*/*/listRecords
    - send-message: POST /v0/.../comments $
    - destroy database: DELETE /v0/meta/bases|workspaces/* $
  examples:
    curl -d @q.json https://api.airtable.com/v0/app1/Books/listRecords: fetch
# SiYuan, where every request is a POST.
- hosts: "*"
  acts:
    - look: POST /api/notebook|filetree|block|attr/ls*|list*|get*|search*, POST /api/search/fullTextSearchBlock,
        POST /api/export/exportMdContent, POST /api/query/sql $
    - destroy data: POST /api/notebook/removeNotebook
    - remove: POST /api/filetree/removeDoc*, POST /api/block/deleteBlock
    - edit: POST /api/notebook|filetree|block|attr/create*|rename*|move*|append*|prepend*|insert*|update*|set*
  examples:
    curl -d @q.json https://notes.example/api/notebook/lsNotebooks: look
    curl -d @b.json https://notes.example/api/block/appendBlock: edit
- tools: mcp_*notion* mcp_*todoist* mcp_*obsidian* mcp_*things* mcp_*reminders* mcp_*joplin* mcp_*siyuan*
  changes: edit
  acts:
    - fetch: "*post-search|*post-database-query|*query-data-source*"
    - send-message: "*create*comment"
    - edit: "*post-page|*patch-page|*patch-block-children|*complete*task*|*duplicate-page"
  examples:
    mcp__notion__API-post-search {"query":"soup"}: fetch
    mcp__notion__API-post-page {"parent":{"page_id":"p1"}}: edit
- tools: mcp_*linear* mcp_*jira* mcp_*atlassian* mcp_*trello* mcp_*asana* mcp_*airtable*
  changes: change
  acts:
    - send-message: "*create*comment|*add*comment*|*save_comment"
    - edit: "*create*issue|*create*task|*create*card|*add_card*, *save_issue !--id"
    - change: "*save_issue|*save_project|*transition_issue|transitionJiraIssue"
  examples:
    mcp__linear__save_issue {"id":"ENG-7","state":"Done"}: change
- programs: bd
  changes: edit
  examples:
    bd dolt push: edit
