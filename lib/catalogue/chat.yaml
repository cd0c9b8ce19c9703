# Chat, text messages, calls and notifications.
- programs: imsg
  values: --db --limit --service --region --start --end --participants
  flags: --json --attachments
  to: --to --chat-id --chat-guid --chat-identifier
  text: --text
  reads: --file
  acts:
    - send-message: send|react
    - fetch: chats|history|watch|search
  examples:
    imsg send --to +15555550100 --text Hi: send-message
    imsg history --chat-id 3: fetch
- programs: osascript
  values: -e -l -s
  acts:
    - send-message: -e=*"Messages"* -e=*send*
    - send-mail: -e=*"Mail"* -e=*outgoing*message* -e=*send*
  examples:
    osascript -e 'tell application "Messages" to send "Hi" to buddy "Kim"': send-message
    osascript -e 'tell app "Mail" to send (make new outgoing message)': send-mail
- programs: signal-cli
  values: -a --account -u --username -c --config -o --output --service-environment --trust-new-identities -t --timeout
  flags: --note-to-self --message-from-stdin --verbose
  to: -g --group-id
  text: -m --message
  reads: --attachment
  changes: change
  acts:
    - edit: send --note-to-self $ !-g !--group-id, updateContact|block|unblock|sendSyncRequest
    - send-message: send|sendReaction|sendPollCreate
    - access: addDevice|removeDevice|unregister|setPin|removePin|register
    - destroy data: deleteLocalAccountData
    - remove: remoteDelete
    - change: joinGroup|quitGroup|updateGroup|updateProfile
    - fetch: receive|getAttachment
    - look: list*|getUserStatus|version
  examples:
    signal-cli -a +15555550100 send -m Hi +15555550101: send-message
    signal-cli -a +15555550100 receive: fetch
- programs: telegram-send
  values: --config --format --timeout
  flags: --stdin --pre --silent -g --global-config
  text: --caption
  reads: -f --file -i --image --video --audio --animation --sticker
  acts:
    - work: --configure|--configure-channel|--configure-group|--clean|--version
    - remove: -d|--delete
    - send-message: ...
  examples:
    telegram-send "Backup done": send-message
- programs: slack
  values: --title --filename --app --team
  to: -c --channel --channels
  text: -m --message --text --comment
  reads: --file
  credentials: --token
  acts:
    - send-message: chat send|update, send|post|dm|reply, message send, file upload, api chat.post*
    - edit: snooze start|end, status edit|clear, reminder add|complete, presence
    - deploy: deploy
    - fetch: file list|info, history|search|read, api *.history|*.replies|*.list|search.*
    - look: auth list, doctor, version
  examples:
    slack chat send --channel general --text Hi: send-message
- programs: slackcat
  values: -n --filename --filetype -u --username
  flags: -s --stream -t --tee
  dry_run: --noop
  to: -c --channel
  text: --comment
  acts:
    - look: --list|--configure
    - send-message: ...
  examples:
    echo done | slackcat -c builds: send-message
- programs: ntfy
  values: -c --config -p --priority --tags -T --delay --click --actions --attach -a --since
  credentials: -u --user -k --token
  to: -e --email
  text: -m --message -t --title
  reads: -f --file
  acts:
    - send-message: publish|pub|send|trigger
    - fetch: subscribe|sub
    - access: user add|del|remove|change-pass|change-role, token add|remove, access * * *, access --reset
    - look: user list, access
  examples:
    ntfy pub alerts "Disk is full": send-message
    ntfy sub --poll alerts: fetch
- programs: apprise
  values: -c --config -n --notification-type -i --input-format
  dry_run: -d --details -l --version -V
  to: -g --tag
  text: -b --body -t --title
  reads: -a --attach
  acts:
    - send-message: ...
  examples:
    apprise -b Done --tag family: send-message
- programs: wacli
  values: --store --timeout --chat --limit --query --after --before
  flags: --json --follow
  to: --to
  text: --message --caption
  reads: --file
  changes: change
  acts:
    - send-message: send text|file|voice|sticker|react, send
    - change: groups rename|join|leave|participants
    - edit: contacts alias|tags
    - fetch: messages list|search|show|context, chats list|show, sync, history, media download
    - look: doctor, auth status, contacts search|show, groups list|info
  examples:
    wacli send text --to 15555550100 --message Hi: send-message
    wacli messages search dinner: fetch
- programs: matrix-commander matrix-commander-rs
  values: -c --credentials -s --store -o --output
  credentials: --password --access-token
  to: -r --room -u --user
  text: -m --message
  reads: -f --file -i --image -a --audio
  acts:
    - send-message: -m|--message|-f|--file|-i|--image|-a|--audio|--room-invite|-e|--event
    - remove: --room-redact|--delete-mxc
    - change: --room-create|--room-join|--room-leave|--room-ban|--room-kick|--set-display-name
    - fetch: -l|--listen|-t|--tail
    - look: --whoami|--joined-rooms|--joined-members|--devices|--version|--login|--verify
    - send-message: $
  examples:
    matrix-commander -m Hi -r lounge: send-message
    matrix-commander --tail 5: fetch
- programs: twilio
  values: -p --profile -l -o --from --sid --url --properties
  to: --to
  text: --body --subject --text --twiml
  reads: --attachment
  acts:
    - send-message: api:*:messages:create|api:core:calls:create|api:verify:*:verifications:create
    - send-mail: email:send
    - pay: api:core:incoming-phone-numbers*:create|phone-numbers:buy*
    - destroy: api:core:incoming-phone-numbers:remove
    - access: api:core:keys:create|api:core:keys:remove
    - fetch: api:core:messages:list|api:core:messages:fetch
    - look: "*:list|*:fetch"
    - remove: api:*:remove
    - change: api:*:create|api:*:update|phone-numbers:update
    - deploy: serverless:deploy
  examples:
    twilio api:core:messages:create --to +15555550100 --body Hi: send-message
    twilio phone-numbers:list: look
- programs: wall
  values: -t --timeout -g --group
  acts:
    - send-message: ...
  examples:
    wall "Back in five minutes": send-message
- programs: gotify
  values: --url -p --priority
  credentials: --token
  text: -t --title
  acts:
    - send-message: push|p
    - look: version, config
  examples:
    gotify push "Build passed": send-message
# A webhook has its own channel, whichever a request names.
- hosts: hooks.slack.com
  acts:
    - send-message: POST /services|workflows|triggers
  examples:
    curl -d @m.json https://hooks.slack.com/services/T1/B1/abc: send-message
- hosts: slack.com
  to: channel
  text: text
  acts:
    - send-message: "* /api/chat.post*|chat.meMessage|chat.scheduleMessage|chat.update|reactions.add,
        * /api/conversations.invite*|files.upload|files.completeUploadExternal"
    - expose: "* /api/files.sharedPublicURL"
    - remove: "* /api/chat.delete*|files.delete"
    - access: "* /api/auth.revoke|admin.users.remove|admin.users.setAdmin|admin.users.setOwner"
    - destroy history: "* /api/admin.conversations.delete"
    - edit: "* /api/conversations.mark|conversations.open|reminders.add|reminders.complete|dnd.set*|dnd.end*"
    - fetch: "* /api/conversations.history|conversations.replies|search.*"
    - look: "* /api/*.list|*.info|*.test|*.get*|*.members|*.lookupByEmail|users.conversations"
    - change: "* /api/*.create|*.archive|*.kick|*.rename|*.join|*.leave|*.set*|*.add|*.remove"
  examples:
    curl -d channel=C1 -d text=Hi https://slack.com/api/chat.postMessage: send-message
    curl -d channel=C1 https://slack.com/api/conversations.history: fetch
- hosts: discord.com discordapp.com
  to: channels
  acts:
    - destroy history: POST /api/.../messages/bulk-delete, DELETE /api/.../channels|guilds/* $
    - send-message: POST /api/.../webhooks/*/*, POST|PATCH /api/.../channels/*/messages, PUT /api/.../reactions
    - edit: POST /api/.../users/@me/channels, POST /api/.../typing $
  examples:
    curl -d content=Hi https://discord.com/api/webhooks/1/abc: send-message
    curl -X DELETE https://discord.com/api/v10/channels/12: destroy
- hosts: api.telegram.org
  to: chat_id
  text: text caption
  acts:
    - fetch: "* /bot*/getUpdates"
    - look: "* /bot*/get*|sendChatAction"
    - send-message: "* /bot*/send*|forward*|copyMessage*|editMessage*|setMessageReaction"
    - remove: "* /bot*/deleteMessage*"
    - access: "* /bot*/promoteChatMember|setWebhook"
    - change: "* /bot*/set*|delete*|ban*|unban*|restrict*|pin*|unpin*|leaveChat|create*|logOut"
  examples:
    curl 'https://api.telegram.org/bot1:abc/sendMessage?chat_id=5&text=Hi': send-message
    curl -X POST https://api.telegram.org/bot1:abc/getUpdates: fetch
- hosts: twilio.com
  to: To
  acts:
    - send-message: POST /.../Messages|Messages.json|Calls|Calls.json|Verifications $
    - pay: POST /.../IncomingPhoneNumbers|IncomingPhoneNumbers.json $
    - destroy: DELETE /.../IncomingPhoneNumbers/*
    - access: POST /.../Keys|Keys.json $
  examples:
    curl -d To=+15555550100 https://api.twilio.com/2010-04-01/Accounts/AC1/Calls.json: send-message
- hosts: api.telnyx.com rest.nexmo.com api.nexmo.com textbelt.com
  to: to phone
  acts:
    - send-message: POST /.../messages|calls|text $, * /sms/json
    - pay: POST /v2/number_orders, POST /number/buy
  examples:
    curl -d phone=+15555550100 -d message=Hi https://textbelt.com/text: send-message
- hosts: api.pushover.net api.pushbullet.com api.vapi.ai api.bland.ai api.line.me chat.googleapis.com
  acts:
    - send-message: POST /.../messages|messages.json|pushes|call|calls $, POST /call/phone,
        POST /v2/bot/message/push|reply|multicast|broadcast
    - pay: POST /numbers/purchase
    - look: POST /1/users/validate.json, POST /v1/calls/*/analyze
  examples:
    curl -d message=Hi https://api.pushover.net/1/messages.json: send-message
- hosts: ntfy.sh webhook.office.com api.callmebot.com
  acts:
    - send-message: POST|PUT ..., GET /*/publish|send|trigger $, GET /whatsapp.php|text.php|start.php,
        GET /signal/send.php
  examples:
    curl -d Done https://ntfy.sh/builds: send-message
    curl 'https://ntfy.sh/builds/trigger?message=Done': send-message
- hosts: "*"
  acts:
    - send-message: PUT|POST /_matrix/client/*/rooms/*/send|invite, POST /api/v4/posts $,
        POST /api/v1/chat.postMessage|chat.sendMessage
    - remove: PUT|POST /_matrix/client/*/rooms/*/redact
    - fetch: POST /_matrix/client/*/search|publicRooms
    - destroy history: POST /_synapse/admin/*/purge_history|deactivate, DELETE /_synapse/admin/*/rooms
  examples:
    curl -X PUT -d @m.json https://chat.example/_matrix/client/v3/rooms/r1/send/m.room.message/1: send-message
- tools: mcp_*slack* mcp_*discord* mcp_*telegram* mcp_*whatsapp*
  to: channel channel_id chat_id recipient
  text: text message content payload
  changes: change
  acts:
    - edit: "*_draft|*conversations_mark|*mark_as_read"
    - send-message: "*post_message|*add_message|*reply_to_thread|*add_reaction|*schedule_message|*send_file"
    - fetch: "*conversations_history|*conversations_replies|*channel_history|*thread_replies"
  examples:
    mcp__slack__conversations_add_message {"channel_id":"C1","payload":"Hi"}: send-message
    mcp__slack__conversations_replies {"channel_id":"C1"}: fetch
