"""The tour of the plain pages, the moderators' desks and the error pages."""

import errno

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.test import Client, override_settings
from django.urls import reverse
from django.utils import translation

from accounts import moderation
from accounts.models import User
from config.runtime.body_limit import FORM_BYTES
from config.runtime.error_pages import server_error
from config.runtime.tasks.queue import failures
from config.runtime.turning_away import TURNED_AWAY
from games.catalog import GAMES
from games.moderation.admin.dashboard import overview
from games.moderation.services import reports
from games.rooms.services import chat, starting
from tests.browser.tours.common import browse
from tests.support.cast import lobby, play_out, table
from tests.support.groups import club_of
from tests.support.tasks import FAILED_TASKS, impossible, refused
from tests.support.waiting import until


def pages(visit, size, mina, otto, jo):
    visitor = visit(size=size)
    open_room = lobby("boink", otto, jo, bots=1, public=True)
    playing = table("boyo", otto, jo)
    paths = {
        "home": "/",
        "play": "/play/",
        "quick-start": "/play/?game=boink&bots=3&profile=Casual",
        "create": "/new/",
        "join": "/join/",
        "learn": "/learn/",
        "learn-boyo": "/learn/boyo/?chapter=wrong-tap",
        "history-visitor": "/matches/",
        "leaderboard-empty": "/leaderboard/",
        "rules-boyo": "/rules/boyo/",
        "rules-boink": "/rules/boink/",
        "door": open_room.get_absolute_url(),
        "door-under-way": playing.get_absolute_url(),
        "wrong-code": "/r/AAAAAA/",
        "sign-in": "/accounts/login/",
        "sign-up": "/accounts/signup/",
        "no-mail": "/accounts/password/reset/",
        "not-found": "/nowhere/",
        "offline": "/offline/",
    }
    yield from browse(visitor, paths)
    member = visit(mina, size=size)
    yield from browse(member, {"history-empty": "/matches/", "profile-empty": "/profile/"})
    play_out(table("boyo", mina, otto, jo))
    paths = {
        "home-signed-in": "/",
        "history": "/matches/",
        "account": "/accounts/",
        "email": "/accounts/email/",
        "change-password": "/accounts/password/change/",
        "sign-out": "/accounts/logout/",
    }
    yield from browse(member, paths)
    play_out(starting.start_practice(mina, GAMES["boink"], 2, "Casual"))
    table("boyo", mina, otto)
    yield from browse(member, {"home-returning": "/"})
    if member("[popovertarget=more-links]").is_visible():
        member.press("More")
        yield "more-links", member
    with override_settings(EMAIL_ENABLED=True):
        yield from _mail(member, visit(jo, size=size), mina, otto)


def _mail(member, guest, mina, otto):
    User.objects.filter(pk=mina.pk).update(email="mina@example.org")
    links = []
    for user in (mina, otto):
        address = EmailAddress.objects.create(user=user, email="wilhelmina.cardplayer@example.org")
        links.append(reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key]))
    paths = {
        "home-unconfirmed": "/",
        "account-unconfirmed": "/accounts/",
        "email-unconfirmed": "/accounts/email/",
        "confirm-address": links[0],
    }
    yield from browse(member, paths)
    mina.emailaddress_set.update(verified=True)
    paths = {
        "confirm-used": links[0],
        "confirm-taken": links[1],
        "reset-sent": "/accounts/password/reset/done/",
        "reset-link": moderation.reset_path(otto, User.objects.get(pk=mina.pk), ""),
    }
    yield from browse(guest, paths)
    club_of(mina, otto)
    yield from browse(member, {"delete-club-owner": "/accounts/delete/"})


def desks(visit, size, mina, otto, jo):
    room = table(
        "boyo", mina, otto, jo, timer=30, played="0 peek 0, 0 ready, 1 ready, 2 ready, 0 draw"
    )
    visit(mina, room)
    said = [(mina, "Good luck!"), (otto, "You two are hopeless at this"), (jo, "Hey, come on")]
    lines = [chat.say(room, user, text) for user, text in said]
    report = reports.file(room, jo, otto, "message", "He does this every round.", lines[1])
    moderator = User.objects.create_user("Mod", is_staff=True)
    moderator.groups.add(Group.objects.get(name=moderation.GROUP))
    until(lambda: overview(moderator)["online"])
    paths = {
        "admin-dashboard": "/admin/",
        "admin-report": f"/admin/games/report/{report.pk}/change/",
        "admin-room": f"/admin/games/room/{room.pk}/change/",
        "admin-user": f"/admin/accounts/user/{otto.pk}/change/",
    }
    yield from browse(visit(moderator, size=size), paths)
    refused.enqueue()
    impossible.enqueue()
    until(lambda: failures().count() == 2)
    paths = {"admin-dashboard-failing": "/admin/", "admin-failed-tasks": FAILED_TASKS}
    paths["admin-status"] = "/admin/status/"
    yield from browse(visit(User.objects.create_superuser("Root"), size=size), paths)


def troubles(visit, size, mina, otto, jo):
    room = table("boyo", mina, otto)
    room.match.rounds.all().delete()
    you = visit(mina, size=size)
    you.page.goto(room.get_absolute_url())
    you.sees("This match can’t go on")
    yield "damaged-match", you
    you.page.goto("/join/")
    you("[name=code]").evaluate(f"code => (code.value = 'A'.repeat({FORM_BYTES}))")
    you("[name=code]").press("Enter")
    you.sees("That’s too large")
    yield "too-large", you
    page = _full_disk_page(you("html").get_attribute("lang"))
    you.page.route("**/new/", lambda route: route.fulfill(body=page, content_type="text/html"))
    you.page.goto("/new/")
    you.sees("disk is full")
    yield "full-disk", you
    language = {"Accept-Language": you("html").get_attribute("lang")}
    full = Client().get("/", headers=language, **{TURNED_AWAY: True}).content
    you.page.route("**/learn/", lambda route: route.fulfill(body=full, content_type="text/html"))
    you.page.goto("/learn/")
    you.sees("Please wait")
    yield "full-site", you


def _full_disk_page(language):
    """Drawn here, as a real failure in the server would count as a crash."""
    try:
        raise OSError(errno.ENOSPC, "No space left on device")
    except OSError:
        with translation.override(language):
            return server_error(HttpRequest()).content
