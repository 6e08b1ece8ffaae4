"""Walks each number of a pool up to ten times the usual, and finds the largest step in its time."""

import itertools
import math
from collections.abc import Callable
from dataclasses import replace

from harness.pool import Axis, Kind, Pool
from layer import Layer
from report import Results, table

# A layer is square, and keeps its size at a stride of 1. Each walk starts from each of these.
_USUAL = {"stride": 1, "dilation": 1, "channels": 32, "size": 64}
_STARTS = [
    ("f32", _USUAL | {"kernel": 9}),
    ("f32", _USUAL | {"kernel": 3, "stride": 2}),
    ("i8", _USUAL | {"kernel": 3}),
    ("i8", _USUAL | {"kernel": 15, "stride": 2}),
]
# Neighbors are so close that work which grows with a number's square stays below a step of 3.
_WALKS = {
    "kernel": [2, 3, 4, 5, 7, 8, 10, 13, 17, 24, 25, 33, 47, 65, 91],
    "stride": [1, 2, 3, 4, 5, 7, 10, 14, 20],
    "dilation": [1, 2, 3, 4, 6, 9, 13, 20],
    "channels": [1, 2, 3, 4, 5, 7, 10, 15, 16, 17, 24, 32, 45, 65, 100, 160, 320],
    "size": [7, 10, 15, 16, 17, 24, 33, 50, 64, 90, 128, 180, 256, 360, 480, 640],
}
_KINDS: list[Kind] = ["max", "avg"]


def _create_layer(name: str, pool: Pool, numbers: dict[str, int]) -> Layer:
    padding = (numbers["kernel"] - 1) * numbers["dilation"]
    axis = Axis(
        numbers["kernel"],
        stride=numbers["stride"],
        dilation=numbers["dilation"],
        pad_before=padding // 2,
        pad_after=padding - padding // 2,
    )
    return Layer(
        name, replace(pool, axes=(axis, axis)), numbers["channels"], (numbers["size"],) * 2
    )


def _get_nanoseconds(results: Results, name: str) -> list[float]:
    """For each element of the input and the output."""
    return [
        1000 * times[name] / (math.prod(layer.input_shape) + math.prod(layer.output_shape))
        for layer, times in results.items()
    ]


def _get_steps(times: list[float]) -> list[float]:
    return [max(pair) / min(pair) for pair in itertools.pairwise(times)]


def run_sweep(time: Callable[[list[Layer]], Results]) -> str:
    rows = []
    for (element, start), (key, values), kind, is_last in itertools.product(
        _STARTS, _WALKS.items(), _KINDS, (True, False)
    ):
        layout = "last" if is_last else "first"
        name = f"{element} {kind} {start['kernel']}/{start['stride']}, channels {layout}: {key}"
        pool = Pool(kind, "f32", (), channels_last=is_last)
        layers = [_create_layer(name, pool, start | {key: n}).with_element(element) for n in values]
        if not (results := time(layers)):
            continue
        each = _get_nanoseconds(results, "ours")
        steps, stream = _get_steps(each), _get_steps(_get_nanoseconds(results, "stream"))
        at = steps.index(max(steps))
        rows.append(
            [
                name,
                f"{steps[at]:.2f}x",
                f"{values[at]} to {values[at + 1]}",
                f"{stream[at]:.2f}x",
                " ".join(f"{t:.2f}" for t in each),
            ]
        )
    return table(
        ["Walk", "Largest step", "From", "The stream's step there", "Time for each element (ns)"],
        rows,
    )
