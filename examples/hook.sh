#!/bin/sh
# One hook for owners who wire their own: it shows an event to every guard, and prints the first answer.
# All five must see every event, even after one has blocked. `setup` does without it, and is quicker.
event=$(cat)
answer=
for guard in promise standing witness continuum safehouse; do
  reply=$(printf '%s' "$event" | "$guard" hook)
  answer=${answer:-$reply}
done
[ -z "$answer" ] || printf '%s\n' "$answer"
exit 0
