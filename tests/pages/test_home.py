import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.catalog import GAMES
from games.coach.services import lessons
from games.models import BotProfile, Review, Room
from games.rooms.services import directing, membership, starting
from tests.support.cast import lobby, move, play_out, stacked, table
from tests.support.pages import sign_in


def form_of(client, button):
    """The fields that a press of this button on the home page sends."""
    forms = re.findall(r"<form.*?</form>", client.get("/").text, re.S)
    [form] = [form for form in forms if f">{button}</button>" in form]
    return dict(re.findall(r'name="(\w+)" value="(.*?)"', form))


def choices(form):
    return form["game"], int(form["bots"]), form["profile"]


def practised(user, game, bots, profile):
    membership.leave(starting.start_practice(user, GAMES[game], bots, profile), user)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_play_deals_one_match_however_often_it_is_sent(game, jo, client_of):
    client = client_of(jo)
    form = form_of(client, f"Play {game.name}")
    answers = {client.post("/play/", form).url for _ in range(2)}
    room = Room.objects.get()
    assert (answers, room.game, room.in_play) == ({room.get_absolute_url()}, game, True)
    assert [player.bot for player in room.match.players.all()] == ["", *["casual"] * 3]


def test_a_visitors_play_keeps_its_game_through_signing_in(db, client):
    link = re.search(r'href="([^"]+)">Play Boink', client.get("/").text)[1]
    page = client.get(link.replace("&amp;", "&"))
    assert page.context["form"]["game"].value() == "boink"
    assert "?next=/play/%3Fgame%3Dboink" in page.text


def test_the_last_choices_are_those_of_matches_against_bots_alone(mina, otto, client_of):
    client = client_of(mina)
    assert "Play again" not in client.get("/").text
    practised(mina, "boyo", 7, "Casual")
    practised(mina, "boink", 5, "Regular")
    practised(mina, "boyo", 1, "Expert")
    lessons.start(mina, GAMES["boink"])
    table("boink", mina, otto, bots=1)
    assert choices(form_of(client, "Play again")) == ("boyo", 1, "Expert")
    assert choices(form_of(client, "Play Boink")) == ("boink", 5, "Regular")
    assert choices(client.get("/play/").context["form"].initial) == ("boyo", 1, "Expert")
    changed = client.get("/play/?game=boink&bots=2").context["form"].initial
    assert choices(changed) == ("boink", 2, "Regular")


def test_a_guests_choices_follow_them_into_an_account(jo, mina, client_of):
    practised(jo, "boink", 4, "Expert")
    client = client_of(jo)
    sign_in(client, "Mina")
    assert choices(form_of(client_of(mina), "Play again")) == ("boink", 4, "Expert")


def test_a_withdrawn_profile_gives_way_and_an_old_page_is_told(mina, client_of):
    practised(mina, "boyo", 2, "Expert")
    old = form_of(client := client_of(mina), "Play again")
    BotProfile.objects.filter(name="Expert").update(is_offered=False)
    BotProfile.objects.create(name="Shark", game_key="boyo", level="expert")
    assert choices(form_of(client, "Play again")) == ("boyo", 2, "Shark")
    assert "no longer on offer" in client.post("/play/", old).text
    BotProfile.objects.all().delete()
    page = client.get("/").text
    assert ("Play again" in page, 'href="/new/?game=boink">Play Boink' in page) == (False, True)
    assert client.get("/new/?game=boink").context["form"]["game"].value() == "boink"


def test_an_old_page_starts_nothing_for_someone_gone_or_banned(jo, otto, client_of):
    gone, banned = client_of(jo), client_of(otto)
    forms = [form_of(client, "Play Boink") for client in (gone, banned)]
    gone.post("/accounts/delete/")
    otto.sanctions.create(kind="ban", reason="Out.")
    assert "Type a nickname" in gone.post("/play/", forms[0]).text
    assert banned.post("/play/", forms[1]).status_code == 403
    assert not Room.objects.exists()


def tables(client):
    return [(each.room, each.status) for each in client.get("/").context["tables"].in_full]


def test_tables_that_wait_come_first_and_say_whose_turn_it_is(mina, otto, jo, client_of):
    ready = "0 ready, 1 ready"
    yours = table("boyo", mina, otto, played=ready)
    theirs, waiting = table("boyo", otto, mina, played=ready), lobby("boink", mina)
    play_out(over := table("boyo", mina, jo, rounds=1))
    client = client_of(mina)
    assert tables(client) == [(yours, "Your turn"), (theirs, "Waiting for Otto"), (waiting, "")]
    assert [each.room for each in client.get("/").context["tables"].others] == [over]
    assert "The match is over" in client.get("/").text
    directing.direct(yours, move("pause"), host=mina)
    membership.leave(theirs, mina)
    assert tables(client) == [(yours, "Paused"), (waiting, "")]


def test_a_turn_is_never_hidden_behind_newer_tables(mina, otto, client_of, clock):
    rooms = []
    for players in [(mina, otto)] * 4 + [(otto, mina)] * 3:
        rooms.append(table("boyo", *players, played="0 ready, 1 ready"))
        clock.advance(1)
    assert set(tables(client_of(mina))) == {(room, "Your turn") for room in rooms[:4]}


def test_a_lobby_comes_before_games_with_bots_which_say_what_they_are(mina, client_of, clock):
    waiting = lobby("boink", mina)
    clock.advance(1)
    lessons.start(mina, GAMES["boyo"])
    for game in ("boyo", "boink"):
        table(game, mina, bots=2)
    assert tables(client_of(mina))[0] == (waiting, "")
    assert client_of(mina).get("/").text.count('<span class="tag">Lesson</span>') == 1


def test_a_watcher_is_never_on_turn(mina, otto, jo, client_of):
    membership.enter(room := table("boyo", mina, otto), jo, sit=False)
    assert tables(client_of(jo)) == [(room, "")]


def test_a_newcomer_is_invited_and_whoever_has_played_sees_their_last_result(mina, client_of):
    client = client_of(mina)
    assert "Deal your friends in." in client.get("/").text
    room = table("boyo", mina, bots=1, deal=stacked("AS AH AD AC", "KS QS JS 10S"), rounds=1)
    play_out(room)
    page = client.get("/").text
    assert ("Deal your friends in." in page, 'class="picture' in page) == (False, False)
    assert "You won your last BOYO match" in page
    assert f'action="{room.match.get_absolute_url()}review/"' in page
    marked = [{"faults": [], "credits": [], "decisions": 4, "marks": 3}]
    Review.objects.create(player=mina.plays.get(), steps=1, results=marked)
    assert re.search("75%.*See the review", client.get("/").text, re.S)


def test_an_empty_list_of_public_rooms_is_left_out(otto, client):
    assert "Public rooms" not in client.get("/").text
    lobby("boink", otto, public=True)
    assert "Public rooms" in client.get("/").text


def test_more_matches_cost_the_home_page_no_more_queries(mina, client_of):
    client, counts = client_of(mina), []
    client.get("/")
    for bots in (1, 4, 7):
        practised(mina, "boyo", bots, "Regular")
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
        counts.append(len(queries))
    assert len(set(counts)) == 1
