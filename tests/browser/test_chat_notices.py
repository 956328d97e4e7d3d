"""What the chat puts before someone who isn't looking at it."""

from playwright.sync_api import expect

from games.moderation.services import interventions
from games.rooms.services import chat, membership
from tests.support.cast import lobby, table


def test_a_notice_is_set_off_from_who_sent_it(visit, mina, otto, moderator):
    you = visit(mina, room := table("boyo", mina, otto))
    interventions.send_notice(moderator, room, "Be <b>kind</b>, 100%", "Insults.")
    expect(you("#toast")).to_have_text("Moderator: Be <b>kind</b>, 100%")


def test_only_a_new_line_pops_up_and_not_those_that_unmuting_brings_back(visit, mina, jo):
    you = visit(mina, room := lobby("boyo", mina, jo), size={"width": 360, "height": 400})
    chat.say(room, jo, "Hello there")
    expect(you("#toast")).to_have_text("Jo (guest): Hello there")
    chat.ignore(mina, jo, blocks=False)
    expect(you("#said p")).to_have_count(0)
    chat.say(room, jo, "Unheard")
    you.page.evaluate("toast.replaceChildren()")
    chat.stop_ignoring(mina, jo.pk)
    expect(you("#said p")).to_have_count(2)
    assert you("#toast").text_content() == ""


def test_a_new_host_is_told(visit, mina, jo):
    you = visit(jo, room := lobby("boyo", mina, jo))
    membership.leave(room, mina)
    expect(you("#toast")).to_have_text("You are now the host.")
