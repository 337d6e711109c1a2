"""What a game adds to each player's record."""

from typing import NamedTuple

from companion.game.pot import net
from companion.game.replay import Game


class Result(NamedTuple):
    total: int
    place: int
    rounds: int
    points: int
    downs: int
    rummies: int
    net: int
    # The furthest that the player was ever behind the lowest total still in.
    behind: int


def results(game: Game) -> dict[str, Result]:
    table, rounds = game.table, game.rounds
    places, money = table.places, net(table)
    behind = dict.fromkeys(table.names, 0)
    for step in game.steps:
        lowest = min((seat.total for seat in step.table.seats if not seat.out), default=0)
        for seat in step.table.seats:
            behind[seat.name] = max(behind[seat.name], seat.total - lowest)
    found = {}
    for seat in table.seats:
        scores = [step.scores[seat.name] for step in rounds if seat.name in step.scores]
        found[seat.name] = Result(
            seat.total,
            places[seat.name],
            len(scores),
            sum(score.points for score in scores),
            sum(score.declarer for score in scores),
            sum(score.rummy for score in scores),
            money[seat.name],
            behind[seat.name],
        )
    return found
