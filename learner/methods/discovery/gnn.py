"""A graph neural network that gives each move a value from -1 to 1, with its gradients written out.

In each layer an open shape sums its free squares. Then a free square hears from its shapes, from the whole board and,
where marks fall, from the squares that it unlocks and is unlocked by. All squares share their weights, and so do all
shapes, so one network fits any board and any beliefs.

The weights are one stack of square matrices. Activations have a row for each free square or open shape of all the
positions in a batch, which makes every step one matrix product.
"""

from typing import NamedTuple

import numpy as np

from learner.games.board import Integers
from learner.methods.discovery.encoding import KINDS, Batch, Floats

POOL, RESIDUAL = 0.1, 0.8
"""These scale the sums over the board and from layer to layer, to keep activations near 1."""
ENDS, PER_LAYER = 5, 6
"""How many matrices there are outside the layers, and in each."""
OUTPUT = ENDS - 1
FAINT = 0.01
"""The scale of a layer that is added later. At zero it would have no slope to learn by."""


class Pass(NamedTuple):
    """The value of each legal move of a batch, with what `gradient` needs to retrace them."""

    values: Floats
    layers: list[tuple[Floats, Floats, Floats, Floats, Floats]]
    squares: Floats
    highest: Floats
    hidden: Floats


def blank(layers: int, width: int) -> Floats:
    return np.zeros((ENDS + PER_LAYER * layers, width, width), np.float32)


def initial(like: Floats, rng: np.random.Generator) -> Floats:
    """The output's weights are zero, so that it starts with no opinion."""
    weights = rng.normal(0, like.shape[1] ** -0.5, like.shape).astype(np.float32)
    weights[0] *= 2
    weights[ENDS::PER_LAYER] *= 3
    weights[OUTPUT] = 0
    return weights


def larger(weights: Floats) -> Floats:
    """A blank with half as many layers again, and half as many units."""
    return blank(len(_layers(weights)) * 3 // 2, weights.shape[1] * 3 // 2)


def grown(weights: Floats, fresh: Floats) -> Floats:
    """The `fresh` weights, with these in their corner. Nothing heeds what is new, so its values hardly change."""
    new, (count, width, _) = fresh.copy(), weights.shape
    new[count:] *= FAINT
    new[:count, width:] = 0
    new[:count, :width, :width] = weights
    new[1:OUTPUT] /= RESIDUAL ** ((len(new) - count) // PER_LAYER)
    return new


def by_layer(weights: Floats) -> list[Floats]:
    """From the input to the output."""
    return [weights[:1], *_layers(weights), weights[1:ENDS]]


def forward(weights: Floats, batch: Batch) -> Pass:
    embed, own, peak, total, output = weights[:ENDS]
    floors, layers = batch.legal[:-1], []

    squares: Floats = batch.inputs @ embed[: batch.inputs.shape[1]]
    for kinds, to_shape, to_square, whole, up, down in _layers(weights):
        shapes = batch.to_shapes @ (squares @ to_shape)
        shapes += kinds.take(batch.kinds, 0)
        heard, board = batch.to_squares @ _relu(shapes), _pool(squares, batch)
        change = heard @ to_square
        change += (board @ whole).take(batch.owners, 0)
        if batch.falls:
            change[:-1] += _cut(squares[1:] @ up, floors)
            change[1:] += _cut(squares[:-1] @ down, floors)
        layers.append((squares, shapes, heard, board, _relu(change)))
        squares = squares + change
        squares *= RESIDUAL

    highest = np.maximum.reduceat(squares, batch.starts)
    np.maximum(highest, 0, out=highest, where=batch.begun[:, None])  # A taken square counts as zero.
    hidden = squares.take(batch.legal, 0) @ own
    hidden += (highest @ peak + _pool(squares, batch) @ total).take(batch.moves[0], 0)
    # A straight path runs beside the rectified one. Without it, openings come to shut every unit, and learn no more.
    values = np.tanh(_relu(hidden.copy()) @ output[:, 0] + hidden @ output[:, 1])
    return Pass(values, layers, squares, highest, hidden)


def gradient(weights: Floats, batch: Batch, done: Pass, errors: Floats) -> Floats:
    """Backpropagation: `forward` in reverse, where d_x is the slope of the loss with respect to x.

    `errors` is value - target for the moves to be learned, and 0 for the rest. The loss is cross-entropy, whose slope
    just before the tanh is that error, so even a value that is confidently wrong is put right quickly.
    """
    _, own, peak, total, output = weights[:ENDS]
    slopes, floors, squares = np.zeros_like(weights), batch.legal[:-1], done.squares
    d_embed, d_own, d_peak, d_total, d_output = slopes[:ENDS]
    kinds = np.eye(KINDS, dtype=weights.dtype).take(batch.kinds, 0)

    d_output[:, 0], d_output[:, 1] = errors @ done.hidden.clip(0), errors @ done.hidden
    d_hidden = errors[:, None] * (output[:, 0] * (done.hidden > 0) + output[:, 1])
    d_board = np.add.reduceat(d_hidden, batch.legal.searchsorted(batch.starts))
    d_own[:] = squares.take(batch.legal, 0).T @ d_hidden
    d_peak[:], d_total[:] = done.highest.T @ d_board, _pool(squares, batch).T @ d_board
    is_highest = (squares == done.highest.take(batch.owners, 0)).astype(weights.dtype)
    d_highest = d_board @ peak.T / np.add.reduceat(is_highest, batch.starts).clip(1)
    d_squares = is_highest * d_highest.take(batch.owners, 0) + (POOL * d_board @ total.T).take(batch.owners, 0)
    d_squares[batch.legal] += d_hidden @ own.T

    for layer, d_layer, (squares, shapes, heard, board, change) in zip(
        _layers(weights)[::-1], _layers(slopes)[::-1], done.layers[::-1], strict=True
    ):
        _, to_shape, to_square, whole, up, down = layer
        d_kinds, d_to_shape, d_to_square, d_whole, d_up, d_down = d_layer
        d_squares *= RESIDUAL
        d_change = d_squares * (change > 0)
        d_shapes = batch.to_shapes @ (d_change @ to_square.T)
        d_shapes *= shapes > 0
        d_sent, d_pooled = batch.to_squares @ d_shapes, _pool(d_change, batch)
        d_kinds[:KINDS], d_to_shape[:] = kinds.T @ d_shapes, squares.T @ d_sent
        d_to_square[:], d_whole[:] = heard.T @ d_change, board.T @ d_pooled / POOL
        d_squares += d_sent @ to_shape.T
        d_squares += (d_pooled @ whole.T).take(batch.owners, 0)
        if batch.falls:
            d_upper, d_lower = _cut(d_change[:-1].copy(), floors), _cut(d_change[1:], floors)
            d_up[:], d_down[:] = squares[1:].T @ d_upper, squares[:-1].T @ d_lower
            d_squares[1:] += d_upper @ up.T
            d_squares[:-1] += d_lower @ down.T
    d_embed[: batch.inputs.shape[1]] = batch.inputs.T @ d_squares
    return slopes


def _layers(weights: Floats) -> Floats:
    return weights[ENDS:].reshape(-1, PER_LAYER, *weights.shape[1:])


def _relu(x: Floats) -> Floats:
    """numpy is several times as quick at this with an array of zeros as with the number."""
    return np.maximum(x, np.zeros(x.shape, x.dtype), out=x)


def _pool(x: Floats, batch: Batch) -> Floats:
    """The scaled sum over each position's squares."""
    return POOL * np.add.reduceat(x, batch.starts)


def _cut(messages: Floats, floors: Integers) -> Floats:
    """Between each row and the next, but for the lowest free square of a column, which has none below it."""
    messages[floors] = 0
    return messages
