"""Parts as HTML, and changes to them as fragments."""

import re
from functools import cache, lru_cache

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

from games.engine.parts import Change, Part

# Values are escaped, so neither a quote nor a bracket can occur inside one.
_ATTRIBUTE = re.compile(r'([\w-]+)(="[^"]*")?')


def render(part: Part) -> SafeString:
    # Only small parts are remembered. A large one is rarely sent, and would hold the rest again.
    is_large = part.items or any(slot.slots or slot.items for _, slot in part.slots)
    return _render(part) if is_large else _remembered(part)


def _render(part: Part) -> SafeString:
    context: dict[str, object] = {"id": part.id, **dict(part.values)}
    context |= {name: render(slot) for name, slot in part.slots}
    context["items"] = SafeString("".join(map(render, part.items)))
    html = _template(part.template).render(Context(context, use_l10n=False))
    return SafeString(" ".join(html.split()))  # Indentation would be much of a frame.


@cache
def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)


_remembered = lru_cache(maxsize=1024)(_render)


@lru_cache(maxsize=64)  # The seats of a table mostly ask for the same ones, one after another.
def fragment(change: Change) -> str:
    """An out-of-band swap in shorthand, which static/js/table/frames.js spells out for HTMX."""
    old, new, parent = change
    if new is None:
        return f'<i id="{old and old.id}" gone></i>'
    if parent:
        return render(new).replace(' id="', f' into="{parent}" id="', 1)
    if old and (old.template, old.slots, old.items) == (new.template, new.slots, new.items):
        return _revision(render(old), render(new))
    return render(new)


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
