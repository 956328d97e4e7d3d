import json
import re

import pytest
from django.core.management import call_command

from tests.support.servers import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_the_example_record_gives_the_example_verdict(tmp_path, capsys):
    record, verdict = re.findall(r"```json\n(.*?)```", (ROOT / "docs/records.md").read_text(), re.S)
    (tmp_path / "example.json").write_text(record)
    call_command("verify", tmp_path / "example.json")
    assert json.loads(capsys.readouterr().out) == json.loads(verdict)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_find_their_headings(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text()):
        assert anchor in anchors_of(page.parent / name if name else page)
