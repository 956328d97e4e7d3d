"""A television's socket shows one room, and does nothing else."""

import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from games.catalog import GAMES
from games.live.hub import hub
from games.models import Presence
from games.rooms.services import chat, membership, starting
from games.tv.services import attaching, tending
from tests.support.cast import lobby, logged, play, play_out, session_of, table
from tests.support.sockets import report
from tests.support.tv import Television, attached
from tests.support.waiting import until

NOT_ALLOWED = 4403


def test_it_follows_a_match_and_a_change_of_game(tune_in, open_tab, mina, otto, jo):
    television = attached(room := lobby("boyo", mina, otto, rounds=1))
    tab = tune_in(television)
    open_tab(mina, room)
    membership.enter(room, jo, sit=True)
    tab.wait_for(">Jo<")
    starting.start(room, mina)
    tab.wait_for("playing boyo")
    play_out(room)
    tab.wait_for("Mina can start a rematch.")
    assert f'data-room-code="{room.code}"' in [f for f in tab.frames if "rematch" in f][-1]
    starting.rematch(room, mina, GAMES["boink"])
    tab.wait_for("playing boink")
    assert "hx-post" not in "".join(tab.frames)
    assert "hx-get" not in "".join(tab.frames)


def test_its_key_opens_no_other_room_or_socket_and_a_session_is_no_key(tune_in, mina, otto):
    television = attached(room := lobby("boyo", mina))
    assert tune_in(television, lobby("boyo", otto)).close_code == NOT_ALLOWED
    assert tune_in(television, path="/r/{code}/").close_code == NOT_ALLOWED
    signed_in = f"sessionid={session_of(mina)}"
    assert tune_in(Television(), room, also=signed_in).close_code == NOT_ALLOWED
    assert television.client.post(f"/r/{room.code}/start/").status_code == 403


def test_another_sites_page_cannot_open_it(tune_in, mina):
    with pytest.raises(InvalidStatus, match="403"):
        tune_in(attached(lobby("boyo", mina)), origin="http://elsewhere.example")


def test_it_is_only_a_watcher_in_a_players_browser(tune_in, open_tab, mina, otto):
    television = attached(room := table("boyo", mina, otto, played="0 peek 0"))
    chat.say(room, otto, "Between us")
    tab, before = tune_in(television, also=f"sessionid={session_of(mina)}"), logged(room)
    tab.send(json.dumps({"match": room.match_id, "seen": tab.seen, "move": {"do": "ready"}}))
    tab.send(report(looking_for=30))
    assert (logged(room), len(hub.open_pages.pages)) == (before, 0)
    assert "Spot 1, face down" in tab.frames[0]
    assert not re.search(r"Spot \d, (?!face down)|Between us", "".join(tab.frames))
    assert re.search(r"Spot 1, (?!face down)", open_tab(mina, room).frames[0])


def test_it_is_never_present_and_no_table_runs_for_it(tune_in, open_tab, mina, otto, clock):
    television = attached(room := table("boyo", mina, bots=1, timer=30))
    tab, before = tune_in(television), logged(room)
    clock.advance(120)
    open_tab(otto, lobby("boyo", otto))
    until(Presence.objects.exists)
    tab.read()
    assert set(Presence.objects.values_list("user_id", flat=True)) == {otto.pk}
    assert (logged(room), hub.rooms[room.pk].attendance.connected) == (before, set())


def test_it_is_sent_no_move_once_it_is_detached(tune_in, mina, otto):
    first, second = attached(room := table("boyo", mina, otto)), attached(room)
    gone, kept = tune_in(first), tune_in(second)
    attaching.detach(room, mina, attaching.attached_to(room)[0].pk)
    play(room, "1 ready")
    kept.wait_for("Otto got ready")
    assert gone.wait_until_closed() == NOT_ALLOWED
    assert "got ready" not in "".join(gone.frames)


def test_it_is_shown_out_with_whoever_attached_it(tune_in, mina, otto):
    tab = tune_in(attached(room := lobby("boyo", mina, otto)))
    membership.remove(room, mina, host=None, for_good=True)
    assert tab.wait_until_closed() == NOT_ALLOWED


def test_it_is_shown_out_when_its_owner_leaves_a_locked_room(tune_in, mina, otto):
    tab = tune_in(attached(room := lobby("boyo", mina, otto)))
    membership.set_door(room, mina, is_locked=True, registered_only=False, quick_chat_only=False)
    tab.wait_for("The host has locked this room.")
    membership.leave(room, mina)
    assert tab.wait_until_closed() == NOT_ALLOWED


def test_it_is_shown_out_when_the_room_closes(tune_in, mina):
    tab = tune_in(attached(room := lobby("boyo", mina)))
    membership.leave(room, mina)
    assert tab.wait_until_closed() == NOT_ALLOWED


def test_it_speaks_its_own_browsers_language(tune_in, mina, otto):
    television = attached(table("boyo", mina, otto))
    assert "Runde 1 von 3" in tune_in(television, language="de").frames[0]


def test_phones_get_the_table_back_while_it_is_switched_off(tune_in, open_tab, mina, otto, clock):
    television = attached(room := table("boyo", mina, otto))
    phone, tab = open_tab(otto, room), tune_in(television)

    def is_hand():
        phone.read()
        return "hand-switch" in [each for each in phone.frames if 'id="screen"' in each][-1]

    assert is_hand()
    tab.close()
    until(lambda: clock.advance(tending.OFF_AFTER.total_seconds() / 10) or not is_hand(), every=0.1)
    tune_in(television)
    until(is_hand, every=0.1)
