"""Every language has every message, and `make language` keeps it so."""

import ast
import io
import re
from collections import Counter

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from companion.words import extraction
from companion.words.extraction import ROOT, extracted, update
from companion.words.language import FOLDER

FILES = sorted(FOLDER.glob("*.po"))
GAMES = ("{count} game in {group}", "{count} games in {group}")
WINS = "<b>{player}</b> wins"


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def keyed(catalogue):
    return {(m.context, *forms(m.id)): m for m in catalogue if m.id}


def placeholders(text):
    """A stray brace counts as one, as it could not be filled in."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))


def tags(text):
    return Counter(re.findall(r"</?\w[^<>]*>|[<>]", text))


def nested(text):
    inner = re.sub(r"<(\w+)>[^<>]*</\1>", "", text)
    return nested(inner) if inner != text else not re.search(r"</?\w+>", text)


def fault(message, plurals):
    english, texts = forms(message.id), forms(message.string)
    if not all(texts) or (message.pluralizable and len(texts) != plurals):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    # A form may say its number in a word, as in “un jóker”.
    optional = {"{count}"} if message.pluralizable else set()
    needed = set.intersection(*map(placeholders, english)) - optional
    allowed = optional.union(*map(placeholders, english))
    if not all(needed <= placeholders(text) <= allowed for text in texts):
        return "placeholders"
    if not all(tags(text) in map(tags, english) and nested(text) for text in texts):
        return "tags"
    return None


def faults(catalogue, template):
    has, needs = keyed(catalogue), keyed(template)
    found = {key: fault(message, catalogue.num_plurals) for key, message in has.items()}
    found |= dict.fromkeys(needs.keys() - has.keys(), "missing")
    found |= dict.fromkeys([*has.keys() - needs.keys(), *catalogue.obsolete], "stale")
    return {key: kind for key, kind in found.items() if kind}


def read(path):
    return read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)


@pytest.fixture(scope="module")
def source():
    return extracted()


def test_spanish_is_there():
    assert FOLDER / "es.po" in FILES


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_language_is_complete_and_current(path, source):
    assert faults(read(path), source) == {}, f"Run: make language CODE={path.stem}"


def test_no_message_in_python_escapes_extraction(source):
    """Babel cannot see one that is in an f-string or a variable."""
    literals = {"_": 1, "ngettext": 2, "pgettext": 2}
    known = {tuple(filter(None, key)) for key in keyed(source)}
    unseen = [
        f"{path.name}: {ast.unparse(call)}"
        for path in ROOT.glob("companion/**/*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and (n := literals.get(ast.unparse(call.func)))
        if tuple(getattr(argument, "value", None) for argument in call.args[:n]) not in known
    ]
    assert unseen == []


def catalogue_of(messages):
    catalogue = Catalog("de")
    for english, translation in messages.items():
        catalogue.add(english, translation)
    return catalogue


GOOD = {WINS: "Gana <b>{player}</b>", GAMES: ("Una en {group}", "{count} en {group}")}


@pytest.mark.parametrize(
    ("changes", "kinds"),
    [
        ({}, []),
        ({WINS: ""}, ["missing"]),
        ({GAMES: ("Una en {group}", "")}, ["missing"]),
        ({GAMES: ("Una en {group}",)}, ["missing"]),
        ({"Gone": "Ido"}, ["stale"]),
        ({WINS: "Gana <b>{jugador}</b>"}, ["placeholders"]),
        ({WINS: "Gana <b>alguien</b>"}, ["placeholders"]),
        ({WINS: "Gana <b>{player}</b> {count}"}, ["placeholders"]),
        ({WINS: "Gana <b>{player}</b> {"}, ["placeholders"]),
        ({WINS: "Gana <b>{player.name}</b>"}, ["placeholders"]),
        ({GAMES: ("Una", "{count} en {group}")}, ["placeholders"]),
        ({WINS: "Gana {player}"}, ["tags"]),
        ({WINS: "Gana <i>{player}</i>"}, ["tags"]),
        ({WINS: "Gana </b>{player}<b>"}, ["tags"]),
        ({WINS: 'Gana <b class="x">{player}</b>'}, ["tags"]),
    ],
)
def test_the_check_finds_a_bad_translation(changes, kinds):
    assert list(faults(catalogue_of(GOOD | changes), catalogue_of(GOOD)).values()) == kinds


def test_the_check_finds_a_guess():
    guessed = catalogue_of(GOOD)
    guessed[WINS].flags.add("fuzzy")
    assert faults(guessed, catalogue_of(GOOD)) == {(None, WINS): "fuzzy"}


def test_the_check_finds_english_that_has_changed():
    source = catalogue_of({WINS: "", (GAMES[0], "{count} matches in {group}"): ""})
    assert sorted(faults(catalogue_of(GOOD), source).values()) == ["missing", "stale"]


@pytest.fixture
def project(tmp_path):
    files = {
        "companion/a.py": '_("70% of {pot}", pot=pgettext("money", "the pot"))',
        "templates/a.html": '{{ ngettext("{count} game", "{count} games", n) }}',
        "static/js/a.js": '`${_("Out: {who}", { who: pgettext("seat", "you") })}`;',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_messages_come_from_python_templates_and_scripts(project):
    assert {key: message.locations[0][0] for key, message in keyed(extracted(project)).items()} == {
        (None, "70% of {pot}"): "companion/a.py",
        ("money", "the pot"): "companion/a.py",
        (None, "{count} game", "{count} games"): "templates/a.html",
        (None, "Out: {who}"): "static/js/a.js",
        ("seat", "you"): "static/js/a.js",
    }


def test_a_new_language_gets_its_own_plurals_and_no_flags(project):
    update(project / "pl.po", extracted(project))
    polish = read(project / "pl.po")
    assert len(polish["{count} game"].string) == polish.num_plurals >= 3
    assert "#," not in (project / "pl.po").read_text()


def test_an_update_keeps_what_is_used_and_guesses_nothing(project):
    path = project / "fr.po"
    french = update(path, extracted(project))
    french["Out: {who}"].string, french["70% of {pot}"].string = "Sorti : {who}", "70 % de {pot}"
    extraction.write(path, french)
    before = path.read_text()
    update(path, extracted(project))
    assert path.read_text() == before

    (project / "companion/a.py").write_text('_("80% of {pot}")')
    update(path, extracted(project))
    assert [m.string for m in read(path) if m.id and any(m.string)] == ["Sorti : {who}"]
    assert "70" not in path.read_text().partition("\n\n")[2]


@pytest.mark.parametrize("code", ["", "en", "xx", "../fr"])
def test_the_command_wants_another_language(code):
    with pytest.raises(SystemExit, match=r"CODE=fr|needs no file"):
        extraction.main(code)
