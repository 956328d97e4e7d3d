"""Someone who follows docs/going-online.md, from a computer of their own.

No command on the page is changed. These are all the things that stand in for real ones:

- Domain: the page's example names are in /etc/hosts, in place of DNS.
- Hosts: containers on a private network. They have a way out only while they fetch packages.
- Certificate: Caddy is told to use its local authority, which the computer then trusts.
- Mail: a server of the test's own, with its own authority. It has `MAIL_LOGIN` as its one account.
- Typing: SSH takes a new server's key without asking, and settings are added without an editor.
"""

import re
import shlex
import socket
import ssl
import textwrap
from contextlib import contextmanager, nullcontext
from email import message_from_bytes, policy
from unittest import mock

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.guide import sources
from tests.guide.machines import AUTHORITIES
from tests.support.servers import ROOT

DOMAIN, NEW_SERVER, MAIL_SERVER = "cards.example.org", "new.example.org", "mail.example.org"
SITE = f"https://{DOMAIN}"
HOST_KEY = "/etc/ssh/ssh_host_ed25519_key"
NETWORK = "10.77.0"
LOCAL_CERTIFICATES = "{\nlocal_certs\nskip_install_trust\n}\n"
CADDY_AUTHORITY = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"
MAIL_LOGIN = (b"cards@example.org", b"a$b&c#d/e'f\"g\\h%i j")
MAIL_LOGIN_TYPED = "cards@example.org:a$b&c%23d%2Fe'f\"g%5Ch%25i j"

PAGE = (ROOT / "docs/going-online.md").read_text()
_FENCED = re.findall(r"^ *```\w+\n(.*?)^ *```", PAGE, re.M | re.S)
BLOCKS = [textwrap.dedent(block) for block in _FENCED]


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class Host:
    def __init__(self, boot):
        self._boot, self._names, self._servers = boot, {}, []
        self._mail_authority = trustme.CA()
        self.unused = set(BLOCKS)
        self.computer = boot("computer", "bookworm")
        self.computer.start_network(f"{NETWORK}.1")
        with self.computer.fetching_packages():
            self.computer.run("apt-get update; apt-get install -y curl rsync")
        self.computer.run("ssh-keygen -t ed25519 -N '' -f .ssh/id_ed25519")
        self.computer.write("/root/.ssh/config", "StrictHostKeyChecking accept-new\n")
        sources.copy_current(self.computer.path("/root/source"))

    def rent(self, name, release):
        server = self._boot(f"server{len(self._servers)}", release)
        self._servers.append(server)
        self.computer.connect(server, f"{NETWORK}.{len(self._servers) + 1}")
        key = self.computer.path("/root/.ssh/id_ed25519.pub").read_text()
        server.write("/root/.ssh/authorized_keys", key)
        server.run(f"rm /etc/ssh/ssh_host_*; ssh-keygen -t ed25519 -N '' -f {HOST_KEY}")
        server.run("systemctl restart ssh")
        server.run(f"echo {self.computer.address} {MAIL_SERVER} >> /etc/hosts")
        server.trust("mail", self._mail_authority.cert_pem.bytes().decode())
        self.point(name, server)
        return server

    def point(self, name, server):
        self._names[name] = server.address
        lines = (f"{address} {name}\n" for name, address in self._names.items())
        self.computer.write("/etc/hosts", "127.0.0.1 localhost\n" + "".join(lines))

    def keep_certificates_local(self, server):
        shipped = server.path("/etc/caddy/Caddyfile").read_text()
        server.write("/etc/caddy/Caddyfile", LOCAL_CERTIFICATES + shipped)

    def trust(self, server):
        self.computer.trust(server.root.name, server.path(CADDY_AUTHORITY).read_text())

    def block(self, words):
        """The one block on the page that has these words."""
        [found] = (each for each in BLOCKS if words in each)
        self.unused.discard(found)
        return found

    def follow(self, words, on=None, sees="", fetches=False):
        """Runs a block on the computer or a server, and sees what the page says that it prints."""
        with on.fetching_packages() if fetches else nullcontext():
            output = self.type(self.block(words), on)
        assert sees in PAGE
        assert sees in output
        return output

    def type(self, script, on=None):
        if on is None:
            return self.computer.run(f"cd source\n{script}")
        remote = shlex.join(["bash", "-eo", "pipefail", "-c", script])
        return self.computer.run(shlex.join(["ssh", f"root@{on.address}", remote]))

    def add_settings(self, words, server):
        with server.path("/etc/boyoboink.env").open("a") as settings:
            settings.write(self.block(words).replace("USER:PASSWORD", MAIL_LOGIN_TYPED))

    @contextmanager
    def browsing(self):
        def resolve(name, *rest, resolve=socket.getaddrinfo, **options):
            return resolve(self._names[name], *rest, **options)

        with (
            self.computer.sockets(),
            mock.patch("socket.getaddrinfo", resolve),
            mock.patch.dict("os.environ", SSL_CERT_FILE=str(self._authorities)),
        ):
            yield

    def tls(self):
        return ssl.create_default_context(cafile=self._authorities)

    @property
    def _authorities(self):
        return self.computer.path(AUTHORITIES)

    @contextmanager
    def receiving_mail(self):
        def check(server, session, envelope, mechanism, given):
            return AuthResult(success=tuple(given) == MAIL_LOGIN, handled=False)

        inbox, tls = Inbox(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._mail_authority.issue_cert(MAIL_SERVER).configure_cert(tls)
        security = {"tls_context": tls, "require_starttls": True, "auth_required": True}
        with self.computer.sockets():
            server = Controller(inbox, self.computer.address, 587, authenticator=check, **security)
            server.start()
        try:
            yield inbox
        finally:
            server.stop()
