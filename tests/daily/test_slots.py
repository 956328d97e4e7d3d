"""What the daily deal adds to the home page and a profile."""

from django.template.loader import render_to_string

from tests.support.daily import tried


def test_the_home_page_says_which_games_are_left_and_the_streak(mina, client_of):
    you = client_of(mina)
    assert "Still to play: BOYO, Boink." in you.get("/").text
    tried(mina)
    page = you.get("/").text
    assert ("Still to play: Boink." in page, "Your streak is 1 day." in page) == (True, True)
    tried(mina, "boink")
    assert "You have played today’s deals." in you.get("/").text


def test_a_profile_has_a_streak_once_there_is_one(mina):
    def tile():
        return render_to_string("daily/slots/profile_tiles.html", {"person": mina}).strip()

    assert not tile()
    tried(mina)
    assert "<dd>1</dd>" in tile()
