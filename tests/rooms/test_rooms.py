import pytest

from accounts.guests import create_guest
from config.runtime.origin import LAN_URL, public_origin
from games import codes
from games.catalog import GAMES
from games.matches.services import log
from games.models import Room
from games.rooms.services import entry, membership
from games.rooms.views.room import WRONG_CODES
from tests.support.cast import lobby, play_out, table
from tests.support.pages import act


def test_a_new_room_is_private_timed_and_has_a_readable_code(mina, client_of):
    client_of(mina).post("/new/", {"game": "boink"})
    room = Room.objects.get()
    assert (room.game_key, room.is_public, room.timer, room.host) == ("boink", False, 30, mina)
    assert len(room.code) == 6
    assert not set(codes.ALPHABET) & set("01OIL")


def test_practice_starts_at_once_untimed_with_a_secret_seed(mina, client_of, real_deals):
    client = client_of(mina)
    assert "pick 2 to 9 bots" in client.post("/play/", {"game": "boink", "bots": 1}).text
    for _ in range(2):
        client.post("/play/", {"game": "boyo", "bots": 2})
    first, second = (log.load(room.match) for room in Room.objects.all())
    assert (first.timer, first.bots, len(bytes.fromhex(first.match.shuffles[0].seed))) == (
        0,
        {1, 2},
        32,
    )
    assert first.match.shuffles != second.match.shuffles


def test_home_lists_public_rooms_and_your_own(mina, otto, jo, client_of):
    public, private, own = lobby("boyo", otto, public=True), lobby("boyo", jo), lobby("boyo", mina)
    page = client_of(mina).get("/").text
    assert [room.code in page for room in (public, private, own)] == [True, False, True]


@pytest.mark.parametrize(
    "typed", [" ab c-23d ", "Come play! http://192.168.1.5:8000/r/ABC23D/?x=1"]
)
def test_a_code_is_read_however_it_is_typed(typed, mina, otto, client_of):
    Room.objects.filter(pk=lobby("boyo", mina).pk).update(code="ABC23D")
    assert client_of(otto).post("/join/", {"code": typed}).url == "/r/ABC23D/"
    assert otto.seats.exists()


def test_a_wrong_code_says_so_and_guesses_are_limited(mina, client, client_of):
    room = lobby("boyo", mina)
    assert "six letters" in client.post("/join/", {"code": "\x00?"}).text
    for _ in range(WRONG_CODES.most):
        assert "No room has the code AAAAAA" in client.get("/r/aaaaaa/").text
    assert client.get(room.get_absolute_url()).status_code == 429
    assert client_of(mina).get(room.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(("make", "bots", "why"), [(lobby, 7, "is full"), (table, 1, "under way")])
def test_a_room_without_a_seat_says_why_and_offers_to_watch(make, bots, why, mina, otto, client_of):
    room, client = make("boyo", mina, bots=bots), client_of(otto)
    assert why in client.post("/join/", {"code": room.code}, follow=True).text
    client.post(room.get_absolute_url(), {"watch": ""})
    assert (otto.memberships.count(), otto.seats.count()) == (1, 0)


def test_the_host_sets_the_match_up_and_each_games_options_are_kept(mina, client_of):
    room, host = lobby("boyo", mina), client_of(mina)
    act(host, room, "settings", rounds=5, decks=2, timer=15, is_public="on")
    assert "Rounds" in act(host, room, "settings", rounds=21, decks=2, timer=15).text
    act(host, room, "game", game="boink")
    act(host, room, "settings", rounds=1, tokens=2, deal="even", void_boink="False", timer=15)
    room.refresh_from_db()
    assert room.options == {"rounds": 1, "tokens": 2, "deal": "even", "void_boink": False}
    act(host, room, "game", game="boyo")
    assert "at least 2 players" in act(host, room, "start").text
    act(host, room, "bots/add")
    act(host, room, "start")
    room.refresh_from_db()
    assert (room.match.options, room.match.timer) == ({"rounds": 5, "decks": 2}, 15)
    assert "under way" in act(host, room, "start").text


def test_people_stand_sit_and_are_removed(mina, otto, client_of):
    room, host, guest = lobby("boyo", mina, otto, bots=1), client_of(mina), client_of(otto)
    act(guest, room, "stand")
    act(guest, room, "sit")
    assert [seat.name for seat in room.seats.all()] == ["Mina", "Pixel", "Otto"]
    act(host, room, f"bots/{room.seats.get(user=None).pk}/remove")
    act(host, room, f"people/{otto.pk}/remove")
    assert (room.seats.count(), room.members.count()) == (1, 1)


@pytest.mark.parametrize("game", GAMES)
def test_a_rematch_of_either_game_keeps_the_seats(game, mina, otto, client_of):
    room, guest = table("boyo", mina, otto, bots=1), client_of(otto)
    play_out(room)
    assert "Ask for a rematch" in guest.get(room.get_absolute_url()).text
    act(client_of(mina), room, "rematch", game=game)
    room.refresh_from_db()
    assert (room.match.game_key, room.in_play) == (game, True)
    assert [player.name for player in room.match.players.all()] == ["Mina", "Otto", "Pixel"]
    assert "Ask for a rematch" not in guest.get(room.get_absolute_url()).text


def test_a_rematch_that_the_seats_do_not_fit_opens_the_lobby(mina, otto, client_of):
    room, host = table("boyo", mina, otto), client_of(mina)
    act(host, room, "end")
    act(host, room, "rematch", game="boink")
    assert "Boink needs at least 3" in host.get(room.get_absolute_url()).text


def test_someone_who_left_can_take_their_seat_back(mina, otto, client_of):
    room, client = table("boyo", mina, otto), client_of(otto)
    act(client, room, "leave")
    assert "Take my seat back" in client.get(room.get_absolute_url()).text
    client.post(room.get_absolute_url())
    assert (log.load(room.match).stand_ins, otto.seats.count()) == (set(), 1)


def test_the_last_to_leave_closes_match_and_room(mina, client_of):
    room, client = table("boyo", mina, bots=1), client_of(mina)
    act(client, room, "leave")
    assert "is closed" in client.get(room.get_absolute_url()).text
    assert "Abandoned" in client.get("/matches/").text


def test_open_rooms_and_their_people_are_limited(mina, otto, client_of):
    for _ in range(membership.MAX_OPEN_ROOMS):
        room = lobby("boyo", mina)
    assert "already host 20" in client_of(mina).post("/new/", {"game": "boyo"}).text
    for number in range(entry.MAX_MEMBERS - 1):
        room.members.create(user=create_guest(f"G{number}"))
    assert "can’t hold any more" in client_of(otto).post(room.get_absolute_url()).text


@pytest.mark.parametrize(
    ("origin", "shared"),
    [
        ("http://localhost:8000", "http://192.168.1.5:8000"),
        ("http://0.0.0.0:8000", "http://192.168.1.5:8000"),
        ("http://den.local:8000", "http://den.local:8000"),
    ],
)
def test_the_invitation_is_one_that_a_phone_can_open(origin, shared):
    assert public_origin(origin, {LAN_URL: "http://192.168.1.5:8000"}) == shared


def test_two_people_at_a_table_never_share_a_name(mina, jo, client, client_of):
    room = lobby("boyo", mina, jo)
    assert "has that name" in client.post(room.get_absolute_url(), {"nickname": "JO"}).text
    page = client_of(mina).get(table("boyo", mina, jo, create_guest("Jo")).get_absolute_url())
    assert ">Jo 2<" in page.text
