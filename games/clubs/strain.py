"""`bench --strain club`: members keep the club's page open, while others open and join tables."""

from collections.abc import Sequence

from django.urls import reverse

from accounts.models import User
from games.bench.crowds import Crowd, Figures, Scene, arriving, seconds_until, tally
from games.bench.person import Person
from games.clubs.models import Member
from games.clubs.services import clubs

PATIENCE_SECONDS = 120
ONE_IN = 8  # Of the members also goes to a table, in a second tab.
AT_A_TABLE = 4
ANNOUNCEMENT = "The final table starts at nine."


def _prepare(users: Sequence[User]) -> dict[str, str]:
    owner, *others = users
    club = clubs.found(owner, "Benchmark Club")
    Member.objects.bulk_create(Member(club=club, user=each) for each in others)
    routes = "club", "open_table", "new_club_announcement"
    return {route: reverse(route, args=[club.slug]) for route in routes}


async def _run(scene: Scene) -> Figures:
    readers, players = scene.people(Person), scene.people(Person)[::ONE_IN]
    codes: list[str] = []

    async def read(person: Person) -> None:
        await person.insist(scene.paths["club"])
        await person.carry_on()

    async def sit(person: Person) -> None:
        if players.index(person) % AT_A_TABLE and codes:
            await person.open(reverse("join"), {"code": codes[-1]})
        elif await person.open(scene.paths["open_table"], {}):
            codes.append(person.browser.path.split("/")[-2])
        await person.carry_on()

    def all_show(element_id: str, text: str) -> bool:
        return all(text in each.shown(element_id) for each in readers)

    async with arriving(readers, scene.seconds, read), arriving(players, 2 * scene.seconds, sit):
        await seconds_until(lambda: all(each.tables for each in players), PATIENCE_SECONDS)
        await players[0].browser.fetch(scene.paths["new_club_announcement"], {"text": ANNOUNCEMENT})
        announced = await seconds_until(
            lambda: all_show("announced", ANNOUNCEMENT), PATIENCE_SECONDS
        )
        opened = await players[0].browser.fetch(scene.paths["open_table"], {})
        code = opened.headers["Location"].split("/")[-2]
        listed = await seconds_until(lambda: all_show("tables", code), PATIENCE_SECONDS)
    return tally(readers) | {
        "up_to_date": sum(
            code in each.shown("tables") and ANNOUNCEMENT in each.shown("announced")
            for each in readers
        ),
        "announcement_seconds": announced,
        "table_seconds": listed,
    }


CROWD = Crowd(people=250, seconds=30, run=_run, prepare=_prepare)
