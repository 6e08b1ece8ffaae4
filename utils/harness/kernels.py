"""Pools for each vector kernel, and the plans that `explain` prints."""

import re
import subprocess
from dataclasses import replace
from random import Random

from harness.cases import Case
from harness.draw.common import find_least_size, make_data
from harness.ir.dialect import dialect_function
from harness.pool import Axis, Pool
from harness.toolchain import get_opt_command


def _last(channels: int | None, *axes: Axis) -> tuple[Pool, int | None]:
    return Pool("max", "f32", axes), channels


def _first(*axes: Axis) -> tuple[Pool, int | None]:
    return Pool("max", "f32", axes, channels_last=False), None


_STEM = Axis(3, stride=2, pad_before=1, pad_after=1)
_UNPADDED = Axis(3, stride=2)
_SAME = Axis(3, pad_before=1, pad_after=1)
_FIVE = Axis(5, pad_before=2, pad_after=2)
_WIDE = Axis(22, stride=2, pad_before=21, pad_after=20)
_HUGE = Axis(41, pad_before=20, pad_after=20)
_SPARSE = Axis(19, stride=2, dilation=4, pad_before=37, pad_after=36)
_BLUR = Axis(9, pad_before=4, pad_after=4)
# A pool, and its channel count if that is static. Most leave a tail.
EXAMPLES = {
    "tile": [_last(67, _STEM, _STEM), _last(None, Axis(3, pad_before=2), Axis(2, stride=2))],
    "walk": [_last(16, _STEM, _STEM), _last(16, _SAME, _SAME), _last(16, Axis(2, stride=2), _STEM)],
    "strip": [
        _last(549, _BLUR, _BLUR),
        _last(None, _SAME, _WIDE),
        _last(21, _HUGE, _SPARSE),
        _last(19, _BLUR, _SAME, _STEM),
    ],
    "loop": [_last(83, Axis(6, stride=6), Axis(6, stride=6)), _last(None, Axis(), Axis())],
    "roll": [
        _first(_SAME, _SAME),
        _first(_FIVE, _FIVE),
        _first(_STEM, _STEM),
        _last(3, _UNPADDED, _UNPADDED),
    ],
    "line": [
        _first(_BLUR, _BLUR),
        _first(_STEM, _BLUR, _STEM),
        _first(_SPARSE, _HUGE),
        _first(_SPARSE, _SAME, _SAME),
        _first(Axis(3, stride=2), Axis(5, stride=6)),
        _last(3, _WIDE),
        _last(3, _STEM, _STEM),
    ],
    "sweep": [_first(Axis(outputs=3), Axis(outputs=5))],
    "fold": [
        _first(Axis(), Axis()),
        _last(3, Axis(outputs=2), Axis(outputs=3)),
        _first(Axis(3, stride=2), Axis(5, stride=18)),
        _first(Axis(2), Axis(4, stride=9), Axis(5, stride=17)),
    ],
}
TARGETS = ["portable", "avx2", "avx512", "neon", "rvv", "helium", "dsp", "scalar"]
NAMES = ["roll", "line", "sweep", "fold", "tile", "walk", "strip", "loop"]
# What the option `trace` can print.
TRACED = {*NAMES, "scalar", "global", "few"}
# Batch, sizes beyond the least from the last axis back, and dynamic channels.
_SIZES = [
    (1, (0, 0, 0), 131),
    (1, (0, 1, 0), 1),
    (1, (0, 0, 2), 9),
    (2, (2, 1, 1), 1),
    (1, (37, 6, 0), 5),
    (1, (4, 9, 3), 19),
    (1, (9, 2, 0), 6),
    (1, (150, 1, 0), 2),
    (1, (260, 0, 0), 1),
    (0, (1, 1, 1), 1),
]
# One of each kind of reduction.
MAX: dict[str, object] = {}
BYTE_MAX = {"element": "i8"}
MEAN = {"kind": "avg"}
BYTE_MEAN = {"kind": "avg", "element": "i8", "accumulator": "i32", "zero_points": (3, -2)}
INDICES = {"numbering": "row_major"}
NORM = {"kind": "lp", "p": 3}


def make_example_cases(rng: Random, lowering: str, **fields: object) -> list[Case]:
    """Each kernel's examples, with `fields` for their pools, at many sizes."""
    cases: list[Case] = []
    for pool, channels in (each for group in EXAMPLES.values() for each in group):
        pool = replace(pool, **fields)  # type: ignore[arg-type]
        least = [find_least_size(pool, axis) for axis in pool.axes]
        inputs = []
        for batch, more, dynamic_channels in _SIZES:
            sizes = [n + more[len(least) - 1 - axis] for axis, n in enumerate(least)]
            shape = pool.shape(batch, sizes, channels or dynamic_channels)
            inputs.append(make_data(rng, pool.element, shape))
        stated = pool.shape(None, [None] * len(least), channels)
        name = f"pool{len(cases)}_{pool.kind}_{pool.element}_{pool.numbering}"
        source = dialect_function(name, pool, stated, stated)
        cases.append(Case(name, pool, source, lowering, inputs))
    return cases


def explain(source: str, pipeline: str) -> tuple[str, list[str]]:
    """What `pipeline`, which has the option `explain`, makes and remarks."""
    command = [*get_opt_command(pipeline), "--mlir-disable-threading"]
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout, re.findall(r"^\S+ remark: (.*)", done.stderr, re.MULTILINE)


def list_traced(text: str) -> list[str]:
    """The kernels in IR that was lowered with the option `trace`."""
    return re.findall(r'vector\.print str "(\w+)', text)
