from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import User
from games.oidc import links


class Command(BaseCommand):
    help = "Unlink an account from the OpenID Connect provider, so that it can be linked afresh."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.meant_by(username)
        if user is None or not links.is_linked(user):
            raise CommandError(f"No account called {username} is linked to OIDC_ISSUER.")
        links.unlink(user)
        self.stdout.write(f"{user.name} is unlinked, and can link again with a password.")
