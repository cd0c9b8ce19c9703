#!/bin/sh
# Written by `hermes-guards setup --notify`. Hermes sends what this prints to the owner's home channel.
program=@PROGRAM@
export HERMES_HOME=@HOME@
told="$0.told"

if news=$("$program" notify 2>/dev/null); then
  rm -f "$told"
  printf '%s' "$news"
elif [ ! -e "$told" ]; then
  : > "$told"
  if [ -x "$program" ]; then
    echo 'The guards cannot send alerts. Run `hermes-guards doctor` on the machine where Hermes runs.'
  else
    echo 'The guards are not in force: their program is gone. Until it is back, Hermes runs unguarded, or blocks' \
      'every call. Install it again, and run `hermes-guards setup`.'
  fi
fi
