from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from accounts.models import User
from games.api.services import bot_accounts, tokens
from games.errors import Refused


class Command(BaseCommand):
    help = "Make a bot account, and print its token as the last line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--owner", help="the registered person who answers for it")
        parser.add_argument(
            "--new-token", action="store_true", help="replace an existing bot's token instead"
        )

    def handle(self, *args: Any, name: str, owner: str | None, **options: Any) -> None:
        if not connection.introspection.table_names():  # A new site, which has never been served.
            call_command("migrate", interactive=False, verbosity=0)
        if options["new_token"]:
            bot = _account(name, is_bot=True)
            token = tokens.issue(bot)
        else:
            try:
                bot, token = bot_accounts.create(name, _account(owner) if owner else None)
            except Refused as refusal:
                raise CommandError(refusal) from None
        self.stdout.write(f"This is the token of {bot.name}. It can't be shown again.")
        self.stdout.write(token)


def _account(name: str, *, is_bot: bool = False) -> User:
    user = User.meant_by(name)
    if user is None or user.is_bot != is_bot:
        raise CommandError(f"No {'bot' if is_bot else 'registered person'} is called {name!r}.")
    return user
