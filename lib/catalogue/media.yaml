# Music, films and downloads: players, libraries and the servers that fill them.
- programs: yt-dlp youtube-dl gallery-dl spotdl
  credentials: -p --password --video-password
  acts:
    - work: ...
  examples:
    yt-dlp -x https://video.example/watch/1: work
- programs: beet
  values: -c --config -l --library -d --directory -f --format
  dry_run: --pretend
  acts:
    - destroy data: remove|rm -d|--delete, duplicates|dup -d|--delete
    - edit: remove|rm|modify|mod|move|mv|import|imp|update|write|fetchart|embedart
    - look: list|ls|stats|fields|info|missing|duplicates|dup|version
  examples:
    beet rm -d artist:Nobody: destroy
    beet rm artist:Nobody: edit
- programs: transmission-remote
  values: -t --torrent -w --download-dir -N --netrc
  credentials: -n --auth
  acts:
    - destroy data: --remove-and-delete|-rad
    - edit: -a|--add|-r|--remove|-s|--start|-S|--stop|--move|-v|--verify
    - look: -l|--list|-i|--info|-f|--files
  examples:
    transmission-remote -t 3 --remove-and-delete: destroy
    transmission-remote -l: look
- programs: deluge-console
  acts:
    - destroy data: rm|del --remove_data
    - edit: add|rm|del|pause|resume|move|recheck
    - look: info|status
  examples:
    deluge-console rm --remove_data abc: destroy
- programs: spogo spotify_player spt playerctl mpc catt
  changes: edit
  removes: edit
  acts:
    - edit: play*|pause|stop|next|prev*|toggle|seek|volume|shuffle|repeat|queue|clear|del|cast|like
    - look: status|search|get|list|ls|current|metadata|scan
  examples:
    mpc clear: edit
    playerctl status: look
- hosts: api.spotify.com accounts.spotify.com
  acts:
    - look: POST /api/token
    - edit: PUT|POST|DELETE /v1/me|playlists, POST /v1/users/*/playlists
  examples:
    curl -X PUT https://api.spotify.com/v1/me/player/pause: edit
- hosts: www.googleapis.com youtube.googleapis.com
  acts:
    - post: POST /upload/youtube/v3/videos, POST /youtube/v3/comments|commentThreads|subscriptions,
        POST /youtube/v3/videos/rate
    - edit: POST|PUT|DELETE /youtube/v3/playlistItems, POST|PUT /youtube/v3/playlists
  examples:
    curl -d @c.json https://www.googleapis.com/youtube/v3/commentThreads: post
# Plex, Jellyfin, Sonarr, Radarr, Lidarr and qBittorrent.
- hosts: "*"
  acts:
    - destroy data: DELETE /library/sections|metadata/* $, DELETE /Library/VirtualFolders,
        DELETE /api/*/series|movie|artist|album --deleteFiles=true, DELETE /api/*/episodefile|moviefile|trackfile/bulk,
        POST /api/v2/torrents/delete --deleteFiles=true
    - remove: POST /api/v2/torrents/delete
    - edit: GET|POST|PUT /library/sections/*/refresh|analyze, PUT /library/metadata, POST /Library/Refresh,
        POST /Sessions/*/Playing, POST|DELETE /.../PlayedItems|FavoriteItems|UserPlayedItems|UserFavoriteItems/*,
        POST|PUT /api/v3/series|movie|episode,
        POST /api/v2/torrents/add|pause|resume|start|stop|recheck|setCategory|addTags
    - look: POST /api/v2/torrents/info|files|properties, POST /Users/AuthenticateByName
  examples:
    curl -X DELETE 'http://nas.example:8989/api/v3/series/4?deleteFiles=true': destroy
    curl -X POST http://nas.example:8096/Library/Refresh: edit
- tools: mcp_*spotify* mcp_*sonos*
  changes: edit
  acts:
    - edit: "*remove*track*|*remove*item*|*transfer_playback"
  examples:
    mcp__spotify__transfer_playback {"device_id":"d1"}: edit
- tools: spotify_* react_to_message
  acts:
    - edit: "*"
  examples:
    spotify_playback {"action":"play"}: edit
# What a page does with a click or a file cannot be told from the tool.
- tools: mcp_*browser_* mcp_*playwright* mcp_*puppeteer* mcp_*chrome*devtools*
  acts:
    - work: "*"
  examples:
    mcp__playwright__browser_file_upload {"paths":[]}: work
