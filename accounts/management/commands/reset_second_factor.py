from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User
from accounts.second_factor import factors


class Command(BaseCommand):
    help = "Remove someone's passkeys, authenticator app and recovery codes, and sign them out."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.meant_by(username)
        if user is None:
            raise CommandError(f"No account is called {username!r}.")
        if not factors.has_any(user):
            self.stdout.write(f"{user.name} has no second factor, so nothing was changed.")
            return
        factors.reset(user)
        self.stdout.write(f"{user.name} is signed out, and can sign in with no second factor.")
        if factors.is_required_of(user):
            self.stdout.write("The admin will open once they have set up a new one.")
