"""Every failure as a refusal: JSON for programs, and for people a page that says what to do."""

import logging

from flask import Flask, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException

from companion.rules.refusal import Refusal
from companion.store.database import trouble

_STATUS = {
    "bad_json": 400,
    "too_deep": 400,
    "forbidden": 403,
    "unknown_link": 404,
    "not_found": 404,
    "stale_version": 409,
    "too_large": 413,
    "rate_limited": 429,
    "server_error": 500,
    "busy": 503,
}
_HTTP = {
    404: ("not_found", "There is no such page. Check that the link is whole"),
    405: ("wrong_method", "That address cannot be opened this way. Go back, and use its button"),
    500: ("server_error", "Something went wrong on the server. What was saved before is safe"),
}


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(refusal.code, 422)


def refused(refusal: Refusal) -> ResponseReturnValue:
    return _answer(refusal, status_of(refusal))


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, refused)
    app.register_error_handler(CSRFError, _expired_form)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(DBAPIError, _database_error)
    app.register_error_handler(PoolTimeout, _database_error)


def _answer(refusal: Refusal, status: int, *, resend: bool = False) -> ResponseReturnValue:
    if request.path.startswith(("/api/", "/health")) or request.blueprint == "keypad":
        return jsonify(refusal.as_json()), status
    # What was entered goes back into the page, to be sent again with one tap.
    fields = request.form.items(multi=True) if resend and not request.files else ()
    kept = [(name, value) for name, value in fields if name != "csrf_token"]
    in_game = "visit" in g and "number" in g.link and status != 404
    page = render_template("error.html", refusal=refusal, status=status, kept=kept, in_game=in_game)
    return page, status


def _expired_form(_error: Exception) -> ResponseReturnValue:
    message = (
        "Nothing was saved, because this form did not come with the cookie of the page that it "
        "was filled in on. If you sent it yourself, allow cookies and try again"
    )
    return _answer(Refusal("expired_form", message), 400, resend=True)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    code, message = _HTTP.get(status, ("bad_request", "The request could not be read. Go back"))
    if status == 413:
        most = (request.max_content_length or 0) // 2**20
        code, message = "too_large", f"That is too much to send at once: the limit is {most} MB"
    return _answer(Refusal(code, message), status, resend=status == 500)


def _database_error(error: Exception) -> ResponseReturnValue:
    logging.getLogger(__name__).error("Database error: %s", getattr(error, "orig", error))
    refusal = trouble(error)
    advice = f"{refusal.message}. Try again in a moment: nothing is ever saved twice or by halves"
    return _answer(Refusal(refusal.code, advice), 503, resend=True)
