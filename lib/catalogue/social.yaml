# Social networks and blogs.
- programs: xurl
  values: -X --method -H --header --app --auth -u --username -n --of --media-id --media-type --category
  flags: -s --stream -v --verbose -t --trace --wait
  credentials: --client-secret --bearer-token --access-token --token-secret --consumer-secret
  text: -d --data
  reads: -F --file
  acts:
    - remove: delete, -X|--method=DELETE
    - post: post|reply|quote|like|unlike|repost|unrepost|follow|unfollow,
        */2/tweets|*/likes|*/retweets|*/following -d|--data
    - send-message: dm, */dm_conversations* -d|--data
    - edit: bookmark|unbookmark|mute|unmute|block|unblock
    - share: media upload
    - work: auth
    - change: -X|--method=POST|PUT|PATCH, -d|--data
    - fetch: read|search|user|timeline|mentions|bookmarks|likes|following|followers|dms, /*|https*
    - look: whoami|version, media status
  examples:
    xurl --app blog quote 20 "Still true": post
    xurl -X DELETE /2/tweets/20: remove
    xurl search "how to post" -n 5: fetch
- programs: twurl
  values: -X --request-method -H --host -A --header -u --username -F --file-field
  credentials: -p --password -s --consumer-secret
  text: -d --data -r --raw-data
  reads: -f --file
  acts:
    - remove: -X=DELETE, */destroy*
    - send-message: "*direct_messages*|*dm_conversations* -d|--data|-r"
    - post: -d|--data|-r|--raw-data, -X=POST|PUT
    - fetch: /*
    - look: accounts
  examples:
    twurl -d status=Hi /1.1/statuses/update.json: post
    twurl /2/users/me: fetch
- programs: toot
  values: -u --using --as -v --visibility -r --reply-to -l --language -c --count -d --description
  text: -p --spoiler-text
  reads: -m --media
  changes: change
  acts:
    - send-message: post -v|--visibility=direct
    - post: post|reblog|unreblog|favourite|unfavourite|follow|unfollow|pin|unpin
    - edit: bookmark|unbookmark|mute|unmute|block|unblock
    - share: upload
    - change: update_account
    - fetch: timeline*|notifications|search|status|thread|whois|bookmarks|followers|following
    - look: whoami|auth|instance|env
  examples:
    toot post "Good morning": post
    toot notifications: fetch
- programs: bird
  values: -n --count --cookie-source --chrome-profile --firefox-profile --timeout --alt --user
  credentials: --auth-token --ct0
  reads: --media
  acts:
    - post: tweet|reply|follow|unfollow
    - edit: unbookmark
    - fetch: read|thread|replies|search|mentions|home|bookmarks|likes|news|user-tweets|following|followers
    - look: whoami|check
  examples:
    bird tweet "Good morning": post
    bird replies 20: fetch
- programs: bsky
  values: -a -r -q -n -H --handle
  reads: -i --image --video
  acts:
    - post: post|vote|like|repost|follow|unfollow
    - change: update-profile|report
    - edit: block|unblock|mute
    - access: add-app-password|revoke-app-password
    - fetch: timeline|tl|thread|search|notification|show-profile|votes|reposts|follows|followers|stream
  examples:
    bsky post "Good morning": post
    bsky timeline: fetch
- hosts: api.x.com api.twitter.com
  acts:
    - send-message: POST /2/dm_conversations, POST /1.1/direct_messages
    - edit: POST|DELETE /2/users/*/bookmarks|muting
    - post: POST /2/tweets $, POST /2/users/*/likes|retweets|following, POST /1.1/statuses/update.json
  examples:
    curl -d @t.json https://api.x.com/2/tweets: post
- hosts: reddit.com
  acts:
    - post: POST /api/submit|comment|vote|editusertext
    - send-message: POST /api/compose
    - remove: POST /api/del
    - edit: POST /api/save|unsave|hide|unhide|read_message|subscribe
    - look: POST /api/v1/access_token
  examples:
    curl -d text=Hi https://oauth.reddit.com/api/comment: post
    curl -d id=t3_1 https://oauth.reddit.com/api/del: remove
- hosts: api.linkedin.com
  acts:
    - post: POST /v2|rest/ugcPosts|posts|shares|socialActions|reactions
  examples:
    curl -d @p.json https://api.linkedin.com/rest/posts: post
- hosts: graph.facebook.com graph.instagram.com graph.threads.net
  acts:
    - send-message: POST /.../messages $
    - post: POST /.../feed|photos|videos|comments|media_publish|threads_publish $
  examples:
    curl -d creation_id=1 https://graph.threads.net/v1.0/me/threads_publish: post
- hosts: dev.to api.medium.com api.tumblr.com public-api.wordpress.com
  acts:
    - post: POST /.../articles|posts|post $, POST /.../posts/new
  examples:
    curl -d @a.json https://dev.to/api/articles: post
# Mastodon, Bluesky, WordPress and Ghost.
- hosts: "*"
  acts:
    - post: POST /api/v1/statuses $, POST /api/v1/statuses/*/reblog|favourite, POST /api/v1/accounts/*/follow,
        POST /xrpc/com.atproto.repo.createRecord|com.atproto.repo.putRecord|com.atproto.repo.applyWrites
    - edit: POST /api/v1/statuses/*/bookmark|unbookmark, POST /.../wp-json/wp/v2/posts|pages $ --status=draft
    - look: POST /xrpc/com.atproto.server.createSession|com.atproto.server.refreshSession
    - remove: POST /xrpc/com.atproto.repo.deleteRecord
    - send-message: POST /xrpc/chat.bsky.convo.sendMessage
    - send-mail: PUT /ghost/api/admin/posts --newsletter
    - destroy database: DELETE /ghost/api/admin/db
    - post: POST|PUT /.../wp-json/wp/v2/posts|pages|comments, POST|PUT /ghost/api/admin/posts|pages
  examples:
    curl -d status=Hi https://social.example/api/v1/statuses: post
    curl -d @r.json https://bsky.social/xrpc/com.atproto.repo.deleteRecord: remove
