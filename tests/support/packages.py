import fcntl
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

CONDA_PREFIX = Path(tempfile.gettempdir()) / "boyoboink-services"


@contextmanager
def _taking_turns(name):
    """Two test processes may want the same package at once."""
    with CONDA_PREFIX.with_name(f"boyoboink-{name}-{os.geteuid()}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@_taking_turns("apt")
def apt_install(*packages):
    """Install Debian packages if this user may, and say whether that worked."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    quiet = {
        "env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
        "stdout": subprocess.DEVNULL,
    }
    subprocess.run(["apt-get", "update", "-qq"], **quiet)
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]
    return subprocess.run(install, **quiet).returncode == 0


def _libraries_of(package):
    needs = subprocess.run(["apt-cache", "depends", package], capture_output=True, text=True)
    return re.findall(r"Depends: (lib\S+)", needs.stdout)


@_taking_turns("unpack")
def unpacked(package):
    """The folder of a Debian package's files, for one whose installation would add a service."""
    folder = CONDA_PREFIX / f"unpacked-{package}"
    if not folder.exists():
        assert shutil.which("apt-get"), f"This needs Debian's {package}."
        if not _libraries_of(package):
            apt_install()  # For its lists.
        apt_install(*_libraries_of(package))
        CONDA_PREFIX.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CONDA_PREFIX) as draft:
            subprocess.run(["apt-get", "download", "-qq", package], cwd=draft, check=True)
            [archive] = Path(draft).glob("*.deb")
            subprocess.run(["dpkg-deb", "--extract", archive, f"{draft}/files"], check=True)
            Path(draft, "files").rename(folder)
    return folder


def _find(name):
    folders = [*Path("/usr/lib/postgresql").glob("*/bin"), *CONDA_PREFIX.glob("*/bin")]
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))


@_taking_turns("program")
def program(name, package, *, conda=True):
    """Its path. If need be it is installed, from Debian or else from conda-forge."""
    if not _find(name) and not apt_install(package) and conda and shutil.which("micromamba"):
        create = ["micromamba", "create", "-qy", "-p", CONDA_PREFIX / package, "-c", "conda-forge"]
        subprocess.run([*create, package], check=True)
    other_way = " (or micromamba, to have it fetched)" if conda else ""
    return _find(name) or sys.exit(f"Install {package}{other_way}.")
