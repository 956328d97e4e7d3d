"""Starting a challenge, what is allowed at its table, and each way that it can end."""

from datetime import timedelta

import pytest

from accounts import moderation
from accounts.models import SiteSwitches, User
from games.catalog import GAMES
from games.climb.models import Challenge
from games.climb.services import challenges
from games.clock import now_datetime
from games.engine.acts import Act
from games.errors import Refused
from games.matches.services import log
from games.models import BotProfile, Match, Rating, Room
from games.moderation.services import interventions
from games.rooms.services import due, membership, snapshot
from games.rooms.services.practice import last_choices
from tests.support.cast import logged, play_out
from tests.support.climb import begun, finish, opponent, played, solo
from tests.support.pages import act, page
from tests.support.waiting import until


def path_of(name="Pip", game="boink"):
    return f"/climb/{game}/{opponent(name, game).pk}/"


@pytest.mark.parametrize("game", GAMES)
def test_a_visitor_is_dealt_the_rulebooks_match_against_three_of_one(game, client, db):
    answer = client.post(path_of("Doze", game), {"nickname": "Zed", "rounds": 9, "bots": 1})
    match = Challenge.objects.get(user__nickname="Zed").match
    assert answer.url == match.room.get_absolute_url()
    assert (match.options, match.timer) == (GAMES[game].clean_options({}), 0)
    assert [each.name for each in match.players.all()] == ["Zed", "Doze", "Doze 2", "Doze 3"]


def test_a_match_played_out_moves_only_the_solo_rating(mina):
    challenge = begun(mina)
    play_out(challenge.match.room)
    challenge.refresh_from_db()
    own = mina.plays.get()
    assert (challenge.place, challenge.score) == (own.place, own.total)
    assert challenge.rating_after == solo(mina).points != challenge.rating_before
    assert (Rating.objects.count(), own.rating_after) == (0, None)


def test_there_is_one_at_a_time_in_each_game(mina, client_of):
    client = client_of(mina)
    table = client.post(path_of()).url
    assert client.post(path_of()).url == table
    refusal = client.post(path_of("Casual")).text
    assert ("Finish your challenge against Pip" in refusal, table in refusal) == (True, True)
    assert client.post(path_of("Pip", "boyo")).url != table
    assert Match.objects.count() == 2


def test_challenges_cannot_be_started_without_end(mina):
    for _ in range(challenges.STARTS.most):
        challenges.STARTS.spend(mina.pk)
    with pytest.raises(Refused, match="a lot of challenges"):
        begun(mina)


def test_a_site_without_guests_makes_none(client, db):
    SiteSwitches.objects.update_or_create(pk=1, defaults={"guests": False})
    assert "Sign in to play" in client.post(path_of(), {"nickname": "Zed"}).text
    assert not User.objects.exists()


def test_no_hint_or_aid_is_given_even_if_asked_for(mina, client_of):
    client = client_of(mina)
    client.post(path_of("Pip", "boyo"), {"shows_seen": "on", "speed": "slow"})
    room = Room.objects.get()
    assert 'id="hint"' not in page(client, room)
    refusal = act(client, room, "hint")
    assert (refusal.status_code, "no hints in a challenge" in refusal.text) == (409, True)
    seen, _table = snapshot.read(room.pk)
    assert (seen.shows_seen, {each.slowness for each in seen.characters}) == (False, {1})
    for action in ("pause", "end", "bots/add", "seats/0/stand-in"):
        assert act(client, room, action).status_code == 409, action
    assert client.get(f"{room.match.get_absolute_url()}replay/").status_code >= 300


def test_nobody_else_can_come_in(mina, otto):
    with pytest.raises(Refused, match="only for the players"):
        membership.enter(begun(mina).match.room, otto, sit=False)


def test_its_cards_and_the_coach_are_open_afterwards(mina, client_of):
    path = played(mina).match.get_absolute_url()
    assert "Review my play" in client_of(mina).get(path).text
    assert client_of(mina).get(f"{path}record.json").status_code == 200


def test_a_rematch_is_a_new_challenge_and_never_the_rooms_own(mina, client_of):
    first, client = played(mina, place=4), client_of(mina)
    for action in ("rematch", "game", "start"):
        assert act(client, first.match.room, action, game="boink").status_code == 409, action
    offer = client.get(f"{first.match.get_absolute_url()}challenge/").text
    assert (f'action="{path_of()}"' in offer, "Rematch" in offer) == (True, True)
    assert client.post(path_of()).url != first.match.room.get_absolute_url()
    assert (Challenge.objects.count(), Match.objects.count()) == (2, 2)


def test_its_result_has_no_tally_of_the_rooms_wins(mina, client_of):
    recap = client_of(mina).get(f"{played(mina).match.room.get_absolute_url()}recap/")
    assert (recap.status_code, "Wins here" in recap.text) == (200, False)


def test_a_challenge_leaves_the_choices_for_practice_alone(mina):
    played(mina)
    assert last_choices(mina) == {}


def test_leaving_counts_as_last_and_only_once(mina, otto, client_of):
    room, client = begun(mina).match.room, client_of(mina)
    assert "It counts as last place" in page(client, room)
    for _ in range(2):
        act(client, room, "leave")
    left = mina.challenges.get()
    assert (left.place, left.score, solo(mina).challenges) == (4, None, 1)
    assert left.gain == played(otto, place=4).gain < 0
    assert "counts as last place" in client.get(left.match.get_absolute_url()).text
    assert "Challenge, counted as last" in client.get("/matches/").text


def leave_for(hours, clock, run_tasks):
    up_since = now_datetime() - timedelta(days=9)
    clock.advance(hours * 3600)
    due.sweep(up_since)
    run_tasks()


def test_a_closed_tab_keeps_it_for_a_day_and_then_it_counts_as_last(mina, clock, run_tasks):
    challenge = begun(mina)
    leave_for(23, clock, run_tasks)
    assert (begun(mina), solo(mina)) == (challenge, None)
    leave_for(2, clock, run_tasks)
    challenge.refresh_from_db()
    assert (challenge.place, challenge.was_given_up, solo(mina).challenges) == (4, True, 1)
    assert begun(mina) != challenge


def test_a_damaged_match_does_not_block_the_climb(mina):
    challenge = begun(mina)
    challenge.match.moves.update(data={"do": "nonsense", "card": "?"})
    membership.leave(challenge.match.room, mina)
    assert (begun(mina) != challenge, solo(mina)) == (True, None)


@pytest.mark.parametrize("how", ["close", "remove", "ban", "stand-in", "pause", "pause and leave"])
def test_staff_cost_nobody_a_rating(how, mina, moderator, clock, run_tasks, client_of):
    challenge = begun(mina)
    room = challenge.match.room
    match how:
        case "close":
            interventions.close(moderator, room, "")
        case "remove":
            interventions.remove(moderator, room, mina, "")
        case "ban":
            moderation.sanction(moderator, mina, "ban", "", None)
        case "stand-in":
            interventions.seat_bot(moderator, room, mina.plays.get(), "")
            play_out(room)
        case "pause":
            interventions.pause_or_resume(moderator, room, Act.PAUSE, "")
            leave_for(25, clock, run_tasks)
        case "pause and leave":
            interventions.pause_or_resume(moderator, room, Act.PAUSE, "")
            membership.leave(room, mina)
    challenge = Challenge.objects.get()
    assert (challenge.match.in_play, challenge.place, solo(mina)) == (False, None, None)


@pytest.mark.parametrize("change", ["edited", "withdrawn", "deleted"])
def test_the_opponent_plays_on_and_counts_as_it_was_at_the_deal(change, mina, otto, client_of):
    usual, challenge = played(otto, "Magpie"), begun(mina, "Magpie")
    before = snapshot.read(challenge.match.room_id)[0]
    profile = BotProfile.objects.filter(pk=challenge.opponent_id)
    if change == "deleted":
        profile.delete()
    else:
        edits = {"name": "Dud", "mistakes": 1, "think_seconds": 5}
        profile.update(**edits if change == "edited" else {"is_offered": False})
    after = snapshot.read(challenge.match.room_id)[0]
    assert (after.characters, after.players) == (before.characters, before.players)
    assert finish(challenge).gain == usual.gain
    client = client_of(mina)
    assert "Rematch" not in client.get(f"{challenge.match.get_absolute_url()}challenge/").text
    assert "<bdi>Magpie</bdi></span></th>" in client.get("/profile/").text


def test_an_old_page_cannot_challenge_a_withdrawn_or_unrated_opponent(client, db):
    BotProfile.objects.filter(name="Pip").update(is_offered=False)
    BotProfile.objects.filter(name="Doze").update(memory=0.01)
    for name, words in (("Pip", "no longer on offer"), ("Doze", "still being rated")):
        assert words in client.post(path_of(name), {"nickname": "Zed"}, follow=True).text
    assert (User.objects.count(), Match.objects.count()) == (0, 0)


def test_its_bots_play_at_a_live_table(mina, open_tab, clock):
    room = begun(mina).match.room
    open_tab(mina, room)
    table = log.load(room.match)
    log.append(room.match, table.game.table_rules.timeout_move(table.match.state))

    def all_have_moved():
        clock.skip()
        return {each.seat for each in logged(room)} >= {1, 2, 3}

    until(all_have_moved)
