"""The pocket app's Python, with a stand-in for the browser that runs and stores it."""

import json
import sqlite3
from contextlib import closing
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup

from companion.pocket.app import Pocket, Request
from companion.pocket.folder import Folder
from tests.support.client import fields_of
from tests.support.games import round_

ROOT = "/games/rummy/app"


def finish(coroutine):
    """Nothing here really waits, and a browser test may have left its event loop running."""
    with pytest.raises(StopIteration) as end:
        coroutine.send(None)
    return end.value.value


class Browser:
    """What the worker and its storage do."""

    def __init__(self, folder):
        self.folder, self.chunks, self.last, self.full = folder, {}, None, False

    async def store(self, changes, last):
        if not self.full:
            self.chunks |= {chunk[:2]: chunk for chunk in changes}
            self.last, self.written = last, changes
        return not self.full

    def start(self):
        stored = [chunk for chunk in self.chunks.values() if chunk.content]
        self.pocket = Pocket(f"https://phone.test{ROOT}", self.folder, stored, "/", self.store)
        return finish(self.pocket.start())

    def ask(self, address, body=None, kind=None, *, method=None, opens_page=True):
        assert address.startswith(f"{ROOT}/")
        headers = {"Content-Type": kind} if kind else {}
        method = method or ("GET" if body is None else "POST")
        request = Request(method, address.removeprefix(ROOT), headers, body or b"", opens_page)
        answer = finish(self.pocket.answer(request))
        if answer.status == 303:
            return self.ask(dict(answer.headers)["Location"])
        if opens_page:
            self.address, self.page = address, BeautifulSoup(answer.body, "html.parser")
        return answer

    def submit(self, **typed):
        form = self.page.find("form", action=True)
        body = urlencode(fields_of(form) | typed, doseq=True).encode()
        return self.ask(form["action"], body, "application/x-www-form-urlencoded")

    def send(self, address, data):
        body = json.dumps(data).encode()
        answer = self.ask(address, body, "application/json", opens_page=False)
        return answer.status, json.loads(answer.body)

    def game(self, contents):
        board = self.send(f"{ROOT}/api/games", contents)[1]["url"].partition("phone.test")[2]
        self.ask(board)
        return board

    def save_round(self, board):
        return self.send(
            board.replace("/g/", "/api/g/") + "/log",
            {"id": "one", "version": 0, "entry": round_(A=11, B=22)},
        )

    def stored(self, name, query):
        copy = self.folder.parent / "copy"
        Folder(copy, self.chunks.values())
        with closing(sqlite3.connect(copy / name)) as database:
            assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            return database.execute(query).fetchone()[0]
