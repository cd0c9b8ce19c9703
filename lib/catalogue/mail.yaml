# Mail: clients, mail servers' tools, the office suites' command lines, and services that send it.
- programs: himalaya
  values: -a --account -c --config -o --output -f --folder -H --header --save --page --page-size --flag --dir --from
  flags: --send --all --full --debug --trace --json
  to: -t --to --cc --bcc
  text: -b --body --subject
  reads: --attach --body-file
  changes: edit
  acts:
    - send-mail: template*|tpl*|message*|msg* send, smtp send
    - edit: template*|tpl*|message*|msg* save|add|move|mv|copy|cp|edit, flag* add|set|remove|rm|delete,
        message*|msg* write|compose|reply|forward|fwd --save !--send
    - send-mail: message*|msg* write|compose|reply|forward|fwd|mailto, send|write|reply|forward
    # Whether this goes to the trash depends on the folder and the account's settings.
    - remove: message*|msg* delete|remove|rm
    - destroy data: folder*|mailbox* purge|expunge|delete|remove|rm
    - fetch: envelope*, message*|msg* read|export|thread|get, template*|tpl*, attachment*, list|read|search, $
    - look: folder*|mailbox*|account*|flag* list, account* doctor|check, manual, completion
  examples:
    himalaya -a work template send < reply.eml: send-mail
    himalaya template forward 7: fetch
    himalaya folder purge Receipts: destroy
- programs: gog
  values: -a --account --client --color --select --enable-commands --max --from --summary --role --parent --name --add
    --remove --query --title --attendees --add-attendee --reply-to-message-id --thread-id --send-updates --location
    --description --reply-to
  flags: --json --plain --force --no-input --readonly --permanent --quote --today --with-meet --all-day
  credentials: --access-token
  to: --to --cc --bcc --email
  text: --subject --body --body-html --text --note
  reads: --attach --body-file
  writes: --out
  changes: edit
  acts:
    - send-mail: send, gmail|mail|email send|reply|reply-all|forward|autoreply, gmail|mail|email draft* send
    - access: gmail ... delegates|forwarding add|create, gmail ... autoforward update !--disable,
        gmail ... filters create --forward
    - change: gmail ... vacation|sendas update|create
    - remove: gmail trash, calendar delete|rm
    - edit: gmail draft* create|update|delete, gmail ... modify, gmail archive|mark-read|unread,
        drive delete|rm !--permanent, drive mkdir|move|rename|copy|unshare, tasks add|done|undo|update|delete,
        sheets append|clear|format, docs write|insert|find-replace
    - send-message: calendar create|update --attendees|--add-attendee, calendar respond, chat messages|dm send,
        drive|docs comments create|add|reply
    - expose: drive share --anyone, drive share --to=anyone
    - share: drive share|upload, upload
    - change: admin|classroom|groups ... create|add|update|suspend
    - reveal: auth tokens export
    - fetch: gmail search|get|attachment|history, gmail thread|messages get|search, drive search|ls|get|download,
        calendar events|event|get|search, docs cat|export, sheets get, chat messages list
    - look: auth list|status, calendar calendars|colors|freebusy|conflicts, contacts list|search|get, drive permissions
  examples:
    gog --account me@example.com gmail send --to kim@example.com --body Hi: send-mail
    gog gmail drafts create --to kim@example.com --body Hi: edit
    gog calendar create primary --summary Lunch --attendees kim@example.com: send-message
- programs: gws
  values: --params --json --format --api-version --page-limit --message-id --summary --start --end --attendee
    --spreadsheet --range --values --document --parent --name
  flags: --page-all --draft --html
  to: --to --cc --bcc --space
  text: --subject --body --text
  reads: --upload -a --attach
  writes: -o --output
  changes: edit
  acts:
    - edit: gmail +send|+reply|+reply-all|+forward --draft
    - send-mail: gmail +send|+reply|+reply-all|+forward|send, gmail users messages|drafts send
    - access: gmail users settings delegates|forwardingAddresses create, gmail users settings updateAutoForwarding,
        gmail users settings filters create --json=*forward*
    - change: gmail users settings updateVacation, admin* ... insert|update|patch
    - remove: gmail users messages batchDelete
    - destroy data: drive files emptyTrash, drive drives delete, calendar calendars clear|delete
    - send-message: calendar +insert --attendee, calendar events insert|patch|update --json=*attendees*, chat +send,
        chat spaces messages create, drive comments|replies create
    - expose: drive permissions create|update --json=*anyone*, calendar acl insert --json=*"default"*
    - share: drive permissions create|update, drive +upload, drive files create|update --upload, calendar acl insert
    - remove: gmail users * trash
    - edit: gmail users * modify|batchModify|untrash, gmail users drafts delete, calendar +insert,
        calendar events insert|patch|quickAdd|move, sheets +append, docs +write,
        sheets|docs|slides ... append|batchUpdate, tasks tasks insert|patch|move|delete
    - reveal: auth export --unmasked
    - fetch: gmail +triage|+read|+watch, gmail|drive|calendar|chat|docs|sheets ... list|get|export, calendar +agenda,
        sheets +read
    - look: schema, auth status, calendar freebusy query, gmail users getProfile
  examples:
    gws gmail +send --to kim@example.com --subject Hi --body Hello: send-mail
    gws drive permissions create --json '{"type":"anyone","role":"reader"}': expose
    gws gmail +triage: fetch
- programs: gam
  changes: change
  acts:
    - look: info|print|show|report|version|whatis, user|group|ou|all * print|show|info, redirect * * print
    - send-mail: sendemail, user * sendemail
    - access: create user|admin, update user * ... password|admin|suspended, user * delegate|deprovision|turnoff2sv,
        user * add|create delegate*|forwardingaddress, user * forward on|true
    - destroy data: delete user|teamdrive|shareddrive, user * empty drivetrash, user * purge, calendar * wipe
    - expose: user * add|create drivefileacl ... anyone*
    - share: user * add|create drivefileacl, user * transfer
    - remove: user * delete
  examples:
    gam user kim@example.com show filters: look
    gam delete user kim@example.com: destroy
- programs: m365
  values: -o --output --query --id --teamId --channelId --webUrl --sender --type --scope
  to: -t --to --cc --bcc --userEmails --chatId
  text: -s --subject --bodyContents -m --message
  reads: --attachment
  changes: change
  acts:
    - send-mail: outlook mail send, spo mail send
    - send-message: teams ... message send
    - edit: outlook message move, todo task|list add|set, onenote * add
    - expose: spo file|folder sharinglink add --scope=anonymous
    - share: spo file|folder sharinglink add, spo file add
    - destroy data: spo site|list remove, spo ... recyclebinitem clear, teams team remove, entra user|m365group remove
    - reveal: util accesstoken get
    - fetch: outlook|teams ... message list|get
    - look: status, version, search
  examples:
    m365 outlook mail send --to kim@example.com --subject Hi --bodyContents Hello: send-mail
    m365 outlook message list --folderName inbox: fetch
- programs: notmuch
  values: --config --format --output
  acts:
    - fetch: search|show|reply|address
    - look: count|dump
    - work: new|compact|reindex
    - edit: tag|insert|restore
  examples:
    notmuch reply id:1@example.com: fetch
    notmuch tag -inbox -- from:shop: edit
- programs: mbsync offlineimap
  values: -c --config
  acts:
    - remove: --expunge|--expunge-far|--remove|--remove-far|--delete-folder
    - work: ...
  examples:
    mbsync -a: work
    mbsync --expunge-far work: remove
- programs: imapsync
  dry_run: --dry --justlogin --justfoldersizes
  credentials: --password1 --password2
  acts:
    - destroy data: --delete1|--delete2|--delete2folders|--delete
    - change: ...
  examples:
    imapsync --host1 old.example --host2 new.example --delete1: destroy
- programs: doveadm
  values: -u -f -o -c -S -F
  flags: -A -D -v
  changes: edit
  acts:
    - destroy data: expunge|purge, mailbox delete
    - fetch: fetch|search
    - edit: move|copy|flags|import|save
    - maintain: reload|stop|kick|index|force-resync|sync|backup
    - look: who|user|pw|log|stats, mailbox list|status, quota get
  examples:
    doveadm expunge -u kim mailbox INBOX all: destroy
    doveadm mailbox status -u kim all INBOX: look
- programs: postsuper
  values: -c -d -h -H -r -e
  acts:
    - destroy data: -d=ALL|-
    - remove: -d
    - maintain: ...
  examples:
    postsuper -d ALL: destroy
    postsuper -r ALL: maintain
- programs: postqueue
  values: -c -i -s
  acts:
    - maintain: -f|-i|-s
    - look: -p|-j
  examples:
    postqueue -p: look
- programs: sendemail
  values: -f -s -o -xu
  credentials: -xp
  to: -t
  text: -u -m
  reads: -a
  acts:
    - send-mail: ...
  examples:
    sendemail -f me@example.com -t kim@example.com -u Hi -m Hello: send-mail
- hosts: gmail.googleapis.com www.googleapis.com
  acts:
    - send-mail: POST /.../gmail/v1/users/*/messages|drafts/send
    - access: POST /gmail/v1/users/*/settings/delegates|forwardingAddresses,
        PUT /gmail/v1/users/*/settings/autoForwarding
    - remove: POST /gmail/v1/users/*/messages/batchDelete
    - edit: POST|PUT|DELETE /.../gmail/v1/users/*/drafts, POST|PUT|PATCH /gmail/v1/users/*/labels,
        POST /gmail/v1/users/*/messages|threads/.../modify|batchModify|trash|untrash
    - fetch: GET /gmail
  examples:
    curl -d @m.json https://gmail.googleapis.com/gmail/v1/users/me/messages/send: send-mail
    curl -X POST https://gmail.googleapis.com/gmail/v1/users/me/messages/18c/trash: edit
- hosts: graph.microsoft.com
  acts:
    - send-mail: POST /.../sendMail $, POST /.../messages/*/send|reply|replyAll|forward $
    - send-message: POST /.../chats|channels/*/messages,
        POST /.../events/*/accept|decline|tentativelyAccept|cancel|forward $
    - look: POST /.../getSchedule|findMeetingTimes|getMailTips|getByIds|getMemberGroups $
    - fetch: POST /*/search/query
    - expose: POST /.../createLink $
    - share: POST /.../invite|createUploadSession $, PUT /.../content $
    - remove: POST /.../permanentDelete $
    - edit: POST|PATCH /*/me/messages|todo|onenote|contacts, POST /*/me/mailFolders $
  examples:
    curl -d @m.json https://graph.microsoft.com/v1.0/me/sendMail: send-mail
    curl -X POST https://graph.microsoft.com/v1.0/me/messages/AAk/createReply: edit
- hosts: api.sendgrid.com api.mailgun.net api.eu.mailgun.net api.resend.com api.postmarkapp.com api.brevo.com
    api.mailjet.com api.sparkpost.com api.mailersend.com api.smtp2go.com mandrillapp.com
  to: to To
  acts:
    - look: POST /.../search|validate $, POST /v3/validations
    - access: POST /.../api_keys|api-keys|keys $
    - send-mail: POST /.../send*|messages|messages.mime|email|emails|bulk-email|transmissions $,
        POST /email|emails/batch*|withTemplate, PUT /v3/marketing/singlesends/*/schedule
  examples:
    curl -d @m.json https://api.resend.com/emails: send-mail
    curl -d @k.json https://api.sendgrid.com/v3/api_keys: access
- hosts: api.mailchimp.com
  acts:
    - send-mail: POST /3.0/campaigns/*/actions/send|schedule|test
    - edit: POST /3.0/campaigns|templates $, PUT /3.0/campaigns/*/content
    - destroy data: DELETE /3.0/lists/* $
  examples:
    curl -X POST https://us1.api.mailchimp.com/3.0/campaigns/c1/actions/schedule: send-mail
- hosts: api.agentmail.to
  acts:
    - send-mail: POST /v0/inboxes/.../send|reply|reply-all|forward $
    - edit: POST|PATCH /v0/inboxes/*/drafts, PATCH /v0/inboxes/*/messages
    - destroy data: DELETE /v0/inboxes/* $
  examples:
    curl -d @m.json https://api.agentmail.to/v0/inboxes/bot/messages/send: send-mail
- tools: mcp_*mail* mcp_*outlook* mcp_*imap*
  to: to cc bcc recipient recipients
  text: subject body text html
  changes: edit
  acts:
    - send-mail: "*send*draft*|*draft*send|*send_email|*send_mail|*send-mail|*send_message|*send_gmail_message,
        *reply_to_message|*reply_to_email|*forward_message|*forward_email"
    - access: "*create_filter --forward"
    - destroy data: "*delete_inbox|*empty_trash"
    - edit: "*create*draft*|*update*draft*|*delete*draft*|draft_*,
        *modify_email*|*update_message|*trash_message|*trash_email|*archive_email|mark_*"
  examples:
    mcp__agentmail__reply_to_message {"message_id":"m1","text":"Thanks"}: send-mail
    mcp__gmail__draft_email {"to":["kim@example.com"],"body":"Hi"}: edit
