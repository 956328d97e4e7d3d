"""The site's messages. Run as a module, it updates and compiles each language's catalogs."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import jinja2
import polib
from django.utils.translation import to_locale
from jinja2.ext import extract_from_ast

from tests.support.packages import apt_install
from tests.support.servers import ROOT

LOCALE = ROOT / "config/locale"
DOMAINS = ("django", "djangojs")
_SOURCES = ("accounts", "config", "games", "templates", "static/js")


def path_of(language, domain):
    return LOCALE / to_locale(language) / "LC_MESSAGES" / f"{domain}.po"


def extract(folder):
    """A template for each domain. It is made from a copy, so as to leave the catalogs alone."""
    assert shutil.which("xgettext") or apt_install("gettext"), "This needs GNU gettext."
    for name in _SOURCES:
        left_out = shutil.ignore_patterns("__pycache__", "locale", "migrations")
        shutil.copytree(ROOT / name, folder / name, ignore=left_out)
    for path in list((folder / "templates/regions").rglob("*.html")):
        _as_python(path)
    (folder / "locale").mkdir()
    for domain in DOMAINS:
        command = [sys.executable, "-m", "django", "makemessages", "-l", "en", "-d", domain]
        environment = {"PATH": os.environ["PATH"]}
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return {domain: folder / f"locale/en/LC_MESSAGES/{domain}.po" for domain in DOMAINS}


def _as_python(path):
    """makemessages can't read Jinja2, so it is given a template's calls to gettext instead."""
    found = extract_from_ast(jinja2.Environment().parse(path.read_text()), babel_style=False)
    path.with_suffix(".html.py").write_text("".join(f"{name}{texts}\n" for _, name, texts in found))
    path.unlink()


def main():
    with tempfile.TemporaryDirectory() as folder:
        for domain, template in extract(Path(folder)).items():
            for path in sorted(LOCALE.glob(f"*/LC_MESSAGES/{domain}.po")):
                merge = ["msgmerge", "--quiet", "--no-fuzzy-matching", path, template]
                merged = subprocess.run(merge, check=True, capture_output=True).stdout
                tidy = ["msgattrib", "--no-obsolete", "--no-wrap", "--add-location=file"]
                subprocess.run([*tidy, "-o", path], input=merged, check=True)
                _compile(path)


def _compile(path):
    catalog = polib.pofile(path)
    catalog.metadata.pop("POT-Creation-Date", None)  # It would change every file at every run.
    catalog.wrapwidth = 0
    catalog.save()
    catalog.save_as_mofile(path.with_suffix(".mo"))
    if waiting := len(catalog.untranslated_entries()) + len(catalog.fuzzy_entries()):
        sys.stdout.write(f"{path.relative_to(ROOT)}: {waiting} to translate\n")


if __name__ == "__main__":
    main()
