"""Headers, cookies, sizes and rates."""

import json
import logging
import re
from collections.abc import Iterable
from datetime import timedelta
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, current_app, request
from flask.sessions import SecureCookieSessionInterface
from limits import RateLimitItem, parse
from limits.errors import ConfigurationError, StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter
from werkzeug.urls import uri_to_iri

from companion.rules.refusal import Refusal
from companion.web.settings import Settings
from companion.words.language import _
from companion.words.phrases import grouped

LARGEST_REQUEST, LARGEST_IMPORT = 2 * 2**20, 32 * 2**20
MOST_FORM_FIELDS = 2_000
NEW_GROUPS, WRONG_LINKS = parse("60/hour"), parse("60/minute")
_LONGEST_HOST = 260
_HOST = re.compile(r"([\w-]{1,63}(\.[\w-]{1,63})*\.?|\[[\da-fA-F:.]+\])(:\d{1,5})?", re.ASCII)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "media-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "private, no-cache",
    "X-Robots-Tag": "noindex, nofollow",
}
# These read no cookie, so another site gains nothing that the link did not already give it.
_OPEN_TO_OTHER_SITES = ("api.group", "api.whole_group", "api.merge")
_FOR_OTHER_SITES = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Content-Type",
}


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """A phone would drop a Secure cookie from a laptop's plain http."""
        return request.is_secure


def install(app: Flask, settings: Settings) -> None:
    app.session_interface = _Cookies()
    app.config.update(
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        SESSION_COOKIE_NAME="rummy",
        SESSION_COOKIE_SAMESITE="Lax",
        # Or a held request would answer with a cookie older than the browser's.
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    if settings.ratelimit_enabled:
        try:
            storage = storage_from_string(settings.ratelimit_storage_uri, wrap_exceptions=True)
        except ConfigurationError as error:
            raise Refusal("bad_setting", f"COMPANION_RATELIMIT_STORAGE_URI: {error}") from None
        app.extensions["limiter"] = FixedWindowRateLimiter(storage)
    app.wsgi_app = _refusing_bad_hosts(app.wsgi_app)  # type: ignore[method-assign, assignment]
    app.before_request(_measure_forms)
    app.after_request(_add_headers)


def _refusing_bad_hosts(application: WSGIApplication) -> WSGIApplication:
    """Before Flask, which cannot even draw its error page without a host."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host = environ.get("HTTP_HOST", "localhost")
        if len(host) <= _LONGEST_HOST and _is_a_name(host):
            return application(environ, start_response)
        refusal = Refusal("bad_request", "The Host header is not the name of a machine")
        response = Response(json.dumps(refusal.as_json()), 400, _HEADERS, "application/json")
        return response(environ, start_response)

    return answer


@lru_cache(maxsize=64)
def _is_a_name(host: str) -> bool:
    if not _HOST.fullmatch(host):
        return False
    try:
        uri_to_iri(f"http://{host}")
    except ValueError:
        return False
    return True


def _measure_forms() -> None:
    if request.endpoint == "api.merge":
        request.max_content_length = LARGEST_IMPORT
    elif request.mimetype == "multipart/form-data":
        if request.endpoint in ("imports.new_group", "imports.into_group"):
            request.max_content_length = LARGEST_IMPORT
            request.max_form_memory_size = LARGEST_REQUEST
    elif (
        request.method == "POST"
        and request.blueprint not in ("api", "keypad")
        and request.get_data().count(b"&") >= MOST_FORM_FIELDS
    ):
        reason = _("A form has at most {most} fields", most=grouped(MOST_FORM_FIELDS))
        raise Refusal("too_large", reason)


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.endpoint != "static" or response.status_code >= 400:
        response.headers.extend(_HEADERS)
    if request.endpoint in _OPEN_TO_OTHER_SITES:
        response.headers.extend(_FOR_OTHER_SITES)
    return response


def _within(rate: RateLimitItem, counter: str) -> bool:
    limiter = current_app.extensions.get("limiter")
    try:
        return not limiter or limiter.hit(rate, counter, request.remote_addr or "")
    except StorageError:
        logging.getLogger(__name__).warning("The rate limit storage is not answering")
        return True


def count_new_group() -> None:
    if not _within(NEW_GROUPS, "new groups"):
        reason = _(
            "There have been too many new groups from this address: the limit is {most} an "
            "hour. Wait, then try again",
            most=NEW_GROUPS.amount,
        )
        raise Refusal("rate_limited", reason)


def count_wrong_link() -> None:
    if not _within(WRONG_LINKS, "wrong links"):
        reason = _(
            "There have been too many wrong links from this address: the limit is {most} a "
            "minute. Wait, then try again",
            most=WRONG_LINKS.amount,
        )
        raise Refusal("rate_limited", reason)
