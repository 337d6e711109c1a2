"""The two nets. Both take RGB from 0 to 1."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.photo.framing import NOTHING_CLASS, NUDGE


def _layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(_layer(width, width), _layer(width, width)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.body(features))


class Finder(nn.Module):
    """Marks each index, in a photo whose sides are multiples of 32.

    For each cell it gives the logit of an index, the way to it in cells, its `up` as a direction,
    and its height.
    """

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32)),
                nn.Sequential(_layer(32, 48, 2), _Residual(48)),
                nn.Sequential(_layer(48, 64, 2), _Residual(64)),
                nn.Sequential(_layer(64, 80, 2), _Residual(80)),
            ]
        )
        widths = ((80, 64), (64, 48), (48, 32))
        self.narrow = nn.ModuleList(_layer(wide, narrow, size=1) for wide, narrow in widths)
        self.up = nn.ModuleList(_layer(narrow, narrow) for _, narrow in widths)
        self.head = nn.Conv2d(32, 6, 1)
        # Hardly any cell has an index.
        nn.init.constant_(self.head.bias[:1], -5)

    def forward(self, photo: Tensor) -> Tensor:
        features, levels = photo * 4 - 2, []
        for stage in self.down:
            levels.append(features := stage(features))
        for narrow, up, level in zip(self.narrow, self.up, levels[-2::-1], strict=True):
            features = up(level + functional.interpolate(narrow(features), scale_factor=2.0))
        return self.head(features)


def _evened(cuts: Tensor) -> Tensor:
    """The same in any light."""
    centred = cuts - cuts.mean((1, 2, 3), keepdim=True)
    return centred / torch.sqrt((centred * centred).mean((1, 2, 3), keepdim=True) + 4e-4)


class Reader(nn.Module):
    """Names an index and says which corner it is. `framing.py` has the columns of its answer."""

    def __init__(self) -> None:
        super().__init__()
        self.close = nn.Sequential(
            *(_layer(3, 32, 2, 5), _layer(32, 32), _layer(32, 48, 2), _Residual(48)),
            *(_layer(48, 80, 2), _Residual(80), _layer(80, 96, 2)),
            *(nn.Flatten(), nn.Linear(96 * 5 * 3, 160), nn.ReLU()),
        )
        self.wide = nn.Sequential(
            *(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32), _layer(32, 48, 2)),
            *(_Residual(48), _layer(48, 64, 2)),
            *(nn.Flatten(), nn.Linear(64 * 4 * 4, 96), nn.ReLU()),
        )
        self.both = nn.Sequential(nn.Linear(256, 128), nn.ReLU())
        # The surroundings have no say in the rank or suit, as they show other cards too.
        self.naming, self.placing = nn.Linear(160, NUDGE.stop - 4), nn.Linear(128, 4)

    def forward(self, index: Tensor, surroundings: Tensor) -> Tensor:
        close, wide = self.close(_evened(index)), self.wide(_evened(surroundings))
        placed = self.placing(self.both(torch.cat([close, wide], 1)))
        ranks, suits, nudge = self.naming(close).split([NOTHING_CLASS, 4, 4], 1)
        return torch.cat([ranks, placed[:, :1], suits, placed[:, 1:], nudge], 1)
