"""The guide's own commands, from an empty server onwards. host.py lists what stands in for what."""

import asyncio
import re
from random import Random

import pytest

from tests.faults.players import OPTIONS, Player
from tests.guide import sources
from tests.guide.host import DOMAIN, NEW_SERVER, SITE, Host
from tests.support.visitors import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.guide

RELEASE_0_2_0 = "ccf591f"
RUNNING = "The site is running."
PASSWORD = "a long way from common"
INSTALL = "bash ~/boyoboink-source/deploy/install.sh"
# What the manual of that release shows or describes.
SET_UP_0_2_0 = f"""
cd old-source
python3 -m venv /opt/boyoboink
/opt/boyoboink/bin/pip install -c requirements.lock .
useradd --system boyoboink
printf 'SITE_URL={SITE}\\nTRUSTED_PROXIES=1\\n' > /etc/boyoboink.env
cp deploy/boyoboink.service /etc/systemd/system/
systemctl enable --now boyoboink
sed 's/{{$DOMAIN}}/{DOMAIN}/' deploy/Caddyfile >> /etc/caddy/Caddyfile
systemctl reload caddy
"""


@pytest.fixture
def host(boot):
    return Host(boot)


def install_packages(host, server):
    host.follow("apt-get install", on=server, sees="active", fetches=True)
    host.keep_certificates_local(server)


def install_site(host, server):
    host.follow(f"install.sh {DOMAIN}", on=server, sees=RUNNING, fetches=True)
    host.trust(server)


def see_that_it_answers(host):
    # On a busy machine, a start can outlast the retries that the page allows.
    until(lambda: "{" in host.type(f"curl -s {SITE}/healthz || :"), seconds=600, every=2)
    host.follow("/healthz", sees='"database": "ok"')


def main_process(server):
    return int(server.run("systemctl show --value --property=MainPID boyoboink"))


def start_match(host):
    with host.browsing():
        first, second = visitors = [Visitor(SITE, host.tls()) for _ in range(2)]
        room = first.post("/new/", nickname="Jo", game="boink")
        second.post(room, nickname="Sam")
        first.post(f"{room}settings/", rounds=1, timer=0, **OPTIONS["boink"])
        for action in ("bots/add/", "start/"):
            first.post(room + action)
    return room, visitors


def finish_match(host, room, visitors):
    async def play():
        await asyncio.wait_for(asyncio.gather(*(each.play([SITE]) for each in players)), 600)

    with host.browsing():
        players = []
        for seat, before in enumerate(visitors):
            visitor = Visitor(SITE, host.tls())  # Each server has an authority of its own.
            visitor.share_cookies_of(before)
            players.append(Player(visitor, room, seat, Random(seat)))
        asyncio.run(play())
        assert re.search(r'href="/matches/\w+/"', visitor.get("/matches/"))


def become_admin(host, server):
    [path] = re.findall(rf"{SITE}(/\S+)", host.follow("first admin", on=server))
    with host.browsing():
        admin = Visitor(SITE, host.tls())
        admin.get(path)
        admin.post("/first-admin/", username="mina", password1=PASSWORD, password2=PASSWORD)
    code = "print('Admins:', *User.objects.filter(is_superuser=True).values_list('username'))"
    assert "Admins: ('mina',)" in host.type(f'boyoboink shell -c "{code}"', on=server)


def add_member(host, server):
    code = f"User.objects.create_user('lee', 'lee@example.org', '{PASSWORD}')"
    host.type(f'boyoboink shell -c "{code}"', on=server)


def see_that_the_site_sends_mail(host, inbox):
    """The service itself, from inside its hardening, which a command is not."""
    inbox.clear()
    with host.browsing():
        visitor = Visitor(SITE, host.tls())
        visitor.post("/accounts/password/reset/", email="lee@example.org")
    [mail] = until(lambda: inbox, seconds=120)
    assert f"{SITE}/accounts/password/reset/key/" in mail.get_body(["plain"]).get_content()


def see_that_it_is_confined(host, server):
    process = main_process(server)
    assert server.run(f"stat --format=%U /proc/{process}") == "boyoboink\n"
    assert "NoNewPrivs:\t1" in server.run(f"cat /proc/{process}/status")
    as_root_there = f"nsenter --mount --target={process}"
    assert "Read-only" in server.run(f"{as_root_there} touch /opt/boyoboink/new || :")
    assert server.run(f"{as_root_there} ls /root") == ""
    assert server.run("stat --format=%a /etc/boyoboink.env /var/lib/boyoboink") == "600\n700\n"
    assert "Failed to connect" in host.type(f"curl -sS http://{DOMAIN}:8000/ || :")
    assert host.type(f"curl -sw '%{{redirect_url}}' http://{DOMAIN}/") == f"{SITE}/"


def see_that_mistakes_do_no_harm(host, server):
    process = main_process(server)
    assert "domain alone" in host.type(f"! {INSTALL} {SITE}/", on=server)
    assert "Stop it first" in host.type("! boyoboink restore backups/first.zip", on=server)
    assert "${HOME} 5%" in host.type("""boyoboink shell -c 'print("${HOME} 5%")'""", on=server)
    at_a_terminal = "boyoboink shell -c 'import sys; print(sys.stdin.isatty())'"
    assert "True" in host.type(f'ssh -tt root@{DOMAIN} "{at_a_terminal}"')
    assert "ERROR" in host.type(f"! PIP_RETRIES=0 {INSTALL}", on=server)  # It has no way out.
    assert main_process(server) == process


def see_that_it_comes_back(host, server):
    killed = main_process(server)
    server.run(f"kill -KILL {killed}")
    until(lambda: main_process(server) not in (0, killed), seconds=120, every=0.5)
    see_that_it_answers(host)
    server.cut_power()
    server.boot()
    see_that_it_answers(host)


def upgrade(host, server):
    host.computer.run("echo newer > source/static/release.txt")
    host.follow("boyoboink-source/\n")
    host.follow("install.sh\n", on=server, sees=RUNNING, fetches=True)
    see_that_it_answers(host)
    assert host.type(f"curl -fsS {SITE}/static/release.txt") == "newer\n"


def move(host, old):
    new = host.rent(NEW_SERVER, "trixie")
    install_packages(host, new)
    host.type(host.block("boyoboink-source/\n").replace(DOMAIN, NEW_SERVER))
    install_site(host, new)
    host.follow("disable --now", on=old, sees="Backed up to backups/moving.zip")
    host.follow("--exclude='.*'", sees="moving.zip")
    host.follow("scp")
    old.cut_power()
    host.follow("rsync -av ~/", sees="moving.zip")
    host.follow("boyoboink restore", on=new, sees="Restored.")
    host.point(DOMAIN, new)
    host.follow("restart caddy", on=new)
    host.follow("ssh-keygen")
    see_that_it_answers(host)
    host.follow("--exclude='.*'")
    return new


def test_a_site_is_set_up_upgraded_and_moved(host):
    server = host.rent(DOMAIN, "bookworm")
    install_packages(host, server)
    host.follow("boyoboink-source/\n")
    with server.fetching_packages():
        host.type(f"{INSTALL} mistyped.example.org", on=server)
    install_site(host, server)
    assert "mistyped" not in server.run("cat /etc/boyoboink.env /etc/caddy/*")
    see_that_it_answers(host)
    become_admin(host, server)
    add_member(host, server)

    with host.receiving_mail() as inbox:
        host.add_settings("EMAIL_URL=", server)
        host.follow("sendtestemail", on=server, sees="Sent to you@example.org")
        assert [mail["To"] for mail in inbox] == ["you@example.org"]
        see_that_it_answers(host)
        see_that_the_site_sends_mail(host, inbox)

        host.follow("backups/first.zip", on=server, sees="Backed up to backups/first.zip")
        host.follow("--exclude='.*'", sees="first.zip")
        assert host.computer.run("stat --format=%a boyoboink-backups") == "700\n"
        match = start_match(host)

        see_that_it_is_confined(host, server)
        see_that_mistakes_do_no_harm(host, server)
        see_that_it_comes_back(host, server)
        backups = server.path("/var/lib/boyoboink/backups")
        until(lambda: list(backups.glob("daily-*.zip")), seconds=600, every=1)
        upgrade(host, server)
        assert "Traceback" not in server.run("journalctl -u boyoboink")

        server = move(host, server)
        finish_match(host, *match)
        see_that_the_site_sends_mail(host, inbox)
        see_that_it_is_confined(host, server)
        assert "Traceback" not in server.run("journalctl -u boyoboink")

    assert not host.unused


def test_a_site_of_release_0_2_0_is_upgraded(host):
    if not sources.is_in_history(RELEASE_0_2_0):
        pytest.skip("Release 0.2.0 is not in this checkout's history.")
    server = host.rent(DOMAIN, "bookworm")
    install_packages(host, server)
    sources.copy_commit(RELEASE_0_2_0, server.path("/root/old-source"))
    with server.fetching_packages():
        host.type(SET_UP_0_2_0, on=server)
    host.trust(server)
    see_that_it_answers(host)
    match, proxy = start_match(host), server.run("cat /etc/caddy/*")

    upgrade(host, server)

    assert list(server.path("/var/lib/boyoboink/backups").glob("before-upgrade-*.zip"))
    assert server.run("cat /etc/caddy/*") == proxy
    finish_match(host, *match)

    server.run("echo DAILY_BACKUPS=sometimes >> /etc/boyoboink.env")
    with server.fetching_packages():
        output = host.type(f"! {INSTALL}", on=server)
    assert "DAILY_BACKUPS must be 1 or 0" in output
    assert "The site did not start." in output
