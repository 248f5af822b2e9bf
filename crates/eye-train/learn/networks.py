"""The eye's four networks, each with the loss that it learns by. The Rust side runs the same layers."""

import pathlib
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

# As in minefinder_glyphs::training::CLASSES.
CLASSES = "012345678HF?*X~ "
# A window's size, stride and padding.
Window = tuple[int, int, int]
# Whether the processor multiplies bfloat16, which saves a third of the time.
SHORT_FLOATS = "avx512_bf16" in pathlib.Path("/proc/cpuinfo").read_text()


class Layer(nn.Module):
    """A convolution, and a normalisation that is folded into it when the weights are written."""

    def __init__(self, inputs: int, outputs: int, down: Window, across: Window | None = None, plain: bool = False):
        super().__init__()
        size, stride, padding = zip(down, across or down, strict=True)
        self.windows = down + (across or down)
        self.convolution = nn.Conv2d(inputs, outputs, size, stride, padding, bias=plain)
        self.norm = None if plain else nn.BatchNorm2d(outputs, momentum=0.02)

    def forward(self, pictures: Tensor) -> Tensor:
        weight, bias, pixels = self.convolution.weight, self.convolution.bias, pictures.permute(0, 2, 3, 1)
        if weight.shape[2:] == pictures.shape[2:] and self.convolution.padding == (0, 0):
            pixels, weight = (
                pixels.reshape(len(pixels), 1, 1, -1),
                weight.permute(0, 2, 3, 1).flatten(1)[..., None, None],
            )
        # A plain product learns twice as fast as the convolution that it equals.
        is_product = weight.shape[2:] == (1, 1)
        output = (
            F.linear(pixels, weight.flatten(1), bias).permute(0, 3, 1, 2) if is_product else self.convolution(pictures)
        )
        return output if self.norm is None else self.norm(output)


class Network(nn.Module):
    """Layers with a ReLU between each two."""

    # The examples in one step, and the steps in which each example is seen.
    batch: int
    repeats: int

    def __init__(self, *layers: Layer):
        super().__init__()
        self.layers = list(layers)
        self.registered = nn.ModuleList(layers)

    def forward(self, pictures: Tensor) -> Tensor:
        for layer in self.layers[:-1]:
            pictures = F.relu_(layer(pictures))
        output: Tensor = self.layers[-1](pictures)
        return output

    def losses(self, output: Tensor, target: Tensor) -> dict[str, Tensor]:
        raise NotImplementedError


HALVING, SAME, POINT = (4, 2, 1), (3, 1, 1), (1, 1, 0)


class Locate(Network):
    """For 2x2 samples in each step: the log-odds of board, and a cosine and sine of the phase along each axis."""

    batch, repeats = 16, 2

    def __init__(self) -> None:
        super().__init__(
            Layer(4, 16, HALVING),
            Layer(16, 32, HALVING),
            Layer(32, 32, SAME),
            Layer(32, 48, HALVING),
            Layer(48, 48, SAME),
            Layer(48, 64, SAME),
            Layer(64, 32, POINT, plain=True),
        )

    def losses(self, output: Tensor, target: Tensor) -> dict[str, Tensor]:
        samples, board = F.pixel_shuffle(output[:, :20], 2), target[:, :1]
        # A squared error makes the length of each phase its certainty.
        phase = ((samples[:, 1:] - target[:, 1:]) ** 2 * board).sum() / (board.sum() + 1)
        return {"board": F.binary_cross_entropy_with_logits(samples[:, :1], board), "phase": phase}


class Cells(Network):
    """The classes, the outline, a likeness of tiles and a likeness of the grounds under them."""

    batch, repeats, cells_in_game = 10, 1, 20

    def __init__(self) -> None:
        super().__init__(
            Layer(5, 32, HALVING),
            Layer(32, 48, (3, 2, 1)),
            Layer(48, 64, (3, 1, 0)),
            Layer(64, 160, (4, 1, 0)),
            Layer(160, 128, POINT),
            Layer(128, 48, POINT, plain=True),
        )

    def losses(self, output: Tensor, target: Tensor) -> dict[str, Tensor]:
        output, target = output.flatten(1), target.flatten(1)
        classes = target[:, 0].long()
        games = classes.view(-1, self.cells_in_game)
        is_open = games <= CLASSES.index("8")
        return {
            "class": F.cross_entropy(output[:, :16], classes, label_smoothing=0.002),
            "outline": F.binary_cross_entropy_with_logits(output[:, 16:20], target[:, 1:]),
            "tile": likeness_loss(output[:, 20:36], games, games < CLASSES.index("~")),
            "ground": likeness_loss(output[:, 36:], is_open, games <= CLASSES.index("?")) / 2,
        }


def likeness_loss(places: Tensor, kinds: Tensor, counted: Tensor) -> Tensor:
    """Within a game, 4 less the squared distance of two cells is to be the log-odds that they are of one kind."""
    places = places.reshape(*kinds.shape, -1)
    odds = 4 - (places[:, :, None] - places[:, None]).square().sum(-1)
    same, weight = kinds[:, :, None] == kinds[:, None], counted[:, :, None] & counted[:, None]
    return F.binary_cross_entropy_with_logits(odds, same.float(), weight.float()) * 2


class InverseFourth(torch.autograd.Function):
    """x to the power of -4, in far fewer passes over x than torch would take."""

    @staticmethod
    def forward(context: Any, x: Tensor) -> Tensor:
        power = x.reciprocal().square_().square_()
        context.save_for_backward(x, power)
        return power

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> Tensor:
        x, power = context.saved_tensors
        return slopes[0].mul(power).div_(x).mul_(-4)


class Context(Network):
    """Weighs each cell's description against its neighbours, its row and column, and the cells that look like it.

    vision/src/context.rs says how the layers are joined.
    """

    batch, repeats = 12, 5
    described, width, heads, shared = 88, 64, 2, 16
    # Where the colours of the ground and of the zones start in a description.
    ground, zones = 64, 67

    def __init__(self) -> None:
        width, shared = self.width, self.shared

        def block() -> list[Layer]:
            return [
                Layer(width, 32, SAME),
                Layer(32, width, SAME),
                Layer(width, (self.heads + 3) * shared, POINT),
                Layer((self.heads + 3) * shared + width, width, POINT),
            ]

        super().__init__(
            Layer(self.described, self.heads * shared, POINT, plain=True),
            Layer(self.described, width, POINT),
            *block(),
            *block(),
            *block(),
            Layer(width + self.described, width, POINT),
            Layer(width, len(CLASSES), POINT, plain=True),
        )
        # Two grounds may differ by a few levels only, which small steps of the weights would be slow to find.
        self.gains = nn.Buffer(torch.ones(self.described, 1, 1))
        self.gains[self.ground : self.zones] = 30
        self.gains[self.zones : self.zones + 15] = 4

    def forward(self, descriptions: Tensor) -> Tensor:
        layers, (count, _, height, width) = iter(self.layers), descriptions.shape
        # Short floats would lose a difference of a few levels of grey.
        with torch.autocast("cpu", enabled=False):
            places = next(layers)(descriptions * self.gains).reshape(count * self.heads, self.shared, -1).mT
            places = places - places.mean(1, keepdim=True)
            lengths = places.square().sum(-1, keepdim=True)
            ones = torch.ones_like(lengths)
            # The product is 1 more than each squared distance.
            spread = torch.cat([places, lengths + 1, ones], -1) @ torch.cat([-2 * places, ones, lengths], -1).mT
        alike = InverseFourth.apply(spread.bfloat16() if torch.is_autocast_enabled("cpu") else spread)
        totals = alike.sum(-1, keepdim=True)
        state = next(layers)(descriptions)
        for _ in range(3):
            local = F.relu_(next(layers)(F.relu(state)))
            state = state + next(layers)(local)
            told = next(layers)(F.relu(state))
            by_look, by_row, by_column, by_all = F.relu(told).split([self.heads * self.shared] + 3 * [self.shared], 1)
            by_look = alike @ by_look.reshape(count * self.heads, self.shared, -1).mT / totals
            means = [by_row.mean(3, True), by_column.mean(2, True), by_all.mean((2, 3), True)]
            heard = [by_look.mT.reshape(count, -1, height, width), *(mean.expand_as(by_all) for mean in means)]
            joined = torch.cat([F.relu(state), *heard], 1).contiguous(memory_format=torch.channels_last)
            state = state + next(layers)(joined)
        state = F.relu_(next(layers)(torch.cat([F.relu(state), descriptions], 1)))
        # It only corrects the cell network's logarithms.
        return torch.add(next(layers)(state), descriptions[:, 16:32], alpha=12)

    def losses(self, output: Tensor, target: Tensor) -> dict[str, Tensor]:
        return {"class": F.cross_entropy(output, target[:, 0].long())}


class Lines(Network):
    """For each column of a line of writing, its symbol, and print or segments."""

    batch, repeats, symbols = 96, 1, 46

    def __init__(self) -> None:
        super().__init__(
            Layer(5, 32, HALVING),
            Layer(32, 32, (3, 2, 1), SAME),
            Layer(32, 80, (4, 1, 0), SAME),
            Layer(80, 64, POINT, (5, 1, 2)),
            Layer(64, 64, POINT, SAME),
            Layer(64, self.symbols + 2, POINT, plain=True),
        )

    def losses(self, output: Tensor, target: Tensor) -> dict[str, Tensor]:
        parts = {"symbol": slice(self.symbols), "style": slice(self.symbols, None)}
        return {name: F.cross_entropy(output[:, part], target[:, part]) for name, part in parts.items()}


NETWORKS: dict[str, type[Locate | Cells | Context | Lines]] = {
    "locate": Locate,
    "cells": Cells,
    "context": Context,
    "lines": Lines,
}
