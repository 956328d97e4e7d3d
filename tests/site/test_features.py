"""The core names no feature, so the site works when their packages are deleted."""

import ast
import json
import re
import shutil
import sys
from random import Random

import pytest
from django.conf import settings

from games.bench.screen import Screen
from tests.support.cast import PASSWORD
from tests.support.servers import ROOT, Server
from tests.support.sockets import room_socket
from tests.support.visitors import Visitor

SOURCES = ("accounts", "config", "games", "static", "templates")


def names_in(paths, pattern):
    return {name for path in paths for name in re.findall(pattern, path.read_text())}


def test_each_answer_is_to_a_hook_that_exists():
    sources = [path for folder in SOURCES for path in (ROOT / folder).rglob("*.py")]
    answers = {
        node.name if isinstance(node, ast.FunctionDef) else node.targets[0].id
        for path in ROOT.glob("games/*/hooks.py")
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.FunctionDef | ast.Assign)
    }
    assert answers == names_in(sources, r'Hook\[.*\]\("(\w+)"\)')


@pytest.mark.parametrize(
    ("folder", "call"),
    [("templates", r'{% slot "(\w+)"'), ("templates/regions", r'slot\("(\w+)"')],
    ids=["pages", "regions"],
)
def test_each_template_in_slots_fills_one_that_exists(folder, call):
    filled = {path.stem for path in (ROOT / folder).glob("*/slots/*.html")}
    assert filled == names_in((ROOT / folder).rglob("*.html"), call)


def copy_without(features, folder):
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "manage.py", folder)
    listed = (folder / "config/settings.py").read_text()
    for feature in features:
        name = feature.rpartition(".")[2]
        shutil.rmtree(folder / "games" / name)
        shutil.rmtree(folder / "templates" / name)
        shutil.rmtree(folder / "templates/regions" / name, ignore_errors=True)  # It may have none.
        listed = re.sub(rf'\n *"{feature}",.*', "", listed)
    (folder / "config/settings.py").write_text(listed)


@pytest.mark.install
@pytest.mark.parametrize("deleted", [settings.FEATURES, ["games.tournaments"]], ids=["all", "one"])
def test_the_site_works_without(deleted, tmp_path):
    copy_without(deleted, site := tmp_path / "site")
    (data := tmp_path / "data").mkdir()
    program = sys.executable, site / "manage.py"
    with Server(data, program, PYTHONPATH=str(site)) as server:
        mina = Visitor(server.url)
        assert mina.post("/accounts/signup/", username="Mina", password1=PASSWORD) == "/"
        assert "Tournaments" not in mina.get("/")
        room = mina.post("/play/", game="boyo", bots=1, profile="Regular")
        with room_socket(server.url, room, mina.cookie("sessionid")) as tab:
            (screen := Screen()).apply(tab.recv(10))
            dealt = screen.seen
            tab.send(json.dumps(screen.click(Random(0))))
            while screen.seen == dealt:
                screen.apply(tab.recv(10))
        shown = re.search(r'data-match="(\d+)"', mina.get(room))[1]
        mina.post(f"{room}leave/", {"Shown-Match": shown})
        [match] = set(re.findall(r'href="(/matches/\w+/)"', mina.get("/matches/")))
        pages = [match, f"{match}replay/", mina.post("/new/", game="boink")]
        pages += ["/accounts/", "/accounts/delete/", "/profile/", "/leaderboard/", "/learn/boyo/"]
        if "games.clubs" not in deleted:
            pages.append(mina.post("/clubs/new/", name="Tuesday Club"))
        for path in pages:
            assert "Mina" in mina.get(path), path
    assert "Traceback" not in server.output
