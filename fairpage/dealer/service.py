"""The dealer over HTTP: tokens, reading a request, and errors. docs/dealer.md is its manual."""

import hashlib
import hmac
import json
import logging
import re
import traceback
from functools import partial

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden, HTTPException, MethodNotAllowed, RequestEntityTooLarge, Unauthorized

from fairpage.core.errors import FairpageError
from fairpage.core.fields import decode_json
from fairpage.core.messages import Json
from fairpage.dealer import openapi, schemas
from fairpage.dealer.database import Unavailable
from fairpage.dealer.refusals import Refusal
from fairpage.dealer.routes import ROUTES, Call, Caller, Route, list_matches
from fairpage.dealer.store import Store, Unknown
from fairpage.links import check_match_id

log = logging.getLogger("fairpage.dealer")

HTTP_ERRORS = {
    400: ("bad-argument", "The request cannot be read."),
    401: ("unauthorized", "The token is wrong or missing. Send it as Authorization: Bearer TOKEN."),
    403: ("forbidden", "The site's token may only read records, the list and histories."),
    404: ("not-found", "There is no such route, and an id cannot hold a slash. /openapi.json lists the routes."),
    405: ("wrong-method", "This route takes another method."),
    413: ("too-large", openapi.ERRORS[413]),
}


def create_service(store: Store, game_token: str, site_token: str | None = None, first_roll: int = 1) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = schemas.MAX_BODY + 1  # a chunked body is cut here without a word
    app.url_map.merge_slashes = False
    game, site = _digest(game_token), _digest(site_token or game_token)

    def serve(route: Route, **in_path: str) -> Response:
        if route.caller != "anyone":
            _check_token(route.caller, game, site)
        call = Call(store, first_roll, _body(route.body) if route.body else {}, **_address(route, in_path))
        answer = route.handle(call)
        return _respond(*answer) if isinstance(answer, tuple) else _respond(answer)

    for route in ROUTES:
        rule = route.path.replace("{", "<").replace("}", ">")
        app.add_url_rule(rule, route.handle.__name__, partial(serve, route), methods=[route.method])
    app.add_url_rule("/openapi.json", "openapi", partial(_respond, openapi.document()))
    app.register_error_handler(Exception, _answer_error)
    return app


def _digest(token: str) -> bytes:
    """A token's hash. These are compared, so that the time taken does not even tell a token's length."""
    return hashlib.sha256(token.encode()).digest()


def _check_token(needed: Caller, game: bytes, site: bytes) -> None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    given = _digest(token.strip())
    is_game, is_site = hmac.compare_digest(given, game), hmac.compare_digest(given, site)
    if scheme.lower() != "bearer" or not (is_game or is_site):
        raise Unauthorized
    if needed == "game" and not is_game:
        raise Forbidden


def _body(schema: Json) -> Json:
    """The body as JSON, whatever its Content-Type. An empty one counts as {}."""
    if len(data := request.get_data()) > schemas.MAX_BODY:
        raise RequestEntityTooLarge
    try:
        decoded = decode_json(data or b"{}")
    except FairpageError:
        raise Refusal("bad-argument", "The body is not valid JSON in UTF-8.") from None
    return dict(schemas.read(decoded, schema, "The body"))


def _address(route: Route, in_path: dict[str, str]) -> Json:
    """The values in the path and the query. To a reader, an id or key that cannot exist is one that does not."""
    values: Json = {}
    try:
        _check_utf8(request.environ["PATH_INFO"])
        if route.handle is list_matches and (cursor := request.args.get("cursor")):
            values["cursor"] = check_match_id(cursor)
        for name, text in in_path.items():
            schema = schemas.IN_PATH[name]
            value = int(text) if schema["type"] == "integer" and re.fullmatch("[0-9]{1,16}", text) else text
            values[name] = check_match_id(text) if name == "id" else schemas.read(value, schema, f'"{name}"')
    except ValueError as error:
        if route.method == "GET":
            raise Unknown(str(error)) from None
        raise
    return values


def _check_utf8(wsgi_path: str) -> None:
    """Refuses a path that is not UTF-8. Flask reads stray bytes as U+FFFD, so two ids would share one match's seed."""
    try:
        wsgi_path.encode("latin-1").decode()
    except UnicodeError:
        raise Refusal("bad-argument", "The address must be percent-encoded UTF-8.") from None


def _respond(answer: Json, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    headers = {"Cache-Control": "no-store", **(headers or {})}
    return Response(json.dumps(answer) + "\n", status, headers, content_type="application/json")


def _error(status: int, code: str, message: object, headers: dict[str, str] | None = None) -> Response:
    return _respond({"error": {"code": code, "message": str(message)}}, status, headers)


def _answer_error(error: Exception) -> Response:
    match error:
        case Refusal(code="damaged"):
            log.error("damaged: match %r", (request.view_args or {}).get("id"))
            return _error(500, error.code, error)
        case Refusal():
            return _error(400 if error.code == "bad-argument" else 409, error.code, error)
        case FairpageError():
            return _error(400, error.code, error)
        case Unknown():
            return _error(404, "not-found", error)
        case Unavailable():
            log.error("unavailable: %s", error)
            return _error(503, "unavailable", openapi.ERRORS[503], {"Retry-After": "1"})
        case Unauthorized():
            return _error(401, *HTTP_ERRORS[401], {"WWW-Authenticate": "Bearer"})
        case MethodNotAllowed():
            return _error(405, *HTTP_ERRORS[405], {"Allow": ", ".join(sorted(error.valid_methods or ()))})
        case HTTPException(code=int(status)) if status in HTTP_ERRORS:
            return _error(status, *HTTP_ERRORS[status])
    # Where it broke, but neither the exception's text nor the address: they can hold a seed or a history key.
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("internal-error: %s in %s\n%s", type(error).__name__, request.endpoint, frames)
    return _error(500, "internal-error", "The dealer has a fault, and its log says where.")
