"""Making and deleting bots' accounts."""

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import SiteSwitches, User
from accounts.names import clean_name
from accounts.signals import user_leaving
from games.api.services import tokens
from games.errors import Refused

MAX_BOTS = 5


@transaction.atomic
def create(typed_name: str, owner: User | None) -> tuple[User, str]:
    """Make a bot and its token. Bots and people share one set of names, under the same rules."""
    SiteSwitches.lock()
    if owner:
        owner.lock()
        if owner.bots.count() >= MAX_BOTS:
            words = ngettext(
                "An account can have %(count)d bot. Delete it first.",
                "An account can have %(count)d bots. Delete one first.",
                MAX_BOTS,
            )
            raise Refused(words % {"count": MAX_BOTS})
    try:
        name = get_adapter().clean_username(clean_name(typed_name))
        bot = User.objects.create_user(name, is_bot=True, owner=owner)
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    except IntegrityError:
        raise Refused(_("That name is taken.")) from None
    return bot, tokens.issue(bot)


@transaction.atomic
def delete(bot: User) -> None:
    """Delete a bot. Its matches stay, under "Anonymous"."""
    if bot.sanctions.bans().exists():
        raise Refused(_("A bot can’t be deleted while it is banned."))
    user_leaving.send(User, user=bot)
    bot.delete()
