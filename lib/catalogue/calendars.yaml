# Calendars and contacts. An event with guests is a message to them.
- programs: gcalcli
  values: --calendar --config-folder --client-id --locale --lineart --title --when --where --duration --description
    --reminder
  flags: --nocolor --noprompt --allday --iamaexpert --nocache
  credentials: --client-secret
  to: --who
  acts:
    - send-message: add --who
    - edit: add|quick|edit|import|agendaupdate
    # It deletes every event that fits a search, and this option skips the question for each.
    - destroy data: delete --iamaexpert
    - remove: delete
    - fetch: agenda|search|calw|calm|updates|conflicts
    - look: list
  examples:
    gcalcli add --title Lunch --when noon --who kim@example.com: send-message
    gcalcli --calendar Home quick "Dentist Friday 9am": edit
- programs: khal khard
  values: -c --config -a -d -v --verbosity -l --logfile --format
  changes: edit
  acts:
    - edit: new|import|edit|add-email|merge|copy|move
    - fetch: list|at|calendar|search
    - look: printcalendars|printformats|printics|show|email|phone|birthdays|addressbooks
  examples:
    khal new tomorrow 10:00 Dentist: edit
    khal list today: fetch
- programs: icalBuddy
  acts:
    - fetch: ...
  examples:
    icalBuddy eventsToday: fetch
- programs: vdirsyncer
  values: -c --config -v --verbosity
  acts:
    - destroy data: sync --force-delete
    - edit: sync|metasync|repair
    - look: discover|showconfig
  examples:
    vdirsyncer sync: edit
- hosts: www.googleapis.com
  acts:
    - look: POST /calendar/v3/freeBusy
    - destroy data: POST /calendar/v3/calendars/*/clear, DELETE /calendar/v3/calendars/* $
    - share: POST|PUT|PATCH /calendar/v3/calendars/*/acl
    - send-message: POST|PUT|PATCH /calendar/v3/calendars/*/events --sendUpdates=all|externalOnly,
        POST|PUT|PATCH /calendar/v3/calendars/*/events --sendNotifications=true
    - edit: POST /calendar/v3/calendars/*/events/quickAdd, POST /calendar/v3/calendars/primary/events $ --summary
    - fetch: GET /calendar/v3/calendars/*/events
  examples:
    curl -d @e.json 'https://www.googleapis.com/calendar/v3/calendars/primary/events?sendUpdates=all': send-message
    curl -d @q.json https://www.googleapis.com/calendar/v3/freeBusy: look
- hosts: api.cal.com api.calendly.com
  acts:
    - send-message: POST /.../bookings|invitees $, POST /.../cancel|cancellation|reschedule|confirm|decline $
  examples:
    curl -d @b.json https://api.cal.com/v2/bookings: send-message
- tools: mcp_*calendar* mcp_*caldav*
  to: attendees guests
  changes: edit
  acts:
    - look: "*freebusy|*free_busy|*find_meeting_times|*suggest_time"
    - send-message: "*create*event*|*update*event*|*modify*event* --attendees|--guests, *respond*event*|*rsvp*"
    - destroy data: "*delete_calendar|*clear_calendar"
  examples:
    mcp__calendar__respond_to_event {"eventId":"e1","response":"declined"}: send-message
    mcp__calendar__create_event {"summary":"Dentist"}: edit
