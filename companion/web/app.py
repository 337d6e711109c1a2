"""The application factory."""

from datetime import timedelta

from flask import Flask
from flask_compress import Compress
from flask_wtf.csrf import CSRFProtect

from companion.store.backups import open_database
from companion.store.database import connect_app
from companion.web import (
    access,
    api,
    errors,
    languages,
    protection,
    static_files,
    templating,
    waiting,
)
from companion.web.pages import (
    board,
    copies,
    corrections,
    entries,
    game_details,
    group,
    home,
    imports,
    invitations,
    keypad,
    new_game,
    owner,
    regulars,
    results,
    sheets,
    standings,
    tab,
)
from companion.web.settings import ASSETS, Settings

_PAGES = (
    *(board, copies, corrections, entries, game_details, group, home, imports, invitations),
    *(new_game, owner, regulars, results, sheets, standings, tab),
)
# These read no session, so there is no request for another site to forge: the link is the key.
_WITHOUT_COOKIES = (api, keypad)


def create_app(settings: Settings) -> Flask:
    settings.make_data_folder()
    open_database(settings.database, settings.backups)
    app = Flask(
        "companion",
        template_folder=ASSETS / "templates",
        static_folder=static_files.FOLDER,
        static_url_path=f"/static/{static_files.version()}",
    )
    app.config.update(
        SECRET_KEY=settings.session_secret(),
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
        # A page left open all night still saves.
        WTF_CSRF_TIME_LIMIT=None,
        # That check needs a referrer, and pages send none because it would hold the link.
        WTF_CSRF_SSL_STRICT=False,
        COMPRESS_ALGORITHM="gzip",
    )
    app.extensions["settings"] = settings
    connect_app(app, settings.database)
    waiting.install(app)
    Compress(app)
    static_files.install(app)
    languages.install(app)
    protection.install(app, settings)
    access.install(app)
    csrf = CSRFProtect(app)
    errors.install(app)
    templating.install(app)
    for module in (*_PAGES, *_WITHOUT_COOKIES):
        app.register_blueprint(module.blueprint)
    for module in _WITHOUT_COOKIES:
        csrf.exempt(module.blueprint)
    return app
