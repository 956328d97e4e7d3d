"""Continuing on another device."""

import re

import pytest
import segno
from allauth.account.authentication import get_authentication_records
from django.test import Client
from django.utils.html import escape

from accounts import moderation, sessions
from accounts.guests import create_guest
from accounts.models import User
from config.runtime.origin import LAN_URL
from games.errors import Refused
from games.handoff import services
from games.handoff.models import Handoff
from games.handoff.views import first as first_views
from games.handoff.views.second import WRONG_CODES
from tests.support.cast import PASSWORD, lobby, play_out, table
from tests.support.devices import WINDOWS, device, key_of, who
from tests.support.friends import befriend
from tests.support.groups import club_of
from tests.support.pages import page, sign_in
from tests.support.sockets import tokens_in


def offer(first, query=""):
    first.post(f"/handoff/{query}")
    return Handoff.objects.last()


def ask(second, handoff, **choice):
    path = handoff.get_absolute_url()
    here = re.search(r'name="as" value="(\d+)"', second.get(path).text)[1]
    return second.post(path, {"as": here, **choice}, follow=True)


def check_on(response):
    return re.search(r'id="check"[^>]*>(\d{4})<', response.text)[1]


def answer(first, handoff, **data):
    return first.post(f"/handoff/{handoff.pk}/answer/", data, follow=True)


def confirm(first, handoff):
    return answer(first, handoff, check=check_on(first.get("/handoff/code/")))


def finish(second):
    """What the waiting page does by itself. Returns where it is sent, if it is let in."""
    return second.post("/handoff/wait/", headers={"HX-Request": "true"}).get("HX-Redirect")


def hand_off(first, second, query="", **choice):
    handoff = offer(first, query)
    ask(second, handoff, **choice)
    confirm(first, handoff)
    return finish(second)


@pytest.mark.parametrize("name", ["mina", "jo"])
def test_someone_goes_on_at_their_seat(name, request, otto, client_of):
    user = request.getfixturevalue(name)
    room, first, second = table("boyo", otto, user), client_of(user), device()
    assert f"/handoff/?room={room.code}" in page(first, room)
    handoff = offer(first, f"?room={room.code}")
    waiting, asked = ask(second, handoff), first.get("/handoff/code/")
    assert check_on(waiting) == check_on(asked)
    assert "Safari on iPhone" in asked.text
    assert (finish(second), who(second)) == (None, None)
    confirm(first, handoff)
    before = key_of(second)
    assert finish(second) == room.get_absolute_url()
    assert key_of(second) != before
    assert all("data-own" in page(each, room) for each in (first, second))
    assert "Your other device is signed in" in first.get("/handoff/code/").text
    assert "Signed in by another device" in first.get("/accounts/").text


def test_opening_the_link_changes_nothing(mina, client_of):
    first, scanner = client_of(mina), device()
    handoff = offer(first)
    for opened in (scanner.get, scanner.head):
        response = opened(handoff.get_absolute_url())
        assert response["Referrer-Policy"] == "strict-origin"
        assert "no-store" in response["Cache-Control"]
    answer(first, handoff, check="")
    assert (Handoff.objects.get().stage, "sessionid" in scanner.cookies) == ("offered", False)
    assert (finish(scanner), who(scanner)) == (None, None)


def test_another_site_cannot_press_for_either_device(mina):
    first, second = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    first.force_login(mina)
    handoff = services.offer(mina, key_of(first), "")
    assert second.post(handoff.get_absolute_url(), {"as": 0}).status_code == 403
    assert answer(first, handoff, check="").status_code == 403


def test_only_the_first_device_confirms_and_only_the_number_that_it_showed(mina, otto, client_of):
    first, second = client_of(mina), client_of(otto)
    handoff = offer(first)
    check = check_on(ask(second, handoff))
    for other in (second, client_of(mina)):
        assert handoff.code not in answer(other, handoff, check=check).text
    answer(first, handoff, check="other")
    assert (finish(second), who(second)) == (None, "Otto")


def test_it_works_once(mina, client_of):
    first, second, copy = client_of(mina), device(), device()
    handoff = offer(first)
    ask(second, handoff)
    ask(second, handoff)  # Each press may come twice.
    check = check_on(first.get("/handoff/code/"))
    for _ in range(2):
        answer(first, handoff, check=check)
    copy.cookies["sessionid"], read_earlier = key_of(second), Handoff.objects.get()
    assert [finish(second), finish(second), finish(copy)] == ["/", None, None]
    assert not services.redeem(read_earlier)
    assert "has run out or been used" in copy.get(handoff.get_absolute_url()).text
    assert second.get("/handoff/wait/").url == "/"
    assert (who(second), mina.devices.count()) == ("Mina", 2)


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_two_devices_that_ask_are_both_kept_out(is_confirmed, mina, client_of):
    first, quick, slow = client_of(mina), device(WINDOWS), device()
    handoff = offer(first)
    check = check_on(ask(quick, handoff))
    if is_confirmed:
        confirm(first, handoff)
    pages = ask(slow, handoff), answer(first, handoff, check=check), quick.get("/handoff/wait/")
    assert all("Two devices tried" in each.text for each in pages)
    assert (finish(quick), finish(slow), mina.devices.count()) == (None, None, 1)


def test_the_loser_of_a_race_to_ask_does_not_replace_the_winner(mina, client_of):
    handoff = offer(client_of(mina))
    services.ask(handoff, "quick", {}, None)
    with pytest.raises(Refused, match="Two devices"):
        services.ask(handoff, "slow", {}, None)  # It read the row before the other wrote.
    assert Handoff.objects.get().second_session == "quick"


@pytest.mark.parametrize(("seconds", "expected"), [(119, "Mina"), (120, None)])
def test_it_works_for_two_minutes(seconds, expected, mina, client_of, clock):
    first, second = client_of(mina), device()
    ask(second, handoff := offer(first))
    confirm(first, handoff)
    clock.advance(seconds)
    finish(second)
    assert who(second) == expected
    services.forget_old()
    assert Handoff.objects.exists()
    clock.advance(3600)
    services.forget_old()
    assert not Handoff.objects.exists()


@pytest.mark.parametrize(
    "event",
    ["no", "cancel", "new code", "ban", "sign-out", "signed out", "password", "deletion", "off"],
)
def test_what_comes_between_confirming_and_signing_in_stops_it(event, mina, moderator, client_of):
    first, second = client_of(mina), device()
    ask(second, handoff := offer(first))
    confirm(first, handoff)
    {
        "no": lambda: answer(first, handoff),
        "cancel": lambda: second.post("/handoff/wait/", {"cancel": "on"}),
        "new code": lambda: offer(first),
        "ban": lambda: moderation.sanction(moderator, mina, "ban", "Spam.", None),
        "sign-out": lambda: first.post("/accounts/logout/"),
        "signed out": lambda: client_of(mina).post("/accounts/devices/logout/"),
        "password": lambda: User.objects.filter(pk=mina.pk).update(password="another"),
        "deletion": lambda: first.post("/accounts/delete/", {"password": PASSWORD}),
        "off": lambda: User.objects.filter(pk=mina.pk).update(is_active=False),
    }[event]()
    assert (finish(second), who(second)) == (None, None)
    assert re.search("has run out|was cancelled", second.get("/handoff/wait/").text)


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/login/"])
def test_a_guests_code_never_opens_the_account_that_they_then_get(path, mina, jo, client_of):
    first, second = client_of(jo), device()
    ask(second, handoff := offer(first))
    confirm(first, handoff)
    form = {"username": "Jojo", "password1": PASSWORD, "login": "Mina", "password": PASSWORD}
    assert first.post(path, form).status_code == 302
    assert (finish(second), who(second)) == (None, None)


def test_a_guest_on_the_second_device_must_choose(mina, jo, client_of):
    handoff = offer(client_of(mina))
    shown = ask(client_of(jo), handoff).text
    assert "If someone sent it to you" in shown
    assert "Nothing was done yet" in shown
    assert " checked" not in shown
    assert Handoff.objects.get().stage == "offered"


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_guest_can_bring_all_that_they_have(is_guest, mina, otto, jo, client_of):
    user = create_guest("Ada") if is_guest else mina
    play_out(table("boyo", otto, jo))
    room, club = table("boyo", jo, otto), club_of(otto, jo)
    befriend(otto, jo)
    first, second = client_of(user), client_of(jo)
    ask(second, handoff := offer(first), guest="bring")
    assert "<bdi>Jo</bdi></b>, which become yours" in first.get("/handoff/code/").text
    assert jo.plays.count() == 2
    confirm(first, handoff)
    finish(second)
    assert (who(second), user.plays.count(), user.hosted_rooms.get()) == (user.name, 2, room)
    assert (user.friendships.get().friend, club.members.filter(user=user).count()) == (otto, 1)
    assert not User.objects.filter(pk=jo.pk).exists()


@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_a_guest_can_be_signed_out_instead(is_elsewhere, mina, otto, jo, client_of):
    room, second = lobby("boyo", otto, jo), client_of(jo)
    if is_elsewhere:
        client_of(jo)
    hand_off(client_of(mina), second, guest="leave")
    assert (who(second), mina.seats.count()) == ("Mina", 0)
    assert room.seats.filter(user=jo).exists() == is_elsewhere


def test_a_member_is_told_and_signed_out_only_at_the_end(mina, otto, client_of):
    first, second = client_of(mina), client_of(otto)
    otto.push_subscriptions.create(session_key=key_of(second))
    handoff = offer(first)
    assert "This signs <b><bdi>Otto" in second.get(handoff.get_absolute_url()).text
    ask(second, handoff, guest="bring")
    assert who(second) == "Otto"
    confirm(first, handoff)
    finish(second)
    assert (who(second), otto.devices.count(), otto.push_subscriptions.count()) == ("Mina", 0, 0)


def test_whoever_comes_to_the_second_device_meanwhile_is_not_replaced(mina, otto, client_of):
    first, second, third = client_of(mina), device(), device()
    handoff = offer(first)
    sign_in(third, "Otto")
    assert "Nothing was done" in third.post(handoff.get_absolute_url(), {"as": 0}).text
    ask(second, handoff)
    second.post("/new/", {"nickname": "Ada", "game": "boyo"})
    confirm(first, handoff)
    assert (finish(second), who(second)) == (None, "Ada")


def test_a_banned_browser_cannot_ask(mina, jo, moderator, client_of):
    handoff, second = offer(client_of(mina)), client_of(jo)
    moderation.sanction(moderator, jo, "ban", "Spam.", None)
    response = second.post(handoff.get_absolute_url(), {"as": jo.pk, "guest": "leave"})
    assert (response.status_code, Handoff.objects.get().stage) == (403, "offered")


def test_a_device_that_is_already_theirs_spends_no_code(mina, client_of):
    handoff = offer(client_of(mina))
    assert "already" in client_of(mina).post(handoff.get_absolute_url(), {"as": mina.pk}).text
    assert Handoff.objects.get().stage == "offered"


def test_going_back_after_signing_in_asks_for_no_new_code(mina, client_of):
    hand_off(client_of(mina), second := device())
    assert "You are already" in second.get(Handoff.objects.get().get_absolute_url()).text


def test_the_session_is_marked_and_counts_as_no_password_check(moderator):
    first, second = device(name="Mod"), device()
    hand_off(first, second)
    for client, has_shown_password in ((first, True), (second, False)):
        request = client.get("/").wsgi_request
        assert request.user == moderator
        assert (sessions.BY_OTHER_DEVICE not in request.session) == has_shown_password
        assert bool(get_authentication_records(request, moderator)) == has_shown_password


def test_the_code_can_be_typed_but_not_guessed(mina, client_of):
    handoff, second = offer(client_of(mina)), device()
    typed = {"code": f" {handoff.code[:4].lower()}-{handoff.code[4:]} "}
    for number in range(WRONG_CODES.most):
        assert (
            second.post("/continue/", typed | {"form_id": number}).url == handoff.get_absolute_url()
        )
        assert "isn’t right" in second.post("/continue/", {"code": "\0é" * 500}).text
    for refused in (second.post("/continue/", typed), second.get(handoff.get_absolute_url())):
        assert "Too many wrong codes" in refused.text


def test_the_code_can_be_typed_on_a_russian_keyboard(mina, client_of):
    offer(client_of(mina))
    Handoff.objects.update(code="KAPT2346")
    typed = "\u043a\u0430\u0440\u0442 2346"
    assert device().post("/continue/", {"code": typed}).url == "/continue/KAPT2346/"


def test_codes_are_limited(mina, client_of):
    first = client_of(mina)
    for _ in range(services.OFFERS.most):
        offer(first)
    assert "a lot of codes" in first.post("/handoff/").text
    assert Handoff.objects.count() == services.OFFERS.most


def test_it_leads_only_to_a_room_that_they_are_in(mina, otto, client_of):
    assert hand_off(client_of(mina), device(), f"?room={lobby('boyo', otto).code}") == "/"


@pytest.mark.parametrize("lan", ["http://192.168.1.5:8000", None])
def test_on_localhost_the_picture_has_the_network_address(lan, mina, client_of, rf):
    first = client_of(mina)
    handoff, request = offer(first), rf.get("/", headers={"Host": "localhost:8000"})
    request.user, request.session = mina, first.session
    request.scope = {LAN_URL: lan} if lan else {}
    shown = first_views.show(request).text
    picture = segno.make_qr(f"{lan or 'http://localhost:8000'}/continue/{handoff.code}/")
    assert escape(picture.svg_data_uri(border=3, light="#fff", omitsize=True)) in shown
    assert ("Only this computer" in shown) == (lan is None)


def test_the_waiting_page_hears_that_the_first_device_has_gone(open_page, mina, client_of):
    first, second = client_of(mina), device()
    [token] = tokens_in(ask(second, offer(first)).text)
    waiting = open_page(None, [token], session=key_of(second))
    waiting.wait_for(token, "asked")
    first.post("/accounts/logout/")
    waiting.wait_for(token, "lapsed")
