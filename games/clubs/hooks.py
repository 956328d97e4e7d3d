"""What clubs add to the rest of the site."""

from accounts.models import User
from games.clubs.models import Answer, Score
from games.clubs.services import moderation, seasons, tables

admin_menu = {"play": ["Club"]}
log_kinds = moderation.LogKind
may_open_match = seasons.may_review
moderator_permissions = ["clubs.view_club", "clubs.moderate_club"]
outsiders = tables.visitors


def own_data(user: User) -> dict[str, object]:
    answers = Answer.objects.filter(member__user=user)
    scores = Score.objects.filter(member__user=user).order_by("pk")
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
        "game_nights": list(answers.values("night__club__name", "day", "is_coming", "is_outdated")),
    }
