"""The tour of the climb."""

from games.models import BotProfile
from games.rooms.services import membership
from tests.browser.tours.common import browse
from tests.support.climb import begun, finish, opponent, played


def climb(visit, size, mina, otto, jo):
    pip, magpie = (f"/climb/boink/{opponent(name).pk}/" for name in ("Pip", "Magpie"))
    yield from browse(visit(size=size), {"climb-newcomer": "/climb/", "climb-opponent": pip})
    played(mina)
    membership.leave((given_up := begun(mina, "Doze")).match.room, mina)
    challenge = begun(mina, "Doze")
    you = visit(mina, size=size)
    yield from browse(you, {"climb-under-way": "/climb/", "climb-one-at-a-time": magpie})
    you.enter(challenge.match.room)
    yield "climb-table", you
    finish(challenge)
    you.page.reload()
    you.sees("Rematch")
    yield "climb-final", you
    BotProfile.objects.filter(name="Magpie").update(memory=0.1)
    paths = {
        "climb": "/climb/boink/",
        "climb-unrated": magpie,
        "climb-given-up": given_up.match.get_absolute_url(),
        "home-with-climb": "/",
        "profile-with-climb": "/profile/",
    }
    yield from browse(you, paths)
