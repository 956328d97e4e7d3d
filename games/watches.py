"""What a page can watch over its live connection, so that it needn't poll.

A watch gives each thing a stamp, which differs whenever the page should. The page is sent the new
stamp, and asks an ordinary view for the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.signing import BadSignature, Signer
from django.db.models import OuterRef, Subquery
from django.utils.crypto import salted_hmac

from config.runtime.hooks import Hook
from games import broadcast
from games.models import Move, Room


@dataclass(frozen=True, eq=False)
class Watch:
    name: str
    # From ids to their stamps, in a fixed number of queries. An id that is left out has "".
    stamps: Callable[[Set[int]], Mapping[int, str]]
    place: str = ""  # Where those who watch it are present.

    def changed(self) -> None:
        """Have every process look now. Each looks every 2 s anyway."""
        broadcast.send_on_commit("watch_changed", watch=self.name)


WATCHES = Hook[Sequence[Watch]]("watches")


def stamps_from(rows: Iterable[Sequence[Any]]) -> dict[int, str]:
    """Each row is an id and some facts. The stamps give none of those away."""
    facts = defaultdict(list)
    for pk, *rest in rows:
        facts[pk].append(rest)
    return {pk: salted_hmac(__name__, repr(its)).hexdigest()[:12] for pk, its in facts.items()}


def positions(room_ids: Collection[int]) -> dict[int, tuple[int, int]]:
    """Each room's version and last move number, in one query."""
    moves = Move.objects.filter(match=OuterRef("match")).order_by("-number").values("number")
    rows = Room.objects.filter(pk__in=room_ids).values_list("pk", "version", Subquery(moves[:1]))
    return {pk: (version, number or 0) for pk, version, number in rows}


# Any change to a room, or move at its table.
ROOM = Watch("room", lambda room_ids: stamps_from(positions(room_ids).items()))


def all_watches() -> dict[str, Watch]:
    return {each.name: each for feature in ([ROOM], *WATCHES) for each in feature}


class Watched(NamedTuple):
    watch: Watch
    id: int


def token(name: str, about: int | None = None) -> str:
    """Signed, so that a page can watch only what a view has shown it."""
    return Signer(salt=__name__).sign(f"{name}:{about or ''}")


def stamp(name: str, about: int) -> str:
    """As things stand, for an element that needn't ask again when its page connects."""
    return all_watches()[name].stamps({about}).get(about, "")


def read_token(text: str, user_id: int | None) -> Watched | None:
    """A token that is about nothing else is about whoever is signed in."""
    try:
        name, _colon, about = Signer(salt=__name__).unsign(text).partition(":")
    except BadSignature:
        return None
    watch = all_watches().get(name)
    pk = int(about) if about else user_id
    return Watched(watch, pk) if watch and pk else None
