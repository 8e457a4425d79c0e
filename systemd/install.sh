#!/bin/sh
# Turns 64-bit Raspberry Pi OS, Bookworm or Trixie, into a Llama Referee box.
set -eu
umask 022

NAME=llama-referee
PREFIX=/opt/$NAME
SETTINGS=/etc/default/$NAME
UNITS="$NAME.service $NAME-off.path $NAME-off.service"
WIFI_AWAKE=/etc/NetworkManager/conf.d/$NAME.conf
HOTSPOT=/etc/NetworkManager/system-connections/$NAME.nmconnection
HOTSPOT_NAME="Llama Referee"
HOTSPOT_ADDRESS=10.42.0.1
HERE=$(dirname "$(readlink -f "$0")")

usage() {
    cat <<END
Usage: sudo $0 [--hotspot | --no-hotspot | --uninstall]

Installs or upgrades Llama Referee from this checkout. Saved games and decks are never touched.

  --hotspot      also make a Wi-Fi network whenever no known one is in range
  --no-hotspot   remove that network
  --uninstall    remove the program, its service and its network
END
}

fail() {
    echo "install.sh: $*" >&2
    exit 2
}

step() { printf '\n== %s\n' "$*"; }

# False while an SD card image is being prepared from another machine.
booted() { [ -d /run/systemd/system ]; }

check_system() {
    # shellcheck source=/dev/null
    case $(. /etc/os-release && echo "${VERSION_CODENAME:-}") in
    bookworm | trixie) ;;
    *) fail "This needs Raspberry Pi OS Bookworm or Trixie." ;;
    esac
    [ "$(getconf LONG_BIT)" = 64 ] || fail "This needs the 64-bit Raspberry Pi OS."
    [ -f "$HERE/../pyproject.toml" ] || fail "Run systemd/install.sh from a checkout of $NAME."
}

apt_install() {
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "$@"
}

install_system_packages() {
    step "Installing system packages"
    apt-get update --quiet
    apt_install python3-venv python3-numpy python3-picamera2 python3-lgpio espeak-ng avahi-daemon ||
        fail "apt could not install the packages. Is this Raspberry Pi OS, and is it online?"
}

# Each version gets its own folder, so that a failed upgrade leaves the old one working.
build_release() {
    step "Installing the referee"
    mkdir -p $PREFIX
    release=$(mktemp -d $PREFIX/release-XXXXXX)
    work=$(mktemp -d)
    trap 'rm -rf "$work" "$release"' EXIT
    trap 'exit 130' HUP INT TERM
    chmod 755 "$release"
    # pip builds in place, and would leave files that belong to root in the checkout.
    (cd "$HERE/.." && cp -r pyproject.toml setup.py README.md referee hardware models systemd web \
        "$work")
    # picamera2's compiled parts work only with the numpy that apt gave them.
    /usr/bin/python3 -I -c 'import numpy; print(f"numpy=={numpy.__version__}")' >"$work/keep.txt"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    "$release/bin/pip" install --quiet --no-cache-dir --prefer-binary --no-warn-conflicts \
        --constraint "$work/keep.txt" "$work" || fail "pip failed, so nothing was changed."
    (cd "$work" && "$release/bin/python" -I -c 'import cv2, lgpio, picamera2') ||
        fail "The camera or GPIO library does not load, so nothing was changed."
    "$release/bin/referee" --help >/dev/null
    "$release/bin/python" -I -c 'import referee.devices.pinmap' ||
        fail "Mend hardware/pins.toml, as above. Nothing was changed."
    rm -rf "$work"
    trap - EXIT
}

add_user() {
    getent passwd $NAME >/dev/null ||
        useradd --system --user-group --home-dir /var/lib/$NAME --shell /usr/sbin/nologin $NAME
    for group in gpio video audio; do
        groupadd --system --force $group
        usermod --append --groups $group $NAME
    done
    install -d -o $NAME -g $NAME -m 700 /var/lib/$NAME
}

mains_hertz() {
    case $(readlink /etc/localtime) in
    */America/Argentina/* | */Asuncion | */La_Paz | */Montevideo | */Santiago) echo 50 ;;
    */America/* | */US/* | */Honolulu | */Manila | */Riyadh | */Seoul | */Taipei) echo 60 ;;
    *) echo 50 ;;
    esac
}

write_settings() {
    [ -e $SETTINGS ] || cat >$SETTINGS <<END
# After a change, run: sudo systemctl restart $NAME

# 50 or 60. The camera times its exposure to this, so that lamps do not flicker.
REFEREE_MAINS_HZ=$(mains_hertz)

# Options for "referee run", such as "--camera 0" for a USB webcam.
REFEREE_OPTIONS=
END
    # Wi-Fi that naps answers phones late, and misses their look-ups of the .local name.
    mkdir -p "$(dirname $WIFI_AWAKE)"
    printf '[connection-%s]\nwifi.powersave=2\n' $NAME >$WIFI_AWAKE
}

stop_service() {
    if booted && [ -e /etc/systemd/system/$NAME.service ]; then
        systemctl stop $NAME.service $NAME-off.path
    fi
}

switch_to_release() {
    step "Setting up the service"
    sync
    stop_service
    ln -sfn "$release" $PREFIX/next
    mv -T $PREFIX/next $PREFIX/current
    for unit in $UNITS; do install -m 644 "$HERE/$unit" /etc/systemd/system/; done
    install -m 755 "$HERE/referee.sh" /usr/local/bin/referee
    install -m 755 "$HERE/install.sh" $PREFIX/install.sh
    systemctl enable --quiet $NAME.service avahi-daemon.service
    find $PREFIX -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
    sync
}

start_service() {
    booted || return 0
    systemctl daemon-reload
    systemctl start avahi-daemon.service $NAME-off.path $NAME.service ||
        fail "It is installed but did not start. Run: referee doctor"
}

reload_networks() {
    if booted && systemctl is-active --quiet NetworkManager; then nmcli connection reload; fi
}

# Its low priority makes it the last resort, so the network you are logged in over stays up.
add_hotspot() {
    step "Adding the hotspot"
    apt_install network-manager dnsmasq-base
    [ -e $HOTSPOT ] && return
    password=$(LC_ALL=C tr -dc 'a-hjkmnp-z2-9' </dev/urandom | head -c 12)
    profile=$(nmcli --offline connection add type wifi con-name $NAME ssid "$HOTSPOT_NAME" \
        connection.autoconnect-priority -999 wifi.mode ap wifi.band bg \
        ipv4.method shared ipv4.addresses $HOTSPOT_ADDRESS/24 ipv6.method disabled \
        wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
        wifi-sec.pmf disable wifi-sec.psk "$password")
    (umask 077 && echo "$profile" >$HOTSPOT)
    reload_networks
}

remove_hotspot() {
    rm -f $HOTSPOT
    reload_networks
}

make_sign() {
    step "Installed"
    set -- --out $PREFIX/sign.pdf --port 80
    if [ -e $HOTSPOT ]; then
        REFEREE_WIFI_PASSWORD=$(sed -n 's/^psk=//p' $HOTSPOT)
        export REFEREE_WIFI_PASSWORD
        set -- "$@" --wifi "$HOTSPOT_NAME" --wifi-address $HOTSPOT_ADDRESS
    fi
    (umask 077 && $PREFIX/current/bin/referee sign "$@")
    chown "${SUDO_USER:-root}" $PREFIX/sign.pdf
    echo "Next, check the wiring and the camera with: referee doctor"
}

uninstall() {
    stop_service
    [ ! -e /etc/systemd/system/$NAME.service ] || systemctl disable --quiet $NAME.service
    for unit in $UNITS; do rm -f "/etc/systemd/system/$unit"; done
    rm -rf $PREFIX /usr/local/bin/referee $WIFI_AWAKE
    remove_hotspot
    if booted; then systemctl daemon-reload; fi
    echo "Removed. Games and decks remain in /var/lib/$NAME, and settings in $SETTINGS."
}

case "$*" in
"" | --hotspot | --no-hotspot | --uninstall) ;;
-h | --help) usage && exit ;;
*) usage >&2 && exit 2 ;;
esac
[ "$(id -u)" = 0 ] || fail "Run it with sudo."

if [ "$*" = --uninstall ]; then
    uninstall
    exit
fi
check_system
install_system_packages
build_release
add_user
write_settings
switch_to_release
start_service
case "$*" in
--hotspot) add_hotspot ;;
--no-hotspot) remove_hotspot ;;
esac
make_sign
