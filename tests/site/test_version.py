import sys
import tomllib

import pytest

from config import cli
from tests.support.servers import ROOT


@pytest.mark.parametrize("arguments", ["--version", "version", "serve --version"])
def test_the_version_is_the_projects(arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["boyoboink", *arguments.split()])
    cli.main()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert capsys.readouterr().out == f"{project['version']}\n"
