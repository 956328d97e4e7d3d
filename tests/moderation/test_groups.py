"""Moderating clubs and tournaments."""

from accounts.models import ModeratorAction
from games.clubs.services import seasons
from tests.support.groups import club_of, guests, night_of, rooms, row, started


def log():
    return [entry.wording for entry in ModeratorAction.objects.order_by("pk")]


def test_a_club(press, mina, otto, client_of):
    club = club_of(mina, otto, *(people := guests(4)))
    night, tournament = night_of(club, mina, note="Rude"), started(mina, people, club=club)
    assert "at most 40" in press(club, "rename", text="x" * 41).text
    press(club, "rename", text="Polite")
    assert "A guest can’t own" in press(club, f"owner:{row(club, people[0]).pk}").text
    for button in (f"owner:{row(club, otto).pk}", f"cancel:{night.pk}", "close", "close"):
        press(club, button)
    assert log() == [
        "Renamed the club Tuesday Club to Polite",
        f"Made Otto (user {otto.pk}) the owner of the club Polite",
        "Deleted a game night of the club Polite",
        "Closed the club Polite",
    ]
    assert rooms(tournament) == []
    client = client_of(mina)
    paths = (club.get_absolute_url(), tournament.get_absolute_url(), club.invitation_path)
    assert [client.get(path).status_code for path in paths] == [410, 410, 404]
    assert "Polite" not in client.get("/clubs/").text


def test_a_seasons_name(press, mina, moderator, client_of):
    season = seasons.start_next(row(club := club_of(mina), mina), 1, "Rude")
    page = client_of(moderator).get(f"/admin/clubs/club/{club.pk}/change/").text
    assert f"unname:{season.pk}" in page
    for _ in range(2):
        press(club, f"unname:{season.pk}")
    assert log() == ["Deleted the name Rude of a season of Tuesday Club"]
    assert str(club.seasons.latest()) == "Season 2"


def test_a_tournament(press, mina, client):
    tournament = started(mina, guests(8))
    press(tournament, "rename", text="Cup")
    for button in (f"void:{tournament.tables.last().pk}", "end", "end"):
        press(tournament, button)
    assert client.get(tournament.get_absolute_url()).status_code == 200
    press(tournament, "close")
    assert client.get(tournament.get_absolute_url()).status_code == 410
    assert log() == [
        "Renamed the tournament Winter Cup to Cup",
        "Voided table 2 of round 1 in the tournament Cup",
        "Ended the tournament Cup",
        "Ended and hid the tournament Cup",
    ]
