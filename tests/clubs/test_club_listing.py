"""A club can choose to be found, and joined without an invitation."""

import pytest

from accounts import moderation
from accounts.models import SiteSwitches, User
from games.clubs.services import clubs, members
from games.clubs.services.publicity import FIRST_SHOWN
from tests.support.groups import club_of, listed, row
from tests.support.pages import press

FORM = {"name": "Tuesday Club", "timer": 30, "game": "boyo", "is_listed": "True"}


@pytest.fixture
def pia(db):
    return User.objects.create_user("Pia")


@pytest.fixture
def save(club, mina, client_of):
    return lambda **fields: press(client_of(mina), club, "settings/", **FORM | fields).text


def is_found(client, club):
    [found] = {club.door_path in client.get(path).text for path in ("/clubs/", "/clubs/listed/")}
    return found


def can_join(client, club):
    before = club.members.current().count()
    client.post(club.door_path, {"nickname": "Sam"})
    return club.members.current().count() > before


def test_a_club_is_unlisted_until_its_owner_says_so(club, save, client):
    assert (is_found(client, club), can_join(client, club)) == (False, False)
    assert club.name not in client.get(club.door_path).text
    assert "listed for visitors" in save(description="<b>All</b> are welcome")
    assert "&lt;b&gt;All&lt;/b&gt; are welcome" in client.get("/clubs/").text
    assert can_join(client, club)
    assert not is_found(client, club)  # It is among their own now.


def test_a_visitor_gets_no_key_or_name(club, client):
    listed(club)
    for path in ("/clubs/", club.get_absolute_url(), f"{club.get_absolute_url()}members/"):
        page = client.get(path, follow=True).text
        assert club.name in page
        assert not any(each in page for each in (club.invitation_key, "Mina", "Otto"))


def test_unlisting_shuts_the_door_to_an_old_page(club, save, client):
    save()
    save(is_listed="False")
    assert (is_found(client, club), can_join(client, club)) == (False, False)


@pytest.mark.parametrize(
    "switches", [{"public_rooms": False}, {"guests": False, "by_invitation": True}]
)
def test_the_sites_switches_hide_it(switches, club, client):
    listed(club)
    SiteSwitches(pk=1, **switches).save()
    assert (is_found(client, club), can_join(client, club)) == (False, False)


def test_its_wish_outlasts_the_switch(club, save, client):
    listed(club)
    SiteSwitches(pk=1, public_rooms=False).save()
    save(is_listed="")
    SiteSwitches(pk=1).save()
    assert is_found(client, club)


@pytest.mark.parametrize("why", ["removed", "blocked", "closed", "full", "owner banned"])
def test_it_is_not_shown_to_whoever_could_not_join(
    why, mina, pia, moderator, client_of, monkeypatch
):
    club = listed(club_of(mina))
    assert is_found(client_of(pia), club)
    if why == "removed":
        members.remove(row(club, mina), members.join(club, pia).pk)
    elif why == "blocked":
        mina.ignores.create(other=pia, blocks=True)
    elif why == "closed":
        clubs.close(row(club, mina))
    elif why == "full":
        monkeypatch.setattr(members, "MAX_MEMBERS", 1)
    else:
        moderation.sanction(moderator, mina, "ban", "Rude.", None)
    assert (is_found(client_of(pia), club), can_join(client_of(pia), club)) == (False, False)


def test_a_muted_owner_publishes_nothing(club, save, mina, moderator, client):
    moderation.sanction(moderator, mina, "mute", "Hush.", None)
    assert "Hush." in save()
    assert not is_found(client, club)


def test_a_long_description_is_refused(club, save, client):
    assert "at most 140" in save(description="x" * 141)
    assert not is_found(client, club)


@pytest.mark.parametrize("onward", ["//example.org/", "https://example.org/", "/\\example.org"])
def test_the_door_leads_nowhere_off_the_site(onward, club, client):
    response = client.post(
        listed(club).door_path, {"nickname": "Sam"}, query_params={"next": onward}
    )
    assert response.url == club.get_absolute_url()


def test_the_largest_come_first_and_the_rest_have_a_page(club, mina, client):
    listed(club)
    first, *_rest = [listed(club_of(mina, name=f"Club {n}")) for n in range(FIRST_SHOWN)]
    page = client.get("/clubs/").text
    assert page.index(club.name) < page.index("Club 1")
    assert (first.name in page, "More clubs" in page) == (False, True)
    assert first.name in client.get("/clubs/listed/").text
