"""The OpenAPI document, made from the routes' annotations and the sockets' types."""

import re
from functools import cache
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from games.api.bodies import Error
from games.api.views.endpoints import Endpoint, as_json
from games.api.views.routes import ENDPOINTS
from games.bots.protocol import RENDERINGS, Answer, Invited, NoView, Refusal, State
from games.catalog import GAMES
from games.engine.schema import Event

_PART = re.compile(r"<slug:(\w+)>")
_GENERIC: Any = State
STATES = [_GENERIC[NoView, Event]] + [
    _GENERIC[each.view_type, each.event_type] for each in RENDERINGS.values()
]


@csrf_exempt
def openapi(request: HttpRequest) -> HttpResponse:
    if request.method != "GET":
        return as_json(Error("This route takes GET."), 405, {"Allow": "GET"})
    return as_json(document())


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    words = "There is no such route, or it is a WebSocket's. /api/v1/openapi.json lists them all."
    return as_json(Error(words), 404)


@cache
def document() -> dict[str, Any]:
    keys = ("body", "query", "return")
    used = [each.types[key] for each in ENDPOINTS for key in keys if key in each.types]
    types = [*used, Error, Answer, Invited, Refusal, *STATES]
    found, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    refs = dict(zip(types, found, strict=True))
    paths = {
        "/api/v1/" + _PART.sub(r"{\1}", each.path): {
            each.method.lower(): _operation(each, refs, components)
        }
        for each in ENDPOINTS
    }
    ladder = {
        "name": "ladder",
        "in": "query",
        "description": "The games whose ladder the bot is willing to play on.",
        "schema": {"type": "array", "items": {"enum": list(GAMES)}},
        "explode": False,
    }
    paths["/api/v1/invitations"] = _socket(
        "While it is open, the bot is online.", ladder, [refs[Invited], refs[Refusal]]
    )
    paths["/api/v1/rooms/{code}/socket"] = _socket(
        "A seat at the table.",
        _in_path("code"),
        [*(refs[state] for state in STATES), refs[Refusal]],
        {"x-client-sends": refs[Answer]},
    )
    this = {"summary": "This schema.", "security": [], "responses": {"200": _json("It.", {})}}
    paths["/api/v1/openapi.json"] = {"get": this}
    return {
        "openapi": "3.1.0",
        "info": {"title": "BOYO & Boink", "version": "1"},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(
    endpoint: Endpoint, refs: dict[Any, Any], components: dict[str, Any]
) -> dict[str, Any]:
    types, parameters = endpoint.types, [_in_path(name) for name in _PART.findall(endpoint.path)]
    if "query" in types:
        fields = components[types["query"].__name__]["properties"]
        parameters += [{"name": key, "in": "query", "schema": fields[key]} for key in fields]
    operation = {
        "operationId": endpoint.work.__name__,
        "summary": endpoint.work.__doc__,
        "parameters": parameters,
        "responses": {
            str(endpoint.status): _json("Done.", refs[types["return"]]),
            "4XX": _json("Refused. A 429 has the header Retry-After.", refs[Error]),
        },
    }
    if "body" in types:
        return operation | {"requestBody": _json("", refs[types["body"]]) | {"required": True}}
    return operation


def _socket(
    summary: str, parameter: dict[str, Any], sent: list[Any], more: dict[str, Any] | None = None
) -> dict[str, Any]:
    responses = {"101": _json("A WebSocket, whose messages are these.", {"anyOf": sent})}
    return {
        "get": {
            "summary": summary,
            "parameters": [parameter],
            "responses": responses,
            **(more or {}),
        }
    }


def _in_path(name: str) -> dict[str, Any]:
    return {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}


def _json(description: str, schema: object) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": schema}}}
