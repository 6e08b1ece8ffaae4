"""A bad run-time number gets a message. Without checks it does no harm either."""

# REQUIRES: numpy
# RUN: %python %s

import signal
from dataclasses import replace

import numpy as np

from harness.ir.dialect import KEYS, dialect_function, list_run_time_numbers
from harness.ir.tosa import adaptive_function
from harness.pool import Axis, Pool
from harness.runtime import compile_and_load, run_apart
from harness.toolchain import get_mlir_major

X, ANY = np.ones((1, 6, 3), np.float32), (None, None, 3)
WINDOW = Pool("avg", "f32", (Axis(2),))
ADAPTIVE = replace(WINDOW, axes=(Axis(outputs=4),))
LIMIT = 2**31 - 1


def call(library, name, arguments):
    """The exit code and the errors of a call."""
    code, _, errors = run_apart(lambda: library.call(name, arguments, [("f32", arguments[0].ndim)]))
    return code, errors


def with_axis(pool, **numbers):
    changed = replace(pool, axes=(replace(pool.axes[0], **numbers),))
    return [X, np.array(list_run_time_numbers(changed, KEYS), np.int64)]


source = dialect_function("window", WINDOW, ANY, ANY, KEYS)
source += dialect_function("adaptive", ADAPTIVE, ANY, ANY, KEYS)
calls = [
    ("window", with_axis(WINDOW, kernel=0), f"must be from 1 to {LIMIT}"),
    ("window", with_axis(WINDOW, kernel=7), "too small for the kernel"),
    ("window", with_axis(WINDOW, stride=0), "stride"),
    ("window", with_axis(WINDOW, stride=-(2**63)), "stride"),
    ("window", with_axis(WINDOW, dilation=2**62), "dilation"),
    ("window", with_axis(WINDOW, pad_before=-3), f"must be from 0 to {LIMIT}"),
    ("window", with_axis(WINDOW, pad_after=2**63 - 1), f"must be from 0 to {LIMIT}"),
    ("adaptive", with_axis(ADAPTIVE, outputs=-1), f"must be from 0 to {LIMIT}"),
]
if get_mlir_major() >= 22:
    source += adaptive_function(
        "tosa", replace(WINDOW, axes=(Axis(2),) * 2), (1, *ANY), [False] * 8
    )
    for numbers, message in (
        ([1, 2, 1, 0, 0, 0, 0, 0], "stride"),
        ([1, 2, 1, 1, 0, 0, 2, 0], "each pad along the width must be less than the kernel"),
    ):
        calls.append(("tosa", [X[None], *(np.zeros(n, np.int8) for n in numbers)], message))

for back_end in ("linalg", "vector"):
    checked, unchecked = (
        compile_and_load(source, f"tosa-pool-to-{back_end}{{runtime-checks={checks}}}")
        for checks in ("on", "off")
    )
    assert call(checked, "window", with_axis(WINDOW)) == (0, "")
    for name, arguments, message in calls:
        code, output = call(checked, name, arguments)
        assert code == -signal.SIGABRT and message in output, (arguments, code, output)
        assert call(unchecked, name, arguments) == (0, ""), arguments
