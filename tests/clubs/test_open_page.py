"""What makes the open pages of a club's members ask for its parts, and what they get."""

from games import watches
from games.clubs.services import announcements, members
from games.rooms.services import chat, membership
from tests.support.groups import club_of, club_table, night_of, row


def test_a_page_asks_for_the_tables_neither_on_connecting_nor_for_chat(mina, otto, client_of):
    club = club_of(mina, otto)
    room = club_table(club, mina, bots=1)
    page = client_of(otto).get(club.get_absolute_url()).text
    shown = watches.stamp("club_tables", club.pk)
    assert f'data-stamp="{shown}"' in page
    chat.say(room, mina, "Hello!")
    assert watches.stamp("club_tables", club.pk) == shown
    membership.enter(room, otto, sit=False)
    assert watches.stamp("club_tables", club.pk) not in (shown, "")


def test_news_of_plans_brings_only_the_announcements_and_nights(mina, otto, client_of, monkeypatch):
    club, client = club_of(mina, otto), client_of(otto)
    path = f"{club.get_absolute_url()}plans/"
    assert f'hx-get="{path}"' in client.get(club.get_absolute_url()).text
    announcements.post(row(club, mina), mina, "Bring biscuits")
    with monkeypatch.context() as patch:
        patch.delattr(members, "roster")  # No night has answers to put names to.
        assert "Bring biscuits" in client.get(path).text
    night = night_of(club, mina)
    parts = client.get(path).text
    assert ('id="nights"' in parts, night.title in parts) == (True, True)
    assert "Open a table" not in parts
