#!/usr/bin/env bash
# A student's so_long with the fault named in $FAULT, made from our own at $SO_LONG. It notes processes in $NOTES.

case $FAULT in
none) "$SO_LONG" check "$@" >/dev/null && [ $# -eq 1 ] && exec sleep 600 || echo $'Error\nbad input' ;;
refuses) echo $'\e[31mError\e[0m\nno' >&2 ;;
terse) echo 'Error: no' ;;
silent) echo 'ValueError' && exit 3 ;;
crashes) echo $'Error\n\e]0;title\a' && kill -SEGV $$ ;;
floods) exec yes Error ;;
lingers) echo Error && exec sleep 600 ;;
breeds | hangs)
    trap '' TERM INT
    sleep 600 &
    first=$!
    setsid sleep 600 &
    second=$!
    env -i setsid sleep 600 &
    echo "$$ $first $second $!" >>"$NOTES"
    [ "$FAULT" = breeds ] || wait
    ;;
miscounts) "$SO_LONG" "$@" | while read -r count; do echo "Moves: $((count < 3 ? count : count + 1))"; done ;;
stays) "$SO_LONG" "$@" && exec sleep 600 ;;
esac
