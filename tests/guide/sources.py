"""Copies of the project's source, as a host would unpack them."""

import shutil
import subprocess

from tests.guide.machines import run
from tests.support.servers import ROOT


def copy_current(folder):
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)


def is_in_history(commit):
    return subprocess.run(["git", "cat-file", "-e", commit], cwd=ROOT).returncode == 0


def copy_commit(commit, folder):
    folder.mkdir()
    run("git", "archive", "--output", tarball := folder.with_suffix(".tar"), commit, cwd=ROOT)
    run("tar", "-C", folder, "-xf", tarball)
