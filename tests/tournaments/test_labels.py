"""How a person's list of matches marks those of a club or a tournament."""

from tests.support.groups import club_match, club_of, finish_round, guests, started


def test_a_clubs_and_a_tournaments_matches_are_marked_but_not_named(mina, client_of):
    club = club_of(mina, *(people := guests(3)))
    club_match(club, mina, people[0])
    finish_round(started(mina, [mina, *people], club=club))
    page = client_of(mina).get("/matches/").text
    assert [page.count(f'"tag">{label}<') for label in ("Club", "Tournament")] == [1, 1]
    assert club.name not in page
