"""Choosing a slow pace, and starting the match."""

from random import Random

import pytest

from games.engine.pace import DAY
from games.friends.services import invitations
from games.models import Room
from games.rooms.services import membership, seats, starting
from games.slow.services import starts
from tests.api.test_routes import call, refusal
from tests.support.cast import lobby, newest_room
from tests.support.friends import befriend
from tests.support.groups import club_of, club_table, points
from tests.support.pages import act, page, press
from tests.support.slow import now, take_turn, tend


def has_started(room):
    return Room.objects.get(pk=room.pk).in_play


@pytest.mark.parametrize("days", [1, 3, 7])
def test_a_host_picks_a_pace_and_the_match_is_unrated(days, mina, otto, client_of):
    room, host = lobby("boyo", mina, otto, timer=30, rated=True), client_of(mina)
    act(host, room, "settings", rounds=1, decks=1, timer=days * DAY, is_rated="on")
    lobby_page = page(client_of(otto), room)
    assert "The table remembers for everyone" in lobby_page
    assert "Nobody races" in lobby_page
    assert "Rated match" not in lobby_page
    match = starting.start(room, mina)
    assert (match.timer, match.unrated_because) == (days * DAY, "slow")
    assert "Nobody races" in page(host, room)


def test_the_pace_can_be_picked_with_the_room_and_its_door_says_so(client, mina, client_of):
    client.post("/new/", {"game": "boink", "nickname": "Ada", "timer": 3 * DAY})
    assert "slow game, with 3 days a turn" in page(client_of(mina), newest_room())
    client.post("/new/", {"game": "boink", "timer": ""})
    assert newest_room().timer == 30


def test_taps_on_rivals_cards_are_not_offered(mina, client_of):
    room, host = lobby("boyo", mina, bots=1, tap_rivals=True), client_of(mina)
    assert "preset-cambio" in page(host, room)
    act(host, room, "settings", rounds=1, decks=1, timer=DAY)
    assert not {"preset-cambio", "option-tap_rivals"} & set(page(host, room).split('"'))
    for choice in ({"preset": "cambio"}, {"tap_rivals": True}):
        assert (
            act(host, room, "rules", **choice).text == "A slow game has no taps on rivals’ cards."
        )
    assert not starting.start(room, mina).options.get("tap_rivals")


def test_the_api_takes_a_slow_timer(robo):
    wanted = {"game": "boyo", "timer": 604800, "bots": ["Regular"]}
    with_rivals = wanted | {"options": {"tap_rivals": True}}
    assert refusal(call(robo.secret, "rooms", with_rivals))[0] == 400
    code = call(robo.secret, "rooms", wanted).json()["code"]
    assert call(robo.secret, f"rooms/{code}/start", {}).status_code == 200
    tend()
    assert (now(newest_room()).timer, now(newest_room()).waiting_for) == (604800, (0,))


def test_it_starts_once_those_invited_have_joined_or_declined(
    mina, otto, jo, client_of, clock, run_tasks
):
    room = lobby("boyo", mina, bots=1, timer=DAY)
    befriend(mina, otto, jo)
    act(client_of(mina), room, "slow/start", starts_with=0)
    run_tasks()
    assert not has_started(room)  # Nobody has been invited yet.
    for friend in (otto, jo):
        invitations.invite(room, mina, friend)
    clock.advance(6 * DAY)
    invitations.accept(otto, room.code)
    run_tasks()
    assert not has_started(room)
    invitations.decline(jo, room.code)
    run_tasks()
    room.refresh_from_db()
    assert [each.name for each in room.match.players.all()] == ["Mina", "Pixel", "Otto"]
    assert room.starts_with is None


def test_it_starts_once_enough_have_come_by_the_link(mina, otto, jo, client_of, run_tasks):
    room = lobby("boyo", mina, timer=DAY)
    act(client_of(mina), room, "slow/start", starts_with=3)
    for user in (otto, jo):
        run_tasks()
        assert not has_started(room)
        client_of(user).post(room.get_absolute_url())
    act(client_of(jo), room, "say", text="Here!")
    run_tasks()
    assert room.matches.get().players.count() == 3


def test_a_room_that_has_gone_back_to_live_play_waits_for_its_host(mina, otto, run_tasks):
    room = lobby("boyo", mina, timer=DAY)
    starts.choose(room, mina, 2)
    seats.configure(room, mina, room.game, {}, timer=30)
    membership.enter(room, otto, sit=True)
    run_tasks()
    assert not has_started(room)


def test_slow_matches_have_a_limit_of_their_own(mina, client_of, monkeypatch):
    monkeypatch.setattr(starts, "MOST_HOSTED", 2)
    monkeypatch.setattr(membership, "MAX_OPEN_ROOMS", 1)
    for expected in (204, 204, 409):
        room = lobby("boyo", mina, bots=1, timer=DAY)
        assert act(client_of(mina), room, "start").status_code == expected
    assert not room.matches.exists()


def test_a_clubs_slow_match_stays_listed_and_counts_for_its_season(mina, otto, client_of, clock):
    club = club_of(mina, otto)
    press(client_of(mina), club, "settings/", name="Kin", game="boyo", rounds=1, timer=7 * DAY)
    club.refresh_from_db()
    room, random = club_table(club, mina, otto), Random(0)
    tend()
    clock.advance(3 * DAY)
    assert room.get_absolute_url() in client_of(otto).get(club.get_absolute_url()).text
    while not take_turn(room, random).over:
        pass
    assert room.match.is_slow
    assert points(club).keys() == {"Mina", "Otto"}
    form = client_of(mina).get(f"{club.get_absolute_url()}tournaments/new/").context["form"]
    assert (form["timer"].value(), max(dict(form.fields["timer"].choices))) == (30, 60)


@pytest.mark.parametrize("end", ["expired", "deleted"])
def test_it_does_not_wait_on_an_invitation_that_has_ended(
    end, mina, otto, jo, client_of, clock, run_tasks
):
    starts.choose(room := lobby("boyo", mina, timer=DAY), mina, starts.ALL_INVITED)
    befriend(mina, otto, jo)
    for friend in (otto, jo):
        invitations.invite(room, mina, friend)
    invitations.accept(otto, room.code)
    starts.queue_overlooked()
    run_tasks()
    assert not has_started(room)
    if end == "expired":
        clock.advance(8 * DAY)
    else:
        client_of(jo).post("/accounts/delete/")
    starts.queue_overlooked()
    run_tasks()
    assert has_started(room)
