"""Whatever points to a user is either in their export, or is listed here as not being theirs."""

import json

from django.apps import apps
from django.db import models

from accounts import addresses, moderation
from accounts.models import User
from games.catalog import GAMES
from games.daily.services import attempts
from games.friends.services import friendships, invitations, whereabouts
from games.models import ImportedMatch, Review
from games.moderation.services import reports
from games.notifications.models import Preferences
from games.rooms.services import chat
from tests.support.cast import lobby, play_out, table
from tests.support.climb import played
from tests.support.friends import befriend
from tests.support.groups import club_match, club_of, finish_round, guests, started
from tests.support.pages import unzipped

# Each link to a user, with the key of account.json or the folder that exports it.
EXPORTED = {
    "account.EmailAddress.user": "unconfirmed_email",
    "accounts.Device.user": "devices",
    "accounts.FormerName.user": "former_names",
    "accounts.Ignore.user": "ignoring",
    "accounts.Sanction.user": "sanctions",
    "accounts.User.owner": "bots",
    "climb.Challenge.user": "challenges",
    "climb.SoloRating.user": "solo_ratings",
    "clubs.Announcement.author": "club_announcements",
    "clubs.Member.user": "club_points",
    "daily.Attempt.user": "daily_deals",
    "friends.Availability.user": "appears_offline",
    "friends.FriendRequest.recipient": "friend_requests_received",
    "friends.FriendRequest.sender": "friend_requests_sent",
    "friends.Friendship.friend": "friends",
    "friends.Friendship.user": "friends",
    "friends.Invitation.recipient": "invitations_received",
    "friends.Invitation.sender": "invitations_sent",
    "games.ChatMessage.user": "chat",
    "games.ImportedMatch.user": "imports/",
    "games.LastRules.user": "last_rules",
    "games.Player.user": "matches/",
    "games.Rating.user": "ratings",
    "games.Report.reporter": "reports_made",
    "notifications.Notification.user": "notifications",
    "notifications.Preferences.user": "notification_preferences",
    "notifications.PushSubscription.user": "push_devices",
    "tournaments.Announcement.author": "tournament_announcements",
    "tournaments.Entrant.user": "tournament_points",
    "tournaments.Tournament.organiser": "organised_tournaments",
}
# Keys, rights, where they are just now, and other people's choices about them.
ONLY_DELETED = {
    "accounts.Ignore.other",
    "accounts.User_formerly.from_user",
    "accounts.User_formerly.to_user",
    "accounts.User_groups.user",
    "accounts.User_user_permissions.user",
    "admin.LogEntry.user",
    "api.Token.user",
    "games.Member.user",
    "games.Removal.user",
    "games.Room_barred.user",
    "games.Seat.user",
    "handoff.Handoff.user",
    "matchmaking.Ticket.user",
    "tv.Television_owners.user",
}
# Other people's rows, which stay without the user or their name: see test_deletion.py.
# Of the notices that they caused, only news of a game night stays: see test_night_notices.py.
ONLY_UNLINKED = {
    "games.Report.accused",
    "games.Room.host",
    "handoff.Handoff.guest",
    "notifications.Notification.sender",
}


def test_every_link_to_a_user_is_exported_or_deleted():
    links = {
        f"{model._meta.label}.{field.name}": field.remote_field.on_delete
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model is User
    }
    assert links.keys() == EXPORTED.keys() | ONLY_DELETED | ONLY_UNLINKED
    assert {links[each] for each in ONLY_DELETED} == {models.CASCADE}
    assert set(links.values()) == {models.CASCADE, models.SET_NULL}


def test_the_export_has_all_that_is_theirs(mina, otto, robo, moderator, client_of):
    play_out(reviewed := table("boyo", otto, mina))
    otto.ratings.create(game_key="boyo")
    Review.objects.create(player=otto.plays.get(), steps=1, results=[{}])
    play_out(secret := attempts.start(otto, GAMES["boyo"]))
    Review.objects.create(player=secret.match.players.get(user=otto), steps=1)
    played(otto)
    club_match(club := club_of(otto, mina), otto, mina)
    finish_round(tournament := started(otto, [otto, *guests(3)]))
    for gathering in (club, tournament):
        gathering.announcements.create(author=otto, text="Welcome")
    play_out(bots_table := table("boyo", mina, moderator))
    bots_table.match.players.filter(user=moderator).update(user=robo)
    chat.say(room := lobby("boyo", otto, mina), otto, "Hello")
    report = reports.file(room, otto, mina, "name", "", None)
    reports.resolve(moderator, report, reports.DISMISSED, "Fine.", None)
    Preferences.objects.create(user=otto)
    moderation.sanction(moderator, otto, "warning", "Hush.", None)
    moderation.rename(moderator, otto, "Player7", "")
    addresses.choose(otto, "otto@example.org")
    pal, asker, asked = guests(3)
    befriend(otto, pal)
    friendships.ask(asker, otto)
    friendships.ask(otto, asked)
    invitations.invite(room, otto, pal)
    invitations.open_room_for(pal, otto)
    whereabouts.appear_offline(otto, is_offline=True)
    otto.ignores.create(other=mina)
    otto.last_rules.update_or_create(game_key="boyo", defaults={"options": {"jokers": False}})
    ImportedMatch.objects.create(user=otto, game_key="boyo", names=[], record="{}")
    client = client_of(otto)
    otto.push_subscriptions.create(session_key=client.session.session_key)

    files = unzipped(client.get("/my-data.zip"))
    account = json.loads(files["account.json"])
    filled = {key for key, value in account.items() if value}
    folders = {name.partition("/")[0] + "/" for name in files}
    assert set(EXPORTED.values()) <= filled | folders
    [review] = (name for name in files if name.startswith("reviews/"))
    [of_bot] = (name for name in files if name.startswith(f"bots/{robo.pk}/matches/"))
    assert (reviewed.match.slug in review, bots_table.match.slug in of_bot) == (True, True)
