"""Setting the scene: people, rooms and stacked deals."""

from importlib import import_module
from unittest.mock import patch

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest

from games import clock
from games.catalog import GAMES
from games.engine.cards import parse_cards
from games.engine.moves import Move
from games.engine.shuffle import Shuffle
from games.matches.services import log
from games.models import Rating, Room
from games.rooms.services import membership, presence, seats, starting
from tests.support.notation import move

PASSWORD = "four low cards"


def session_of(user):
    """The key of a new session, as if this user had signed in on another device."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore()
    login(request, user)
    request.session.save()
    return request.session.session_key


def stacked(*hands, then=""):
    """A shuffle that deals these hands from seat 0 on, with `then` next in the deck."""
    dealt = zip(*map(parse_cards, hands), strict=True)
    return Shuffle("stacked", (*(card for lap in dealt for card in lap), *parse_cards(then)))


def moves(text):
    return [move(each) for each in text.split(",") if each.strip()]


def lobby(game, host, *others, bots=0, timer=0, public=False, rated=False, **options):
    room = membership.create(host, GAMES[game])
    for user in others:
        membership.enter(room, user, sit=True)
    for _ in range(bots):
        seats.add_bot(room, host, "Regular")
    seats.configure(room, host, room.game, options, timer=timer, is_public=public, is_rated=rated)
    return room


def table(game, host, *others, deal=None, played="", **settings):
    """A room whose match has started, and has perhaps seen some moves."""
    room = lobby(game, host, *others, **settings)
    if room.is_rated:
        presence.publish({(room.pk, user.pk): clock.now() for user in (host, *others)})
    with patch.object(log, "fresh_shuffle", (lambda: deal) if deal else log.fresh_shuffle):
        starting.start(room, host)
    play(room, played)
    return room


def play(room, text):
    for each in moves(text):
        log.append(room.match, each)


def logged(room):
    """Everything in the log after the first deal."""
    return [entry.move for entry in log.entries(room.match_id, after=1)]


def play_out(room):
    """Finish the match with the moves that a timeout would make, calling BOYO early."""
    current = log.load(room.match)
    while not current.over:
        if current.match.in_round:
            harmless = current.game.table_rules.timeout_move(current.match.state)
            legal = current.game.rules.legal_moves(current.match.state, harmless.seat)
            chosen = next((each for each in legal if each.do == "call"), harmless)
            auto = chosen.seat in current.stand_ins
            current = current.play(chosen, current.entry.at + 1, auto=auto)
        else:
            shuffle = log.next_shuffle(current)
            current = current.play(Move("deal"), current.entry.at, shuffle=shuffle)
        log.store(room.match_id, current)
    room.match.refresh_from_db()
    return current


def newest_room():
    return Room.objects.latest("pk")


def ratings_by_name():
    return {rating.user.name: rating.points for rating in Rating.objects.all()}
