import re
from pathlib import Path

from accounts.faces import FACES
from accounts.models import User
from accounts.views import AVATAR_CHANGES
from games.engine import opponents
from games.engine.bots import LEVELS
from games.models import BotProfile
from games.person import OUTSIDE
from games.rooms.services import chat, seats, snapshot, starting
from tests.support.cast import PASSWORD, lobby, play_out
from tests.support.pages import sign_in


def choose(client, avatar):
    return client.post("/accounts/avatar/", {"avatar": avatar}, headers={"HX-Request": "true"})


def test_each_face_has_its_place_in_the_picture():
    drawn = re.findall(r'^<g id="(\w+)" \w', Path("static/icons/faces.svg").read_text(), re.M)
    placed = re.findall(r"face-(\w+) { --face: (\d+)", Path("static/css/avatars.css").read_text())
    assert drawn == [*FACES, *LEVELS, OUTSIDE, *opponents.FACES]
    assert placed == [(name, str(place)) for place, name in enumerate(drawn)]


def test_people_who_have_not_chosen_look_different(mina, otto, jo):
    assert len({mina.face, otto.face, jo.face}) == 3


def test_a_choice_reaches_the_room_even_from_someone_who_has_chatted(client_of, mina, jo):
    room = lobby("boyo", mina, jo)
    chat.say(room, jo, "Hello")
    before, _ = snapshot.read(room.pk)
    for avatar in ("owl", "lion"):
        assert choose(client_of(jo), avatar).status_code == 204
        before, _ = snapshot.read(room.pk, before)
        assert before.members[jo.pk].face == f"face-{avatar}"


def test_only_the_drawn_avatars_can_be_chosen_and_not_endlessly(client_of, jo):
    client = client_of(jo)
    assert "isn’t on offer" in choose(client, "expert").text
    for _ in range(AVATAR_CHANGES.most):
        choose(client, "owl")
    page = client.post("/accounts/avatar/", {"avatar": "pig"}, follow=True)
    assert "a lot of changes" in page.text
    assert User.objects.get(pk=jo.pk).avatar == "owl"


def test_a_guest_keeps_their_avatar_on_signing_up(client_of, jo):
    choose(client := client_of(jo), "owl")
    client.post("/accounts/signup/", {"username": "Joanna", "password1": PASSWORD})
    assert User.objects.get(username="Joanna").face == "face-owl"


def test_an_account_that_has_not_chosen_takes_its_guests_choice(client_of, jo, mina):
    choose(client := client_of(jo), "owl")
    sign_in(client, "Mina")
    assert User.objects.get(pk=mina.pk).avatar == "owl"


def test_bots_show_their_level_in_the_match_and_afterwards(client_of, mina):
    BotProfile.objects.create(name="Shark", game_key="boink", level="expert")
    room = lobby("boink", mina)
    for profile in ("Casual", "Shark"):
        seats.add_bot(room, mina, profile)
    starting.start(room, mina)
    you, *bots = snapshot.read(room.pk)[0].players
    assert you.level == 0
    assert [(bot.level, bot.face) for bot in bots] == [(1, "face-casual"), (3, "face-expert")]
    play_out(room)
    address = room.match.get_absolute_url()
    for path in ("/matches/", address, f"{address}replay/"):
        page = client_of(mina).get(path).text
        assert "casual bot" in page
        assert "expert bot" in page
