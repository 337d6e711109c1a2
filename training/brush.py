"""The strokes from which cards and clutter are drawn, each a little different every time."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from training.shapes import LETTERS, SIDE, Pixels, Shapes, resized, trimmed

Colour = tuple[int, ...]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
# A card's face, in pixels.
WIDE, HIGH = 288, 400


class Dice:
    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def about(self, spread: float) -> complex:
        return complex(*self.rng.normal(0, spread, 2))

    def whole(self, low: int, high: int) -> int:
        """Both ends are included."""
        return int(self.rng.integers(low, high + 1))

    def chance(self, likelihood: float) -> bool:
        return self.rng.random() < likelihood

    def angle(self) -> float:
        return self.between(-math.pi, math.pi)

    def colour(self) -> Colour:
        return tuple(self.whole(0, 255) for _ in range(3))

    def one_of(self, choices: Pixels | Sequence[Pixels]) -> Pixels:
        return np.asarray(choices[self.whole(0, len(choices) - 1)])


def stamp(image: Pixels, mask: Pixels, at: complex, wide: float, high: float, ink: Colour) -> None:
    """Prints the mask centred on a point, if all of it fits."""
    cover = resized(mask, wide, high)[..., None] / np.float32(255)
    rows, columns, _ = cover.shape
    left, top = round(at.real - columns / 2), round(at.imag - rows / 2)
    under = image[top : top + rows, left : left + columns]
    if min(left, top) >= 0 and under.shape[:2] == (rows, columns):
        under += (np.array(ink, np.float32) - under) * cover


class Brush(Dice):
    def __init__(self, shapes: Shapes, seed: int) -> None:
        super().__init__(seed)
        self.shapes = shapes

    def bent(self, mask: Pixels, by: float, bolder: int = 0) -> Pixels:
        """The shape as another printer might have cut it."""
        mask, side = np.pad(mask, 8), SIDE + 16
        ys, xs = np.mgrid[:side, :side].astype(np.float32)
        coarse = self.rng.normal(0, by, (4, 4, 2)).astype(np.float32)
        bend = cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)
        mask = cv2.remap(mask, xs + bend[..., 0], ys + bend[..., 1], cv2.INTER_LINEAR)
        if bolder and mask.mean() < 100:
            mask = cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (bolder + 1,) * 2))
        return trimmed(mask)

    def scribble(self, wide: int, high: int, inks: Sequence[Colour], strokes: int) -> Pixels:
        """Blots first, then lines and rings over them."""
        art = np.full((high, wide, 3), 255, np.uint8)
        for stroke in range(strokes):
            ink, is_blot = inks[self.whole(0, len(inks) - 1)], stroke < strokes / 4
            at = self.whole(0, wide), self.whole(0, high)
            points = (self.rng.normal(0, 45 if is_blot else 14, (4, 2)) + at).astype(np.int32)
            if is_blot:
                cv2.fillPoly(art, [points], ink, cv2.LINE_AA)
            elif stroke % 3:
                cv2.polylines(art, [points], False, ink, self.whole(1, 3), cv2.LINE_AA)
            else:
                axes, filled_or_width = (self.whole(2, 13), self.whole(2, 13)), self.whole(0, 2)
                cv2.ellipse(art, at, axes, stroke * 37, 0, 360, ink, filled_or_width or -1)
        return art

    def words(self, image: Pixels, at: complex, size: float, letters: int, ink: Colour) -> None:
        font, wide = self.one_of(self.shapes.fonts), size * self.between(0.5, 0.9)
        for place in range(letters):
            if self.chance(0.88):
                stamp(image, self.one_of(font), at + place * wide * 1.15, wide, size, ink)

    def letter(self, font: Pixels, letter: str) -> Pixels:
        return np.asarray(font[LETTERS.index(letter)])

    def cut_out(self, face: Pixels) -> Pixels:
        """With round corners, a worn edge and yellowed paper, as RGBA."""
        radius = self.whole(10, 24)
        alpha = np.pad(np.full(np.subtract((HIGH, WIDE), 2 * radius + 2), 255), radius + 1)
        rounding = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)
        alpha = cv2.dilate(alpha.astype(np.uint8), rounding)
        face[cv2.erode(alpha, np.ones((3, 3), np.uint8)) == 0] *= self.between(0.5, 1)
        face *= np.array([1, self.between(0.96, 1), self.between(0.88, 1)], np.float32)
        return np.dstack([face.clip(0, 255).astype(np.uint8), alpha])


def blank() -> Pixels:
    return np.full((HIGH, WIDE, 3), 255, np.float32)
