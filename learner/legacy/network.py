"""A small graph neural network that gives each move a value from -1 to 1, with its gradients written out.

    shapes ──▶ squares ──▶ shapes ──▶ squares ... ──▶ each square beside the whole board ──▶ value

In each round an open shape sums its free squares and a free square sums its shapes, each through a dense layer and a
ReLU. All squares share their weights, and so do all shapes, so one network fits any board and any beliefs.

Activations have the axes (feature, position, square or shape), which makes every step one matrix product.
"""

from itertools import accumulate
from math import prod
from typing import NamedTuple

import numpy as np

from learner.legacy.graph import KINDS, Boards, Floats

LINK, POOL = 0.5, 0.25
"""Sums along links, and over the whole board, are scaled by these to keep activations near 1."""


class Pass(NamedTuple):
    """The values of a batch, by position and square, with what `gradient` needs to retrace them."""

    values: Floats
    links: Floats
    layers: list[tuple[Floats, Floats]]
    """The input and the output of each layer in the rounds."""
    squares: Floats
    board: Floats
    hidden: Floats


class Network:
    def __init__(self, rounds: int, width: int, weights: Floats | None = None) -> None:
        self.rounds, self.width = rounds, width
        sizes = [(width, KINDS), *[(width, width + KINDS), (width, width)] * (rounds - 1)]
        sizes += [(width, width), (width, 2 * width + 1), (1, width)]
        ends = list(accumulate(map(prod, sizes)))
        self.weights = np.zeros(ends[-1], np.float32) if weights is None else weights.reshape(ends[-1])
        """All of them in one vector, of which each layer is a view."""
        self.layers = [
            self.weights[end - prod(size) : end].reshape(size) for size, end in zip(sizes, ends, strict=True)
        ]

    def __reduce__(self) -> tuple[type["Network"], tuple[int, int, Floats]]:
        """A plain copy would part the layers from the weights, and never learn again."""
        return Network, (self.rounds, self.width, self.weights)

    def with_weights(self, weights: Floats) -> "Network":
        return Network(self.rounds, self.width, weights)

    def randomise(self, rng: np.random.Generator) -> None:
        """The last layer stays zero, so that it starts with no opinion."""
        for layer in self.layers[:-1]:
            layer[:] = rng.normal(0, layer.shape[1] ** -0.5, layer.shape)

    def forward(self, boards: Boards) -> Pass:
        first, *rounds, own, whole, last = self.layers
        links, layers = LINK * boards.links, []

        def layer(weights: Floats, inputs: Floats, mask: Floats) -> Floats:
            outputs = _relu(_mix(weights, inputs))
            outputs *= mask
            layers.append((inputs, outputs))
            return outputs

        squares = layer(first, _spread(boards.kinds, boards.links), boards.free)
        for to_shapes, to_squares in zip(rounds[::2], rounds[1::2], strict=True):
            shapes = layer(to_shapes, np.concatenate([_spread(squares, links.T), boards.kinds]), boards.open)
            squares = squares + layer(to_squares, _spread(shapes, links), boards.free)

        board = np.concatenate([squares.max(2), POOL * _total(squares), np.ones_like(squares[:1, :, 0])])
        hidden = _mix(own, squares)
        hidden += (whole @ board)[:, :, None]
        hidden = _relu(hidden)
        return Pass(np.tanh(_mix(last, hidden)[0]), links, layers, squares, board, hidden)

    def gradient(self, forward: Pass, errors: Floats) -> Floats:
        """Backpropagation: `forward` in reverse, where d_x is the slope of the loss with respect to x.

        `errors` is value - target for the moves to be learned, and 0 for the rest. The loss is cross-entropy, whose
        slope just before the tanh is that error, so even a value that is confidently wrong is put right quickly.
        """
        _, *rounds, own, whole, last = self.layers
        width, links, layers = self.width, forward.links, list(forward.layers)

        d_hidden = last.T[:, :, None] * errors * (forward.hidden > 0)
        d_whole = _total(d_hidden)
        slopes = [_outer(errors[None], forward.hidden), d_whole @ forward.board.T, _outer(d_hidden, forward.squares)]

        d_board = whole.T @ d_whole
        d_squares = _mix(own.T, d_hidden)
        d_squares += POOL * d_board[width:-1, :, None]
        d_squares[np.arange(width)[:, None], np.arange(len(errors)), forward.squares.argmax(2)] += d_board[:width]

        def layer(d_outputs: Floats) -> Floats:
            inputs, outputs = layers.pop()
            d_sums = d_outputs * (outputs > 0)
            slopes.append(_outer(d_sums, inputs))
            return d_sums

        for to_squares, to_shapes in zip(rounds[::-2], rounds[-2::-2], strict=True):
            d_shapes = _spread(_mix(to_squares.T, layer(d_squares)), links.T)
            d_squares += _spread(_mix(to_shapes[:, :width].T, layer(d_shapes)), links)
        layer(d_squares)
        return np.concatenate([slope.ravel() for slope in reversed(slopes)])


def _relu(x: Floats) -> Floats:
    return np.maximum(x, 0, out=x)


def _mix(weights: Floats, x: Floats) -> Floats:
    """A dense layer, applied alike to every square or shape."""
    features, positions, nodes = x.shape
    return (weights @ x.reshape(features, positions * nodes)).reshape(len(weights), positions, nodes)


def _spread(x: Floats, links: Floats) -> Floats:
    """Each square's sum over its shapes, or each shape's over its squares."""
    features, positions, nodes = x.shape
    return (x.reshape(features * positions, nodes) @ links).reshape(features, positions, links.shape[1])


def _total(x: Floats) -> Floats:
    """The sum over squares. As a product it is several times as quick as `sum`."""
    return _spread(x, np.ones((x.shape[2], 1), x.dtype))[:, :, 0]


def _outer(d_outputs: Floats, inputs: Floats) -> Floats:
    """The slope of the loss with respect to a dense layer's weights."""
    return d_outputs.reshape(len(d_outputs), -1) @ inputs.reshape(len(inputs), -1).T
