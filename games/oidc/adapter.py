"""Fits allauth's calls to the provider to a process that also runs tables."""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import requests
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.http import HttpRequest

from accounts.models import User
from config.runtime.waiting import release_slot_and_connection

TIMEOUT_SECONDS = 5.0  # For each call, of which a page makes at most three.
MOST_BYTES = 256 * 1024

_callers = ThreadPoolExecutor(16, "oidc")


class BoundedSession(requests.Session):
    """The timeout of `requests` covers neither a name's look-up nor an answer that trickles."""

    def request(self, *args: Any, **kwargs: Any) -> requests.Response:
        release_slot_and_connection()
        call = _callers.submit(self._fetch, *args, **kwargs)
        try:
            return call.result(TIMEOUT_SECONDS)
        finally:
            call.cancel()

    def resolve_redirects(self, *args: Any, **kwargs: Any) -> Any:
        """Follow none, as the client's secret would go along."""
        return iter(())

    def _fetch(self, *args: Any, **kwargs: Any) -> requests.Response:
        deadline, body = time.monotonic() + TIMEOUT_SECONDS, b""
        kwargs |= {"timeout": TIMEOUT_SECONDS, "stream": True}
        with super().request(*args, **kwargs) as response:
            while part := response.raw.read1(MOST_BYTES, decode_content=True):
                body += part
                if len(body) > MOST_BYTES or time.monotonic() > deadline:
                    raise requests.RequestException
            response._content = body
        return response


class SocialAccountAdapter(DefaultSocialAccountAdapter):
    def get_requests_session(self) -> requests.Session:
        return BoundedSession()

    def new_user(self, request: HttpRequest, sociallogin: SocialLogin) -> User:
        """A throwaway. allauth would write on the guest before it knows who has come back."""
        return User()

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        return sociallogin.user
