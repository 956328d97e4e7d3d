from django.utils.translation import gettext

from games.engine.text import Sentence


def translate(text: str) -> str:
    """Text that was marked without Django (games/engine/text.py), in the viewer's language."""
    if not isinstance(text, Sentence):
        return gettext(text)
    values = {k: translate(v) if isinstance(v, Sentence) else v for k, v in text.values.items()}
    return gettext(text.template) % values
