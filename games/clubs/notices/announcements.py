"""Telling members of an announcement."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.clubs.models import Announcement
from games.clubs.models.bases import BaseAnnouncement, Gathering
from games.clubs.notices.common import isolated, open_clubs_of
from games.notices import Notice, NoticeKind, Topic

QUOTED = 120  # Characters.


def sentence(announcement: BaseAnnouncement, gathering: Gathering) -> str:
    # Translators: the place is the name of a club or a tournament.
    return _("%(name)s announced in %(place)s: “%(text)s”") % {
        "name": announcement.person.in_sentence,
        "place": isolated(gathering.name),
        "text": isolated(Truncator(" ".join(announcement.text.split())).chars(QUOTED)),
    }


def _word(notice: Notice) -> str | None:
    own = Announcement.objects.filter(pk=notice.about, club__in=open_clubs_of(notice.user))
    found = own.select_related("club", "author").first()
    return sentence(found, found.club) if found else None


TOPIC = Topic("announcements", gettext_lazy("Announcements"))
ANNOUNCED = NoticeKind("club_announcement", TOPIC, _word)
