"""Random pools that TOSA allows, against Arm's reference model."""

# REQUIRES: numpy, tosa-tools
# RUN: %python %s

import math
import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import ml_dtypes
import numpy as np

from harness import arm, reference, toolchain
from harness.cases import get_seed, require_passing
from harness.draw.tosa import LOWERINGS, SPECIFIED_TYPES, draw_case
from harness.ir.tosa import tosa_function
from harness.pool import DTYPES


def write_static(case):
    """The function of `case` at the shape of its first input, which is legal."""
    pool, shape = case.pool, case.inputs[0].shape
    return tosa_function("main", pool, shape, reference.output_shape(pool, shape))


def ask_model(case, generic):
    """`case`, with the model's result for its first input."""
    pool, x = case.pool, case.inputs[0]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        arm.save(folder / "x.npy", x)
        arm.serialize(generic, folder / "pool.tosa")
        toolchain.run(
            [
                arm.TOOLS / "tosa_reference_model",
                f"--tosa_file={folder}/pool.tosa",
                "--ifm_name=TosaInput_0",
                f"--ifm_file={folder}/x.npy",
                "--ofm_name=TosaOutput_0",
                f"--ofm_file={folder}/y.npy",
                "--tosa_level=NONE",
            ]
        )
        y = np.load(folder / "y.npy").view(x.dtype).astype(np.float64)
    tolerance = None
    if pool.kind == "avg" and not pool.is_integer:
        # The model sums in the accumulator's type, where it rounds and can overflow.
        exact = reference.evaluate(pool, x)[0]
        y = np.where(np.isfinite(y), y, exact)
        taps = math.prod(axis.kernel for axis in pool.axes)
        epsilons = [float(ml_dtypes.finfo(DTYPES[t]).eps) for t in (pool.accumulator, pool.element)]
        largest = np.abs(np.nan_to_num(x.astype(np.float64), posinf=0, neginf=0)).max()
        tolerance = (taps * epsilons[0] + epsilons[1]) * max(largest, 1)
    return replace(case, inputs=[x], expected=[[y]], tolerance=tolerance)


rng = random.Random(get_seed())
legal = [draw_case(rng, f"pool{n}", types) for n, types in enumerate(SPECIFIED_TYPES * 3)]
# The tools have another custom syntax.
generic = toolchain.run(
    [toolchain.get_tool("mlir-opt"), "--mlir-print-op-generic", "--split-input-file"],
    "// -----\n".join(map(write_static, legal)),
)
modules = generic.split("// -----\n")
assert len(modules) == len(legal)
with ThreadPoolExecutor() as executor:
    judged = list(executor.map(ask_model, legal, modules))
require_passing([replace(c, lowering=each) for each in LOWERINGS for c in judged])
