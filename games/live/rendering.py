"""Parts as HTML. Equal parts are rendered once, whoever they are for."""

import re
from functools import lru_cache

from django.template.loader import get_template
from django.utils.safestring import SafeString

from games.engine.parts import Part

_INDENT = re.compile(r"\s*\n\s*")


@lru_cache(maxsize=8192)
def render(part: Part) -> SafeString:
    context: dict[str, object] = {"id": part.id, **dict(part.values)}
    context |= {name: render(slot) for name, slot in part.slots}
    context["items"] = SafeString("".join(map(render, part.items)))
    html = get_template(part.template).render(context)
    return SafeString(_INDENT.sub(" ", html).strip())
