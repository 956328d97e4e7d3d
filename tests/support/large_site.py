"""Setting the scene: a site after a busy year, with all that comes with its matches."""

from collections import defaultdict
from datetime import timedelta
from functools import cache
from random import Random
from typing import NamedTuple

import msgspec
from django.contrib.sessions.models import Session
from django.db import transaction

from accounts.likeness import name_key, shape_key
from accounts.models import Device, FormerName, Ignore, ModeratorAction, Sanction, User
from games import clock, codes
from games.bots import workers
from games.catalog import GAMES
from games.climb.models import Challenge, SoloRating
from games.clubs import models as clubs
from games.daily.models import Attempt
from games.daily.services import days
from games.friends.models import Friendship
from games.matches.services import records
from games.models import (
    BotProfile,
    ChatMessage,
    Match,
    Member,
    Move,
    Player,
    Presence,
    Rating,
    Report,
    Review,
    Room,
    Round,
    Seat,
    Tally,
)
from games.notifications.models import Notification
from games.tournaments import models as tournaments
from tests.support.bulk import Rows, copy_children
from tests.support.cast import play_out, table
from tests.support.groups import guests

YEAR = timedelta(days=365)
SEATS, ROUNDS = 4, 3
# Of every hundred matches.
KINDS = {
    "practice": 40, "daily": 15, "challenge": 10, "friendly": 10, "rated": 10, "club": 12,
    "tournament": 3,
}  # fmt: skip
ALONE = ("practice", "daily", "challenge")
NAMES = ("Anna", "Bruno", "Chen", "Dara", "Emil", "Farah", "Goran", "Hugo", "Ines", "Jonas")


class Sample(NamedTuple):
    """A match that was really played, and whose log, tallies and review the others get."""

    match: Match
    players: list[Player]
    review: list[object]


class Group(NamedTuple):
    pk: int
    people: dict[int, int]  # The id of each one's row in it, by the user's.
    season: int | None = None


def _sample(game, *, finished):
    room = table(game, *guests(SEATS), rounds=ROUNDS)
    review = []
    if finished:
        play_out(room)
        Tally.objects.bulk_create(  # As `play_out` tries at next to nothing.
            Tally(player=player, feat=feat, tries=2, successes=1)
            for player in room.match.players.all()
            for feat in [*GAMES[game].feats] * ROUNDS
        )
        found = workers.review_round(records.record_to_review(room.match), 0, 0)
        review = [msgspec.to_builtins(found)] * room.match.rounds_played
    return Sample(room.match, list(room.match.players.all()), review)


@transaction.atomic
def fill(matches, veteran=None, club=None, seed=0):
    """Add this many matches, and a fifth as many users.

    The `veteran` plays one in twenty, and the `club` has a tenth of them and up to 500 members.
    """
    site = _Filling(matches, veteran, Random(seed))
    site.add_people()
    site.add_clubs(club)
    for number in range(matches):
        site.add_match(number)
    site.add_moderation()
    site.save()


class _Filling:
    def __init__(self, matches, veteran, random):
        self.size, self.veteran, self.random = matches, veteran and veteran.pk, random
        self.rows, self.now = Rows(), clock.now_datetime()
        self.samples = {
            (game, finished): _sample(game, finished=finished)
            for game in GAMES
            for finished in (True, False)
        }
        self.bots = {game: BotProfile.objects.filter(game_key=game).first() for game in GAMES}
        self.deal = cache(lambda game, day: days.find_or_deal(GAMES[game], day).pk)
        self.tried = set(Attempt.objects.values_list("deal", "user"))
        self.codes = set(Room.objects.values_list("code", flat=True))
        self.people, self.accounts, self.clubs, self.cups = [], [], [], defaultdict(list)
        self.logs, self.tallies = [], []

    def add(self, model, **values):
        return self.rows.add(model, **values)

    def save(self):
        self.rows.save()
        copy_children(Round, "match", self.logs)
        copy_children(Move, "match", self.logs)
        copy_children(Tally, "player", self.tallies)

    def key(self, length=12):
        return f"{self.random.getrandbits(4 * length):0{length}x}"

    def new_code(self):
        while (code := "".join(self.random.choices(codes.ALPHABET, k=codes.LENGTH))) in self.codes:
            pass
        self.codes.add(code)
        return code

    def add_people(self):
        count = self.size // 5
        for number in range(count):
            is_guest, joined = number % 5 > 1, self.now - YEAR * (1 - number / count)
            name = f"{self.random.choice(NAMES)}{self.key(8)}"
            keys = {"name_key": name_key(name), "shape_key": shape_key(name)}
            user = self.add(
                User,
                username=f"guest-{self.key(32)}" if is_guest else name,
                nickname=name if is_guest else "",
                email="" if is_guest else f"{name.lower()}@example.org",
                is_guest=is_guest,
                date_joined=joined,
                **keys,
            )
            self.people.append(user)
            self.add(Session, session_key=(session := self.key(32)), expire_date=joined + YEAR)
            self.add(Device, user=user, session=session)
            if not is_guest:
                self.accounts.append(user)
                self.add(FormerName, user=user, name=name, is_nickname=True, joined_at=joined)
            for game in GAMES:
                self.add(SoloRating, user=user, game_key=game, rating=1200, deviation=90)
                if not is_guest:
                    mu = self.random.gauss(25, 4)
                    self.add(Rating, user=user, game_key=game, mu=mu, matches=number % 30)
        self.add_friends()

    def add_friends(self):
        pairs = list(zip(self.people, self.people[1:], strict=False))
        pairs += [(self.veteran, other) for other in self.accounts[:100] if self.veteran]
        for one, other in pairs:
            self.add(Friendship, user=one, friend=other)
            self.add(Friendship, user=other, friend=one)
        for one, other in zip(self.people[::20], self.people[2::20], strict=False):
            self.add(Ignore, user=one, other=other, blocks=True)

    def add_clubs(self, large):
        if large:
            people = dict(large.members.values_list("user", "pk"))
            people |= self.members(large.pk, self.accounts[: 500 - len(people)])
            self.clubs.append(Group(large.pk, people, large.seasons.latest().pk))
        for number in range(1 + self.size // 500):
            club = self.add(
                clubs.Club,
                slug=self.key(),
                invitation_key=self.key(),
                name=f"Club {number}",
                is_listed=number % 2 == 0,
            )
            owner, *others = self.random.sample(self.accounts, 16)
            people = self.members(club, [owner], clubs.Role.OWNER) | self.members(club, others)
            self.clubs.append(Group(club, people, self.add(clubs.Season, club=club, number=1)))

    def members(self, club, users, role=clubs.Role.MEMBER):
        return {
            user: self.add(clubs.Member, club=club, user=user, role=role, calendar_key=self.key())
            for user in users
        }

    def some_club(self, *, with_veteran):
        is_first = with_veteran or self.random.random() < 5 / 6
        return self.clubs[0] if is_first else self.random.choice(self.clubs)

    def place_in_a_tournament(self, *, with_veteran):
        """Each is of 16 people, who play three rounds."""
        places = self.cups[with_veteran]
        if not places:
            club = self.some_club(with_veteran=with_veteran)
            users = self.random.sample(sorted(club.people.keys() - {self.veteran}), 16)
            users[0] = self.veteran if with_veteran else users[0]
            cup = self.add(
                tournaments.Tournament,
                slug=self.key(),
                name=f"Cup {self.key(4)}",
                club=club.pk,
                organiser=users[0],
                status=tournaments.Tournament.Status.OVER,
                round=3,
                has_final=False,
            )
            people = {n: self.add(tournaments.Entrant, tournament=cup, user=n) for n in users}
            places += [(Group(cup, people), 3 - n // 4, 4 - n % 4) for n in range(12)]
        return places.pop()

    def add_match(self, number):
        [kind] = self.random.choices(list(KINDS), KINDS.values())
        in_play = number >= self.size - self.size // 500
        kind = "friendly" if in_play else kind
        with_veteran = bool(self.veteran) and number % 20 == 0 and not in_play
        sample = self.samples[self.random.choice(list(GAMES)), not in_play]
        at = self.now - (not in_play) * YEAR * (1 - number / self.size)
        pool = self.people if kind in (*ALONE, "friendly") else self.accounts
        if kind == "club":
            group = self.some_club(with_veteran=with_veteran)
            pool = list(group.people)
        elif kind == "tournament":
            group, *place = self.place_in_a_tournament(with_veteran=with_veteran)
            pool = list(group.people)
        users = [n for n in self.random.sample(pool, SEATS + 1) if n != self.veteran]
        users = ([self.veteran] * with_veteran + users)[: 1 if kind in ALONE else SEATS]

        match = self.add_room_and_match(kind, sample.match, users, at)
        players = self.add_players(kind, match, sample, users, at)
        if kind == "daily":
            self.add_try(match, sample.match.game_key, users[0], at)
        elif kind == "challenge":
            self.add_challenge(match, sample.match.game_key, users[0], at)
        elif kind == "club":
            self.add_result(match, group, dict(zip(users, players, strict=True)))
        elif kind == "tournament":
            self.add_table(match, group, users, *place)
        for user in users[1:]:
            self.add_notice(user, "rematch_begun", match, at, is_cleared=True)

    def add_room_and_match(self, kind, sample, users, at):
        """No room has been tidied away, though half are closed and empty."""
        is_closed = not sample.in_play and (self.veteran in users or self.random.random() < 0.5)
        match = self.rows.next_id(Match)
        same = {"game_key": sample.game_key, "timer": 30, "is_public": kind == "rated"}
        room = self.add(
            Room,
            code=self.new_code(),
            kind=kind if kind in (*ALONE, "tournament") else "online",
            host=users[0],
            match=match,
            is_closed=is_closed,
            created_at=at,
            updated_at=at,
            **same,
        )
        for user in users:
            if not is_closed:
                self.add(Member, room=room, user=user)
                self.add(Seat, room=room, user=user)
            if sample.in_play:
                self.add(Presence, place=str(room), user_id=user, seen_at=clock.now())
            if kind not in ALONE:
                self.add(ChatMessage, room=room, user=user, text="Good game", at=at)
        self.logs.append((match, sample.pk))
        return self.add(
            Match,
            slug=self.key(),
            room=room,
            options=sample.options,
            first=sample.first,
            started_rated=kind == "rated",
            unrated_because="" if kind == "rated" else sample.unrated_because,
            rounds_played=sample.rounds_played,
            status=sample.status,
            started_at=at - timedelta(minutes=10),
            ended_at=None if sample.in_play else at,
            **same,
        )

    def add_players(self, kind, match, sample, users, at):
        bot, rating = self.bots[sample.match.game_key], 1500 if kind == "rated" else None
        results, players = self.random.sample(sample.players, SEATS), []
        for seat, played in enumerate(results):
            who = {"label": bot.name, "bot": bot.level, "bot_profile": bot.pk}
            player = self.add(
                Player,
                match=match,
                seat=seat,
                total=played.total,
                place=played.place,
                rating_before=rating,
                rating_after=rating and rating + self.random.randint(-20, 20),
                **({"user": users[seat]} if seat < len(users) else who),
            )
            players.append(player)
            if seat < len(users):
                self.tallies.append((player, played.pk))
        if sample.review and self.random.random() < 0.1:
            rounds = sample.review
            review = self.add(Review, player=players[0], steps=len(rounds), results=rounds)
            self.add_notice(users[0], "review_ready", review, at, is_cleared=False)
        return players

    def add_try(self, match, game, user, at):
        deal = self.deal(game, at.date())
        counts, score = (deal, user) not in self.tried, self.random.randint(0, 60)
        self.tried.add((deal, user))
        self.add(Attempt, deal=deal, user=user, match=match, counts=counts, score=score)

    def add_challenge(self, match, game, user, at):
        self.add(
            Challenge,
            user=user,
            game_key=game,
            match=match,
            opponent=self.bots[game].pk,
            opponent_name=self.bots[game].name,
            opponent_rating=1200,
            settled_at=at,
            place=self.random.randint(1, SEATS),
            score=self.random.randint(0, 60),
            rating_before=1200,
            rating_after=1210,
        )

    def add_result(self, match, club, players):
        result = self.add(clubs.Result, season=club.season, match=match)
        for beaten, (user, player) in enumerate(players.items()):
            won = {"half_wins": 2 * beaten, "rivals": SEATS - 1, "is_win": beaten == SEATS - 1}
            self.add(clubs.Score, result=result, member=club.people[user], player=player, **won)

    def add_table(self, match, cup, users, round, number):  # noqa: A002
        at = self.add(tournaments.Table, tournament=cup.pk, round=round, number=number, match=match)
        for seat, user in enumerate(users):
            self.add(tournaments.Seat, table=at, entrant=cup.people[user], number=seat)

    def add_notice(self, user, kind, about, at, *, is_cleared):
        self.add(
            Notification,
            user=user,
            kind=kind,
            about=about,
            path="/matches/",
            created_at=at,
            expires_at=at + YEAR / 12,
            is_cleared=is_cleared,
        )

    def add_moderation(self):
        for number in range(self.size // 50):
            accused, reporter = self.random.sample(self.people, 2)
            kind = Sanction.Kind.values[number % 3]
            self.add(
                Report,
                about=Report.About.PLAYER,
                accused=accused,
                accused_name=self.random.choice(NAMES),
                reporter=reporter,
                note="Kept everyone waiting",
                outcome=kind if number % 20 else "",
            )
            until = None if number % 10 == 0 else self.now - YEAR
            self.add(Sanction, user=accused, kind=kind, reason="Stalling", expires_at=until)
            for moderator in NAMES[:5]:
                self.add(ModeratorAction, moderator=moderator, action="Warned", reason="Stalling")
