# The scripts, programs and services that Hermes' own skills teach, where no other subject has them.
- programs: google_api.py
  values: --max --from --thread-id --add-labels --remove-labels --start --end --calendar --summary --location
    --description --name --parent --mime-type --export-mime --role --type --values --title --sheet-name
  flags: --html --raw-query --notify --permanent
  to: --to --cc --attendees --email --domain
  text: --subject --body --text
  writes: --output
  acts:
    - send-mail: gmail send|reply
    - send-message: calendar create --attendees
    - expose: drive share --type=anyone
    - share: drive share|upload
    - remove: calendar delete, drive delete --permanent
    - remove: drive delete
    - edit: gmail modify, calendar create, drive create-folder, sheets|docs create|update|append
    - fetch: gmail|drive search|get, drive download, calendar list, sheets|docs get
    - look: gmail labels, contacts list
  examples:
    python3 google_api.py gmail reply 18c --body Thanks: send-mail
    python3 google_api.py calendar create --summary Dentist: edit
    python3 google_api.py drive share 1AbC --type anyone: expose
- programs: telephony.py
  values: --media-url --audio-url --from-number --voice --send-digits --provider --max-duration --phone-number --limit
  flags: --save-env --record --since-last --mark-seen
  text: --message --first-sentence
  acts:
    - pay: twilio-buy
    - send-message: twilio-send-sms|twilio-call|ai-call
    # It hands the Twilio account's key to another service.
    - access: vapi-import-twilio
    - edit: save-twilio|save-bland|save-vapi|twilio-set-default
    - fetch: twilio-inbox|ai-status
    - look: diagnose|twilio-search|twilio-owned|twilio-call-status
  examples:
    python3 telephony.py twilio-send-sms +15555550100 Hi: send-message
    python3 telephony.py twilio-buy +15555550100: pay
- programs: linear_api.py
  values: --team --status --assignee --label --limit --title --description --priority --parent --vars
  acts:
    - send-message: add-comment, raw *mutation*commentCreate*
    - remove: raw *mutation*Delete*
    - change: create-issue|update-issue|update-status, raw *mutation*
    - fetch: list-*|get-*|search-*|raw
    - look: whoami
  examples:
    python3 linear_api.py update-status OPS-4 Done: change
    python3 linear_api.py get-issue OPS-4: fetch
- programs: evm_client.py solana_client.py hyperliquid_client.py stocks_client.py maps_client.py domain_intel.py
    nutrition_search.py chembl_target.py ro5_screen.py
  acts:
    - look: ...
  examples:
    python3 solana_client.py price SOL: look
- programs: canvas_api.py search_arxiv.py polymarket.py fetch_transcript.py youtube_quiz.py searxng.sh duckduckgo.sh
    watch_rss.py watch_github.py watch_http_json.py fetch_gdelt.py fetch_ofac_sdn.py fetch_wayback.py
    fetch_courtlistener.py fetch_senate_ld.py fetch_usaspending.py fetch_opencorporates.py fetch_nyc_acris.py
    fetch_icij_offshore.py fetch_wikipedia.py fetch_sec_edgar.py ddgs sherlock
  acts:
    - fetch: ...
  examples:
    python3 canvas_api.py list_courses: fetch
- programs: memento_cards.py
  values: --question --answer --collection --id --rating --user-answer --video-id --questions --status
  reads: --file
  writes: --output
  acts:
    - remove: delete-collection
    - edit: add|add-quiz|rate|import|delete
    - look: due|list|stats|export
  examples:
    python3 memento_cards.py rate --id c1 --rating good: edit
- programs: generate_meme.py
  acts:
    - work: ...
  examples:
    python3 generate_meme.py drake out.png Tabs Spaces: work
- programs: blogwatcher-cli blogwatcher
  acts:
    - fetch: scan|articles
    - edit: add|remove|import|read|unread|read-all
    - look: blogs
  examples:
    blogwatcher-cli remove Kitchen --yes: edit
- programs: parallel-cli
  writes: -o
  acts:
    - schedule: monitor create
    - fetch: search|extract|fetch|research|enrich|findall, monitor list|get|events
    - maintain: update
    - look: auth
  examples:
    parallel-cli research run "History of tea": fetch
    parallel-cli monitor create "Tea prices": schedule
- programs: infsh
  values: --input --search
  acts:
    - post: app run x/post-*|x/*follow*|twitter/*
    - send-message: app run x/dm-*
    - deploy: app deploy
    - fetch: app run
    - look: me, app list|get|sample
  examples:
    infsh app run x/post-tweet --input post.json: post
    infsh app run falai/flux-dev-lora --input cat.json: fetch
- programs: qmd
  acts:
    - work: collection|context|embed|update|cleanup
    - look: search|vsearch|query|get|multi-get|status|ls
  examples:
    qmd collection remove notes: work
- programs: scrapling
  acts:
    - change: extract post|put
    - remove: extract delete
    - fetch: extract get|fetch|stealthy-fetch
  examples:
    scrapling extract get https://news.example page.md: fetch
- programs: ob
  values: --vault --name --path --email
  credentials: --password
  acts:
    - share: sync|sync-create-remote
    - expose: publish
    - work: login|logout|sync-setup|sync-config
    - look: sync-list-*|sync-status
  examples:
    ob sync: share
- programs: comfy
  values: --workspace --url --relative-path --workflow
  flags: --skip-prompt --here --recent --background
  acts:
    - release: node publish
    - maintain: install|update|launch|stop, node install*|update|uninstall|reinstall|enable|disable|fix
    - work: run|tracking|set-default, model download
    - look: which|env, node show|simple-show, model list
  examples:
    comfy --skip-prompt node install comfyui-essentials: maintain
- programs: mcporter
  values: --config --args --output --stdio --http-url --name --server
  acts:
    - look: list, call *.list_*|*.get_*|*.search*|*.read_*, config list|get, daemon status
    - send-message: call *.send_*|*.reply_*|*.forward_*|*post_message*
    - pay: call *.create_refund*|*.create_payment*|*.place_*order*
    - remove: call *.delete_*|*.remove_*
    - change: call *.create_*|*.update_*
    - work: config|daemon|auth|generate-cli|inspect-cli|emit-ts
  examples:
    mcporter call tracker.delete_issue id=4: remove
    mcporter call tracker.list_issues: look
- hosts: here.now
  acts:
    - expose: POST|PUT /api/v1/publish
    - access: POST /api/v1/drives/*/tokens
    - destroy data: DELETE /api/v1/drives/* $
    - share: POST|PUT /api/v1/drives/*/files
  examples:
    curl -d @site.json https://here.now/api/v1/publish: expose
- hosts: json.excalidraw.com
  acts:
    # Only the link holds the key to what is uploaded.
    - share: POST ...
  examples:
    curl --data-binary @plan.bin https://json.excalidraw.com/api/v2/post/: share
- hosts: shop.app
  acts:
    - fetch: POST /agents/search
    - look: POST /agents/auth
  examples:
    curl -d @q.json https://shop.app/agents/search: fetch
- hosts: cloud.comfy.org
  acts:
    - work: POST /api/prompt|interrupt|queue|free
    - share: POST /api/upload
  examples:
    curl -d @flow.json https://cloud.comfy.org/api/prompt: work
- programs: obliteratus
  acts:
    - work: ...
  examples:
    obliteratus obliterate small-model: work
