"""Try from here, Learn's chapters, the choices against bots, and accuracy on a profile."""

import re
from datetime import timedelta
from unittest.mock import patch

import msgspec
import pytest
from django.test import Client
from django.urls import reverse
from msgspec.structs import asdict

from games import clock, workers
from games.catalog import GAMES
from games.engine import playback
from games.engine.record import BadRecord, read_record, record_from, replay
from games.models import BotProfile, Match, Review, Room
from games.services import jobs
from games.services.errors import Refused
from games.services.history import plays, statistics
from games.services.play import directing, lessons, log, matches
from games.services.rooms import membership, seats, snapshot
from tests.support.cast import act, lobby, move, play, play_out, stacked, table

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


def newest():
    return Room.objects.latest("pk")


def faces(client, room):
    page = client.get(room.get_absolute_url()).text
    return re.findall(r'id="spot-(\d-\d)"[^>]*aria-label="Spot \d, (\w+) of', page)


def test_a_try_knows_what_the_seat_knew_and_nothing_else(past, mina, client_of):
    client, hands = client_of(mina), set()
    for _ in range(3):
        assert retry(client, past.slug).url == newest().get_absolute_url()
        again = log.load(newest().match)
        assert (again.paused, again.bots, str(again.match.state.drawn)) == (True, {1}, "2S")
        assert faces(client, newest()) == [("0-0", "8"), ("0-1", "queen")]
        hands.add(again.match.state.hands)
    assert len(hands) == 3
    assert Match.objects.filter(status="playing").count() == 1


def test_a_try_is_compared_and_never_counts(past, mina, client_of):
    client, before = client_of(mina), statistics.of(mina)
    retry(client, past.slug)
    play(room := newest(), "resume")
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
    assert retry(client, newest().match.origin.key).status_code == 302


def test_an_import_can_be_tried_from_any_seat(past, mina, jo, client_of):
    text, client = client_of(mina).get(reverse("download", args=[past.slug])).text, client_of(jo)
    client.post("/import/", {"text": text})
    retry(client, jo.imports.get().slug, seat=2)
    assert faces(client, newest()) == [("1-0", "jack")]


def test_bots_keep_their_names_and_levels_in_a_try(mina, otto, client_of):
    room = lobby("boyo", mina, otto, rounds=1)
    seats.add_bot(room, mina, "Expert")
    matches.start(room, mina)
    play(room, "close")
    BotProfile.objects.filter(level="expert").delete()
    BotProfile.objects.create(name="Shark", game_key="boyo", **asdict(BOYO.levels["expert"]))
    retry(client_of(mina), room.match.slug, move=0)
    rivals = newest().match.players.filter(user=None).values_list("label", "bot")
    assert list(rivals) == [("Gizmo", "regular"), ("Pixel", "expert")]


def test_a_secret_deal_is_tried_from_ones_own_seat_and_with_another_seed(past, mina, client_of):
    Match.objects.update(secret_until=clock.now_datetime() + timedelta(hours=1))
    client = client_of(mina)
    assert retry(client, past.slug, seat=2).status_code == 409
    retry(client, past.slug)
    play(room := newest(), "resume")
    play_out(room)
    clock.get_clock().advance(3600)
    [dealt] = read_record(client.get(reverse("download", args=[room.match.slug])).content).rounds
    assert dealt.seed not in past.rounds.values_list("seed", flat=True)
    assert dealt.stack[1:8:2] != ["JD", "3D", "4D", "5D"]


def test_a_try_at_a_secret_deal_is_shown_to_nobody_else(past, mina, jo, client_of):
    Match.objects.update(secret_until=clock.now_datetime() + timedelta(hours=1))
    client = client_of(mina)
    retry(client, past.slug)
    act(client, room := newest(), "door")  # With every switch off.
    with pytest.raises(Refused, match="only for the players"):
        membership.enter(room, jo, sit=False)
    play(room, "resume")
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
    room = newest()
    assert playback.history(log.load(room.match), 0) == seen
    play(room, "resume")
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


def test_a_chapter_is_ticked_by_its_last_move(mina, client_of):
    client = client_of(mina)
    client.post("/learn/boyo/", {"chapter": "wrong-tap"})
    play(room := newest(), "0 tap 1, pause, resume, 0 draw, 0 discard")
    assert lessons.finished(mina, BOYO) == set()
    play(room, "0 tap 0")
    assert (lessons.finished(mina, BOYO), lessons.finished(None, BOYO)) == ({"wrong-tap"}, set())
    assert client.get("/learn/boyo/").context["upcoming"] == "first-round"
    assert "no further chapter" in act(client, room, "next-chapter").text
    assert "no such chapter" in client.post("/learn/boyo/", {"chapter": "overtaking"}).text


def test_next_chapter_from_an_old_page_skips_none(mina, client_of):
    room = lessons.start(mina, BOYO)
    shown = {"Shown-Match": str(room.match_id)}
    for _ in range(2):
        client_of(mina).post(reverse("next_chapter", args=[room.code]), headers=shown)
    assert newest().match.chapter == "discard"


CHOICES = {"game": "boyo", "bots": 2, "rounds": 5, "speed": "fast", "shows_seen": "on"}


def test_play_again_repeats_every_choice(mina, client_of):
    client = client_of(mina)
    client.post("/play/", CHOICES)
    again = client.get("/").context["again"].fields
    form = client.get("/play/").context["form"]
    assert (form["speed"].value(), form["shows_seen"].value()) == ("fast", True)
    client.post("/play/", again)
    room = snapshot.without_table(newest())
    assert (Match.objects.count(), room.options["rounds"], room.shows_seen) == (2, 5, True)
    assert {each.slowness for each in room.characters} == {0.5}


@pytest.mark.parametrize(("value", "is_on"), [("on", True), ("false", False), ("0", False)])
def test_a_link_turns_the_aid_on_or_off(value, is_on, client, db):
    assert client.get(f"/play/?shows_seen={value}").context["form"]["shows_seen"].value() is is_on


def test_the_aid_and_the_speed_end_when_another_person_plays(mina, otto, client_of):
    client = client_of(mina)
    client.post("/play/", CHOICES)
    membership.enter(room := newest(), otto, sit=True)
    play(room, "0 peek 0, 0 ready")
    assert (len(faces(client, room)), faces(client_of(otto), room)) == (1, [])
    directing.direct(room, move("close"), host=mina)
    matches.start(room, mina)
    play(room, "0 peek 0, 0 ready")
    assert faces(client, room) == []
    assert {each.slowness for each in snapshot.without_table(room).characters} == {1}


def reviewed(mina, otto, results):
    play_out(room := table("boyo", mina, otto, rounds=1))
    player = room.match.players.get(user=mina)
    Review.objects.create(player=player, steps=1, results=results, is_running=False)
    return room.match


def test_a_profile_charts_the_accuracy_of_reviewed_matches(mina, otto, client_of):
    for marks in (2, 3.5):
        reviewed(mina, otto, [{"faults": [], "credits": [], "decisions": 4, "marks": marks}])
    reviewed(mina, otto, [[]])
    assert "coach reviewed: from 50 to 87" in client_of(mina).get("/profile/").text


def test_a_review_from_before_accuracy_can_be_made_again(mina, otto, client_of):
    address, client = f"{reviewed(mina, otto, [[]]).get_absolute_url()}review/", client_of(mina)
    assert "Review again" in client.get(address).text
    client.post(address)
    assert "Thinking" in client.get(address).text


def review_page(client, room):
    """With the review's one step run here and now."""
    room.match.refresh_from_db()
    review = Review.objects.create(player=room.match.players.get(bot=""), steps=1, is_running=False)
    with patch.object(workers.long_jobs, "submit", lambda work, *args: work(*args)):
        review.results = [msgspec.to_builtins(jobs._review_step(review)(0))]
    review.save()
    return client.get(f"{room.match.get_absolute_url()}review/").text


def test_the_coach_does_not_judge_what_a_chapter_asked_for(mina, client_of):
    room = lessons.start(mina, BOYO, "wrong-tap")
    play(room, "0 tap 1, 0 draw, 0 discard, 0 tap 0, close")
    page = review_page(client_of(mina), room)
    assert "Wrong tap" not in page
    assert "nothing to judge" in page


def test_the_coach_judges_a_try_from_where_it_began(past, mina, client_of):
    retry(client := client_of(mina), past.slug, seat=2)  # Otto had left a peek unused.
    play(room := newest(), "resume, 1 tap 0, close")
    page = review_page(client, room)
    assert ("Unused peek" in page, "Wrong tap" in page) == (False, True)


def test_a_stacked_deal_claims_no_fair_shuffle(past, mina, client_of):
    retry(client := client_of(mina), past.slug)
    rooms = past.room, newest()
    claims = ["Fair shuffle" in client.get(room.get_absolute_url()).text for room in rooms]
    assert claims == [True, False]
    assert "Fair shuffle" not in client.get(lessons.start(mina, BOYO).get_absolute_url()).text


def test_a_hint_after_the_last_move_has_nothing_to_say(mina, client_of):
    play_out(room := table("boyo", mina, bots=1, rounds=1))
    assert act(client_of(mina), room, "hint").text == "Nothing to do just now."
