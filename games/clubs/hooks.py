"""What clubs add to the rest of the site."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from config.runtime.scheduler import Every
from games.clubs import bench
from games.clubs.models import Announcement, Answer, Member, Result, Score
from games.clubs.notices import announcements, nights
from games.clubs.notices.tables import OPENED
from games.clubs.services import moderation, reminders, seasons, tables
from games.clubs.watches import PLANS, TABLES

admin_menu = {"play": ["Club"]}
bench_crowd = bench.gather
bench_strains = {"club": "games.clubs.strain.CROWD"}
log_kinds = moderation.LogKind
may_open_match = seasons.may_review
moderator_permissions = ["clubs.view_club", "clubs.moderate_club"]
notice_kinds = [
    OPENED,
    nights.PLANNED,
    nights.REPEAT,
    nights.CANCELLED,
    nights.CLOSED,
    nights.REMINDER,
    announcements.ANNOUNCED,
]
outsiders = tables.visitors
schedule = [Every(15, reminders.remind_due)]
watches = [TABLES, PLANS]


def match_labels(match_ids: Collection[int]) -> dict[int, str]:
    """Not its name, as a profile shows these to anyone."""
    counted = Result.objects.filter(match__in=match_ids)
    return dict.fromkeys(counted.values_list("match", flat=True), _("Club"))


def clubmates(user: User) -> Q:
    clubs = user.club_roles.current().filter(club__is_closed=False).values("club")
    mates = Member.objects.current().filter(club__in=clubs).exclude(user=None)
    return Q(pk__in=mates.values("user"))


def own_data(user: User) -> dict[str, object]:
    answers = Answer.objects.filter(member__user=user)
    scores = Score.objects.filter(member__user=user).order_by("pk")
    posts = Announcement.objects.filter(author=user)
    return {
        "clubs": [
            {"name": each.club.name, "role": each.get_role_display(), "joined": each.joined_at}
            for each in user.club_roles.select_related("club")
        ],
        "club_points": [
            {
                "club": each.member.club.name,
                "season": each.result.season.number,
                "match": each.result.match.slug,
                "points": each.points,
                "is_win": each.is_win,
                "counts": each.result.counts,
            }
            for each in scores.select_related("member__club", "result__season", "result__match")
        ],
        "club_announcements": list(posts.values("club__name", "text", "created_at")),
        "game_nights": list(answers.values("night__club__name", "day", "is_coming", "is_outdated")),
    }
