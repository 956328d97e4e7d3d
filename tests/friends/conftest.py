from types import SimpleNamespace

import pytest

from accounts import moderation
from games import notices
from games.rooms.services import chat


@pytest.fixture
def told():
    """The sentences that wait for someone, kept as the contract of `games.notices` promises."""
    waiting, given = {}, []

    def keep(kind, user_ids, about, **details):
        given.extend((kind.key, pk) for pk in user_ids)
        waiting.update({(kind, about, pk): details for pk in user_ids})

    def clear(kinds, about, user_ids, **details):
        for kind, its, pk in list(waiting):
            if kind in kinds and its == about and (user_ids is None or pk in user_ids):
                del waiting[kind, its, pk]

    def sentences(user):
        theirs = [(kind, about) for kind, about, pk in waiting if pk == user.pk]
        return [kind.word(SimpleNamespace(user=user, about=about)) for kind, about in theirs]

    sentences.given = given
    notices.notified.connect(keep)
    notices.withdrawn.connect(clear)
    yield sentences
    notices.notified.disconnect(keep)
    notices.withdrawn.disconnect(clear)


@pytest.fixture(params=["block", "mute", "moderator's mute"])
def silence(request, moderator):
    """Each way in which `sender` stops reaching `reader` and can still use the site."""

    def apply(sender, reader):
        if request.param == "moderator's mute":
            moderation.sanction(moderator, sender, "mute", "Hush.", None)
        else:
            chat.ignore(reader, sender, blocks=request.param == "block")

    return apply
