from playwright.sync_api import expect

from tests.browser.person import DESKTOP, hurry
from tests.support.cast import logged, play, table


def test_from_a_message_to_a_report_to_a_ban(visit, mina, otto, jo, moderator):
    room = table("boink", mina, otto, jo)
    victim, troll = visit(mina, room), visit(otto, room, DESKTOP)
    visit(jo, room)
    troll.page.get_by_placeholder("Message").fill("you are <b>all</b> terrible")
    troll.press("Send")
    expect(troll("#chat-text")).to_have_value("")
    victim.press("Chat, 1 unread")
    victim.sees("you are <b>all</b> terrible")
    assert victim("#chat").bounding_box()["height"] <= victim("#rivals").bounding_box()["y"]
    victim("#said a").click()
    victim.press("Report")
    victim.sees("A moderator will look at it", "#toast")

    desk = visit(moderator, size=DESKTOP)
    desk.page.goto("/admin/")
    desk.press("Report on Otto")
    desk.sees("you are <b>all</b> terrible", ".reported")
    desk.press("Ban")
    troll.sees("You are banned until")
    expect(troll(".table")).to_have_count(0)

    victim.sees("stand-in", "#plate-1")
    hurry(lambda: len(logged(room)) >= 3, victim)
    assert [move.seat for move in logged(room)[:3]] == [1, 0, 1]


def test_typing_survives_moves_a_redraw_and_a_refusal(visit, mina, otto):
    room = table("boyo", mina, otto)
    you = visit(mina, room)
    you.press("Chat")
    you("#chat-text").press_sequentially("dr 12 t")
    you.moves(lambda: play(room, "1 peek 0"))
    for offline in (True, False):
        you.page.context.set_offline(offline)
        expect(you("#room.is-live")).to_have_count(0 if offline else 1)
    expect(you("#chat-text")).to_be_focused()
    room.quick_chat_only = True
    room.save(update_fields=["quick_chat_only"])
    you.page.keyboard.press("Enter")
    you.sees("quick phrases", "#toast")
    expect(you("#chat-text")).to_have_value("dr 12 t")
    assert len(logged(room)) == 1
