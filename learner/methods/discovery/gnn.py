"""A graph neural network that gives each move a value from -1 to 1, with its gradients written out.

In each layer an open shape sums its free squares. Then a free square hears from its shapes, from the whole board and,
where marks fall, from the squares that it unlocks and is unlocked by. All squares share their weights, and so do all
shapes, so one network fits any board and any beliefs.

The weights are one stack of square matrices. Activations have the axes (square or shape, position, feature), which
makes every step one matrix product.
"""

from typing import NamedTuple

import numpy as np

from learner.methods.discovery.encoding import CLOSED, Batch, Floats

POOL, RESIDUAL = 0.1, 0.8
"""These scale the sums over the board and from layer to layer, to keep activations near 1."""
ENDS, PER_LAYER = 5, 6
"""How many matrices there are outside the layers, and in each."""
OUTPUT = ENDS - 1
_POOLING = np.full((1, 64), POOL, np.float32)


class Pass(NamedTuple):
    """The values of a batch, by square and position, with what `gradient` needs to retrace them."""

    values: Floats
    layers: list[tuple[Floats, Floats, Floats, Floats]]
    squares: Floats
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


def by_layer(weights: Floats) -> list[Floats]:
    """From the input to the output."""
    return [weights[:1], *_layers(weights), weights[1:ENDS]]


def forward(weights: Floats, batch: Batch) -> Pass:
    embed, own, peak, total, output = weights[:ENDS]
    links, free, step, layers = batch.links, batch.free, batch.unlocks, []
    shut = np.zeros_like(own, free.dtype)
    shut[CLOSED] = -1e9

    squares: Floats = _mix(batch.inputs, embed[: batch.inputs.shape[2]]) * free
    for kinds, to_shape, to_square, whole, up, down in _layers(weights):
        shapes = _spread(links, _mix(squares, to_shape))
        shapes += (kinds + shut).take(batch.kinds, 0)
        heard = _spread(links.T, _relu(shapes))
        change = _mix(heard, to_square)
        change += _pool(squares) @ whole
        if step:
            change[:-step] += _mix(squares[step:], up)
            change[step:] += _mix(squares[:-step], down)
        change *= free
        layers.append((squares, shapes, heard, _relu(change)))
        squares = squares + change
        squares *= RESIDUAL

    hidden = _mix(squares, own)
    hidden += squares.max(0) @ peak + _pool(squares) @ total
    return Pass(np.tanh(_mix(_relu(hidden), output[:, :1])[:, :, 0]), layers, squares, hidden)


def gradient(weights: Floats, batch: Batch, done: Pass, errors: Floats) -> Floats:
    """Backpropagation: `forward` in reverse, where d_x is the slope of the loss with respect to x.

    `errors` is value - target for the moves to be learned, and 0 for the rest. The loss is cross-entropy, whose slope
    just before the tanh is that error, so even a value that is confidently wrong is put right quickly.
    """
    _, own, peak, total, output = weights[:ENDS]
    slopes, links, step, squares = np.zeros_like(weights), batch.links, batch.unlocks, done.squares
    d_embed, d_own, d_peak, d_total, d_output = slopes[:ENDS]
    kinds = np.eye(CLOSED + 1, CLOSED, dtype=weights.dtype).take(batch.kinds, 0)

    d_output[:, :1] = _outer(done.hidden, errors[:, :, None])
    d_hidden = errors[:, :, None] * output[:, 0] * (done.hidden > 0)
    d_board, highest = d_hidden.sum(0), squares.max(0)
    d_own[:], d_peak[:], d_total[:] = _outer(squares, d_hidden), highest.T @ d_board, _pool(squares).T @ d_board
    is_highest = (squares == highest).astype(weights.dtype)
    d_squares = _mix(d_hidden, own.T) + is_highest * (d_board @ peak.T / is_highest.sum(0)) + POOL * d_board @ total.T

    for layer, d_layer, (squares, shapes, heard, change) in zip(
        _layers(weights)[::-1], _layers(slopes)[::-1], done.layers[::-1], strict=True
    ):
        _, to_shape, to_square, whole, up, down = layer
        d_kinds, d_to_shape, d_to_square, d_whole, d_up, d_down = d_layer
        d_squares *= RESIDUAL
        d_change = d_squares * (change > 0)
        d_shapes = _spread(links, _mix(d_change, to_square.T))
        d_shapes *= shapes > 0
        d_sent, d_pooled = _spread(links.T, d_shapes), _pool(d_change)
        d_kinds[:CLOSED], d_to_shape[:] = _outer(kinds, d_shapes), _outer(squares, d_sent)
        d_to_square[:], d_whole[:] = _outer(heard, d_change), _pool(squares).T @ d_pooled / POOL
        d_squares += _mix(d_sent, to_shape.T)
        d_squares += d_pooled @ whole.T
        if step:
            d_up[:], d_down[:] = _outer(squares[step:], d_change[:-step]), _outer(squares[:-step], d_change[step:])
            d_squares[step:] += _mix(d_change[:-step], up.T)
            d_squares[:-step] += _mix(d_change[step:], down.T)
    d_embed[: batch.inputs.shape[2]] = _outer(batch.inputs, d_squares * batch.free)
    return slopes


def _layers(weights: Floats) -> Floats:
    return weights[ENDS:].reshape(-1, PER_LAYER, *weights.shape[1:])


def _relu(x: Floats) -> Floats:
    """numpy is several times as quick at this with an array of zeros as with the number."""
    return np.maximum(x, np.zeros(x.shape, x.dtype), out=x)


def _mix(x: Floats, weights: Floats) -> Floats:
    """A dense layer, applied alike to every square or shape."""
    return (x.reshape(-1, len(weights)) @ weights).reshape(*x.shape[:2], weights.shape[1])


def _spread(links: Floats, x: Floats) -> Floats:
    """Each shape's sum over its squares, or each square's over its shapes."""
    return (links @ x.reshape(len(x), x.shape[1] * x.shape[2])).reshape(len(links), *x.shape[1:])


def _pool(x: Floats) -> Floats:
    """The scaled sum over squares. As a product it is several times as quick as `sum`."""
    return _spread(_POOLING[:, : len(x)], x).reshape(x.shape[1:])


def _outer(inputs: Floats, d_outputs: Floats) -> Floats:
    """The slope of the loss with respect to a dense layer's weights."""
    return inputs.reshape(-1, inputs.shape[2]).T @ d_outputs.reshape(-1, d_outputs.shape[2])
