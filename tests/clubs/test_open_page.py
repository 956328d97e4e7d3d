"""What makes the open pages of a club's members ask for its tables."""

from games import watches
from games.rooms.services import chat, membership
from tests.support.groups import club_of, club_table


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
