"""What every JSON route does: check the token, the limits and the input, and word a refusal.

A route's annotations say what it takes and gives, to this module and to the schema alike.
"""

from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, RawPostDataException
from django.utils import translation
from django.utils.cache import add_never_cache_headers

from accounts.limits import Limit, address_of
from accounts.models import Sanction, SiteSwitches, User
from games.api.bodies import Error
from games.api.services import tokens
from games.api.services.rooms import BadRequest
from games.errors import Refused
from games.quotas import DAY, OverQuota

REQUESTS = Limit("api", most=300, seconds=60)
BAD_TOKENS = Limit("bad-tokens", most=60, seconds=60)


class HttpError(Exception):
    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers or {}


def too_many(limit: Limit, message: str) -> HttpError:
    return HttpError(429, message, {"Retry-After": str(limit.seconds)})


def as_json(body: object, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    response = HttpResponse(msgspec.json.encode(body), "application/json", status, headers=headers)
    add_never_cache_headers(response)
    return response


@dataclass(frozen=True)
class Endpoint:
    """`work` takes the request, the caller, the path's parts, and perhaps a `body` or `query`."""

    method: str
    path: str
    work: Callable[..., object]
    status: int = 200

    csrf_exempt = True  # No cookie is read, so there is nothing to forge.

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.work)

    def __call__(self, request: HttpRequest, **parts: str) -> HttpResponse:
        with translation.override("en"):
            try:
                return as_json(self._answer(request, parts), self.status)
            except HttpError as refusal:
                return as_json(Error(str(refusal)), refusal.status, refusal.headers)
            except PermissionDenied as refusal:
                return as_json(Error(str(refusal)), 403)
            except OverQuota as refusal:
                return as_json(Error(str(refusal)), 429, {"Retry-After": str(DAY)})
            except Refused as refusal:
                return as_json(Error(str(refusal)), 400 if isinstance(refusal, BadRequest) else 409)

    def _answer(self, request: HttpRequest, parts: dict[str, Any]) -> object:
        if request.method != self.method:
            raise HttpError(405, f"This route takes {self.method}.", {"Allow": self.method})
        caller = _caller(request)
        if self.method != "GET" and not caller.is_bot:
            raise HttpError(403, "A person's token only reads. Playing takes a bot's token.")
        try:
            if "body" in self.types:
                parts["body"] = msgspec.json.decode(_body(request), type=self.types["body"])
            elif self.method == "POST" and (body := _body(request)):
                msgspec.json.decode(body, type=_Empty | None)
            if "query" in self.types:
                query = request.GET.dict()
                parts["query"] = msgspec.convert(query, self.types["query"], strict=False)
        except msgspec.ValidationError as error:
            raise BadRequest(f"{error!s:.200}.") from None
        except (msgspec.DecodeError, UnicodeError, RecursionError, RawPostDataException) as error:
            raise BadRequest(f"The body must be JSON, in UTF-8. {error!s:.200}.") from None
        return self.work(request, caller, **parts)


class _Empty(msgspec.Struct, forbid_unknown_fields=True):
    pass


def _body(request: HttpRequest) -> bytes:
    """Return the body without the byte-order mark that Windows tools add."""
    return request.body.removeprefix(BOM_UTF8).strip()


def _caller(request: HttpRequest) -> User:
    if not SiteSwitches.current().api:
        raise HttpError(403, "The API is switched off on this site.")
    digest = tokens.digest_in(request)
    user = User.objects.filter(token__digest=digest).first() if digest else None
    if user is None:
        if not BAD_TOKENS.spend(address_of(request)):
            raise too_many(BAD_TOKENS, "Too many requests from your network had no valid token.")
        unknown = "That token is unknown, or has been revoked."
        message = unknown if digest else 'Send the header "Authorization: Bearer TOKEN".'
        raise HttpError(401, message, {"WWW-Authenticate": "Bearer"})
    if not REQUESTS.spend(user.pk):
        raise too_many(REQUESTS, f"A token may make {REQUESTS.most} requests a minute.")
    if not tokens.in_good_standing().filter(pk=user.pk).exists():
        ban = Sanction.objects.bans().filter(user__in=user.with_owner).first()
        raise HttpError(
            403, ban.explanation if ban else "This account, or its owner's, is inactive."
        )
    return user
