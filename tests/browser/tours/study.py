"""The tour of lessons, the coach and replays."""

from games.catalog import GAMES
from games.coach.services import lessons
from games.matches.services import log
from games.models import Room
from games.rooms.services import starting
from tests.browser.tours.common import ALL_READY, BOYO_HANDS, browse
from tests.support.cast import play, play_out, stacked, table


def learning(visit, size, mina, otto, jo):
    for game, user in zip(GAMES.values(), (otto, jo), strict=True):
        yield f"lesson-{game.key}", visit(user, lessons.start(user, game), size)
    you = visit(mina, room := lessons.start(mina, GAMES["boyo"], "wrong-tap"), size)
    play(room, "0 tap 1, 0 draw, 0 discard, 0 tap 0")
    you.sees("Real match")
    yield "lesson-done", you
    yield from browse(you, {"learn-progress": "/learn/", "learn-chapters": "/learn/boyo/"})


def training(visit, size, mina, otto, jo):
    deal = stacked("8S QC 4C 5C", "JD 3D 4D 5D", then="8H 2S 6S 6H 9H")
    played = "0 peek 0, 0 peek 1, 0 ready, 1 ready"
    room = table("boyo", mina, bots=1, deal=deal, played=played, rounds=1)
    you = visit(mina, room, size)
    you.press("Hint")
    you.sees("matches the discard", "#toast")
    yield "hint", you
    play(room, "0 tap 0, 0 tap 1, 0 tap 1, 0 draw, 0 discard")
    play_out(room)
    you.page.goto(room.match.get_absolute_url())
    you.press("Review my play")
    you("#coach summary").click()
    yield "coach", you
    you("a.remark").first.click()
    you.sees("Better:", "#ticker")
    yield "replay-remark", you
    you.press("Try from here")
    you.wait_until_live()
    yield "try-waiting", you
    play_out(Room.objects.latest("pk"))
    you.sees("The first time")
    yield "try-over", you
    room = starting.start_practice(otto, GAMES["boink"], 3, "Casual", shows_seen=True)
    for _card in range(30):
        current = log.load(room.match)
        log.append(room.match, current.game.table_rules.timeout_move(current.match.state))
    yield "aid-boink", visit(otto, room, size)


def replays(visit, size, mina, otto, jo):
    you = visit(mina, size=size)
    for _ in range(3):
        room = table("boyo", mina, otto, rated=True, timer=30, rounds=2)
        play_out(room)
    long_match = room.match
    paths = {
        "history-rated": "/matches/?game=boyo",
        "profile": "/profile/",
        "profile-of-a-rival": "/players/Otto/",
        "leaderboard": "/leaderboard/",
        "import": "/import/",
    }
    yield from browse(
        you, paths | {"delete": "/accounts/delete/", "match": room.match.get_absolute_url()}
    )
    played = f"{ALL_READY}, 0 draw, 0 peek_rival 2 0, 0 swap 0, 0 end_turn, 1 take 1, 1 end_turn"
    deal = stacked(*BOYO_HANDS, then="3H 9S")
    room = table("boyo", mina, otto, jo, bots=1, deal=deal, played=f"0 peek 2, 0 peek 3, {played}")
    play_out(room)
    yield from browse(you, {"replay-boyo": f"/matches/{room.match.slug}/replay/?move=12&view=knew"})
    room = table("boink", mina, otto, jo)
    play_out(room)
    yield from browse(you, {"replay-boink": f"/matches/{room.match.slug}/replay/?move=2&view=all"})
    you.page.goto(f"{long_match.get_absolute_url()}replay/?round=2&move=3")
    if you("#open-moments").is_visible():
        you.press("Key moments")
    yield "replay-moments", you
