"""Joins a stylesheet or a script with all that it imports, so that a browser needs one request.

The sources are standard CSS and JavaScript modules, which also work as they are. Only the plain
forms of `@import`, `import` and `export` are known here, and any other is refused.
"""

import posixpath
import re
from collections.abc import Callable
from graphlib import TopologicalSorter

Read = Callable[[str], str]  # From a static file's name to its text.

_CSS_IMPORT = re.compile(r'^@import "([^":]+)";$', re.MULTILINE)
_CSS_URL = re.compile(r'url\("([^":#/][^":]*)"\)')
_IMPORT = re.compile(r'^import (?:(\{[\w\s,$]+\}) from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
# Only a comment that has its lines to itself, as any other might be part of a string.
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)
_UNKNOWN = re.compile(r"^(?:@import|import|export)\b.*|.*\bimport(?:\(|\.meta).*", re.MULTILINE)


class CannotJoin(ValueError):
    pass


def joined(name: str, read: Read) -> str | None:
    """The file with its imports in it and without its comments, or `None` if it has none."""
    if not re.search(r"^@?import\b", read(name), re.MULTILINE):
        return None
    text = _stylesheet(name, read, name) if name.endswith(".css") else _script(name, read)
    return _COMMENT.sub("", text)


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _checked(name: str, text: str) -> str:
    if unknown := _UNKNOWN.search(text):
        raise CannotJoin(f"{name} can't be joined, because of this line: {unknown[0]}")
    return text


def _stylesheet(name: str, read: Read, into: str) -> str:
    def moved(url: re.Match[str]) -> str:
        return f'url("{posixpath.relpath(_beside(name, url[1]), posixpath.dirname(into))}")'

    text = _CSS_URL.sub(moved, read(name))
    text = _CSS_IMPORT.sub(lambda found: _stylesheet(_beside(name, found[1]), read, into), text)
    return _checked(name, text)


def _script(entry: str, read: Read) -> str:
    """Two scripts on a page may hold the same module. As in the sources, it runs only once."""
    imports: dict[str, list[str]] = {}
    parts = ["const $modules = (globalThis.$modules ??= {});"]

    def add(name: str) -> None:
        if name in imports:
            return
        source = read(name)
        imports[name] = [_beside(name, path) for _, path in _IMPORT.findall(source)]
        for imported in imports[name]:
            add(imported)
        parts.append(_module(name, source))

    add(entry)
    TopologicalSorter(imports).prepare()  # Raises on a circle, which only real modules can run.
    return "\n".join(parts)


def _module(name: str, source: str) -> str:
    def bound(found: re.Match[str]) -> str:
        names = found[1] and re.sub(r"\s+as\s+", ": ", found[1])
        return f'const {names} = $modules["{_beside(name, found[2])}"];' if names else ""

    exports = ", ".join(exported for _, exported in _EXPORT.findall(source))
    body = _checked(name, _EXPORT.sub(r"\1", _IMPORT.sub(bound, source)))
    return f'$modules["{name}"] ??= (() => {{\n{body}\nreturn {{ {exports} }};\n}})();'
