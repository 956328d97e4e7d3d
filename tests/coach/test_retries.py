"""Try from here: a past position, played on with the unseen cards dealt again."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from msgspec.structs import asdict

from games import clock
from games.catalog import GAMES
from games.coach.services import lessons
from games.engine import playback
from games.engine.moves import IllegalMove
from games.engine.record import BadRecord, read_record, record_from, replay
from games.errors import Refused
from games.history.services import plays, statistics
from games.live.driver import Driver
from games.matches.services import log
from games.models import BotProfile, Match
from games.rooms.services import membership, seats, snapshot, starting
from tests.support.cast import lobby, move, newest_room, play, play_out, stacked, table
from tests.support.pages import act, faces_shown, review_page

BOYO = GAMES["boyo"]
OPENING = "0 peek 0, 0 peek 1, 0 ready, 1 peek 0, 1 ready"


@pytest.fixture
def past(mina, otto):
    deal = stacked("8S QC 4C 5C", "JD 3D 4D 5D", then="9H 2S")
    play_out(
        room := table(
            "boyo", mina, otto, deal=deal, played=f"{OPENING}, 0 draw, 0 discard", rounds=2
        )
    )
    return room.match


def retry(client, key, **where):
    return client.post(reverse("retry", args=[key]), {"round": 1, "move": 6, "seat": 1} | where)


def test_a_try_knows_what_the_seat_knew_and_nothing_else(past, mina, client_of):
    client, hands = client_of(mina), set()
    for _ in range(3):
        assert retry(client, past.slug).url == newest_room().get_absolute_url()
        again = log.load(newest_room().match)
        assert (again.awaits_press, again.bots, str(again.match.state.drawn)) == (True, {1}, "2S")
        assert faces_shown(client, newest_room()) == [("0-0", "8"), ("0-1", "queen")]
        hands.add(again.match.state.hands)
    assert len(hands) == 3
    assert Match.objects.filter(status="playing").count() == 1


@pytest.fixture
def last_taps(mina, otto, client_of):
    """Mina's try at the last chance to tap her 8, for which a table gives three seconds."""
    deal = stacked("8S QC 4C 5C", "JD 3D 4D 5D", then="9H 8H")
    played = f"{OPENING}, 0 call, 1 draw, 1 discard, 1 end_turn, reveal"
    past = table("boyo", mina, otto, deal=deal, played=played, rounds=1)
    retry(client_of(mina), past.match.slug, move=9)
    return newest_room()


def test_a_try_offers_its_tap_and_has_no_deadline(last_taps, mina, client_of):
    page = client_of(mina).get(last_taps.get_absolute_url()).text
    assert re.search(r'id="act-tap"[^>]*data-ask=', page)
    assert ("Play on" in page, log.load(last_taps.match).deadline) == (True, None)


@pytest.mark.parametrize("press", ["0 tap 0", "0 continue"])
def test_the_first_press_starts_a_try_with_its_whole_time(press, last_taps, mina, client_of, clock):
    clock.advance(600)
    play(last_taps, press)
    now = log.load(last_taps.match)
    assert (now.awaits_press, now.deadline - now.entry.at) == (False, 3)
    assert "Play on" not in client_of(mina).get(last_taps.get_absolute_url()).text
    with pytest.raises(IllegalMove, match="nothing to continue"):
        now.play(move("0 continue"), now.entry.at)


def test_nothing_is_planned_for_a_try_until_the_first_press(past, mina, client_of):
    retry(client_of(mina), past.slug, move=8)  # It is the bot's turn.
    room, driver = newest_room(), Driver(lambda: None, 0)

    def planned():
        return driver.plan(*reversed(snapshot.read(room.pk)), clock.now(), 1)

    assert planned() is None
    play(room, "pause, resume")
    assert planned() is None
    play(room, "0 continue")
    assert planned().move.seat == 1


def test_a_try_is_compared_and_never_counts(past, mina, client_of):
    client, before = client_of(mina), statistics.of(mina)
    retry(client, past.slug)
    room = newest_room()
    score, old = play_out(room).match.totals[0], past.rounds.first().scores[0]
    page = client.get(room.get_absolute_url()).text
    assert re.search(rf"This try: a score of {score}, .* The first time: {old},", page)
    assert (statistics.of(mina), plays.plays_of(mina).count()) == (before, 1)
    assert "never counts" in client.get(room.match.get_absolute_url()).text


@pytest.mark.parametrize(
    "where", [{"round": 3}, {"round": 0}, {"move": -1}, {"move": 999}, {"seat": 3}, {"move": "x"}]
)
def test_a_position_that_does_not_exist_is_refused(where, past, mina, client_of):
    assert (retry(client_of(mina), past.slug, **where).status_code, Match.objects.count()) == (
        409,
        1,
    )


def test_only_its_players_can_try_a_public_match(past, jo, client_of):
    Match.objects.update(is_public=True)
    for client in (Client(), client_of(jo)):
        assert retry(client, past.slug).status_code == 403
        assert re.search(
            r'id="retry"[^>]* hidden', client.get(f"{past.get_absolute_url()}replay/").text
        )


def test_a_page_that_can_no_longer_be_tried_is_told_why(past, mina, client_of):
    for answer in (retry(Client(), past.slug), retry(client_of(mina), "LongGoneFile")):
        assert (answer.status_code, answer["Content-Type"]) == (403, "text/plain; charset=utf-8")


def test_a_try_outlasts_the_share_link_that_it_began_from(past, mina, client_of):
    Match.objects.update(share_key=(key := "k" * 24))
    retry(client := client_of(mina), key)
    client.post(reverse("unshare", args=[past.slug]))
    assert retry(client, newest_room().match.origin.key).status_code == 302


def test_an_import_can_be_tried_from_any_seat(past, mina, jo, client_of):
    text, client = client_of(mina).get(reverse("download", args=[past.slug])).text, client_of(jo)
    client.post("/import/", {"text": text})
    retry(client, jo.imports.get().slug, seat=2)
    assert faces_shown(client, newest_room()) == [("1-0", "jack")]


def test_bots_keep_their_names_and_levels_in_a_try(mina, otto, client_of):
    room = lobby("boyo", mina, otto, rounds=1)
    seats.add_bot(room, mina, "Expert")
    starting.start(room, mina)
    play(room, "close")
    BotProfile.objects.filter(level="expert").delete()
    BotProfile.objects.create(name="Shark", game_key="boyo", **asdict(BOYO.levels["expert"]))
    retry(client_of(mina), room.match.slug, move=0)
    rivals = newest_room().match.players.filter(user=None).values_list("label", "bot")
    assert list(rivals) == [("Gizmo", "regular"), ("Pixel", "expert")]


def test_a_secret_deal_is_tried_from_ones_own_seat_and_with_another_seed(past, mina, client_of):
    Match.objects.update(secret_until=clock.now_datetime() + timedelta(hours=1))
    client = client_of(mina)
    assert retry(client, past.slug, seat=2).status_code == 409
    retry(client, past.slug)
    play_out(room := newest_room())
    clock.get_clock().advance(3600)
    [dealt] = read_record(client.get(reverse("download", args=[room.match.slug])).content).rounds
    assert dealt.seed not in past.rounds.values_list("seed", flat=True)
    assert dealt.stack[1:8:2] != ["JD", "3D", "4D", "5D"]


def test_a_try_at_a_secret_deal_is_shown_to_nobody_else(past, mina, jo, client_of):
    Match.objects.update(secret_until=clock.now_datetime() + timedelta(hours=1))
    client = client_of(mina)
    retry(client, past.slug)
    act(client, room := newest_room(), "door")  # With every switch off.
    with pytest.raises(Refused, match="only for the players"):
        membership.enter(room, jo, sit=False)
    assert 'id="hint"' in client.get(room.get_absolute_url()).text
    assert act(client, room, "hint").text.startswith("Hint:")
    play_out(room)
    assert client.post(reverse("share", args=[room.match.slug])).status_code == 403
    assert client.get(reverse("download", args=[room.match.slug])).status_code == 403


def test_a_try_after_a_reshuffle_is_stored_and_downloaded_whole(mina, client_of):
    laps = ", ".join(f"{n % 8} draw, {n % 8} discard, {n % 8} end_turn" for n in range(26))
    ready = ", ".join(f"{seat} ready" for seat in range(8))
    room, client = table("boyo", mina, bots=7, played=f"{ready}, {laps}", rounds=1), client_of(mina)
    seen = playback.history(log.load(room.match), 0)
    play_out(room)
    retry(client, room.match.slug, move=len(seen.moves))
    room = newest_room()
    assert playback.history(log.load(room.match), 0) == seen
    ended = play_out(room).match
    record = read_record(client.get(reverse("download", args=[room.match.slug])).content)
    assert (record.format, replay(record, GAMES)) == (2, ended)


@pytest.mark.parametrize("restacks", ["AS", [["XX"]], [3]])
def test_bad_restacks_are_refused_in_format_2_and_ignored_in_format_1(restacks):
    data = {
        "game": "boyo",
        "players": [{"name": "A"}] * 2,
        "rounds": [{"seed": "s", "restacks": restacks}],
    }
    assert replay(record_from(data | {"format": 1}), GAMES).in_round
    with pytest.raises(BadRecord, match="can't be dealt"):
        replay(record_from(data | {"format": 2}), GAMES)


def test_the_coach_judges_a_try_from_where_it_began(past, mina, client_of):
    retry(client := client_of(mina), past.slug, seat=2)  # Otto had left a peek unused.
    play(room := newest_room(), "1 tap 0, close")
    page = review_page(client, room)
    assert ("Unused peek" in page, "Wrong tap" in page) == (False, True)


def test_a_stacked_deal_claims_no_fair_shuffle(past, mina, client_of):
    retry(client := client_of(mina), past.slug)
    rooms = past.room, newest_room()
    claims = ["Fair shuffle" in client.get(room.get_absolute_url()).text for room in rooms]
    assert claims == [True, False]
    assert "Fair shuffle" not in client.get(lessons.start(mina, BOYO).get_absolute_url()).text
