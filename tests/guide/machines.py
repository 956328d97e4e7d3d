"""Clean Debian machines, booted by systemd-nspawn on a network that only they share."""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psutil

from tests.support.waiting import until

# What a hosting company's emptiest image has.
PACKAGES = "systemd,systemd-sysv,dbus,ca-certificates,iproute2,openssh-server"
TIMERS = ("apt-daily.timer", "apt-daily-upgrade.timer", "systemd-timesyncd.service")
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
AUTHORITIES = "/etc/ssl/certs/ca-certificates.crt"
OWN_AUTHORITIES = "/usr/local/share/ca-certificates"
UPLINK_DNS = "10.0.2.3"  # slirp4netns passes these queries to this machine's resolver.
CLONE_NEWNET = 0x40000000
# nspawn sees only the machine's own network, cgroup and processes. Its mounts end with it.
BOOT = """
echo $$ > "$1/cgroup.procs"
exec nsenter --net="$3" unshare --mount --cgroup --pid --fork --mount-proc sh -ec '
    mount -t tmpfs tmpfs /run
    mount -t tmpfs tmpfs /sys/fs/cgroup
    mount -t cgroup2 cgroup2 /sys/fs/cgroup
    exec systemd-nspawn --boot --directory="$2" --keep-unit \
        --register=no --link-journal=no --resolv-conf=off --console=read-only' - "$@"
"""


def run(*command, **options):
    """Returns all that it printed."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "input": ""}
    done = subprocess.run(command, text=True, timeout=1800, **streams | options)
    assert done.returncode == 0, f"{command} ended with {done.returncode}:\n{done.stdout}"
    return done.stdout


def cgroups():
    mounts = (each.mountpoint for each in psutil.disk_partitions(True) if each.fstype == "cgroup2")
    own = Path("/proc/self/cgroup").read_text().rpartition("0::/")[2].strip()
    return next((Path(mount) / own for mount in mounts), None)


def obstacle():
    """Why machines can't be booted here, if they can't."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "Booting containers needs root, on Linux."
    if not all(map(shutil.which, ("debootstrap", "systemd-nspawn", "slirp4netns", "ip"))):
        return "Needs Debian's debootstrap, systemd-container, slirp4netns and iproute2."
    if subprocess.run(["unshare", "--mount", "--net", "--cgroup", "true"]).returncode:
        return "This machine doesn't allow new namespaces."
    if not (cgroups() and os.access(cgroups(), os.W_OK) and Path("/dev/net/tun").exists()):
        return "Needs a writable cgroup2 hierarchy, and /dev/net/tun."
    return None


def image(release, cache):
    tarball, root = cache / f"{release}.tar", cache / release
    if not tarball.exists():
        mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
        shutil.rmtree(root, ignore_errors=True)
        options = ("--variant=minbase", f"--include={PACKAGES}")
        run("unshare", "--mount", "debootstrap", *options, release, root, *mirrors.split()[:1])
        run("tar", "-C", root, "-cf", draft := cache / "draft", ".")
        draft.rename(tarball)
        shutil.rmtree(root)
    return tarball


def pip_configuration():
    shared = ("index-url", "proxy", "trusted-host", "default-timeout", "timeout")
    lines = run(sys.executable, "-m", "pip", "config", "list").splitlines()
    pairs = (line.partition("=")[::2] for line in lines)
    found = {key.rpartition(".")[2]: value.strip("'") for key, value in pairs}
    chosen = "".join(f"{key} = {found[key]}\n" for key in shared if key in found)
    return f"[global]\ncert = {AUTHORITIES}\n{chosen}"


class Machine:
    def __init__(self, tarball, root):
        self.tarball, self.root = tarball, root

    def __enter__(self):
        with ExitStack() as stack:
            self.root.mkdir()
            stack.callback(run, "rm", "-rf", "--one-file-system", self.root)
            run("tar", "-C", self.root, "-xf", self.tarball)
            self._configure()
            # The network outlives a power cut, as a process of its own holds it.
            holder = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self._holder = stack.enter_context(subprocess.Popen(holder, **pipes))
            self._holder.stdout.readline()
            self._network = f"/proc/{self._holder.pid}/ns/net"
            self.ip("link set lo up")
            self._cgroup = cgroups() / f"boyoboink-{uuid4().hex}"
            stack.callback(self.cut_power)
            self.boot()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._cleanup.close()

    def _configure(self):
        """It gets packages as this machine does, and starts nothing that would call out."""
        self.write("/etc/pip.conf", pip_configuration())
        proxies = run("apt-config", "dump", "Acquire::http", "Acquire::https")
        self.write("/etc/apt/apt.conf.d/90outer", proxies)
        for authority in Path(OWN_AUTHORITIES).rglob("*.crt"):
            self.trust(authority.stem, authority.read_text())
        self.write("/etc/resolv.conf", f"nameserver {UPLINK_DNS}\n")
        self.write("/etc/hostname", f"{self.root.name}\n")
        self.write("/etc/hosts", f"127.0.0.1 localhost {self.root.name}\n")
        self.write("/etc/machine-id", f"{uuid4().hex}\n")
        self.write("/etc/dpkg/dpkg.cfg.d/quick", "force-unsafe-io\n")
        for unit in TIMERS:
            (self.root / "etc/systemd/system" / unit).symlink_to("/dev/null")

    def boot(self):
        self._cgroup.mkdir()
        log = self.root.with_suffix(".console")
        with log.open("w") as console:
            self._nspawn = subprocess.Popen(
                ["sh", "-ec", BOOT, "-", self._cgroup, self.root, self._network],
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
            )

        def systemd():
            assert self._nspawn.poll() is None, log.read_text()
            with suppress(psutil.NoSuchProcess):
                nspawn = psutil.Process(self._nspawn.pid).children()
                children = (child for each in nspawn for child in each.children())
                return next((each for each in children if each.name() == "systemd"), None)

        self._init = until(systemd, seconds=120, every=0.2)
        states = ("running\n", "degraded\n")
        state = "systemctl is-system-running --wait || :"
        until(lambda: self.run(state) in states, seconds=120, every=0.2)

    def cut_power(self):
        if self._cgroup.exists():
            (self._cgroup / "cgroup.kill").write_text("1")
            self._nspawn.wait()
            until(lambda: "populated 0" in (self._cgroup / "cgroup.events").read_text(), seconds=60)
            for folder, _, _ in os.walk(self._cgroup, topdown=False):
                Path(folder).rmdir()

    def run(self, script):
        enter = ("nsenter", "--all", f"--target={self._init.pid}")
        environment = {"PATH": PATH, "HOME": "/root", "LANG": "C.UTF-8"}
        return run(*enter, "bash", "-eo", "pipefail", "-c", f"cd\n{script}", env=environment)

    def path(self, name):
        return self.root / name.lstrip("/")

    def write(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_text(text)

    def trust(self, name, certificate):
        """As update-ca-certificates would, in far less time."""
        self.write(f"{OWN_AUTHORITIES}/{name}.crt", certificate)
        self.write(AUTHORITIES, f"{self.path(AUTHORITIES).read_text()}\n{certificate}")

    def ip(self, *commands):
        run("nsenter", f"--net={self._network}", "ip", "-batch", "-", input="\n".join(commands))

    def start_network(self, address):
        self.address = address
        self.ip("link add lan up type bridge", f"address add {address}/24 dev lan")

    def connect(self, other, address):
        other.address, cable = address, other.root.name
        self.ip(f"link add {cable} up master lan type veth peer lan netns {other._holder.pid}")
        other.ip(f"address add {address}/24 dev lan", "link set lan up")

    @contextmanager
    def fetching_packages(self):
        """At any other time, it has no way out."""
        ready, told = os.pipe()
        options = ("--configure", "--mtu=65520", "--disable-host-loopback", f"--ready-fd={told}")
        command = ["slirp4netns", *options, str(self._holder.pid), "uplink"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, pass_fds=[told], **quiet) as uplink:
            os.close(told)
            try:
                assert os.read(ready, 1), "slirp4netns did not start"
                yield
            finally:
                os.close(ready)
                uplink.send_signal(signal.SIGKILL)

    @contextmanager
    def sockets(self):
        """The sockets that this thread opens meanwhile are on that machine."""
        setns = ctypes.CDLL(None).setns  # os.setns needs Python 3.12.
        with Path("/proc/thread-self/ns/net").open() as here, Path(self._network).open() as there:
            assert setns(there.fileno(), CLONE_NEWNET) == 0
            try:
                yield
            finally:
                assert setns(here.fileno(), CLONE_NEWNET) == 0
