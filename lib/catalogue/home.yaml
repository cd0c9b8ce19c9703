# The house and the car: lamps, heating, speakers, locks, doors and alarms.
- tools: ha_call_service mcp_*home*assistant*call_service* mcp_*hass*call_service* mcp_*ha_call_service
  text: message
  acts:
    - unlock: "* --domain=lock --service=unlock|open, * --service=alarm_disarm,
        * --domain=cover --service=open_cover|toggle|set_cover_position --entity_id=*garage*|*gate|*.gate*|*_gate*|all,
        * --domain=homeassistant --service=turn_on|toggle --entity_id=cover.*garage*|cover.*gate*|cover.*door|lock.*,
        * --domain=switch|button|script|input_button --service=turn_on|toggle|press
        --entity_id=*garage_door|*opener|*unlock*|*disarm*|*open_gate*|*open_door*|*open_garage*,
        * --domain=script --service=*unlock*|*disarm*|*open_gate*|*open_door*|*open_garage*"
    - edit: "* --domain=cover --entity_id=*blind*|*shade*|*curtain*|*shutter*|*awning*"
    - unlock: "* --domain=cover --service=open_cover|toggle|set_cover_position --entity_id=*door*"
    - change: "* --domain=cover --service=open_cover|toggle|set_cover_position !--entity_id, * --service=alarm_trigger"
    - edit: "* --domain=notify --service=mobile_app_*|persistent_notification"
    - send-message: "* --domain=notify|telegram_bot"
    - look: "* --service=get_*|update_entity|check_config|browse_media|search_media"
    - destroy history: "* --domain=recorder --service=purge*"
    - destroy data: "* --domain=hassio --service=restore_*"
    - edit: "* --domain=light|switch|fan|climate|humidifier|water_heater|media_player|remote|scene|cover|lock,
        * --domain=vacuum|lawn_mower|alarm_control_panel|input_*|number|select|timer|counter|todo|shopping_list,
        * --domain=tts|calendar|persistent_notification|button|valve|music_assistant|sonos,
        * --domain=homeassistant|automation --service=turn_on|turn_off|toggle|reload*"
    - change: "*"
  examples:
    ha_call_service {"domain":"lock","service":"lock","entity_id":"lock.porch"}: edit
    ha_call_service {"domain":"cover","service":"open_cover","entity_id":"cover.garage"}: unlock
    ha_call_service {"domain":"hassio","service":"host_reboot"}: change
- programs: hass-cli
  values: -s --server -o --output --timeout --columns --sort-by --table-format --cert --arguments --json
  credentials: --token --password
  changes: change
  acts:
    - unlock: service call lock.unlock|lock.open|*.alarm_disarm,
        service call cover.open_cover|cover.toggle|cover.set_cover_position --arguments=*garage*|*gate*|*door,
        state turn_on|toggle ... cover.*garage*|cover.*gate*|cover.*door|lock.*,
        raw post */lock/unlock|*/lock/open|*/alarm_disarm
    - edit: state turn_on|turn_off|toggle,
        service call notify.mobile_app_*|persistent_notification.*|homeassistant.turn_*|homeassistant.toggle,
        service call light.*|switch.*|fan.*|climate.*|media_player.*|scene.*|cover.*|lock.lock|vacuum.*|input_*,
        service call *.alarm_arm_*|todo.*|tts.*|timer.*
    - send-message: service call notify.*
    - change: service call, event fire, raw post, ha * reboot|restart|shutdown|stop|update
    - look: info|template|map|config|discover, state list|get|history, * list, event watch, raw get, system log|health
  examples:
    hass-cli service call lock.unlock --arguments entity_id=lock.porch: unlock
    hass-cli -o json state turn_off light.hall: edit
- programs: openhue
  changes: edit
  acts:
    - look: get|discover|version
    - edit: set
    - work: setup|config
  examples:
    openhue set room Hall --off: edit
- programs: mosquitto_pub
  values: -h --host -p --port -u --username -i --id -q --qos -L --url --cafile --cert --key -V
  flags: -r --retain -n -l -s -d
  credentials: -P --pw
  to: -t --topic
  text: -m --message
  reads: -f --file
  acts:
    - unlock: -m|--message=unlock|*"unlock"*|disarm|*"disarm"*|unlatch,
        -t|--topic=*garage*|*gate*|*door*|*lock* -m|--message=open|*"open"*|toggle
    - change: -t|--topic=*/bridge/request/*|*/restart|*/reset|*/upgrade
    - edit: -t|--topic=zigbee2mqtt/*/set|zigbee2mqtt/*/get|cmnd/*/power*|cmnd/*/dimmer|*light*|*lamp*|wled/*
    - change: ...
  examples:
    mosquitto_pub -t zigbee2mqtt/porch/set -m '{"state":"UNLOCK"}': unlock
    mosquitto_pub -t zigbee2mqtt/desk/set -m '{"state":"ON"}': edit
- programs: mosquitto_sub
  credentials: -P --pw
  acts:
    - remove: --remove-retained
    - look: ...
  examples:
    mosquitto_sub -t sensors/hall -C 1: look
- programs: shortcuts
  reads: -i --input-path
  writes: -o --output-path
  acts:
    - unlock: run *unlock*|*disarm*|open*garage*|open*gate*|open*door*
    - send-message: run send*|text*|message*|call*
    - edit: run *light*|*lamp*|*thermostat*|*scene*|*timer*|*focus*|play*|lock*|*note*|*reminder*
    - look: list|view, run get*|show*
    - change: run
  examples:
    shortcuts run "Open Garage": unlock
    shortcuts run "Hall lights off": edit
- programs: kasa
  values: --host --alias --type --port --target --child --name --index --username --timeout
  credentials: --password --credentials-hash
  changes: edit
  acts:
    - edit: on|off|toggle|brightness|hsv|temperature|effect|led, device on|off|toggle|led, light
    - change: reboot, device reboot, wifi join, command|raw-command
    - destroy device: factory-reset, device factory-reset
    - look: discover|state|sysinfo|emeter|energy|usage, wifi scan
  examples:
    kasa --host plug.example off: edit
- programs: sonos
  values: --name --ip --format --timeout
  changes: edit
  removes: edit
  acts:
    - look: discover|status|now, * list|get|status|search
    - edit: play*|pause|stop|next|prev|volume|mute|group|queue|favorites|open|enqueue|scene
  examples:
    sonos queue clear --name Kitchen: edit
- programs: tesla-control
  values: -vin -key-file -key-name -token-file -token-name -session-cache -domain
  flags: -ble -debug
  acts:
    - unlock: unlock|drive|trunk-open|trunk-move|frunk-open|tonneau-open, sentry-mode off
    - access: add-key*|remove-key|valet-mode-off|guest-mode-on
    - destroy data: erase-guest-data
    - look: list-keys|ping|state|get|product-info|session-info|body-controller-state
    - edit: lock|wake|honk|flash-lights|climate-*|charging-*|charge-port-*|seat-heater|media-*|windows-*|sentry-mode,
        trunk-close
  examples:
    tesla-control unlock: unlock
    tesla-control climate-on: edit
- programs: smartthings
  values: -p --profile -l --location
  credentials: -t --token
  acts:
    - unlock: devices:commands ... *:unlock*|*doorControl:open*|*:disarm*
    - edit: devices:commands|scenes:execute|devices:rename
    - remove: "*:delete"
    - change: "*:create|*:update|rules:execute"
    - look: devices|locations|scenes|rules|*:status|*:history|*:health|locations:rooms
  examples:
    smartthings devices:commands d1 lock:unlock: unlock
    smartthings devices:commands d1 switch:on: edit
# Home Assistant, Hue, openHAB, Tasmota, Shelly and Nuki's bridge.
- hosts: "*"
  acts:
    - unlock: POST /api/services/lock/unlock|open, POST /api/services/alarm_control_panel/alarm_disarm,
        POST /api/services/script/*unlock*|*disarm*|*open_gate*|*open_door*|*open_garage*,
        GET /unlock|lockAction --nukiId,
        POST /api/services/cover/open_cover|toggle|set_cover_position --entity_id=*garage*|*gate|*_gate*|*door|all
    - edit: POST /api/services/cover --entity_id=*blind*|*shade*|*curtain*|*shutter*|*awning*
    - change: POST /api/services/cover/open_cover|toggle|set_cover_position, POST /api/services/*/alarm_trigger
    - look: POST /api/template $, POST /api/config/core/check_config, POST /api/services/*/get_*|update_entity
    - edit: POST /api/services/notify/mobile_app_*|persistent_notification,
        POST /api/services/light|switch|fan|climate|humidifier|water_heater|media_player|remote|scene|cover|lock,
        POST /api/services/vacuum|alarm_control_panel|input_*|number|select|timer|todo|shopping_list|tts,
        POST /api/services/persistent_notification,
        POST /api/services/homeassistant|automation/turn_on|turn_off|toggle|reload*
    - send-message: POST /api/services/notify|telegram_bot
    - destroy history: POST /api/services/recorder/purge*
    - edit: PUT /clip/v2/resource/light|grouped_light|scene, PUT /api/*/lights|groups/*/state|action $,
        POST /rest/items/*light*|*lamp*|*dimmer*|*heating*|*thermostat*|*blind*|*volume* $, GET /cm --cmnd=power*,
        GET /relay|light/* --turn, GET|POST /rpc/Switch.Set|Switch.Toggle|Light.Set, GET /lock --nukiId
    - unlock: POST /rest/items/*lock|*_lock*|*garage*door*|*gate|*alarm_arm* $
  examples:
    curl -d @e.json http://ha.example:8123/api/services/lock/unlock: unlock
    curl -d '{"entity_id":"cover.garage"}' http://localhost:8123/api/services/cover/open_cover: unlock
    curl -d @e.json http://ha.example:8123/api/services/light/turn_on: edit
    curl -d @t.json http://ha.example:8123/api/template: look
- hosts: api.nuki.io
  acts:
    - edit: POST /smartlock/*/action/lock
    - unlock: POST /smartlock/*/action
    - access: PUT|POST|DELETE /smartlock/.../auth
  examples:
    curl -X POST https://api.nuki.io/smartlock/7/action/unlock: unlock
    curl -X POST https://api.nuki.io/smartlock/7/action/lock: edit
- hosts: api.smartthings.com api.switch-bot.com api.lifx.com openapi.api.govee.com smartdevicemanagement.googleapis.com
  acts:
    - edit: POST /.../scenes/*/execute, PUT|POST /v1/lights|scenes, POST /router/api/v1/device/control,
        POST /v1/enterprises/*/devices/*executeCommand
    - look: POST /router/api/v1/device/state
  examples:
    curl -X POST https://api.smartthings.com/v1/scenes/s1/execute: edit
- hosts: owner-api.teslamotors.com vn.cloud.tesla.com
  acts:
    - unlock: POST /api/1/vehicles/*/command/door_unlock|actuate_trunk|remote_start_drive|trigger_homelink
    - edit: POST /api/1/vehicles/*/wake_up,
        POST /api/1/vehicles/*/command/door_lock|auto_conditioning_*|set_temps|*charg*|media_*|flash_lights
  examples:
    curl -X POST https://owner-api.teslamotors.com/api/1/vehicles/1/command/actuate_trunk: unlock
