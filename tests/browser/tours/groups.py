"""The tour of clubs, tournaments and the pages for whoever hosts the site."""

from datetime import timedelta

from accounts.guests import create_guest
from accounts.models import SiteSwitches, User
from games.clock import get_clock, now_datetime
from games.clubs.models.night import WEEK
from games.clubs.services import announcements as club_announcements
from games.clubs.services import members, nights
from games.clubs.services import tables as club_tables
from games.tournaments.services import announcements, entrants, rounds, start_time
from tests.browser.tours.common import browse
from tests.support.cast import play_out, table
from tests.support.clocks import DAY
from tests.support.groups import (
    club_match,
    club_of,
    finish_round,
    guests,
    listed,
    next_round,
    night_of,
    row,
    started,
    tournament_of,
)


def busy_club(mina, otto, jo):
    crowd = [*guests(3), User.objects.create_user("Bartholomew_the_2nd")]
    club = club_of(mina, otto, jo, *crowd)
    members.set_organiser(row(club, mina), row(club, otto).pk, organises=True)
    club_match(club, mina, otto, jo, bots=1)
    club_match(club, *crowd, mina)
    club_tables.open_table(row(club, otto), otto)
    night = night_of(club, mina, is_weekly=True)
    starts_at = night.moment_on(night.day)
    for user, is_coming in ((mina, True), (jo, True), (otto, False)):
        nights.answer(row(club, user), night.pk, starts_at, is_coming=is_coming)
    tournament_of(mina, club=club)
    return club


def clubs(visit, size, mina, otto, jo):
    you, visitor = visit(mina, size=size), visit(size=size)
    yield from browse(visitor, {"clubs-empty": "/clubs/"})
    yield from browse(you, {"club-new": "new/", "club-empty": f"{club_of(mina).slug}/"}, "/clubs/")
    club = busy_club(mina, otto, jo)
    yield from browse(you, {"clubs": "/clubs/"})
    yield from browse(visit(jo, size=size), {"home-with-club": "/"})
    paths = {
        "club": "",
        "club-season": "seasons/1/",
        "club-matches": "seasons/1/matches/",
        "club-night": f"nights/{club.nights.get().pk}/",
        "club-settings": "settings/",
        "club-members": "members/",
    }
    yield from browse(you, paths, club.get_absolute_url())
    you("summary").first.click()
    yield "club-member", you
    night = club.nights.get()
    night.day += WEEK
    nights.save(row(club, mina), night)
    yield from browse(you, {"club-night-moved": club.get_absolute_url()})
    yield from browse(
        visitor, {"club-invitation": club.invitation_path, "club-outside": club.get_absolute_url()}
    )


def tournaments(visit, size, mina, otto, jo):
    tournament = tournament_of(mina, [otto, jo, *guests(5)], round_count=1, has_final=True)
    path, organiser = tournament.get_absolute_url(), visit(mina, size=size)
    yield from browse(organiser, {"tournaments": "", "tournament-new": "new/"}, "/tournaments/")
    yield from browse(
        visit(size=size), {"tournament-entry": "", "tournament-tv-entry": "tv/"}, path
    )
    entrants.enter(tournament, removed := create_guest("Zed"))
    entrants.remove(tournament, removed.tournament_entries.get().pk)
    yield from browse(visit(removed, size=size), {"tournament-removed": ""}, path)
    entrants.enter(tournament, mina)
    yield from browse(organiser, {"tournament-open": ""}, path)
    rounds.start_next(tournament, 0)
    organiser.wait_until_live()
    finish_round(tournament)
    organiser.sees("Tournament standings", "#onward")
    yield "tournament-table-over", organiser
    next_round(tournament, get_clock())
    organiser = visit(mina, size=size)
    yield from browse(organiser, {"tournament-final": "?stay"}, path)
    finalist = visit(tournament.tables.last().seats.first().entrant.user, size=size)
    finalist.page.goto("/")
    finalist.sees("Your table is playing")
    finalist.page.wait_for_selector("#tournament-call .row:not([inert])")
    yield "tournament-call", finalist
    finish_round(tournament)
    yield from browse(organiser, {"tournament-over": "", "tournament-tv-over": "tv/"}, path)


def open_events(mina, otto, jo):
    """A listed club with announcements, and listed tournaments of which one begins tomorrow."""
    club = listed(club_of(mina, otto, jo), "A friendly table every Tuesday. Beginners are welcome.")
    listed(club_of(otto, name="Night Owls"), "")
    night_of(club, mina)
    for text in ("Welcome to the new season!", "We start at seven this week.\nBring a friend."):
        club_announcements.post(row(club, mina), mina, text)
    tomorrow = now_datetime() + timedelta(days=1)
    cup = listed(
        tournament_of(mina, [otto, jo], starts_at=tomorrow), "Two quick rounds, for anyone."
    )
    announcements.post(cup, mina, "The winner picks the next game.")
    listed(tournament_of(mina, club=club, name="Spring Open", game="boink"), "")
    return club, cup


def events(visit, size, mina, otto, jo):
    club, cup = open_events(mina, otto, jo)
    organiser, path = visit(mina, size=size), cup.get_absolute_url()
    yield from browse(
        visit(size=size),
        {
            "clubs-to-join": "/clubs/",
            "clubs-listed": "/clubs/listed/",
            "tournaments-listed": "/tournaments/listed/",
            "club-door": club.tournaments.get().get_absolute_url(),
            "tournament-scheduled-entry": path,
        },
    )
    paths = {
        "club-announced": "",
        "club-announce": "announcements/new/",
        "club-listing": "settings/",
    }
    yield from browse(organiser, paths, club.get_absolute_url())
    paths = {
        "tournament-scheduled": "",
        "tournament-tv-scheduled": "tv/",
        "tournament-announce": "announcements/new/",
        "tournament-time": "settings/",
    }
    yield from browse(organiser, paths, path)
    paths = {"inbox-of-events": "/notifications/", "tournament-entered": path}
    paths["report-listing"] = f"{path}report/"
    yield from browse(visit(jo, size=size), paths)
    get_clock().advance(DAY)
    yield from browse(organiser, {"tournament-overdue": path})
    get_clock().advance(start_time.GRACE.seconds + 1)
    start_time.attend(cup)
    yield from browse(organiser, {"tournament-missed": path})


def hosting(visit, size, mina, otto, jo):
    SiteSwitches(pk=1, name="Mina & Otto", contact="Mina, Otto", by_invitation=True).save()
    yield from browse(
        visit(size=size), {"conduct": "conduct/", "by-invitation": "accounts/signup/"}, "/"
    )
    play_out(room := table("boyo", mina, otto, rated=True, timer=30, rounds=1))
    club, tournament = club_of(mina, otto, jo), started(mina, guests(4))
    night_of(club, mina)
    for each in (club, tournament):
        listed(each).announcements.create(author=mina, text="Welcome!")
    yield from browse(
        visit(User.objects.create_superuser("Admin"), size=size),
        {
            "admin-match": f"games/match/{room.match_id}/change/",
            "admin-club": f"clubs/club/{club.pk}/change/",
            "admin-tournament": f"tournaments/tournament/{tournament.pk}/change/",
        },
        "/admin/",
    )
