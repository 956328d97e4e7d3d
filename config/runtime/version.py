"""The site's version, which is written only in pyproject.toml."""

import tomllib
from importlib import metadata
from pathlib import Path


def _read() -> str:
    root = Path(__file__).resolve().parents[2]
    if not (root / "templates").is_dir() or not (root / "pyproject.toml").is_file():
        return metadata.version("boyoboink")
    # A checkout may have moved on since it was installed.
    return str(tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["version"])


VERSION = _read()
