"""What is done on one server process holds for the people on another."""

import re
from collections import Counter
from contextlib import ExitStack
from itertools import chain
from urllib.error import HTTPError

import pytest

from games.boyo.rule_set import RULEBOOK
from games.catalog import GAMES
from games.engine.record import read_record, replay
from tests.faults.two_processes import PATIENCE, Seat, signed_in, two_servers
from tests.support.waiting import until

pytestmark = pytest.mark.faults

# Each seat's first card matches the discard.
EIGHTS = 'stacked("8S 3C 4C 5C", "8D 3D 4D 6D", then="8H 2S")'


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with two_servers(tmp_path_factory.mktemp("two-processes")) as site:
        yield site


@pytest.fixture(scope="module")
def admin(pair):
    """On the first server."""
    pair.ask('answer(len(users("Root", is_staff=True, is_superuser=True)))')
    return signed_in(pair.one, "Root")


@pytest.fixture
def sit():
    with ExitStack() as closing:
        yield lambda server, name, scene: Seat(server, name, scene, closing)


def one_round(pair, names, played="0 ready, 1 ready", settings=""):
    return pair.ask(f"""
        people, deal = users(*{names}), {EIGHTS}
        room = table("boyo", *people, deal=deal, played={played!r}, rounds=1, decks=1, {settings})
        answer(scene(room))
    """)


def sit_apart(pair, sit, names, **scene):
    """Two people in a round of BOYO: the first on server one, and the second on server two."""
    scene = one_round(pair, names, **scene)
    return sit(pair.one, names[0], scene), sit(pair.two, names[1], scene)


def finish(first, second):
    first.plays("call")
    second.plays("draw", "discard", "end_turn")
    for seat in (first, second):
        seat.wait(lambda seat=seat: seat.screen.is_over)


def downloaded(seat):
    return seat.visitor.get(f"{seat.scene['page']}record.json")


def refusal(action, *arguments):
    with pytest.raises(HTTPError) as refused:
        action(*arguments)
    with refused.value as response:
        return response.read().decode()


@pytest.mark.parametrize(
    ("order", "at_once"), [((0, 1), False), ((1, 0), False), ((0, 1), True), ((1, 0), True)]
)
def test_two_true_taps_on_one_discard_both_count(order, at_once, pair, sit):
    seats = sit_apart(pair, sit, [f"{name}{order[0]}{at_once}" for name in ("Ada", "Ben")])
    seen = seats[0].screen.seen
    for number in order:
        seats[number].send({"do": "tap", "spot": 0}, seen)
        if not at_once:
            seats[number].reaches(seen + 1 + order.index(number))
    for seat in seats:
        seat.reaches(seen + 2)
    finish(*seats)

    assert downloaded(seats[0]) == downloaded(seats[1])
    end = replay(read_record(downloaded(seats[0]).encode()), GAMES)
    hands, discards = end.state.hands, [str(card) for card in end.state.discards]
    assert [hand[0] for hand in hands] == [None, None]
    assert list(end.totals) == [12, 13]
    assert sorted(discards) == ["2S", "8D", "8H", "8S"]
    assert at_once or discards[1:3] == [("8S", "8D")[number] for number in order]
    cards = filter(None, chain(*hands, end.state.deck, end.state.discards))
    assert Counter(cards) == Counter(RULEBOOK.pack)


def test_a_mute_and_a_ban_reach_a_socket_on_the_other_process(pair, admin, sit):
    witness, culprit = sit_apart(pair, sit, ["Cleo", "Dirk"])
    desk = f"/admin/accounts/user/{culprit.scene['people']['Dirk']}/change/"
    culprit.says("Rude words")
    witness.sees("Rude words")

    admin.post(desk, do="sanction:mute", reason="Mind your language", hours=1)
    culprit.sees("Mind your language")
    assert "You are muted" in refusal(culprit.says, "More of them")
    assert culprit.is_connected

    admin.post(desk, do="sanction:ban", reason="You were warned", hours=1)
    culprit.wait(lambda: not culprit.is_connected)
    assert "You were warned" in refusal(culprit.visitor.get, culprit.scene["room"])
    witness.says("Peace at last")
    witness.sees("Peace at last")
    assert "More of them" not in witness.text


def test_a_site_switch_reaches_a_table_on_the_other_process(pair, admin, sit):
    near, far = sit_apart(pair, sit, ["Edda", "Finn"])
    page = "/admin/accounts/siteswitches/1/change/"
    others = dict.fromkeys(("sign_ups", "guests", "public_rooms"), "on")
    try:
        admin.post(page, banner="Closing at noon", **others)
        far.sees("Closing at noon")
        far.sees("Chat is switched off")
        assert "Closing at noon" in far.visitor.get("/")
        assert "Chat is switched off" in refusal(far.says, "Anyone there?")
    finally:
        admin.post(page, banner="", chat="on", **others)
    far.wait(lambda: "Closing at noon" not in far.text and "switched off" not in far.text)
    far.says("Back again")
    near.sees("Back again")


def test_a_changed_profile_changes_play_at_a_table_on_the_other_process(pair, admin, sit):
    """Two tables have the same deal, so only the change can make their bots differ."""
    before, after, profile = pair.ask("""
        deal = stacked("2C 3C 4C 5C", "AD 2D 6H 6S", then="QH JS JD QS QD")
        played = "1 peek 0, 1 peek 1, 0 ready, 1 ready, 0 draw, 0 discard"
        rooms = [table("boyo", u, bots=1, deal=deal, played=played) for u in users("Gus", "Hana")]
        profile = BotProfile.objects.get(name="Regular", game_key="boyo")
        answer([*map(scene, rooms), model_to_dict(profile)])
    """)

    def bots_turn(seat):
        seat.plays("end_turn")
        seat.waits_for_turn()
        return pair.ask(f"""
            moves = Move.objects.filter(match={seat.scene["match"]}, data__seat=1)
            answer([move.data["do"] for move in moves])
        """)

    gus, hana = sit(pair.two, "Gus", before), sit(pair.two, "Hana", after)
    assert bots_turn(gus)[-1] == "end_turn"
    page = f"/admin/games/botprofile/{profile['id']}/change/"
    profile["playouts"] = ""  # As the form sends an empty one.
    try:
        admin.post(page, **profile | {"boldness": 1})
        # A refused click makes the table look for changes now, and not at its next poll.
        hana.send({"do": "tap", "spot": 99}, hana.screen.seen)
        assert bots_turn(hana)[-1] == "call"
    finally:
        admin.post(page, **profile)


def test_a_rated_result_is_counted_once_and_reads_the_same_on_both(pair, sit):
    # Both processes have a player, so both try to make the entry that ends the match.
    seats = sit_apart(pair, sit, ["Ines", "Jon"], settings="rated=True, timer=60")
    finish(*seats)
    winner, loser = pair.ask("""
        ratings = Rating.objects.filter(user__username__in=["Ines", "Jon"]).order_by("user")
        answer([
            {"points": r.points, "matches": r.matches}
            | r.user.plays.values("rating_before", "rating_after").get()
            for r in ratings
        ])
    """)
    assert winner["points"] > 1500 > loser["points"]
    for rating in (winner, loser):
        assert (rating["matches"], rating["rating_before"]) == (1, 1500)
        assert rating["rating_after"] == rating["points"]
        for seat in seats:
            seat.sees(str(rating["points"]))
            assert f"{rating['points']}?" in seat.visitor.get("/leaderboard/")
            assert f"{rating['points']} (" in seat.visitor.get(seat.scene["page"])


def test_a_review_started_on_one_process_is_read_on_the_other(pair, sit):
    missed_tap = "0 peek 0, 0 peek 1, 0 ready, 1 ready"
    first, second = sit_apart(pair, sit, ["Kim", "Lev"], played=missed_tap)
    finish(first, second)
    page, elsewhere = first.scene["page"], signed_in(pair.two, "Kim")
    assert "Review my play" in elsewhere.get(page)

    first.visitor.post(f"{page}review/")
    assert "Review my play" not in elsewhere.get(page)
    until(lambda: "and it matches the discard" in elsewhere.get(page), PATIENCE)
    here, there = (
        re.findall("Better: [^<]+", each.get(page)) for each in (first.visitor, elsewhere)
    )
    assert here == there != []
    assert "Review my play" in second.visitor.get(page)
