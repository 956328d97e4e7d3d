"""How much one visitor may start in a day, by every way of starting."""

import json
from functools import partial

import pytest
from django.core.cache import cache
from django.test import Client

from accounts.limits import Limit
from games import quotas
from games.api.services import ladder
from games.catalog import GAMES
from games.coach.services import lessons
from games.engine.moves import Move
from games.errors import Refused
from games.matchmaking.models import Ticket
from games.models import ImportedMatch, Match, Room
from games.quotas import IMPORTED_BYTES, MATCHES, ROOMS
from games.rooms.services import directing, membership, seats, starting
from games.slow.services import starts
from games.tournaments.services import rounds
from tests.support.bots import new_bot, online_bot
from tests.support.cast import PASSWORD, lobby, newest_room, play_out, table
from tests.support.climb import opponent
from tests.support.clocks import DAY
from tests.support.groups import guests, tournament_of
from tests.support.pages import act, sign_in

PLAY = {"game": "boyo", "bots": 1, "profile": "Regular", "nickname": "Kim"}
RECORD = {"format": 1, "game": "boyo", "players": [{"name": "A"}] * 2, "rounds": [{"seed": "a"}]}
TOO_MANY = "as many matches as one person can"
HERE = "127.0.0.1"


def use_up(limit, who, left=0):
    limit.spend(who, limit.most - left)


def ended(user):
    directing.direct(room := table("boyo", user, bots=1), Move("close"), host=user)
    return room


def lesson(user):
    return lessons.start(user, GAMES["boyo"])


def try_again(client, user):
    path = f"{ended(user).match.get_absolute_url()}try/"
    return partial(client.post, path, {"round": 1, "move": 0, "seat": 1})


WAYS = {
    "play": lambda client, user: partial(client.post, "/play/", PLAY),
    "room": lambda client, user: partial(act, client, lobby("boyo", user, bots=1), "start"),
    "rematch": lambda client, user: partial(act, client, ended(user), "rematch", game="boyo"),
    "lesson": lambda client, user: partial(client.post, "/learn/boyo/"),
    "chapter": lambda client, user: partial(act, client, lesson(user), "next-chapter"),
    "skip": lambda client, user: partial(act, client, lesson(user), "skip"),
    "try": try_again,
    "challenge": lambda client, user: partial(client.post, f"/climb/boink/{opponent().pk}/"),
    "daily": lambda client, user: partial(client.post, "/daily/boink/"),
}


def stored():
    return [*Room.objects.values_list("pk", "match"), *Match.objects.values_list("pk", "status")]


@pytest.mark.parametrize("way", WAYS)
def test_each_way_counts_once_and_at_the_limit_changes_nothing(way, mina, client_of):
    press = WAYS[way](client_of(mina), mina)
    use_up(MATCHES.by_person, mina.pk)
    before, matches = stored(), Match.objects.count()
    assert TOO_MANY in press().text
    assert (stored(), MATCHES.by_address.used(HERE)) == (before, 0)
    cache.clear()
    press()
    counts = MATCHES.by_person.used(mina.pk), MATCHES.by_address.used(HERE)
    assert (Match.objects.count() - matches, *counts) == (1, 1, 1)


@pytest.mark.parametrize(("bots", "length", "uses"), [(3, 5, 1), (3, 6, 2), (7, 20, 8)])
def test_a_long_match_counts_as_several(bots, length, uses, mina):
    table("boyo", mina, bots=bots, rounds=length)
    assert MATCHES.by_person.used(mina.pk) == uses


@pytest.mark.parametrize("way_out", ["/accounts/logout/", "/accounts/delete/"])
@pytest.mark.parametrize("signs_up", [False, True])
def test_a_guest_does_not_shed_it_by_signing_out(way_out, signs_up, jo, client_of):
    client = client_of(jo)
    use_up(MATCHES.by_person, jo.pk, left=1)
    client.post(way_out)
    if signs_up:
        assert client.post("/accounts/signup/", {"username": "Kim", "password1": PASSWORD}).url
    assert client.post("/play/", PLAY).status_code == 302
    assert TOO_MANY in client.post("/play/", PLAY).text


def test_a_guest_takes_it_along_into_an_account(mina, jo, client_of):
    client = client_of(jo)
    use_up(MATCHES.by_person, jo.pk)
    sign_in(client, "Mina")
    assert TOO_MANY in client_of(mina).post("/play/", PLAY).text


def test_an_older_account_takes_on_nothing_from_a_shared_browser(mina, jo, client_of):
    mina.date_joined = mina.date_joined.replace(year=2020, day=1)
    mina.save()
    client = client_of(jo)
    use_up(MATCHES.by_person, jo.pk)
    client.post("/accounts/logout/")
    sign_in(client, "Mina")
    assert client.post("/play/", PLAY).status_code == 302


def test_new_browsers_share_the_limit_of_their_address(db):
    use_up(MATCHES.by_address, HERE, left=1)
    assert Client().post("/play/", PLAY).status_code == 302
    assert "Your network has reached" in Client().post("/play/", PLAY).text
    assert Client(REMOTE_ADDR="192.0.2.7").post("/play/", PLAY).status_code == 302


def test_an_owners_bots_share_a_limit_which_is_not_the_owners(robo, otto, client, client_of):
    def start_as(bot):
        path = f"/api/v1/rooms/{lobby('boyo', bot, bots=1).code}/start"
        return client.generic("POST", path, headers={"Authorization": f"Bearer {bot.secret}"})

    use_up(MATCHES.by_person, quotas._person(robo), left=1)
    assert start_as(robo).status_code == 200
    refusal = start_as(new_bot("Robbie", otto))
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "86400")
    assert client_of(otto).post("/play/", PLAY).status_code == 302


def test_the_ladder_still_deals_to_a_bot_at_its_limit(otto):
    bot = online_bot("Robo", otto, ladder=["boyo"])
    use_up(MATCHES.by_person, quotas._person(bot))
    assert ladder.deal_if_due().in_play


def test_someone_at_the_limit_plays_in_anothers_room_and_takes_no_hosts_role(mina, jo, client_of):
    use_up(MATCHES.by_person, jo.pk)
    play_out(room := table("boyo", mina, jo, rounds=1))
    assert TOO_MANY in act(client_of(jo), room, "rematch", game="boyo").text
    assert starting.start(room, mina).involves(jo)


def test_a_tournament_counts_on_entering_and_no_round_is_refused(mina, jo, client_of):
    people = guests(4)
    cup = tournament_of(mina, people, round_count=3, options={"rounds": 10})
    assert MATCHES.by_person.used(people[0].pk) == 2
    for user in (mina, jo, *people):
        use_up(MATCHES.by_person, user.pk)
    with pytest.raises(Refused, match=TOO_MANY):
        tournament_of(mina, [jo])
    rounds.start_next(cup, 0)
    assert cup.tables.in_play().count() == 1


def test_the_queue_counts_on_joining_and_seats_whoever_it_let_in(mina, otto, jo, client_of):
    use_up(MATCHES.by_person, jo.pk)
    assert TOO_MANY in client_of(jo).post("/find/").text
    clients = {user: client_of(user) for user in (mina, otto, *guests(2))}
    for user, client in clients.items():
        use_up(MATCHES.by_person, user.pk, left=1)
        client.post("/find/")
        assert MATCHES.by_person.is_reached(user.pk)
    for _ in range(2):
        for client in clients.values():
            client.post("/find/poll/")
    for user, client in clients.items():
        client.post(f"/find/accept/{Ticket.objects.get(user=user).call_id}/")
    assert newest_room().match.players.count() == 4


def test_someone_who_is_waiting_changes_their_games_for_nothing(mina, client_of):
    client = client_of(mina)
    use_up(MATCHES.by_person, mina.pk, left=1)
    client.post("/find/")
    assert client.post("/find/", {"game": "boink"}).status_code == 302
    assert (Ticket.objects.get().game_keys, MATCHES.by_address.used(HERE)) == (["boink"], 1)


def test_a_slow_game_counts_when_it_is_set_to_start_by_itself(mina, otto, run_tasks):
    room = lobby("boink", mina, bots=1, timer=DAY)
    use_up(MATCHES.by_person, mina.pk, left=1)
    starts.choose(room, mina, 3)
    with pytest.raises(Refused, match=TOO_MANY):
        starts.choose(lobby("boink", mina, timer=DAY), mina, 3)
    membership.enter(room, otto, sit=True)
    run_tasks()
    room.refresh_from_db()
    assert room.in_play


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(("length", "uses"), [(3, 1), (20, 3)])
def test_such_a_slow_game_counts_once_as_it_is_dealt(length, uses, by_hand, mina, otto, run_tasks):
    room = lobby("boink", mina, bots=1, timer=DAY, rounds=1)
    use_up(MATCHES.by_person, mina.pk, left=1)
    starts.choose(room, mina, 3)
    seats.configure(room, mina, room.game, {"rounds": length})
    membership.enter(room, otto, sit=True)
    if by_hand:
        starting.start(room, mina)
    run_tasks()
    assert MATCHES.by_person.used(mina.pk) == MATCHES.by_person.most - 1 + uses


def test_rooms_have_a_limit_of_their_own(mina, client_of):
    client = client_of(mina)
    use_up(ROOMS.by_person, mina.pk, left=1)
    assert client.post("/new/", {"game": "boyo"}).status_code == 302
    assert "as many rooms" in client.post("/new/", {"game": "boyo"}).text
    assert client.post("/play/", PLAY).status_code == 302


def test_imports_count_by_their_size(mina, client_of):
    send = partial(client_of(mina).post, "/import/", {"text": json.dumps(RECORD)})
    send()
    assert IMPORTED_BYTES.by_person.used(mina.pk) == len(mina.imports.get().record)
    use_up(IMPORTED_BYTES.by_person, mina.pk)
    assert "imported as much" in send().text
    use_up(IMPORTED_BYTES.by_address, HERE)
    visitor = Client().post("/import/", {"text": json.dumps(RECORD), "nickname": "Kim"})
    assert ("Your network has reached" in visitor.text, ImportedMatch.objects.count()) == (True, 1)


def test_interruptions_are_limited_but_play_can_always_resume(mina, otto, monkeypatch):
    monkeypatch.setattr(membership, "INTERRUPTIONS", Limit("few", most=1, seconds=60))
    room = table("boyo", mina, otto)
    for each in ("pause", "resume"):
        directing.direct(room, Move(each), host=mina)
    with pytest.raises(Refused, match="interrupted play"):
        directing.direct(room, Move("pause"), host=mina)
    membership.leave(room, otto)
    membership.enter(room, otto, sit=True)
    membership.leave(room, otto)
    with pytest.raises(Refused, match="interrupted play"):
        membership.enter(room, otto, sit=True)
