"""A group on a server of its own, as one of several copies."""

import io
import json
from urllib.parse import urlsplit

from companion.store.groups import find_group
from companion.store.past_games import finished_games
from companion.store.tab import balances
from tests.support.client import Visitor

NOTHING = {"added": 0, "updated": 0, "unchanged": 0, "conflicts": 0}


def counted(**counts):
    return NOTHING | counts


class Book:
    def __init__(self, app, data):
        self.app, self.visitor = app, Visitor(app)
        self.client = self.visitor.client
        if "games" in data:
            self.path = self.visitor.upload(data).path.split("/games/")[0]
        else:
            links = self.client.post("/api/games", json=data).json
            self.path = urlsplit(links["group_api_url"]).path.removeprefix("/api")
        self.api = f"/api{self.path}"

    def copy_that(self, *, counts):
        """The button for one of the first game's two copies."""
        headings = self.page("/games/1/copies").soup.select("section h2")
        (number,) = [
            n for n, each in enumerate(headings, 1) if ("counts now" in each.text) == counts
        ]
        return f"Copy {number} is right"

    def another_copy(self):
        return Book(self.app, self.file)

    @property
    def group(self):
        return find_group(self.path.split("/")[2])

    @property
    def file(self):
        return self.client.get(f"{self.api}/file").json

    def game_file(self, number=1):
        return self.client.get(f"{self.api}/games/{number}/file").json

    def merge(self, data):
        answer = self.client.post(f"{self.api}/merge", json=getattr(data, "file", data))
        assert answer.status_code == 200, answer.json
        return answer.json

    def add(self, *entries, number=1):
        for entry in entries:
            version = self.client.get(f"{self.api}/games/{number}").json["version"]
            body = {"id": json.dumps([version, entry])[:200], "version": version, "entry": entry}
            answer = self.client.post(f"{self.api}/games/{number}/log", json=body)
            assert answer.status_code == 201, answer.json

    def totals(self, number=1):
        players = self.client.get(f"{self.api}/games/{number}").json["players"]
        return {each["name"]: each["total"] for each in players}

    def page(self, path=""):
        return self.visitor.get(self.path + path)

    def rename(self, old, new):
        settings = self.page("/settings")
        field = settings.soup.select_one(f'#regulars input[id][value="{old}"]')["name"]
        return settings.submit("Save", {field: new})

    def about(self, name):
        return self.page("/settings").follow(f"More about {name}")

    def upload_sheet(self, text):
        chosen = (io.BytesIO(text.encode()), "results.csv")
        return self.page("/import").submit("Import", file=chosen).when_imported()

    @property
    def tab(self):
        with self.app.app_context():
            owed = balances(self.group).values()
        return {name: amount for each in owed for name, amount in each.items() if amount}

    @property
    def wins(self):
        with self.app.app_context():
            games = finished_games(self.group, None, None)
        played = {name for game in games for name in game.results}
        return {name: sum(name in game.winners for game in games) for name in played}


def as_released(data):
    """A file without what format 1's release did not write."""
    if isinstance(data, list):
        return [as_released(each) for each in data]
    if not isinstance(data, dict):
        return data
    new = ("id", "from_id", "to_id", "regulars", "changed", "day", "time_zone", "presets_changed")
    return {name: as_released(value) for name, value in data.items() if name not in new}
