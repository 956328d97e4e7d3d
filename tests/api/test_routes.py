import json
import re

import pytest
from django.test import Client

from accounts import moderation
from accounts.models import SiteSwitches, User
from games import capacity
from games.api.services import tokens
from games.api.views import endpoints
from games.api.views.routes import ENDPOINTS
from games.catalog import GAMES
from games.engine.record import read_record, replay
from games.models import Room
from games.rooms.services import membership
from tests.support.bots import new_bot
from tests.support.cast import lobby, play_out, table
from tests.support.daily import tried
from tests.support.made_up_language import CODE


def call(token, path, body=None, method=None, **headers):
    """A POST if there is a body."""
    data = body if isinstance(body, str | bytes) else "" if body is None else json.dumps(body)
    return Client(enforce_csrf_checks=True).generic(
        method or ("GET" if body is None else "POST"),
        f"/api/v1/{path}",
        data,
        "application/json",
        headers={"Authorization": f"Bearer {token}", **headers},
    )


def refusal(response):
    [(key, words)] = response.json().items()
    assert key == "error"
    return response.status_code, words


def test_a_bot_opens_a_room_and_another_joins_it(robo):
    assert call(robo.secret, "me").json() == {"name": "Robo", "bot": True}
    wanted = {"game": "boyo", "options": {"taps": "first"}, "timer": 0, "bots": ["expert"]}
    made = call(robo.secret, "rooms", wanted)
    room, rival = Room.objects.get(), new_bot("Rival")
    assert made.status_code == 201
    assert made.json() == {"code": room.code, "url": f"http://testserver/r/{room.code}/"}
    assert (room.host, room.timer, room.options["taps"]) == (robo, 0, "first")
    for _twice in range(2):
        assert call(rival.secret, f"rooms/{room.code}/join", "").status_code == 200
    assert [seat.name for seat in room.seats.all()] == ["Robo", "Pixel", "Rival"]
    assert refusal(call(rival.secret, f"rooms/{room.code}/start", ""))[0] == 403
    key = call(robo.secret, f"rooms/{room.code}/start", {}).json()["match"]
    assert refusal(call(robo.secret, f"rooms/{room.code}/start", ""))[0] == 409
    assert "still in play" in refusal(call(robo.secret, f"matches/{key}"))[1]
    assert call(robo.secret, f"rooms/{room.code}/leave", "").status_code == 200
    assert Room.objects.get().host == rival
    assert call(robo.secret, f"rooms/{room.code}/join", "").status_code == 200


def test_a_body_may_begin_with_a_byte_order_mark(robo):
    assert (
        call(robo.secret, "rooms", '{"game": "boink"}\r\n'.encode("utf-8-sig")).status_code == 201
    )


def test_every_listed_preset_and_bot_makes_a_room(robo):
    games = call(robo.secret, "games").json()["games"]
    assert [game["key"] for game in games] == list(GAMES)
    assert any(game["presets"] for game in games)
    for game in games:
        defaults = {option["key"]: option["default"] for option in game["options"]}
        for options in (defaults, *(preset["options"] for preset in game["presets"])):
            wanted = {"game": game["key"], "options": options, "bots": game["bots"][:4]}
            assert call(robo.secret, "rooms", wanted).status_code == 201
        wanted = {"game": game["key"], "bots": game["bots"][4:]}  # A table can't seat them all.
        assert call(robo.secret, "rooms", wanted).status_code == 201


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("", 400, "must be JSON"),
        ("{'game': 1}", 400, "must be JSON"),
        (b'{"game": "\xff"}', 400, "must be JSON"),
        ('{"game": "boyo", "options": {"a": ' + "[" * 20_000, 400, "must be JSON"),
        ([], 400, "Expected `object`"),
        ({"game": "boyo", "timr": 0}, 400, "timr"),
        ({"game": "chess"}, 400, "boyo, boink"),
        ({"game": "boyo", "timer": 7}, 400, "0, 15, 30, 60"),
        ({"game": "boyo", "timer": True}, 400, "timer"),
        ({"game": "boyo", "options": {"tokens": 2}}, 400, "no option 'tokens'"),
        ({"game": "boyo", "options": {"rounds": 0}}, 400, "rounds"),
        ({"game": "boyo", "bots": ["Regular", ""]}, 400, "Pip, Doze, Dash, Casual"),
        ({"game": "boyo", "bots": ["Regular"] * 30}, 400, "at most"),
        ({"game": "x" * 200_000}, 413, "100,000 bytes"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_bad_room_is_refused_and_leaves_nothing(body, status, words, robo):
    got, error = refusal(call(robo.secret, "rooms", body))
    assert (got, words in error) == (status, True), error
    assert not Room.objects.exists()


def test_the_door_is_the_same_as_for_people(robo, mina, otto, monkeypatch):
    def join(room):
        return refusal(call(robo.secret, f"rooms/{room.code}/join", ""))[1]

    assert "full" in join(lobby("boyo", mina, bots=GAMES["boyo"].max_seats - 1))
    assert "under way" in join(table("boyo", mina, bots=1))
    barring = lobby("boyo", mina)
    barring.barred.add(otto)
    assert "can’t join" in join(barring)
    mina.ignores.create(other=otto, blocks=True)
    assert "can’t join" in join(lobby("boyo", mina))
    assert "No room" in join(Room(code="AAAAAA"))
    assert not robo.memberships.exists()
    own = lobby("boyo", robo, bots=1)
    monkeypatch.setattr(capacity, "is_full", lambda: True)
    assert "site is full" in refusal(call(robo.secret, f"rooms/{own.code}/start", ""))[1]
    monkeypatch.setattr(membership, "MAX_OPEN_ROOMS", 1)
    assert "already host" in refusal(call(robo.secret, "rooms", {"game": "boyo"}))[1]


def test_every_route_by_every_kind_of_token(robo, mina, otto, moderator):
    room = table("boyo", mina, robo, rounds=1)
    play_out(room)
    person, revoked = tokens.issue(mina), new_bot("Revoked")
    tokens.revoke(revoked)
    banned = new_bot("Banned", User.objects.create_user("Pia"))
    moderation.sanction(moderator, banned.owner, "ban", "Spam.", None)
    for endpoint in ENDPOINTS:
        path = endpoint.path.replace("<slug:code>", room.code)
        path = path.replace("<slug:key>", room.match.slug)

        def status(token):
            return call(token, path, method=endpoint.method).status_code  # noqa: B023

        assert [status(each) for each in ("", "é", revoked.secret)] == [401] * 3
        assert status(banned.secret) == 403
        assert status(person) == (200 if endpoint.method == "GET" else 403)
        assert refusal(call(robo.secret, path, method="PUT"))[0] == 405
    SiteSwitches(pk=1, api=False).save()
    assert refusal(call(robo.secret, "me")) == (403, "The API is switched off on this site.")


def test_cookies_and_languages_count_for_nothing(robo, mina, client_of, made_up):
    client = client_of(mina)
    assert client.get("/api/v1/me").status_code == 401
    mina.sanctions.create(kind="ban", reason="Spam.")
    headers = {"Authorization": f"bearer  {robo.secret} ", "Accept-Language": CODE}
    assert client.get("/api/v1/me", headers=headers).json()["name"] == "Robo"
    answer = client.post("/api/v1/rooms/AAAAAA/join", "", "application/json", headers=headers)
    assert answer.json()["error"].startswith("No room has the code")
    assert refusal(call(robo.secret, "rooms/"))[0] == 404


def test_floods_are_told_when_to_come_back(robo, monkeypatch):
    monkeypatch.setattr(endpoints, "REQUESTS", endpoints.Limit("api", 2, 60))
    monkeypatch.setattr(endpoints, "BAD_TOKENS", endpoints.Limit("bad", 2, 60))
    for token, usual in (("wrong", 401), (robo.secret, 200)):
        answers = [call(token, "me") for _ in range(3)]
        assert [each.status_code for each in answers] == [usual, usual, 429]
        assert answers[-1]["Retry-After"] == "60"


def test_a_person_pages_through_their_matches_and_reads_the_records(robo, mina, otto):
    rooms = [table("boyo", mina, robo, rounds=1) for _ in range(3)]
    for room in rooms:
        play_out(room)
    token, path, keys = tokens.issue(mina), "matches?limit=2", []
    while path:
        page = call(token, path).json()
        keys += [match["key"] for match in page["matches"]]
        path = page["next"] and page["next"].removeprefix("/api/v1/")
    assert keys == [room.match.slug for room in reversed(rooms)]
    assert [each["bot"] for each in page["matches"][0]["players"]] == [False, True]
    record = read_record(call(token, f"matches/{keys[0]}").content)
    assert replay(record, GAMES).finished
    assert [each.bot for each in record.players] == [None, "outside"]
    assert call(tokens.issue(otto), f"matches/{keys[0]}").status_code == 200  # Robo's owner.
    assert refusal(call(new_bot("Stranger").secret, f"matches/{keys[0]}"))[0] == 403
    assert refusal(call(token, "matches/nothing"))[0] == 404
    for query in ("limit=0", "limit=101", "limit=x", "before=nothing", "before=%00", "page=2"):
        assert refusal(call(token, f"matches?{query}"))[0] == 400


def test_no_token_reads_or_joins_a_daily_deal_that_others_may_yet_play(robo, otto):
    match = tried(otto).match
    for token in (tokens.issue(otto), robo.secret):
        assert refusal(call(token, f"matches/{match.slug}"))[0] == 403
    assert refusal(call(robo.secret, f"rooms/{match.room.code}/join", ""))[0] == 409


def test_the_schema_has_every_route_and_no_loose_reference(client):
    response = client.get("/api/v1/openapi.json")
    document = response.json()
    assert len(document["paths"]) == len(ENDPOINTS) + 3
    referred = set(re.findall(r'"#/components/schemas/([^"]+)"', response.text))
    assert {"NewRoom", "BoyoView", "BoinkEvent", "Record"} <= referred
    assert referred <= document["components"]["schemas"].keys()
    assert all(re.fullmatch(r"[\w.-]+", name) for name in referred)
