"""Draws table tops, and what else lies on them."""

import cv2
import numpy as np

from training.brush import HIGH, WHITE, WIDE, Brush, blank
from training.faces import Face
from training.shapes import Pixels

_TABLE = 512
_WOOD, _SKIN = np.array([200, 150, 100]), np.array([235, 180, 150])


def draw_thing(brush: Brush) -> Face:
    """A thumb, the back of a card, or a scrap of print."""
    paper = blank()
    if brush.chance(0.35):
        outline, middle = np.zeros((HIGH, WIDE), np.uint8), (WIDE // 2, HIGH // 2)
        cv2.ellipse(outline, middle, (brush.whole(35, 70), 190), 0, 0, 360, 255, -1)
        roundness = 0.4 + 0.6 * cv2.blur(outline, (61, 61))[..., None] / 255
        thumb = _SKIN * brush.between(0.3, 1.05) * roundness
        return Face(np.dstack([thumb.astype(np.uint8), outline]))
    if brush.chance(0.5):
        ink = brush.colour()
        paper[16:-16, 16:-16] = brush.scribble(WIDE - 32, HIGH - 32, [ink, ink, WHITE], 500)
        return Face(brush.cut_out(paper), decoys=(40 + 60j,))
    size, ink = brush.between(12, 50), brush.colour() if brush.chance(0.4) else (20, 20, 20)
    lines = np.arange(size, HIGH - size, size * brush.between(1.2, 2))
    starts = [complex(brush.between(20, 60), line) for line in lines]
    for start in starts:
        brush.words(paper, start, size, brush.whole(1, 13), ink)
    return Face(brush.cut_out(paper), decoys=tuple(start + size * 0.6j for start in starts))


def _grain(brush: Brush) -> Pixels:
    grain: Pixels = np.zeros((_TABLE, _TABLE), np.float32)
    stretch = brush.rng.choice([1, 1, 4, 16])
    for cells in (4, 16, 64, 256):
        octave = brush.rng.normal(0, brush.between(0, 1), (cells, max(2, cells // stretch)))
        grain += cv2.resize(octave, (_TABLE, _TABLE), interpolation=cv2.INTER_CUBIC)
    return np.sin(grain * brush.between(1, 6)) if brush.chance(0.3) else grain


def draw_table(brush: Brush) -> Pixels:
    """Wood, baize or a white cloth, perhaps patterned, checked or printed on."""
    base = np.array(brush.colour()) if brush.chance(0.6) else _WOOD * brush.between(0.2, 1.2)
    if brush.chance(0.12):
        base = np.full(3, brush.between(150, 255))
    top = (base * (1 + _grain(brush)[..., None] * brush.between(0.02, 0.35))).astype(np.float32)
    if brush.chance(0.3):
        inks = [brush.colour() for _ in range(4)]
        pattern = brush.scribble(_TABLE, _TABLE, inks, brush.whole(20, 400))
        top = np.where(pattern.min(2, keepdims=True) < 250, pattern, top)
    if brush.chance(0.15):
        pitch, ink = brush.whole(8, 120), brush.colour()
        stripes = np.arange(_TABLE) % pitch < pitch * brush.between(0.05, 0.5)
        top[stripes] = (top[stripes] + ink) / 2
        top[:, stripes] = (top[:, stripes] + ink) / 2
    for _ in range(brush.rng.choice([0, 0, 5, 25])):
        at = complex(*brush.rng.uniform(0, _TABLE, 2))
        brush.words(top, at, brush.between(7, 45), brush.whole(1, 11), brush.colour())
    return np.ascontiguousarray(np.rot90(top.clip(0, 255).astype(np.uint8), brush.whole(0, 3)))
