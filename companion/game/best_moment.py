"""The one thing about a finished game that the table will tell afterwards."""

from itertools import groupby

from companion.game.occasions import rummies
from companion.game.player_results import results
from companion.game.replay import Game
from companion.rules.fact import Fact

SHORTEST_RUN, LEAST_COMEBACK = 3, 10


def best_moment(game: Game) -> Fact | None:
    """The rarest kind of moment that the game had, and the biggest of that kind."""
    if not game.table.winners or not game.rounds:
        return None
    return _rummy(game) or _comeback(game) or _run(game) or _best_round(game)


def _rummy(game: Game) -> Fact | None:
    best, biggest = None, (False, -1)
    for step in game.rounds:
        for player, _, before, after, _ in rummies(step):
            score = step.scores[player]
            saved = before - after if score.resets and not score.wins else 0
            if (score.wins, saved) > biggest:
                biggest, round_ = (score.wins, saved), step.table.rounds
                best = Fact(
                    "best_was_a_rummy",
                    player=player,
                    round_=round_,
                    saved=saved,
                    lesser=score.is_lesser_rummy,
                    game=game.rules.game,
                )
    return best


def _comeback(game: Game) -> Fact | None:
    table, played = game.table, results(game)
    for name in table.winners:
        if table.seat(name).buy_backs:
            return Fact("won_after_going_out", player=name)
    name = max(table.winners, key=lambda name: played[name].behind)
    behind = played[name].behind
    # Anyone may trail by a hand or so. A quarter of the biggest total is worth telling.
    if behind >= LEAST_COMEBACK and 4 * behind >= max(abs(seat.total) for seat in table.seats):
        return Fact("won_from_behind", player=name, points=behind)
    return None


def _run(game: Game) -> Fact | None:
    downs = groupby(step.table.last_declarer for step in game.rounds)
    runs = [(name, len(list(run))) for name, run in downs if name]
    name, rounds = max(runs, key=lambda run: run[1], default=("", 0))
    return Fact("won_rounds_running", player=name, count=rounds) if rounds >= SHORTEST_RUN else None


def _best_round(game: Game) -> Fact | None:
    """The round in which someone did better than all the others by most."""
    best, widest = None, 0
    for step in game.rounds:
        ranked = sorted((step.table.order(s.points), name) for name, s in step.scores.items())
        (first, name), (second, _) = ranked[:2]
        if second - first > widest:
            widest = second - first
            best = Fact("best_round", player=name, round_=step.table.rounds, points=widest)
    return best
