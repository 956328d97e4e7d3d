"""Everything that a person may take away, as a zip file."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.timezone import localtime

from accounts.models import User
from games.models import Match
from games.services.history import plays, records


def file_name(match: Match) -> str:
    return f"{match.game_key}-{localtime(match.ended_at):%Y-%m-%d}-{match.slug}.json"


def archive(user: User, *, with_account: bool) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as files:
        for play in plays.plays_of(user).select_related("match").iterator():
            record = records.encode(records.record_of(play.match))
            files.writestr(f"matches/{file_name(play.match)}", record)
        if with_account:
            files.writestr(
                "account.json", json.dumps(_account(user), cls=DjangoJSONEncoder, indent=1)
            )
            for imported in user.imports.iterator():
                files.writestr(f"imports/{imported.slug}.json", imported.record)
    return content.getvalue()


def _account(user: User) -> dict[str, object]:
    results = plays.plays_of(user).values("match__slug", "seat", "total", "place", "rating_after")
    return {
        "name": user.name,
        "guest": user.is_guest,
        "email": user.email,
        "joined": user.date_joined,
        "last_signed_in": user.last_login,
        "ratings": list(user.ratings.values("game_key", "mu", "sigma", "matches")),
        "chat": list(user.chat.values("room__code", "at", "text")),
        "ignoring": [str(each.other) for each in user.ignores.select_related("other")],
        "reports_made": list(
            user.reports_made.values("created_at", "about", "accused_name", "note")
        ),
        "sanctions": list(user.sanctions.values("kind", "reason", "created_at", "expires_at")),
        "results": list(results),
    }
