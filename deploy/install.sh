#!/bin/bash
# Installs or upgrades the site on Debian, from the source that this file is in. With a domain, it
# also sets the site's address and has Caddy serve it. It is safe to run again.
# docs/going-online.md has the steps around it.
set -euo pipefail
umask 022
PATH=$PATH:/usr/sbin # Plain su leaves it out.

deploy=$(dirname "$(realpath "$0")")
source=$(dirname "$deploy")
domain=${1:-}
venv=/opt/boyoboink
settings=/etc/boyoboink.env
caddy_site=/etc/caddy/boyoboink.caddy

fail() {
    echo "$1" >&2
    exit 1
}

check() {
    local name='^([a-z0-9][a-z0-9-]*\.)+[a-z][a-z0-9-]+$'
    [[ $EUID == 0 ]] || fail "Run this as root."
    command -v curl >/dev/null || fail "Install curl first: apt-get install curl"
    if [[ -n $domain || ! -e $settings ]]; then
        [[ $domain =~ $name ]] || fail "Give the domain alone, in lower case: $0 cards.example.org"
        [[ -e /etc/caddy/Caddyfile ]] || fail "Install Caddy first: see docs/going-online.md."
    fi
}

# Everything is fetched before the site stops, so a failed download leaves it running.
install_program() {
    local project=$source
    if grep -qs '^DATABASE_URL=.' $settings; then project+='[postgres]'; fi
    work=$(mktemp --directory --tmpdir=/var/tmp)
    trap 'rm -rf "$work"' EXIT
    echo "Fetching packages. This takes a few minutes."
    python3 -m venv $venv
    # Without --use-pep517, Debian 12's pip can't build a package that comes only as source.
    $venv/bin/pip wheel --quiet --use-pep517 -c "$source/requirements.lock" -w "$work" "$project"

    echo "Installing."
    if systemctl cat boyoboink &>/dev/null; then systemctl stop boyoboink; fi
    $venv/bin/pip install --quiet --no-index --no-deps "$work"/*.whl
    # Two copies of the source can have one version number, and pip would keep the old one.
    $venv/bin/pip install --quiet --no-index --no-deps --force-reinstall "$work"/boyoboink-*.whl
    install "$deploy/boyoboink" /usr/local/bin/
}

set_address() {
    [[ -e $settings ]] || install --mode=600 /dev/null $settings
    sed -i '/^SITE_URL=/d' $settings
    sed -i '$a\' $settings # Ends the last line, if an editor did not.
    echo "SITE_URL=https://$domain" >>$settings
    grep -q '^TRUSTED_PROXIES=' $settings || echo TRUSTED_PROXIES=1 >>$settings
}

start_site() {
    id boyoboink &>/dev/null ||
        useradd --system --home-dir /var/lib/boyoboink --shell /usr/sbin/nologin boyoboink
    install --compare --backup=numbered --mode=644 "$deploy/boyoboink.service" /etc/systemd/system/
    systemctl daemon-reload
    systemctl enable --quiet --now boyoboink

    # Migrations can take any time, so this waits for as long as the process lives.
    local process
    process=$(systemctl show --value --property=MainPID boyoboink)
    until curl --silent --noproxy '*' --output /dev/null http://127.0.0.1:8000/healthz; do
        if [[ ! -e /proc/$process ]]; then
            journalctl --unit=boyoboink --lines=15 --output=cat --no-pager >&2
            fail "The site did not start. The end of its log is above."
        fi
        sleep 1
    done
    # So that there is a folder to back up to, and to copy, before the first daily backup.
    runuser --user=boyoboink -- mkdir --parents --mode=700 /var/lib/boyoboink/backups
}

# The site has a file of its own, so that whatever else Caddy serves is left alone.
start_proxy() {
    [[ -n $domain ]] || domain=$(sed -n 's/ {$//p' $caddy_site | head -n 1)
    sed "s|{\$DOMAIN}|$domain|" "$deploy/Caddyfile" >$caddy_site
    grep -qxF "import $caddy_site" /etc/caddy/Caddyfile ||
        printf '\nimport %s\n' $caddy_site >>/etc/caddy/Caddyfile
    systemctl reload-or-restart caddy
}

check
install_program
if [[ -n $domain ]]; then set_address; fi
start_site
if [[ -n $domain || -e $caddy_site ]]; then start_proxy; fi
echo "The site is running."
