"""Matches that the site deals, and the secrecy of deals that others may yet play."""

import json
import re
from datetime import timedelta

import pytest
from django.urls import get_resolver, reverse

from games.api.services import tokens
from games.catalog import GAMES
from games.clock import now_datetime
from games.daily.services import attempts
from games.engine.shuffle import Shuffle
from games.engine.table_bots import seeded_random
from games.errors import Refused
from games.matches.services import log, replays
from games.models import Match, Player
from games.moderation.services import interventions
from games.rooms.services import arranged, membership
from games.signals import match_ended
from tests.site.test_access import named_routes
from tests.support.cast import play, play_out
from tests.support.pages import act, unzipped

SEED, HOUR = "shared-seed", 3600
SEEDS = [SEED, *(Shuffle.of_round(SEED, index).seed for index in range(2))]


def arrange(user, game="boyo"):
    bots = [Player(label=name, bot="regular") for name in ("Pixel", "Gizmo")]
    wanted = arranged.Description(
        kind=attempts.ROOM_KIND,
        game=GAMES[game],
        players=[Player(user=user), *bots],
        options={"rounds": 2},
        seed=SEED,
        secret_until=now_datetime() + timedelta(seconds=HOUR),
    )
    return arranged.start(wanted).room


@pytest.fixture
def finished(mina):
    play_out(room := arrange(mina))
    return room


def has_a_seed(text):
    return any(seed in text for seed in SEEDS)


def test_one_seed_gives_every_table_the_same_deals(finished, otto):
    play_out(other := arrange(otto))
    for room in (finished, other):
        assert list(room.match.rounds.values_list("seed", flat=True)) == SEEDS[1:]


def test_bots_roll_alike_whatever_else_is_in_the_log(mina, otto):
    hasty, slow = arrange(mina), arrange(otto)
    play(hasty, "0 ready, 1 ready, 2 ready, 0 draw")
    play(slow, "0 peek 1, pause, resume, 2 ready, 1 ready, 0 ready, 0 draw")
    rolls = [seeded_random(log.load(room.match), 1).random() for room in (hasty, slow)]
    play(slow, "0 discard")
    assert rolls[0] == rolls[1] != seeded_random(log.load(slow.match), 1).random()


def test_the_end_is_heard_once_with_the_places_written(mina):
    heard = []

    def hear(match, players, **kwargs):
        heard.append((match.status, [each.place is not None for each in players]))

    match_ended.connect(hear)
    play_out(arrange(mina))
    assert heard == [("finished", [True] * 3)]


def test_a_room_with_no_host_cannot_be_directed_and_closes_behind_its_player(mina, client_of):
    room, you = arrange(mina), client_of(mina)
    for action in ("pause", "end", "seats/0/stand-in", "door", "hint"):
        assert act(you, room, action).status_code == 409, action
    assert 'id="hint"' not in you.get(room.get_absolute_url()).text
    membership.leave(room, mina)
    assert (room.is_closed, Match.objects.get().status) == (True, "abandoned")


@pytest.mark.parametrize("ending", [play_out, lambda room: play(room, "close")])
def test_no_route_gives_a_player_a_seed_or_deals_them_again(ending, mina, client_of):
    ending(room := arrange(mina))
    values = {"key": room.match.slug, "code": room.code}
    routes = {
        name: reverse(name, kwargs={key: values[key] for key in keys})
        for name, keys in named_routes(get_resolver().url_patterns)
        if keys and set(keys) <= values.keys() and name != "leave"
    }
    assert {"room", "match", "download", "share", "api_record"} <= routes.keys()
    you, token = client_of(mina), {"Authorization": f"Bearer {tokens.issue(mina)}"}
    for name, url in routes.items():
        for send in (you.get, you.post):
            data = {"game": "boyo", "round": 1, "move": 7}
            response = send(url, data, headers=token, follow=True)
            assert not has_a_seed(response.content.decode()), name
    room.match.refresh_from_db()
    assert room.match.share_key == ""
    others = Match.objects.exclude(pk=room.match_id).values_list("seed", "rounds__seed")
    assert not has_a_seed(repr(list(others)))


def test_everything_opens_at_the_time(finished, mina, clock, client_of):
    you, page = client_of(mina), finished.match.get_absolute_url()
    token = {"Authorization": f"Bearer {tokens.issue(mina)}"}
    api = reverse("api_record", args=[finished.match.slug])
    paths = (page, f"{page}record.json", finished.get_absolute_url(), api)
    clock.advance(HOUR - 1)
    assert [you.get(each, headers=token).status_code for each in paths] == [200, 403, 200, 403]
    assert "secret until 15 January 2027, 09:00 UTC" in you.get(paths[1]).text
    assert you.post(f"{page}share/").status_code == 403
    clock.advance(1)
    assert all(SEEDS[1] in you.get(each, headers=token).text for each in paths)
    assert you.post(f"{page}share/").status_code == 302


@pytest.mark.parametrize("path", ["/matches/all.zip", "/my-data.zip"])
def test_a_zip_says_why_the_match_is_missing(path, finished, mina, clock, client_of):
    files = unzipped(client_of(mina).get(path))
    assert not has_a_seed(json.dumps(files))
    assert ["secret until" in text for name, text in files.items() if "matches/" in name] == [True]
    clock.advance(HOUR)
    assert has_a_seed(json.dumps(unzipped(client_of(mina).get(path))))


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_stays_in_the_players_seat(game, mina, clock, client_of):
    play_out(room := arrange(mina, game))
    you, address = client_of(mina), f"{room.match.get_absolute_url()}replay/?move=5"

    def shown(query):
        page, step = (you.get(f"{address}&{query}{more}").text for more in ("", "&from=0"))
        return re.sub(r'(data-csrf|token" value)="\w+"', "", page), step

    own = shown("seat=1&view=saw")
    assert [shown(each) for each in ("seat=2", "view=all", "seat=3&view=all")] == [own] * 3
    assert shown("seat=2&view=knew") == shown("seat=1&view=knew")
    assert ("What I knew" in own[0], "All cards" in own[0]) == (True, False)
    clock.advance(HOUR)
    assert own[1] not in (shown("seat=2")[1], shown("view=all")[1])


def test_the_timeline_counts_only_what_the_player_saw(finished, mina, clock):
    secret = replays.find(finished.match.slug, mina).lead(None)
    clock.advance(HOUR)
    revealed = replays.find(finished.match.slug, mina)
    assert secret == revealed.lead(0) != revealed.lead(None)


def test_the_admin_cannot_search_for_a_seed(finished, admin_client):
    listed = reverse("admin:games_match_changelist")
    assert not has_a_seed(admin_client.get(f"{listed}{finished.match_id}/change/").text)
    for field in ("seed", "rounds__seed", "attempt__deal__seed", "share_key"):
        assert admin_client.get(listed, {f"{field}__startswith": "s"}).status_code == 400
    assert admin_client.get(listed, {"game_key__exact": "boyo"}).status_code == 200


def test_nobody_else_gets_a_look(mina, otto, moderator, clock, client_of):
    play(room := arrange(mina), "0 ready, 1 ready, 2 ready, 0 draw, 0 discard")
    door = client_of(otto).post(room.get_absolute_url(), {"watch": ""})
    assert "only for the players" in door.text
    with pytest.raises(Refused, match="nobody can watch"):
        interventions.watch(moderator, room, "")
    assert room.members.count() == 1
    desk, staff = reverse("admin:games_room_change", args=[room.pk]), client_of(moderator)
    assert staff.get(desk).context["moves"] == []
    play(room, "close")
    Match.objects.update(is_public=True)
    assert client_of(otto).get(room.match.get_absolute_url()).status_code == 403
    clock.advance(HOUR)
    assert staff.get(desk).context["moves"] != []
    assert client_of(otto).get(room.match.get_absolute_url()).status_code == 200
