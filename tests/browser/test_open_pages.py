"""Pages that keep themselves current, over one connection and with no polling."""

from playwright.sync_api import expect

from games.clubs.services import announcements, tables
from games.friends.services import invitations
from games.live.hub import hub
from games.notifications.services import looking
from games.rooms.services import after_match, membership
from games.tournaments.services import entrants, rounds
from tests.support.cast import lobby, play, play_out, table
from tests.support.friends import befriend
from tests.support.groups import club_of, guests, night_of, rooms, row, tournament_of
from tests.support.waiting import until

SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def ask_for_rematch(asker, other):
    play_out(room := table("boyo", asker, other, rounds=1))
    after_match.ask_for_rematch(room, asker, wanted=True)


def test_the_bell_and_the_inbox_follow_notices_and_catch_up(visit, mina, otto, jo):
    you = visit(mina)
    you.page.goto("/notifications/")
    you.sees("Nothing is waiting")
    ask_for_rematch(otto, mina)
    expect(you("#inbox-count")).to_have_text("1")
    you.sees("Otto wants a rematch")
    you.page.context.set_offline(True)
    until(lambda: not hub.open_pages.pages)
    ask_for_rematch(jo, mina)
    you.page.context.set_offline(False)
    expect(you("#inbox-count")).to_have_text("2")
    expect(you(".inbox li")).to_have_count(2)
    you.press("Mark all as read")
    expect(you("#inbox-count")).to_be_hidden()


def test_a_page_has_one_socket_and_a_visitors_plain_page_none(visit, mina):
    room, sockets = lobby("boyo", mina), []

    def listen(page):
        page.on("websocket", lambda socket: sockets.append(socket.url.split("/")[4]))

    visit(prepare=listen).page.goto("/", wait_until="networkidle")
    you = visit(mina, room, prepare=listen)
    until(lambda: looking.is_looking(mina.pk, room.get_absolute_url()))
    you.page.goto("/friends/")
    until(lambda: looking.is_looking(mina.pk, "/friends/"))
    you.sees("Friends")
    assert sockets == ["r", "page"]


def test_a_hidden_or_forgotten_room_is_not_looked_at(visit, mina, clock):
    room = lobby("boyo", mina)
    you = visit(mina, room)

    def wait_until_looking(is_looking):
        until(lambda: looking.is_looking(mina.pk, room.get_absolute_url()) == is_looking)

    for is_hidden in (True, False):
        wait_until_looking(is_hidden)
        you.page.evaluate(SET_HIDDEN, is_hidden)
    wait_until_looking(True)
    clock.advance(60)
    wait_until_looking(False)
    you.page.evaluate("{ const now = Date.now; Date.now = () => now() + 60_000; }")
    you.page.mouse.move(100, 100)
    wait_until_looking(True)


def test_hidden_tabs_are_called_to_a_tournaments_table(visit, mina, otto, jo):
    tournament = tournament_of(mina, [mina, *guests(1)])
    waiting, elsewhere, screen = visit(mina), visit(otto), visit()
    waiting.page.goto(tournament.get_absolute_url())
    elsewhere.page.goto("/learn/")
    screen.page.goto(f"{tournament.get_absolute_url()}tv/")
    for person in (waiting, elsewhere):
        person.page.evaluate(SET_HIDDEN, True)
    entrants.enter(tournament, otto)  # Only after his tab was opened.
    entrants.enter(tournament, jo)
    screen.sees("Jo")
    rounds.start_next(tournament, 0)
    waiting.page.wait_for_url(f"**{rooms(tournament)[0].get_absolute_url()}")
    expect(elsewhere.page).to_have_title("● Your table is playing")


def test_a_large_tournaments_page_asks_again_after_its_rest(visit, mina, jo, clock):
    tournament, you = tournament_of(mina, guests(17)), visit()
    you.page.goto(tournament.get_absolute_url())
    entrants.enter(tournament, jo)
    with you.page.expect_response(lambda answer: "retry-after" in answer.headers):
        pass
    clock.advance(3)
    you.sees("Jo", within="#ranking")


def test_a_tournaments_page_manages_with_no_socket(visit, mina, jo):
    tournament = tournament_of(mina, guests(2))
    you = visit(prepare=lambda page: page.route_web_socket("**/ws/page/", lambda it: it.close()))
    you.page.goto(tournament.get_absolute_url())
    entrants.enter(tournament, jo)
    you.sees("Jo", within="#ranking")


def test_a_clubs_tables_come_and_go(visit, mina, otto):
    club, you = club_of(mina, otto), visit(otto)
    you.page.goto(club.get_absolute_url())
    room = tables.open_table(row(club, mina), mina)
    you.sees("Mina", within="#tables")
    membership.leave(room, mina)
    you.sees("No table is open")


def test_home_says_when_a_turn_has_come(visit, mina, otto):
    room = table("boyo", otto, mina, played="0 ready, 1 ready")
    you = visit(mina)
    you.page.goto("/")
    you.sees("Waiting for Otto")
    play(room, "0 draw, 0 swap 1, 0 end_turn")
    you.sees("Your turn")


def test_home_shows_an_invitation_as_it_comes(visit, mina, otto):
    befriend(mina, otto)
    you = visit(otto)
    you.page.goto("/")
    invitations.invite(room := lobby("boink", mina), mina, otto)
    you.sees("invites you to play Boink")
    you("#invitations").get_by_role("button", name="Join").click()
    you.page.wait_for_url(f"**{room.get_absolute_url()}")


def test_a_clubs_page_shows_a_new_night_and_announcement(visit, mina, otto):
    club = club_of(mina, otto)
    you = visit(otto)
    you.page.goto(club.get_absolute_url())
    night = night_of(club, mina)
    announcements.post(row(club, mina), mina, "Bring snacks.")
    you.sees("Bring snacks.")
    expect(you(f"#night-{night.pk}")).to_be_visible()
