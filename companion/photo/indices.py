"""Finding each index in a picture with one net, and naming it with the other."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion.photo import framing
from companion.photo.framing import CELL, JOKER_CLASS, NOTHING_CLASS, USUAL_HEIGHT, Cut
from companion.photo.picture import fitted
from companion.photo.runtime import net
from companion.rules.cards import JOKER, RANKS, Card

Numbers = NDArray[np.float32]
CARDS = (*(Card(rank, suit) for rank in RANKS for suit in framing.SUIT_CLASSES), JOKER)

# The finder knows indices from 15 to 80 pixels high, so it looks at the photo with each of these
# long sides. The smallest is believed only of tall indices, and the largest is for short ones.
_SMALL, _USUAL, _LARGE = 384, 960, 1536
_TALL, _SHORT = 26, 21
# It is shown a tile at a time, which bounds its memory.
_TILE, _MARGIN = 512, 64
_LEAST_HEAT = 0.1
_MOST_FINDS, _CUTS_AT_ONCE = 300, 16
# How each net's logit weighs on whether an index is real, and the doubt that they must overcome.
_FINDERS_SAY, _READERS_SAY, _DOUBT = 2, 0.8, 2.5


class _Find(NamedTuple):
    heat: float
    at: complex
    up: complex


class Index(NamedTuple):
    at: complex
    up: complex
    # How likely it is to be an index at all, and if so to be each of CARDS.
    real: float
    chances: Numbers
    # How likely it is to be at the right-hand end of its card's edge.
    on_right: float
    # The way to the card's middle, in index heights.
    inward: float
    down: float

    @property
    def sure(self) -> float:
        return self.real * float(self.chances.max())


def _as_input(pictures: list[Image.Image]) -> Numbers:
    pixels = np.array(pictures).transpose(0, 3, 1, 2).astype(np.float32, order="C")
    pixels /= 255
    return pixels


def _chance(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def _logit(chance: float) -> float:
    """Neither net is trusted beyond 400 to 1."""
    return math.log((chance + 0.0025) / (1.0025 - chance))


def _shares(logits: Numbers) -> Numbers:
    powers = np.exp(logits - logits.max())
    return np.asarray(powers / powers.sum())


def _peaks(tile: Image.Image) -> Iterator[_Find]:
    cells = net("finder").run(None, {"photo": _as_input([tile])})[0][0]
    logits = cells[0]
    around = np.lib.stride_tricks.sliding_window_view(np.pad(logits, 1, "edge"), (3, 3))
    warm = logits > _logit(_LEAST_HEAT)
    for y, x in np.argwhere(warm & (logits == around.max((2, 3)))).tolist():
        logit, right, down, up_x, up_y, size = cells[:, y, x].tolist()
        up = cmath.rect(USUAL_HEIGHT * math.exp(size), math.atan2(up_y, up_x))
        yield _Find(_chance(logit), complex(x + right, y + down) * CELL, up)


def _tiles(length: int) -> Iterator[tuple[range, range]]:
    """Along one side: each tile, and the part that it answers for, which takes in the seams."""
    count = math.ceil(length / _TILE)
    step, padded = math.ceil(length / count / 32) * 32, math.ceil(length / 32) * 32
    for start in range(0, length, step):
        tile = range(max(0, start - _MARGIN), min(padded, start + step + _MARGIN))
        yield tile, range(start - CELL, start + step + CELL)


def _look(photo: Image.Image, long_side: int, only_around: Sequence[_Find] = ()) -> Iterator[_Find]:
    sized = photo.resize(fitted(photo.size, long_side), Image.Resampling.BILINEAR, reducing_gap=2)
    scale = max(photo.size) / long_side
    hints = [find.at / scale for find in only_around]
    for (across, own_x), (down, own_y) in product(*map(_tiles, sized.size)):
        if hints and not any(int(at.real) in across and int(at.imag) in down for at in hints):
            continue
        tile = sized.crop((across.start, down.start, across.stop, down.stop))
        for heat, within, up in _peaks(tile):
            at = within + complex(across.start, down.start)
            if int(at.real) in own_x and int(at.imag) in own_y:
                yield _Find(heat, at * scale, up * scale)


def _is_within(at: complex, other: _Find | Index) -> bool:
    way = (at - other.at) / other.up
    return abs(way.real) < 0.5 and abs(way.imag) < 0.2


def _share_a_mark(one: Index, other: Index) -> bool:
    """A rank with a pip beside it passes for an index too, and so does a suit with a letter."""
    ranks, suits = (one.at - other.at + (one.up - other.up) * way for way in (0.25, -0.28))
    return min(abs(ranks), abs(suits)) < 0.17 * abs(other.up)


def _finds(photo: Image.Image) -> list[_Find]:
    side = max(photo.size)
    finds = [find for find in _look(photo, _SMALL) if abs(find.up) * _SMALL / side > _TALL]
    finds += _look(photo, _USUAL)
    likely = [find for find in finds if find.heat > 0.3]
    if side > _USUAL and median([abs(find.up) for find in likely] or [0]) * _USUAL / side < _SHORT:
        finds += _look(photo, _LARGE, likely)
    kept: list[_Find] = []
    for find in sorted(finds, key=lambda find: -find.heat)[: 3 * _MOST_FINDS]:
        if not any(_is_within(find.at, other) for other in kept):
            kept.append(find)
    return kept[:_MOST_FINDS]


def _cut(halves: list[Image.Image], cut: Cut, find: _Find) -> Image.Image:
    """At twice the size from a copy that is small enough, and then halved, to keep it smooth."""
    corner, right, down = cut.frame(find.at, find.up)
    level = min(max(0, int(math.log2(abs(down)))), len(halves) - 1)
    steps = [each / 2**level for each in (right / 2, down / 2, corner)]
    matrix = [each.real for each in steps] + [each.imag for each in steps]
    size = 2 * cut.wide, 2 * cut.high
    large = halves[level].transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    return large.reduce(2)


def _answers(halves: list[Image.Image], finds: list[_Find]) -> Iterator[Numbers]:
    for start in range(0, len(finds), _CUTS_AT_ONCE):
        some = finds[start : start + _CUTS_AT_ONCE]
        inputs = {
            name: _as_input([_cut(halves, cut, find) for find in some])
            for name, cut in (("index", framing.INDEX), ("surroundings", framing.SURROUNDINGS))
        }
        yield from net("reader").run(None, inputs)[0]


def _nudged(find: _Find, answer: Numbers) -> _Find:
    right, down, scale, turn = answer[framing.NUDGE].clip(-0.4, 0.4).tolist()
    at = find.at + complex(right, down) * find.up * 1j
    return _Find(find.heat, at, find.up * cmath.exp(complex(scale, turn)))


def _index(find: _Find, answer: Numbers) -> Index:
    ranks, suits = _shares(answer[framing.RANK][:NOTHING_CLASS]), _shares(answer[framing.SUIT])
    chances = np.append(np.outer(ranks[:JOKER_CLASS], suits), ranks[JOKER_CLASS])
    on_right = _chance(answer[framing.RIGHT])
    by_reader = _logit(1 - _shares(answer[framing.RANK])[NOTHING_CLASS])
    real = _chance(_FINDERS_SAY * _logit(find.heat) + _READERS_SAY * by_reader - _DOUBT)
    inward, down = answer[framing.MIDDLE].clip(0.4, 4).tolist()
    return Index(find.at, find.up, real, chances, on_right, inward, down)


def find_indices(photo: Image.Image) -> list[Index]:
    """The surest first. Each is read as it was found, and again as the reader would cut it."""
    halves = [photo]
    for _ in range(4):
        halves.append(halves[-1].reduce(2))
    finds = _finds(photo)
    hopeful = [
        (_nudged(find, answer), answer)
        for find, answer in zip(finds, _answers(halves, finds), strict=True)
        if _shares(answer[framing.RANK])[NOTHING_CLASS] < 0.95
    ]
    again = _answers(halves, [find for find, _ in hopeful])
    indices = [
        _index(_nudged(find, second), (first + 2 * second) / 3)
        for (find, first), second in zip(hopeful, again, strict=True)
    ]
    kept: list[Index] = []
    for index in sorted(indices, key=lambda index: -index.sure):
        if not any(_is_within(index.at, other) or _share_a_mark(index, other) for other in kept):
            kept.append(index)
    return kept
