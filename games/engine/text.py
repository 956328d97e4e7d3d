"""Marks what the rules say to a player. `games.language.translate` puts it into their language."""


def gettext_noop(text: str) -> str:
    """Does nothing, under a name that `makemessages` looks for."""
    return text


class Sentence(str):
    """English with named values, which keeps its template so that it can be translated."""

    template: str
    values: dict[str, object]
    context: str = ""


def sentence(template: str, /, **values: object) -> Sentence:
    """Mark the template with `gettext_noop`. A value is translated only if it is a `Sentence`."""
    text = Sentence(template % values)
    text.template, text.values = template, values
    return text


def pgettext_lazy(context: str, text: str) -> Sentence:
    """For English that is also used in another sense. `makemessages` looks for this name."""
    marked = sentence(text)
    marked.context = context
    return marked
