"""Every language has every message. `make messages` lists what is missing, and compiles them."""

import re

import polib
import pytest
from django.conf import settings

from tests.support.catalogs import DOMAINS, path_of
from tests.support.servers import ROOT

MARKS = re.compile(r"%\(\w+\)[.\d]*[sdf]|%[sd%]|\{\w*\}|</?\w[^>]*>")
MARKED = re.compile(r"""\b_\((["'])(.*?)\1\)""")
NAMES = re.compile(r"BOYO|Boink|TAP")


@pytest.fixture(params=[code for code, _name in settings.LANGUAGES[1:]])
def language(request):
    return request.param


@pytest.fixture(params=DOMAINS)
def domain(request):
    return request.param


@pytest.fixture
def catalog(language, domain):
    return polib.pofile(path_of(language, domain))


def keys(entries):
    return {(each.msgctxt, each.msgid, each.msgid_plural) for each in entries}


def forms(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def test_no_message_is_missing_stale_or_fuzzy(catalog, domain, message_templates):
    assert keys(catalog) == keys(polib.pofile(message_templates[domain]))
    assert keys(catalog) - keys(catalog.translated_entries()) == set()


def test_makemessages_finds_every_message_of_the_regions(message_templates):
    """They are Jinja2, which makemessages reads only through `catalogs.extract`."""
    found = {each.msgid for each in polib.pofile(message_templates["django"])}
    for path in (ROOT / "templates/regions").rglob("*.html"):
        marked = {text for _quote, text in MARKED.findall(path.read_text())}
        assert marked - found == set(), path


def test_each_has_its_plurals_placeholders_tags_and_names(catalog):
    plurals = int(re.search(r"nplurals=(\d+)", catalog.metadata["Plural-Forms"])[1])
    wrong = []
    for entry in catalog:
        allowed = [set(MARKS.findall(text)) for text in (entry.msgid, entry.msgid_plural) if text]
        names = set(NAMES.findall(entry.msgid))
        if len(forms(entry)) != (plurals if entry.msgid_plural else 1) or any(
            set(MARKS.findall(form)) not in allowed or names - set(NAMES.findall(form))
            for form in forms(entry)
        ):
            wrong.append(entry.msgid)
    assert wrong == []


def test_the_compiled_catalog_says_what_its_source_does(catalog, language, domain, tmp_path):
    catalog.save_as_mofile(fresh := tmp_path / "fresh.mo")
    kept = path_of(language, domain).with_suffix(".mo")
    assert str(polib.mofile(kept)) == str(polib.mofile(fresh))
