#!/bin/sh
# Installed as /usr/local/bin/referee. Runs a command on the box's own games and decks.
set -eu

referee=/opt/llama-referee/current/bin/referee

case " $* " in *" --help "* | *" -h "*) exec "$referee" "$@" ;; esac
case "${1:-}" in
run | doctor | teach | watch) needs_devices=true ;;
decks | games | scan) needs_devices=false ;;
*) exec "$referee" "$@" ;;
esac

[ "$(id -u)" = 0 ] || exec sudo "$0" "$@"

if $needs_devices && systemctl is-enabled --quiet llama-referee && [ -d /run/systemd/system ]; then
    echo "Pausing the box to borrow its camera and pins. A game in progress will resume." >&2
    trap 'systemctl start --no-block llama-referee' EXIT
    trap 'exit 130' HUP INT TERM
    systemctl stop llama-referee
fi

# As the service's user, so that it owns what is saved, but able to reach the files you name.
setpriv --reuid llama-referee --regid llama-referee --init-groups \
    --securebits +no_setuid_fixup --inh-caps +dac_override --ambient-caps +dac_override \
    env HOME=/var/lib/llama-referee REFEREE_HOME=/var/lib/llama-referee \
    "$(grep -s '^REFEREE_MAINS_HZ=' /etc/default/llama-referee || echo REFEREE_MAINS_HZ=50)" \
    "$referee" "$@"
