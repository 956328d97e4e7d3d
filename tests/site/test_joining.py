from graphlib import CycleError
from pathlib import Path

import pytest

from config.runtime.joining import CannotJoin, joined
from games.catalog import GAMES


def source(name):
    return (Path("static") / name).read_text(encoding="utf-8")


def test_stylesheets_are_joined_in_order_and_their_addresses_still_lead_to_the_same_files():
    files = {
        "css/joined/all.css": '@import "inner.css";\n@import "../b.css";\n',
        "css/joined/inner.css": '@import "../a.css";',
        "css/a.css": 'a { background: url("../icons/a.svg"); }',
        "css/b.css": 'b { mask: url("data:image/svg+xml,b"); }',
    }
    assert joined("css/joined/all.css", files.get).splitlines() == [
        'a { background: url("../../icons/a.svg"); }',
        files["css/b.css"],
    ]
    assert joined("css/a.css", files.get) is None


def test_a_module_comes_once_and_before_those_that_import_it():
    files = {
        "js/a.js": 'import "./sub/b.js";\nimport { c as d } from "./c.js";\nfirst(d);',
        "js/sub/b.js": 'import { c } from "../c.js";\nsecond(c);',
        "js/c.js": "export const c = third();",
    }
    script = joined("js/a.js", files.get)
    assert script.count("third(") == 1
    assert script.index("third(") < script.index("second(") < script.index("first(")
    assert 'const { c: d } = $modules["js/c.js"];' in script


def test_only_comments_on_lines_of_their_own_are_left_out():
    kept = 'open("https://example.com/*"); // Why.\n/* Before. */ go();\n'
    module = f"// One.\n{kept}  /** Two\n  lines. */\nstop();"
    script = joined("js/a.js", {"js/a.js": 'import "./b.js";', "js/b.js": module}.get)
    assert f"{{\n{kept}stop();" in script


@pytest.mark.parametrize(
    "line",
    [
        "export let changing = 1;",
        "export default 1;",
        'import * as all from "./a.js";',
        'const later = () => import("./a.js");',
        "const here = import.meta.url;",
    ],
)
def test_what_would_mean_something_else_once_joined_is_refused(line):
    with pytest.raises(CannotJoin, match=r"js/b\.js"):
        joined("js/a.js", {"js/a.js": 'import "./b.js";', "js/b.js": line}.get)


def test_a_circle_of_imports_is_refused():
    with pytest.raises(CycleError):
        joined("js/a.js", {"js/a.js": 'import "./b.js";', "js/b.js": 'import "./a.js";'}.get)


def test_all_of_the_sites_own_files_can_be_joined():
    for path in [*Path("static/css").rglob("*.css"), *Path("static/js").rglob("*.js")]:
        joined(path.relative_to("static").as_posix(), source)


@pytest.mark.parametrize("key", GAMES)
def test_a_table_has_every_games_stylesheet(key):
    assert f'@import "../games/{key}.css";' in source("css/joined/table.css")
