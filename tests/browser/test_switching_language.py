"""A change of language keeps what has been typed and picked."""

from playwright.sync_api import expect

from tests.support.cast import lobby


def switch(you, code="de"):
    you(".language-button").first.click()
    you(f"#languages [value={code}]").click()
    expect(you("html")).to_have_attribute("lang", code)
    you.page.wait_for_load_state()


def test_a_form_is_carried_over_once(visit):
    you = visit()
    you.page.goto("/play/")
    you.fill("Your nickname", "Jo")
    you("[name=game][value=boink]").check()
    you("[name=profile]").select_option(index=2)
    switch(you)
    expect(you("[name=nickname]")).to_have_value("Jo")
    expect(you("[name=game][value=boink]")).to_be_checked()
    expect(you("[name=profile]")).to_have_js_property("selectedIndex", 2)
    expect(you("[data-rules-of=boyo]")).to_be_hidden()
    you.page.goto("/play/")
    expect(you("[name=nickname]")).to_have_value("")


def test_a_refused_form_is_carried_over_but_for_its_password(visit, mina):
    you = visit()
    you.page.goto("/accounts/login/")
    you("[name=login]").fill("Mina")
    you("[name=password]").fill("not the one")
    you("[name=password]").press("Enter")
    expect(you(".error, .errorlist").first).to_be_visible()
    you("[name=password]").fill("another try")
    switch(you)
    expect(you("[name=login]")).to_have_value("Mina")
    expect(you("[name=password]")).to_have_value("")


def test_a_half_typed_message_is_carried_over(visit, mina):
    you = visit(mina, lobby("boyo", mina))
    you("#chat-text").fill("See you at")
    switch(you)
    you.wait_until_live()
    expect(you("#chat-text")).to_have_value("See you at")
