"""A host hands the role to someone else."""

import pytest

from accounts import moderation
from games import clock
from games.catalog import GAMES
from games.coach.services import lessons
from games.daily.services import attempts
from games.engine.pace import DAY
from games.rooms.services import membership, presence
from tests.support.cast import lobby, play, play_out, table
from tests.support.groups import guests, started
from tests.support.pages import act, page
from tests.support.waiting import until


def arrive(room, *users):
    presence.publish({(room.pk, user.pk): clock.now() for user in users})


def hand(client, room, user):
    answer = act(client, room, f"people/{user.pk}/host")
    room.refresh_from_db()
    return answer


def is_offered(client, room, user):
    return "Make host" in client.get(f"{room.get_absolute_url()}people/{user.pk}/").text


@pytest.mark.parametrize("phase", ["lobby", "match", "rated match", "result"])
def test_the_role_passes_in_every_phase(phase, mina, otto, client_of):
    settings = {"rated": True, "timer": 30} if phase == "rated match" else {}
    room = (lobby if phase == "lobby" else table)("boyo", mina, otto, rounds=1, **settings)
    if phase == "result":
        play_out(room)
    arrive(room, mina, otto)
    old, new = client_of(mina), client_of(otto)
    assert f"/people/{otto.pk}/" in page(old, room)
    assert (is_offered(old, room, otto), is_offered(new, room, mina)) == (True, False)
    assert hand(old, room, otto).text == "Otto is now the host."
    assert (room.host, room.seats.count()) == (otto, 2)
    assert [act(each, room, "door").status_code for each in (old, new)] == [409, 204]


def test_a_watching_guest_can_host(mina, otto, jo, client_of):
    room = table("boyo", mina, otto)
    membership.enter(room, jo, sit=False)
    arrive(room, jo)
    hand(client_of(mina), room, jo)
    assert act(client_of(jo), room, "pause").status_code == 204


def test_a_second_press_changes_nothing_and_an_old_page_cannot_choose_again(
    mina, otto, jo, client_of
):
    room, client = lobby("boyo", mina, otto, jo), client_of(mina)
    arrive(room, otto, jo)
    hand(client, room, otto)
    version = room.version
    assert hand(client, room, otto).status_code == 200
    for other in (jo, mina):
        assert hand(client, room, other).text == "Only the host can do that."
    assert (room.host, room.version) == (otto, version)


def test_a_page_from_before_the_match_is_refused(mina, otto, client_of):
    room = table("boyo", mina, otto)
    arrive(room, otto)
    assert "Too late" in client_of(mina).post(f"/r/{room.code}/people/{otto.pk}/host/").text


def test_only_a_slow_games_players_may_be_away(mina, otto, jo, client_of):
    live, slow = lobby("boyo", mina, otto), table("boyo", mina, otto, timer=DAY)
    membership.enter(slow, jo, sit=False)
    client = client_of(mina)
    assert "Otto is away" in hand(client, live, otto).text
    assert "Jo is away" in hand(client, slow, jo).text
    hand(client, slow, otto)
    assert (live.host, slow.host) == (mina, otto)


def test_a_slow_player_whose_seat_a_stand_in_has_must_be_present(mina, otto, client_of):
    room, client = table("boyo", mina, otto, timer=DAY), client_of(mina)
    play(room, "1 stand_in")
    assert ("Otto is away" in hand(client, room, otto).text, room.host) == (True, mina)
    arrive(room, otto)
    assert hand(client, room, otto).text == "Otto is now the host."


def test_no_bot_moderator_on_duty_or_person_who_is_gone(mina, otto, jo, robo, moderator, client_of):
    [banned] = guests(1)
    room, client = lobby("boyo", mina, jo, banned, robo), client_of(mina)
    room.members.create(user=moderator, on_duty=True)
    arrive(room, jo, banned, robo, moderator, otto)
    membership.remove(room, jo, host=mina)
    moderation.sanction(moderator, banned, "ban", "Spam.", None)
    for user in (robo, moderator, jo, banned, otto):
        assert not is_offered(client, room, user)
        assert (hand(client, room, user).status_code, room.host) == (409, mina)


def test_a_lesson_stays_with_its_learner(mina, otto, client_of):
    room = lessons.start(mina, GAMES["boyo"])
    membership.enter(room, otto, sit=False)
    arrive(room, otto)
    assert not is_offered(client_of(mina), room, otto)
    assert "A lesson stays" in hand(client_of(mina), room, otto).text


def test_a_table_that_the_site_dealt_gets_no_host(mina, client_of):
    started(mina, [mina, *guests(3)])
    attempts.start(mina, GAMES["boyo"])
    rooms = [each.room for each in mina.memberships.all()]
    assert len(rooms) == 2
    for room in rooms:
        assert (hand(client_of(mina), room, mina).status_code, room.host) == (409, None)


def test_the_new_hosts_screen_follows(open_tab, mina, otto, client_of):
    room = lobby("boyo", mina, otto)
    tab, start = open_tab(otto, room), f"/r/{room.code}/start/"
    assert start not in "".join(tab.frames)
    assert "data-is-host" not in "".join(tab.frames)
    until(lambda: presence.is_present(room.pk, otto.pk))
    hand(client_of(mina), room, otto)
    until(lambda: start in tab.read())
    assert "data-is-host" in "".join(tab.frames)
