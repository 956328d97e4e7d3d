"""The tour of lobbies, and of tables in every phase."""

from datetime import timedelta

from playwright.sync_api import expect

from accounts import moderation
from accounts.guests import create_guest
from accounts.models import User
from games.catalog import GAMES
from games.clock import get_clock
from games.matches.services import log
from games.rooms.services import chat, membership, presence, starting
from tests.browser.tours.common import ALL_READY, BOYO_HANDS, browse
from tests.support.cast import lobby, play, play_out, stacked, table
from tests.support.sweeps import preset


def lobbies(visit, size, mina, otto, jo):
    room = lobby("boink", mina, jo, bots=1, timer=30)
    membership.enter(room, otto, sit=False)
    watcher = visit(otto, room, size)
    yield "lobby-watcher", watcher
    yield "lobby-host", (host := visit(mina, room, size))
    host.press("Enlarge the QR code")
    yield "lobby-qr-code", host
    host.page.keyboard.press("Escape")
    host(".lobby-face.tells").first.click()
    host("#make-host").wait_for()
    yield "lobby-person", host
    host.page.keyboard.press("Escape")
    host.press("Change your avatar")
    yield "lobby-avatar", host
    starting.start(room, mina)
    watcher.sees("You’re watching")
    yield "spectator", watcher


def boyo(visit, size, mina, otto, jo):
    deal = stacked(*BOYO_HANDS, then="JH 3D 10H 5C KS")
    room = table("boyo", mina, otto, jo, bots=1, deal=deal, timer=30, rounds=2)
    you = visit(mina, room, size)
    others = [visit(user, room) for user in (otto, jo)]
    play(room, "0 peek 0, 0 peek 1, 1 peek 0, 2 ready")
    you.sees("Remember them")
    yield "boyo-peek", you
    play(room, "0 ready, 1 ready, 3 ready")
    you.sees("Your turn")
    yield "boyo-turn", you
    play(room, "0 draw, 0 swap 0, 0 end_turn, 1 draw, 1 blind_swap 1 0 2, 1 discard, 1 end_turn")
    play(room, "2 take 2, 2 end_turn, 3 draw, 3 swap 3, 3 end_turn, 0 draw")
    you.sees("Use a power")
    yield "boyo-powers", you
    you.press("Peek at a rival")
    you("#zoom-2").click()
    yield "boyo-rival", you
    you.spot(2, 0).click()
    you.sees("Jo’s spot 1", "#peeks")
    yield "boyo-power-peek", you
    get_clock().advance(4)
    for sheet, key in {"happened": "h", "scores": "o", "guide": "?", "menu": None}.items():
        you.page.keyboard.press(key) if key else you.press("Menu")
        expect(you(f"#{sheet}")).to_be_visible()
        yield f"boyo-{sheet}", you
    you.press("Pause")
    others[0].sees("Paused by the host", "#prompt")
    yield "boyo-paused", you
    you.press("Resume")
    you.sees("Use a power")
    play(room, "0 discard")
    you.press("BOYO")
    yield "boyo-call", you
    you.moves(you("#confirm-yes").click)
    play(room, ",".join(f"{seat} draw, {seat} discard, {seat} end_turn" for seat in (1, 2, 3)))
    you.sees("Last chance")
    yield "boyo-last-taps", you
    play(room, "reveal")
    you.sees("Continue")
    yield "boyo-round-over", you
    play_out(room)
    you.sees("Wins here")
    yield "boyo-final", you


def house_rules(visit, size, mina, otto, jo):
    room = lobby("boyo", mina, otto, jo, bots=1, public=True, timer=30)
    you = visit(mina, room, size)
    you("#match-summary").click()
    you.press("Cambio")
    you.sees("The caller’s cards are locked.")
    yield "house-lobby", you
    you.press("Change single rules")
    you.page.get_by_label(you.reads("Stakes on the call")).select_option("True")
    you.sees("10 extra if not.", "#rules")
    yield "house-single-rules", you
    visitor = visit(size=size)
    paths = {"house-home": "/", "house-door": room.get_absolute_url()}
    yield from browse(visitor, paths | {"house-play": "/play/?game=boyo&preset=race"})


def cambio(visit, size, mina, otto, jo):
    deal = stacked(*BOYO_HANDS, then="JH 8D 5C 6D 3H")
    rules = preset(GAMES["boyo"], "cambio") | {"call_stakes": True, "limit": 50}
    room = table("boyo", mina, otto, jo, bots=1, deal=deal, played=ALL_READY, **rules)
    you = visit(mina, room, size)
    play(room, "0 draw")
    you.sees("Use its power or keep it")
    yield "cambio-power", you
    you.press("TAP RIVAL")
    yield "cambio-targets", you
    you("#target-1-1").click()
    yield "cambio-give", you
    you.moves(you.spot(0, 0).click)
    play(room, "0 discard, 0 end_turn, 1 draw, 1 discard, 1 call")
    you.sees("last turn")
    yield "cambio-locked", you
    you.page.keyboard.press("?")
    yield "cambio-guide", you
    you.page.keyboard.press("Escape")
    play(room, ",".join(f"{seat} draw, {seat} discard, {seat} end_turn" for seat in (2, 3, 0)))
    play(room, "reveal")
    you.sees("called and lost")
    yield "cambio-round-over", you
    you.enter(
        table(
            "boyo", mina, bots=7, played=f"{ALL_READY}, 4 ready, 5 ready, 6 ready, 7 ready", **rules
        )
    )
    you.press("TAP RIVAL")
    yield "cambio-crowd", you


def boink(visit, size, mina, otto, jo):
    deal = stacked("5S 9D 2C", "KS 2H 9C", "3S 9H JC", "4S 3H 4C")
    room = table("boink", mina, otto, jo, bots=1, deal=deal, timer=30)
    you = visit(mina, room, size)
    others = [visit(user, room) for user in (otto, jo)]
    yield "boink-lead", you
    play(room, "0 play 5S, 1 play KS, 2 play 3S, 3 play 4S")
    others[0].sees("Your lead")
    yield "boink-trick-won", you
    play(room, "1 play 9C, 2 boink 9H, 3 play 4C")
    you.sees("or Boink!")
    you("#card-9D").click()
    yield "boink-choice", you
    you.press("Last trick")
    yield "boink-last-trick", you
    you.page.keyboard.press("?")
    yield "boink-guide", you
    you.page.keyboard.press("Escape")
    play_out(room)
    you.sees("Wins here")
    yield "boink-final", you


def crowds(visit, size, mina, otto, jo):
    names = (
        "Bartholomew the 2nd",
        "Bartholomew the 3rd",
        "سارة",
        "MOHAMMED ABDULRAHMAN",
        "Léa",
        "Christopher",
        "Zoë",
    )
    crowd = [otto, jo, *map(create_guest, names)]
    deal = stacked(
        "2C 3C 4C 5C", "2D 3D 4D 5D", *(f"{r}S {r}H {r}D {r}C" for r in "6789JQ"), then="AS KS"
    )
    room = table("boyo", mina, *crowd[:7], deal=deal, timer=30)
    play(room, ",".join(f"{seat} ready" for seat in range(8)))
    play(room, "0 draw, 0 tap 0, 0 tap 0, 0 tap 0, 1 tap 0, 1 tap 0, 1 tap 0, 5 tap 0")
    you = visit(mina, room, size)
    yield "crowd-boyo", you

    room = table("boyo", mina, otto, deal=stacked("JOKER 3C 4C 5C", "2D 3D 4D 5D", then="JOKER"))
    wrong = "0 tap 1, 0 tap 1, 0 tap 1, 1 tap 1"
    lap = f"0 take 0, {wrong}, 0 end_turn, 1 take 0, {wrong}, 1 end_turn,"
    play(room, "0 ready, 1 ready," + lap + wrong.replace("0 tap 1,", "") + ",0 take 0," + wrong)
    you.enter(room)
    yield "crowd-penalties", you
    play(room, f"0 end_turn, 1 take 0, {wrong}, 1 end_turn," + lap * 2)
    expect(you(".own .spot").nth(20)).to_be_visible()
    yield "crowd-drained", you

    deal = stacked("AS", *(f"{rank}S" for rank in "2345"), "5H", "5D", "6S", "6C", "7S")
    room = table("boink", crowd[0], *crowd[1:], mina, deal=deal, timer=30)
    play(room, "0 play AS, 1 play 2S, 2 play 3S, 3 play 4S, 4 play 5S")
    _follow_until(room, seat=9)
    presence.publish({(room.pk, room.host_id): get_clock().now()})  # Or Mina could start a rematch.
    you.enter(room)
    yield "crowd-boink", you
    play_out(room)
    you.press("Ask for a rematch")
    you.sees("Ready for a rematch")
    yield "crowd-final", you

    for seats in (5, 6, 7):
        room = table("boink", *crowd[: seats - 1], mina, timer=30)
        _follow_until(room, seat=seats - 1)
        you.enter(room)
        yield f"crowd-boink-{seats}", you

    room = table("boyo", mina, *crowd[:4], timer=30, played=f"{ALL_READY}, 4 ready, 0 draw")
    you.enter(room)
    yield "crowd-boyo-5", you

    you.enter(table("boink", mina, otto, jo, timer=30))
    yield "crowd-eighteen", you


def _follow_until(room, seat):
    while (current := log.load(room.match)).waiting_for != (seat,):
        log.append(room.match, current.game.table_rules.timeout_move(current.match.state))


def talk(visit, size, mina, otto, jo):
    room = table("boyo", mina, otto, jo, bots=4, timer=30)
    you = visit(mina, room, size)
    for user, text in ((otto, "Hello!"), (jo, "I never remember the second card"), (otto, "😂")):
        chat.say(room, user, text)
    if you("#open-chat").is_visible():
        you.press("Chat, 3 unread")
    you.sees("😂", "#said")
    yield "chat", you
    you("#said a").last.click()
    you.sees("Tell a moderator")
    yield "chat-report", you
    you.page.keyboard.press("Escape")
    admin = User.objects.create_superuser("Admin")
    moderation.sanction(admin, mina, "mute", "Please keep it friendly.", timedelta(hours=1))
    you.sees("You are muted", "#warnings")
    yield "chat-muted", you
    moderation.sanction(admin, mina, "ban", "Please keep it friendly.", timedelta(days=1))
    you.sees("You are banned")
    yield "banned", you
