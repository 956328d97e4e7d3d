from games.daily.services import standings
from games.moderation.services import voiding
from tests.support.daily import set_par, tried


def test_a_voided_try_has_no_place_streak_or_share_and_is_spent(mina, otto, client_of):
    tried(otto, score=9)
    match = tried(mina, score=4).match
    set_par(3, 4)
    voiding.make_void(match)
    response = client_of(mina).post("/daily/boyo/", follow=True)
    assert [(row.place, row.person.name) for row in response.context["rows"]] == [(1, "Otto")]
    assert "voided this result" in response.text
    assert "Share your result" not in response.text
    assert (standings.streak(mina), mina.attempts.count()) == (0, 1)
