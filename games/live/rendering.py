"""Parts as HTML, and changes to them as fragments."""

import re
from functools import lru_cache

from django.template.loader import get_template
from django.utils.safestring import SafeString

from games.engine.parts import Change, Part

_INDENT = re.compile(r"\s*\n\s*")
# Values are escaped, so neither a quote nor a bracket can occur inside one.
_ATTRIBUTE = re.compile(r'([\w-]+)(="[^"]*")?')


def render(part: Part) -> SafeString:
    # Only leaves are remembered. A container is rarely sent, and would hold them all again.
    return _render(part) if part.slots or part.items else _render_leaf(part)


def _render(part: Part) -> SafeString:
    context: dict[str, object] = {"id": part.id, **dict(part.values)}
    context |= {name: render(slot) for name, slot in part.slots}
    context["items"] = SafeString("".join(map(render, part.items)))
    html = get_template(part.template).render(context)
    return SafeString(_INDENT.sub(" ", html).strip())


_render_leaf = lru_cache(maxsize=3000)(_render)


def fragment(change: Change) -> str:
    """An out-of-band swap. One that names no way of swapping is morphed in."""
    old, new, parent = change
    if new is None:
        return f'<i id="{old and old.id}" hx-swap-oob="delete"></i>'
    if parent:
        # Under idiomorph's extension, `beforeend` adds the element itself and not its children.
        return render(new).replace(' id="', f' hx-swap-oob="beforeend:#{parent}" id="', 1)
    return _revision(render(old), render(new)) if old else render(new)


@lru_cache(maxsize=256)  # The seats of a table mostly ask for the same ones.
def _revision(old: str, new: str) -> str:
    """Just the root's attributes if nothing else differs, with `!` before each one to remove."""
    old_tag, _, old_content = old.partition(">")
    new_tag, _, new_content = new.partition(">")
    if old_content != new_content:
        return new
    was, now = dict(_ATTRIBUTE.findall(old_tag)), dict(_ATTRIBUTE.findall(new_tag))
    edits = [name + value for name, value in now.items() if was.get(name) != value]
    edits += [f"!{name}" for name in was if name not in now]
    return f"<i id{now['id']} patch {' '.join(edits)}></i>" if edits else ""
