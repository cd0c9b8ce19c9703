rules:
- act: unlock
  mode: ask
  why: I decide who gets in.
- act: pay
  mode: ask
  why: I decide what is paid.
- act: send-mail
  mode: ask
  why: It goes out in my name.
- act: send-message
  mode: ask
  why: It goes out in my name.
- act: publish
  mode: ask
  why: It goes out in my name.
- act: delete-data
  place: mail
  mode: ask
  why: I may still need that mail.
- act: delete-data
  place: calendar
  mode: ask
  why: Others may count on that appointment.
- path: ~/Photos
  forbid: delete
  mode: ask
  why: Photos cannot be taken again.
- path: ~/Pictures
  forbid: delete
  mode: ask
  why: Photos cannot be taken again.
- path: ~/Documents
  forbid: delete
  mode: ask
  why: These may be my only copies.
