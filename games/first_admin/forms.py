from typing import Any

from django.http import HttpRequest

from accounts.forms import SignupForm
from accounts.models import User
from games.first_admin import services


class AdminSignupForm(SignupForm):
    needs_invitation = False

    def __init__(self, *args: Any, key: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.key = key

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        """This is in the sign-up's transaction, so whoever comes second gets no account."""
        services.promote(user, self.key)
