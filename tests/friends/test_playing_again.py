import pytest

from games.catalog import GAMES
from games.coach.services import lessons
from games.daily.services import attempts
from games.engine.acts import Act
from games.friends.services import reunions
from games.matches.services import log
from games.models import Room
from games.rooms.services import chat, membership, seats, starting
from tests.support.cast import lobby, move, newest_room, play_out
from tests.support.friends import answers


@pytest.fixture
def match(mina, otto, jo):
    room = lobby("boyo", mina, otto, jo, timer=30, public=True, rounds=1, jokers=False)
    for profile in ("Casual", "Expert"):
        seats.add_bot(room, mina, profile)
    starting.start(room, mina)
    play_out(room)
    return room.match


def again(client, match):
    return client.post(f"{match.get_absolute_url()}again/")


def test_the_same_table_is_set_and_asked(match, mina, otto, client_of, told):
    his = client_of(otto)
    assert "/again/" in his.get(match.get_absolute_url()).text
    [url] = {again(his, match).url for _press in range(2)}
    room = newest_room()
    assert (url, room.host, Room.objects.count()) == (room.get_absolute_url(), otto, 2)
    assert (room.game_key, room.options, room.timer) == ("boyo", match.options, 30)
    bots = room.seats.filter(user=None).values_list("bot_profile__name", flat=True)
    assert (list(bots), room.is_public) == (["Casual", "Expert"], False)
    assert answers(his, room) == {"Mina": "no answer yet", "Jo": "no answer yet"}
    assert told(mina) == ["Otto invites you to play BOYO."]


def test_two_who_press_it_end_in_one_room(match, mina, otto, client_of):
    assert again(client_of(otto), match).url == again(client_of(mina), match).url
    assert newest_room().seats.filter(user=mina).exists()
    assert answers(client_of(otto), newest_room())["Mina"] == "coming"


def test_a_room_that_has_closed_gives_way_to_a_new_one(match, mina, otto):
    membership.leave(first := reunions.play_again(match, otto), otto)
    assert reunions.play_again(match, mina) != first


def test_it_passes_no_lock(match, mina, otto):
    room = reunions.play_again(match, otto)
    Room.objects.update(is_locked=True)
    assert reunions.play_again(match, mina) == room
    assert not room.members.filter(user=mina).exists()


def test_someone_blocked_is_left_out_and_cannot_tell(match, mina, otto, client_of, told):
    chat.ignore(otto, mina, blocks=True)
    his = reunions.play_again(match, otto)
    hers = reunions.play_again(match, mina)
    assert (hers != his, told(mina), told(otto)) == (True, [], [])
    assert [*answers(client_of(mina), hers)] == ["Otto", "Jo"]


def test_it_is_only_for_the_players(match, moderator, client_of):
    outsider = client_of(moderator)
    assert "/again/" not in outsider.get(match.get_absolute_url()).text
    assert again(outsider, match).status_code == 404


def test_it_is_not_for_a_lesson_or_a_daily_deal(mina, client_of):
    for room in (lessons.start(mina, GAMES["boyo"]), attempts.start(mina, GAMES["boyo"])):
        log.append(room.match, move(Act.CLOSE))
        assert again(client_of(mina), room.match).url == room.match.get_absolute_url()
        assert "/again/" not in client_of(mina).get(room.match.get_absolute_url()).text
