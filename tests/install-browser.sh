#!/bin/sh
# Finds or installs the Chromium that the page tests drive.
set -eu
command -v chromium >/dev/null && exit 0
if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium
else
    .venv/bin/playwright install chromium
fi
