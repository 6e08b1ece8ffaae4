"""Random calls of Torch's pools against PyTorch itself, values and indices."""

# REQUIRES: pytorch
# RUN: %frameworks-python %s

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import torch

from harness.cases import get_seed
from harness.draw.common import make_data
from harness.draw.torch import draw_call, draw_static_sizes
from harness.ir.torch import RunTime, torch_function
from harness.runtime import compile_and_load

# Against PyTorch's own average, on elements of magnitude up to about 20.
TOLERANCES = {"f64": 1e-12, "f32": 1e-4, "f16": 2e-2, "bf16": 2e-1}


def run_pytorch(call, x):
    """None if PyTorch refuses the call."""
    if call.element == "bf16":
        tensor = torch.from_numpy(x.view(np.int16)).view(torch.bfloat16)
    else:
        tensor = torch.from_numpy(x)
    try:
        results = getattr(torch.ops.aten, call.name)(tensor, *call.parameters)
    except (RuntimeError, NotImplementedError):
        return None
    results = results if isinstance(results, tuple) else [results]
    return [(r.double() if r.is_floating_point() else r).numpy() for r in results]


def draw_input(rng, call):
    x = make_data(rng, call.element.removeprefix("s"), call.shape)
    # PyTorch's own sum of arbitrary 64-bit integers would overflow.
    return x >> 16 if call.element == "si64" else x


def defer_ints(rng, call):
    """`call` with some ints left to run time, and the arguments that hold them."""
    arguments = []

    def defer(parameter):
        if isinstance(parameter, list):
            return [defer(entry) for entry in parameter]
        if type(parameter) is not int or rng.random() < 0.5:
            return parameter
        arguments.append(np.array(parameter, np.int64))
        return RunTime(parameter)

    return replace(call, parameters=defer(call.parameters)), arguments


def compare(call, actual, expected):
    values = actual[0].astype(expected[0].dtype)
    if "avg" in call.name and call.element in TOLERANCES:
        tolerance = TOLERANCES[call.element]
        np.testing.assert_allclose(values, expected[0], tolerance / 16, tolerance)
    else:
        np.testing.assert_array_equal(values, expected[0])
    for got, want in zip(actual[1:], expected[1:], strict=True):
        np.testing.assert_array_equal(got, want)


rng = random.Random(get_seed())
cases = {}
while len(cases) < 300:
    call, name = draw_call(rng), f"pool{len(cases)}"
    x = draw_input(rng, call)
    if expected := run_pytorch(call, x):
        result = tuple(n if rng.random() < 0.3 else None for n in expected[0].shape)
        written, more = defer_ints(rng, call) if rng.random() < 0.2 else (call, [])
        source = torch_function(name, written, draw_static_sizes(rng, call.shape), result)
        cases[name] = (call, source, [x, *more], expected)
assert len({call.name for call, *_ in cases.values()}) == 15, "an op was never drawn"


def check(lowering, names):
    library = compile_and_load("".join(cases[name][1] for name in names), lowering)
    for name in names:
        call, source, arguments, expected = cases[name]
        results = [(each.removeprefix("s"), len(call.shape)) for each in call.result_elements]
        try:
            compare(call, library.call(name, arguments, results), expected)
        except AssertionError as error:
            failure = f"FAIL with seed {get_seed()} and {lowering}:{error}\n{source}"
            raise SystemExit(failure) from None


with ThreadPoolExecutor() as executor:
    lowerings = ["torch-pool-to-linalg", "torch-pool-to-vector"]
    list(executor.map(check, lowerings, [list(cases), list(cases)[::3]]))
