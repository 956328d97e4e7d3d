"""What goes down a socket: ordinary fragments, shared between viewers, in each one's language."""

import re

from games.rooms.services import chat, membership
from games.screens import regions
from tests.support.cast import lobby, play, stacked, table
from tests.support.made_up_language import CODE, OPEN, translated

DEAL = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="AH KS")


def sent(frames):
    return re.findall(r'^<\w+ hx-swap-oob="morph" id="([\w-]+)"', frames, re.M)


def test_a_move_sends_only_the_regions_that_it_changed(open_tab, mina, otto):
    room = table("boyo", mina, otto, deal=DEAL, played="0 ready, 1 ready")
    mover, rival = open_tab(mina, room), open_tab(otto, room)
    assert sent(rival.frames[0]) == ["screen"]
    mover.click("draw")
    frame = rival.read()
    assert set(sent(frame)) == {"piles", "ticker", "lines"}
    assert len(frame.splitlines()) == 4


def test_a_chat_line_is_rendered_once_for_a_whole_room(open_tab, monkeypatch, mina, otto, jo):
    room = lobby("boink", mina, otto, jo)
    tabs = [open_tab(user, room) for user in (mina, otto, jo)]
    rendered, get_template = [], regions._template
    monkeypatch.setattr(regions, "_template", lambda n: rendered.append(n) or get_template(n))
    chat.say(room, mina, "Shall we?")
    for tab in tabs:
        tab.wait_for("Shall we?")
    assert rendered.count("rooms/said.html") == 1


def test_two_people_at_one_table_read_different_languages(made_up, open_tab, mina, otto, jo):
    room = table("boyo", mina, otto, deal=DEAL, played="0 ready, 1 ready")
    membership.enter(room, jo, sit=False)
    english, made = open_tab(jo, room), open_tab(otto, room, language=CODE)
    play(room, "0 draw")
    chat.say(room, mina, "Nice one!")
    for words in ("Mina drew a card", "Nice one!"):
        english.wait_for(words)
    made.wait_for(translated("%(name)s drew a card") % {"name": "Mina"})
    made.wait_for(translated("Nice one!"))
    assert made.click("draw") == translated("It’s not your turn.")
    assert english.click("draw") == "You are watching this match, so you can’t play in it."
    assert OPEN not in "".join(english.frames)


def test_a_lobby_is_in_the_language_of_its_socket(made_up, open_tab, mina):
    [screen, *_] = open_tab(mina, lobby("boyo", mina), language=CODE).frames
    for words in ("Getting in", "30 seconds", "Fox", "Invite"):
        assert translated(words) in screen
    assert "Made-up" in screen


def test_a_socket_is_compressed(open_tab, mina):
    tab = open_tab(mina, lobby("boyo", mina))
    agreed = tab.socket.response.headers["Sec-WebSocket-Extensions"].split("; ")
    assert agreed[0] == "permessage-deflate"
    assert "client_no_context_takeover" in agreed  # The server forgets each message it has read.
