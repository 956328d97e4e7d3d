"""Every route and socket command, tried by every kind of person. A new one needs a row here."""

from http.cookies import SimpleCookie
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Group
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from accounts import moderation
from accounts.models import Invitation, ModeratorAction, User
from games import clock, watches
from games.catalog import GAMES
from games.coach.services import lessons
from games.daily.services import attempts, days
from games.engine.acts import Act
from games.engine.pace import DAY
from games.handoff import services as handoffs
from games.live import messages
from games.matches.services import log
from games.models import BotProfile
from games.moderation.services import reports
from games.notifications.models import Preferences
from games.rooms.services import chat, membership, presence
from tests.support.bots import online_bot
from tests.support.cast import lobby, logged, move, play_out, session_of, stacked, table
from tests.support.climb import begun
from tests.support.friends import befriend
from tests.support.groups import club_of, night_of, row, tournament_of

ROLES = VISITOR, GUEST, OUTSIDER, SEATED, HOST, MODERATOR = (
    "visitor", "guest", "outsider", "seated", "host", "moderator",
)  # fmt: skip
ANYONE = set(ROLES)
SIGNED_IN = ANYONE - {VISITOR}
REGISTERED = SIGNED_IN - {GUEST}
PLAYERS = {SEATED, HOST}
NOBODY = set()  # Only an admin.


def rows(method, allowed, names, room="lobby", **data):
    return dict.fromkeys(names.split(), (method, allowed, room, data))


def admin_rows(model, **allowed):
    pages = ("changelist", "add", "change", "delete", "history")
    return {
        f"admin:{model}_{page}": ("get", allowed.get(page, NOBODY), "lobby", {}) for page in pages
    }


DESK = dict.fromkeys(("changelist", "change", "history"), frozenset({MODERATOR}))
ABOUT_A_BOT = {"invite_bot", "new_token", "revoke_token", "delete_bot"}
ABOUT_A_TRY = {"daily_of_match", "daily_result"}
ROUTES = {
    **rows(
        "get", ANYONE, "home practice new_room join learn rules room import profile leaderboard"
    ),
    **rows("get", ANYONE, "healthz manifest account_inactive account_reset_password"),
    **rows("get", ANYONE, "account_reset_password_done account_reset_password_from_key_done"),
    **rows("get", ANYONE, "account_reset_password_from_key script_words"),
    **rows("get", ANYONE, "offline service_worker conduct history lessons"),
    **rows("get", {VISITOR, GUEST}, "account_signup account_login"),
    **rows("get", SIGNED_IN, "account account_name account_logout account_delete own_profile"),
    **rows("get", SIGNED_IN, "export download_all"),
    **rows("post", SIGNED_IN, "acknowledge stop_ignoring delete_import"),
    **rows("post", SIGNED_IN, "sign_out_device sign_out_devices"),
    **rows("post", ANYONE, "account_language", language="en", next="/join/"),
    **rows("post", SIGNED_IN, "account_avatar", avatar="owl"),
    **rows("get", REGISTERED, "account_email account_change_password account_set_password"),
    **rows("post", REGISTERED, "account_send_confirmation"),
    **rows("get", ANYONE, "account_confirm_email"),
    **rows("get", REGISTERED, "account_reauthenticate account_no_password mfa_reauthenticate"),
    **rows("get", REGISTERED, "mfa_index mfa_activate_totp mfa_add_webauthn"),
    **rows("get", REGISTERED, "mfa_generate_recovery_codes"),
    # Nobody here has a second factor. tests/second_factor/ tries those who do.
    **rows("get", NOBODY, "mfa_authenticate mfa_login_webauthn mfa_remove_webauthn"),
    **rows("get", NOBODY, "mfa_deactivate_totp mfa_view_recovery_codes"),
    **rows("get", NOBODY, "mfa_download_recovery_codes"),
    **rows("get", PLAYERS, "match replay review download room_qr person recap"),
    **rows("post", PLAYERS, "share unshare sit stand leave ignore ask_rematch"),
    **rows("post", PLAYERS, "say report", text="hi", about="name"),
    **rows("post", {HOST}, "add_bot remove_bot remove_person start set_door choose_starter"),
    **rows(
        "post", {HOST}, "choose_game rematch configure", game="boyo", rounds=1, decks=1, timer=0
    ),
    **rows("post", {HOST}, "make_host"),
    **rows("post", {HOST}, "choose_rules", preset="cambio"),
    **rows("post", {HOST}, "pause end_match stand_in", room="playing"),
    **rows("post", {HOST}, "resume hand_over", room="paused"),
    **rows("post", {HOST}, "skip_lesson next_chapter", room="lesson"),
    **rows("post", PLAYERS, "retry", round=1, move=0, seat=1),
    **rows("get", {MODERATOR}, "admin:index admin:app_list admin:jsi18n admin:login admin_sign_in"),
    **rows("get", {MODERATOR}, "admin:password_change admin:password_change_done"),
    **rows("post", {MODERATOR}, "admin:logout"),
    **rows("get", NOBODY, "admin:autocomplete admin:view_on_site admin:accounts_user_rights"),
    **admin_rows("accounts_user", **DESK),
    **admin_rows("accounts_sanction", **DESK),
    **admin_rows("accounts_moderatoraction", **DESK),
    **admin_rows("games_room", **DESK),
    **admin_rows("games_report", **DESK),
    **admin_rows("games_match", **DESK),
    **admin_rows("accounts_invitation"),
    **admin_rows("accounts_siteswitches"),
    **admin_rows("auth_group"),
    **rows("get", NOBODY, "admin:django_tasks_database_dbtaskresult_changelist"),
    **rows("get", NOBODY, "status backups metrics"),  # tests/status/ tries admins and the token.
    **rows("post", NOBODY, "send_test_mail clear_errors note_sockets"),
    **admin_rows("games_botprofile"),
    **rows("get", NOBODY, "admin:games_botprofile_trial"),
    **rows("post", {HOST}, "hint", room="practice"),
    **rows("get", ANYONE, "ladder api_schema bots_offer"),
    **rows("get", REGISTERED, "own_bots"),
    **rows("get", {HOST}, "online_bots"),
    **rows("post", {HOST}, "invite_bot new_token revoke_token delete_bot"),
    **admin_rows("api_token"),
    **rows("get", ANYONE, "daily daily_deal daily_day find"),
    **rows("get", {HOST}, "daily_of_match daily_result"),
    **rows("get", ANYONE, "climb climb_game challenge"),
    **rows("get", {HOST}, "challenge_result"),
    **rows("post", ANYONE, "find_poll find_accept find_leave"),
    **rows("get", ANYONE, "clubs tournaments tournament_call club_invitation club_calendar"),
    **rows("get", ANYONE, "listed_clubs listed_tournaments"),
    **rows("get", PLAYERS, "join_club"),  # This club isn't listed.
    **rows("get", {HOST}, "new_club_announcement new_tournament_announcement"),
    **rows("post", {HOST}, "delete_club_announcement delete_tournament_announcement"),
    **rows("get", PLAYERS, "report_club_announcement report_tournament_announcement"),
    **rows("get", NOBODY, "report_club report_tournament"),  # Neither is listed.
    **rows("get", REGISTERED, "new_club new_tournament"),
    **rows("get", PLAYERS, "club club_plans club_tables club_members club_tournaments"),
    **rows("get", PLAYERS, "season season_csv season_matches"),
    **rows("get", PLAYERS, "tournament tournament_live tournament_tv"),
    **rows("post", PLAYERS, "open_table leave_club answer_night leave_tournament enter_table"),
    **rows("get", {HOST}, "club_settings new_night change_night"),
    **rows("get", {HOST}, "new_club_tournament tournament_settings"),
    **rows("post", {HOST}, "close_club renew_invitation new_season strike_match cancel_night"),
    **rows("post", {HOST}, "remove_member pardon_member set_organiser hand_over_club"),
    **rows("post", {HOST}, "start_round end_tournament remove_entrant void_table"),
    **rows("get", ANYONE, "friends friends_lists invite_answers"),
    **rows("post", SIGNED_IN, "appear_offline ask_friend accept_friend ignore_request"),
    **rows("post", SIGNED_IN, "cancel_request unfriend invite_to_play accept_invitation"),
    **rows("post", SIGNED_IN, "decline_invitation", next="/friends/"),
    **rows("get", PLAYERS, "invite_sheet"),
    **rows("post", PLAYERS, "invite", username="Pal"),
    **rows("post", PLAYERS, "play_again"),
    **rows("post", {HOST}, "choose_slow_start", room="slow_lobby", starts_with=0),
    **rows("get", PLAYERS, "catch_up slow_onward", room="slow"),
    **rows("post", PLAYERS, "bookmark delegate", room="slow", match=1, entry=1, line=0),
    **rows("get", {HOST}, "next_slow_table"),
    **rows("get", ANYONE, "slow_tables"),
    **rows("get", ANYONE, "television"),
    **rows("get", {HOST}, "televisions"),
    **rows("post", {HOST}, "attach_television detach_television"),
    **admin_rows("clubs_club", **DESK),
    **admin_rows("tournaments_tournament", **DESK),
    **rows("get", SIGNED_IN, "inbox open_notification notification_preferences"),
    **rows("post", SIGNED_IN, "dismiss_notification read_notifications"),
    **rows("post", ANYONE, "unsubscribe"),
    # tests/handoff/ tries who may answer for a code, and who is signed in by it.
    **rows("post", SIGNED_IN, "handoff handoff_answer"),
    **rows("get", ANYONE, "handoff_code handoff_type handoff_ask handoff_wait"),
    **rows("get", SIGNED_IN, "push"),
    **rows("get", ANYONE, "first_admin_link own_stylesheet own_picture"),
    **admin_rows("branding_appearance"),
    **rows("get", NOBODY, "admin:branding_shades"),
    **rows("get", NOBODY, "first_admin"),  # tests/first_admin/ tries it with the key.
    # No provider is set here. tests/oidc/test_sign_in.py tries them with one.
    **rows("get", NOBODY, "account_login_oidc account_login_claim oidc_callback oidc_welcome"),
    **rows("get", NOBODY, "oidc_link oidc_unlink oidc_confirm"),
    **rows("post", ANYONE, "end_push"),
    # These take a token, and no cookie. tests/api/test_routes.py tries each kind of token.
    **rows("get", NOBODY, "api_me api_own_rooms api_games api_past_matches api_record api_unknown"),
    **rows("post", NOBODY, "api_create_room api_join api_leave api_start"),
}


def named_routes(patterns, namespace="", arguments=()):
    for pattern in patterns:
        names = (*arguments, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from named_routes(pattern.url_patterns, inner, names)
        elif pattern.name:
            yield namespace + pattern.name, names
        else:
            assert namespace == "admin:", f"{pattern} needs a name, and then a row."


@pytest.fixture
def cast(mina, otto, jo, moderator):
    outsider = User.objects.create_user("Pia")
    lobby("boyo", outsider)
    people = (None, jo, outsider, otto, mina, moderator)
    return dict(zip(ROLES, people, strict=True))


def set_scene(cast):
    host, seated, watcher = cast[HOST], cast[SEATED], User.objects.create_user("Watcher")
    scene = SimpleNamespace(
        lobby=lobby("boyo", host, seated, bots=1),
        playing=table("boyo", host, seated),
        paused=table("boyo", host, seated, played="1 stand_in, pause"),
        slow_lobby=lobby("boyo", host, seated, timer=DAY),
        slow=table("boink", host, seated, bots=1, timer=DAY),
        practice=table("boyo", host, bots=1),
        lesson=lessons.start(host, GAMES["boyo"]),
        finished=table("boyo", host, seated, rounds=1),
    )
    play_out(scene.finished)
    befriend(User.objects.create_user("Pal"), host, seated)
    membership.enter(scene.lesson, seated, sit=False)
    for room in (scene.lobby, scene.paused):
        membership.enter(room, watcher, sit=False)
    presence.publish({(scene.lobby.pk, watcher.pk): clock.now()})
    warning = moderation.sanction(cast[MODERATOR], watcher, "warning", "Hush.", None)
    report = reports.file(
        scene.lobby, host, watcher, "name", "", chat.say(scene.lobby, watcher, "x")
    )
    scene.values = {
        "game": "boyo",
        "day": days.today(),
        "call_id": 1,
        "admin_key": "wrong",
        "version": "1",
        "picture": "logo",
        "device_id": 1,
        "handoff_id": 1,
        "handoff_code": handoffs.offer(host, session_of(host), "").code,
        "mail_key": Preferences.objects.create(user=host).unsubscribe_key,
        "language": "en",
        "key": scene.finished.match.slug,
        "username": "Mina",
        "uidb36": "1",
        "user_id": watcher.pk,
        "pk": watcher.pk,
        "seat": 1,
        "seat_id": scene.lobby.seats.get(user=None).pk,
        "sanction_id": warning.pk,
        "app_label": "games",
        "content_type_id": 0,
    }
    scene.attempt = attempts.start(host, GAMES["boyo"])
    scene.challenge = begun(host, game="boyo")
    scene.values["opponent_id"] = scene.challenge.opponent_id
    scene.bot = online_bot("Robo", host)
    subjects = {"room": scene.lobby, "report": report, "user": watcher, "sanction": warning}
    subjects |= {"match": scene.finished.match, "invitation": Invitation.objects.create()}
    subjects |= {"token": scene.bot.token, "botprofile": BotProfile.objects.first()}
    subjects["group"] = Group.objects.first()
    club = club_of(host, seated)
    subjects |= {"club": club, "tournament": tournament_of(host, club=club)}
    for place in (club, subjects["tournament"]):
        place.announcements.create(pk=1, author=host, text="Hello")
    scene.values |= dict.fromkeys(("number", "result_id", "table_id", "entrant_id"), 1) | {
        "announcement_id": 1,
        "club": club.slug,
        "invitation": club.invitation_key,
        "calendar": row(club, seated).calendar_key,
        "member_id": row(club, seated).pk,
        "night_id": night_of(club, host).pk,
        "tournament": subjects["tournament"].slug,
    }
    scene.subjects = subjects | {"moderatoraction": ModeratorAction.objects.first()}
    return scene


def address(name, arguments, scene):
    model = name.split("_")[1] if name.count("_") == 2 else ""
    values = scene.values | {"code": getattr(scene, ROUTES[name][2]).code}
    values["object_id"] = getattr(scene.subjects.get(model), "pk", 1)
    if name in ABOUT_A_BOT:
        values["user_id"] = scene.bot.pk
    if name in ABOUT_A_TRY:
        values["key"] = scene.attempt.match.slug
    if name == "challenge_result":
        values["key"] = scene.challenge.match.slug
    return reverse(name, kwargs={key: values[key] for key in arguments})


def was_let_in(name, response):
    if response.status_code != 302:
        return response.status_code < 400
    sent_away = {"leave": (), "admin:logout": ("/admin/",)}.get(name, ("/",))
    return "login" not in response.url and response.url not in sent_away


def test_every_route_by_every_kind_of_person(cast, client):
    routes = dict(named_routes(get_resolver().url_patterns))
    assert routes.keys() == ROUTES.keys()
    scene, wrong = set_scene(cast), {}
    sessions = {role: session_of(user) if user else "" for role, user in cast.items()}
    for name, (method, allowed, room, data) in ROUTES.items():
        url = address(name, routes[name], scene)
        let_in, shown = set(), {"Shown-Match": str(getattr(scene, room).match_id)}
        for role, session in sessions.items():
            with transaction.atomic():
                client.cookies = SimpleCookie({"sessionid": session})
                if was_let_in(name, getattr(client, method)(url, data, headers=shown)):
                    let_in.add(role)
                transaction.set_rollback(True)
        if let_in != allowed:
            wrong[name] = let_in
    assert wrong == {}


BOYO = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="8H KS")
BOINK = stacked("5S 2S", "5H 9S", "3S 4H")
PLAYING = "0 ready, 1 ready"
# For each command: a game, the moves before it, and one such move for seat 0, the host's.
COMMANDS = {
    "peek": ("boyo", "1 ready", "0 peek 0"),
    "ready": ("boyo", "1 ready", "0 ready"),
    "draw": ("boyo", PLAYING, "0 draw"),
    "take": ("boyo", PLAYING, "0 take 0"),
    "call": ("boyo", PLAYING, "0 call"),
    "tap": ("boyo", f"{PLAYING}, 1 tap 0", "0 tap 0"),
    "tap_rival": ("boyo", PLAYING, "0 tap_rival 1 1 0"),
    "swap": ("boyo", f"{PLAYING}, 0 draw", "0 swap 0"),
    "discard": ("boyo", f"{PLAYING}, 0 draw", "0 discard"),
    "peek_own": ("boyo", f"{PLAYING}, 0 draw", "0 peek_own 0"),
    "peek_rival": ("boyo", f"{PLAYING}, 0 draw", "0 peek_rival 1 0"),
    "blind_swap": ("boyo", f"{PLAYING}, 0 draw", "0 blind_swap 0 1 0"),
    "end_turn": ("boyo", f"{PLAYING}, 0 take 0", "0 end_turn"),
    "continue": (
        "boyo",
        f"{PLAYING}, 0 call, 1 take 0, 1 end_turn, reveal, 1 continue",
        "0 continue",
    ),
    "back": ("boyo", "0 stand_in", "0 back"),
    "play": ("boink", "", "0 play 5S"),
    "boink": ("boink", "0 play 2S, 1 play 9S, 2 play 3S, 1 play 5H, 2 play 4H", "0 boink 5S"),
}


def test_a_pages_socket_by_every_kind_of_person(cast, open_page):
    """Whoever is signed in has one. A visitor has one only to watch what a page gave them."""
    own, given = watches.token("unread"), watches.token("tournament", 1)
    for role in (VISITOR, OUTSIDER, GUEST, MODERATOR, SEATED, HOST):
        page = open_page(cast[role], [own, given, "tournament:2:unsigned"])
        page.wait_for(given, "")
        assert page.stamps.keys() == ({given} if role == VISITOR else {own, given}), role
    assert open_page(cast[VISITOR], [own]).wait_until_closed() == 4403


def test_every_socket_command_by_every_kind_of_person(cast, open_tab):
    verbs = {do for game in GAMES.values() for do, keys in game.verbs.items() if "seat" in keys}
    assert COMMANDS.keys() == verbs | messages.SEAT_ACTS.keys()
    third = User.objects.create_user("Third")
    for game, played, text in COMMANDS.values():
        seats = (cast[HOST], cast[SEATED], third)[: GAMES[game].seats[0]]
        set_up = {"boyo": {"deal": BOYO, "tap_rivals": True}, "boink": {"deal": BOINK}}[game]
        room = table(game, *seats, played=played, **set_up)
        for watcher in (GUEST, MODERATOR):
            membership.enter(room, cast[watcher], sit=False)
        wanted, before = move(text), logged(room)
        for role in (VISITOR, OUTSIDER):
            assert open_tab(cast[role], room).close_code == 4403
        for role in (GUEST, MODERATOR, SEATED, HOST):
            tab = open_tab(cast[role], room)
            assert (tab.click(**wanted.as_json()) is None) == (role == HOST), (text, role)
            tab.close()
        assert logged(room)[: len(before) + 1] == [*before, wanted]
        log.append(room.match, move(Act.CLOSE))
