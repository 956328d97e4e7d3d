import pytest

from accounts.models import SiteSwitches
from games.models import Report
from games.rooms.services import chat, membership
from tests.support.cast import lobby
from tests.support.pages import act, page


@pytest.fixture
def room(mina, otto):
    return lobby("boyo", mina, otto, public=True)


def test_a_message_stays_text(room, mina, otto, client_of):
    act(client_of(otto), room, "say", text=' <img id="x" src=x>\n\u202e{{ hi }} ')
    assert "<bdi>&lt;img id=&#34;x&#34; src=x&gt; {{ hi }}</bdi>" in page(client_of(mina), room)


def test_length_and_rate_are_limited_with_a_reason(room, otto, client_of):
    client = client_of(otto)
    assert "this has 201" in act(client, room, "say", text="x" * 201).text
    assert "Type a message" in act(client, room, "say", text=" \x00").text
    answers = [act(client, room, "say", text="hi") for _ in range(chat.MESSAGES.most + 1)]
    assert (answers[-2].status_code, room.chat.count()) == (204, chat.MESSAGES.most)
    assert "very fast" in answers[-1].text


def test_muting_hides_one_persons_chat_until_undone(room, mina, otto, client_of):
    chat.say(room, otto, "Boo")
    client = client_of(mina)
    act(client, room, f"people/{otto.pk}/ignore")
    assert ("Boo" in page(client, room), "Boo" in page(client_of(otto), room)) == (False, True)
    client.post(f"/ignored/{otto.pk}/undo/")
    assert "Boo" in page(client, room)


def test_blocking_keeps_someone_out_of_your_rooms(room, mina, otto, client_of):
    act(client_of(otto), room, f"people/{mina.pk}/ignore", block="on")
    assert "can’t join" in client_of(mina).post(lobby("boyo", otto).get_absolute_url()).text
    membership.leave(room, otto)
    assert room.code not in client_of(otto).get("/").text


def test_a_report_keeps_the_chat_after_it_is_gone(room, mina, otto, client_of):
    lines = [chat.say(room, user, text) for user, text in ((mina, "a"), (otto, "b"), (mina, "c"))]
    membership.leave(room, otto)
    act(client_of(mina), room, f"people/{otto.pk}/report", about="message", message=lines[1].pk)
    otto.delete()
    room.chat.all().delete()
    kept = [
        (line["author"], line["text"], line["reported"]) for line in Report.objects.get().evidence
    ]
    assert kept == [("Mina", "a", False), ("Otto", "b", True), ("Mina", "c", False)]


@pytest.mark.parametrize(
    ("switch", "why"), [("is_locked", "locked"), ("registered_only", "registered")]
)
def test_the_host_holds_the_door(switch, why, room, mina, jo, client, client_of):
    act(client_of(mina), room, "door", **{switch: "on"})
    for newcomer in (client, client_of(jo)):
        assert why in newcomer.post(room.get_absolute_url(), {"nickname": "Pia"}).text
    client_of(jo).post("/join/", {"code": room.code})
    assert room.members.count() == 2


def test_quick_phrases_only(room, mina, otto, client_of):
    act(client_of(mina), room, "door", quick_chat_only="on")
    assert "quick phrases" in act(client_of(otto), room, "say", text="hi").text
    assert act(client_of(otto), room, "say", text="Good game!").status_code == 204


@pytest.mark.parametrize(("data", "members"), [({}, 2), ({"for_good": "on"}, 1)])
def test_someone_removed_for_good_stays_out(data, members, room, mina, otto, client_of):
    act(client_of(mina), room, f"people/{otto.pk}/remove", **data)
    client_of(otto).post(room.get_absolute_url())
    assert room.members.count() == members


def test_site_switches(room, mina, client, client_of):
    off = dict.fromkeys(("sign_ups", "guests", "public_rooms", "chat"), False)
    SiteSwitches.objects.create(pk=1, banner="Down at <noon>", **off)
    assert "Sign-ups are closed" in client.post("/accounts/signup/").text
    assert "isn’t taking guests" in client.post("/new/", {"nickname": "Pia", "game": "boyo"}).text
    assert "switched off" in act(client_of(mina), room, "say", text="hi").text
    home = client.get("/").text
    assert room.code not in home
    assert "Down at &lt;noon&gt;" in home


def test_your_own_sheet_offers_nothing_to_do(mina, otto, client_of):
    address = lobby("boyo", mina, otto).get_absolute_url()
    own, other = (client_of(mina).get(f"{address}people/{who.pk}/").text for who in (mina, otto))
    assert ("This is you." in own, "hx-post" in own) == (True, False)
    assert ("This is you." in other, "hx-post" in other) == (False, True)
