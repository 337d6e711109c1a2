"""The engine has facts and no sentences, and each fact has its sentence."""

import ast
import inspect
import re
from pathlib import Path

import pytest

from companion.words.telling import SENTENCES

PACKAGE = Path(__file__).parents[2] / "companion"
# Their words are those that people type, and they show none of them.
WORDS_TO_READ = {PACKAGE / "game/currency_signs.py", PACKAGE / "spreadsheet/vocabulary.py"}
# A preset's title is the name of a game, which is stored as the table's own text.
NAMES = {"Rummy 500"}
PURE = ("rules", "game", "spreadsheet")
ENGINE = sorted({path for name in PURE for path in PACKAGE.glob(f"{name}/**/*.py")} - WORDS_TO_READ)
# A word, with a space between it and another word or a value. Rows of codes are in capitals.
PROSE = re.compile(r"[A-Za-z][a-z]+[,:;.]? [\w{]|[\w}][,:;.]? [A-Za-z][a-z]|^ [a-z]{2}|[a-z]{2} $")


def prose(source):
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    pieces = {piece for node in nodes if isinstance(node, ast.JoinedStr) for piece in node.values}

    def text(node):
        if isinstance(node, ast.JoinedStr):
            return "".join(text(piece) or "{}" for piece in node.values)
        return node.value if isinstance(node, ast.Constant) and type(node.value) is str else ""

    skipped = docstrings | pieces
    return [
        text(node)
        for node in nodes
        if node not in skipped and PROSE.search(text(node)) and text(node) not in NAMES
    ]


def test_the_engine_holds_no_sentences():
    assert len(ENGINE) > 20
    assert {path.name: said for path in ENGINE if (said := prose(path.read_text("utf-8")))} == {}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('raise Refusal("over", "The game has ended")', ["The game has ended"]),
        ('label = f"{player} wins"', ["{} wins"]),
        ('label = f"Round {n}"', ["Round {}"]),
        ('label = " and ".join(names)', [" and "]),
        ('def rank():\n    """A docstring is fine."""\n    return "a king"', ["a king"]),
        ('Fact("no_stock", codes="GBP USD", cards=f"{a} {b}")', []),
    ],
)
def test_the_check_finds_a_sentence(source, found):
    assert prose(source) == found


def calls(source, name):
    found = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in found if ast.unparse(call.func).rpartition(".")[2] == name]


def codes(node):
    """A code that is worked out stands as its source, and so matches no sentence."""
    if isinstance(node, ast.IfExp):
        return codes(node.body) + codes(node.orelse)
    return [node.value if isinstance(node, ast.Constant) else f"<{ast.unparse(node)}>"]


def facts(source):
    """Each fact's code and the names of its values. None stands for **values."""
    return [
        (code, [keyword.arg for keyword in call.keywords])
        for call in calls(source, "Fact")
        for code in codes(call.args[0])
    ]


def untellable(code, names):
    if code not in SENTENCES:
        return True
    signature = inspect.signature(SENTENCES[code])
    bind = signature.bind_partial if None in names else signature.bind
    try:
        bind(**dict.fromkeys(filter(None, names)))
    except TypeError:
        return True
    return False


@pytest.fixture(scope="module")
def sources():
    paths = set(PACKAGE.rglob("*.py")) - {PACKAGE / "rules/fact.py"}
    return [path.read_text("utf-8") for path in sorted(paths)]


def test_every_fact_has_a_sentence_that_takes_its_values(sources):
    assert [fact for source in sources for fact in facts(source) if untellable(*fact)] == []


def test_every_sentence_is_used(sources):
    assert SENTENCES.keys() - {code for source in sources for code, _ in facts(source)} == set()


def test_no_two_sentences_share_a_code():
    modules = [ast.parse(path.read_text("utf-8")) for path in PACKAGE.glob("words/facts/*.py")]
    names = [n.name for module in modules for n in module.body if isinstance(n, ast.FunctionDef)]
    assert sorted(name for name in names if not name.startswith("_")) == sorted(SENTENCES)


def test_a_meld_fault_takes_the_cards_that_are_added_to_it(sources):
    added = [ast.unparse(call) for source in sources for call in calls(source, "adding")]
    assert added == ["meld_fault(cards, rules).adding(cards=cards)"]
    module = ast.parse((PACKAGE / "rules/faults.py").read_text("utf-8"))
    (function,) = (node for node in module.body if getattr(node, "name", "") == "meld_fault")
    returned = [node.value for node in ast.walk(function) if isinstance(node, ast.Return)]
    outermost = [facts(ast.unparse(value))[0] for value in returned]
    assert {untellable(code, [*names, "cards"]) for code, names in outermost} == {False}


@pytest.mark.parametrize(
    ("source", "verdicts"),
    [
        ('Fact("player_out", player=name)', [False]),
        ('Fact("player_out", **values)', [False]),
        ('Fact("player_gone", player=name)', [True]),
        ('Fact("player_out")', [True]),
        ('Fact("player_out", player=name, seat=1)', [True]),
        ('Fact("game_over" if over else "game_on")', [False, True]),
        ("Fact(game_over)", [True]),
    ],
)
def test_the_check_finds_a_fact_without_a_sentence(source, verdicts):
    assert [untellable(*fact) for fact in facts(source)] == verdicts
