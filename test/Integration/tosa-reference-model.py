"""The property test's pools that TOSA allows, against Arm's reference model."""

# REQUIRES: numpy, tosa-tools
# RUN: %python %s

import random
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import tosa_tools

from cases import get_seed, require_passing
from harness import reference, toolchain
from harness.tosa import tosa_function
from tosa_cases import LOWERINGS, SPECIFIED_TYPES, draw_property_cases

TOOLS = Path(tosa_tools.__path__[0], "bin")


def write_static(case):
    """The function of `case` at the shape of its first input, which is legal."""
    pool, shape = case.pool, case.inputs[0].shape
    sizes = reference.output_sizes(pool, pool.spatial(shape))
    return tosa_function("main", pool, shape, (shape[0], *sizes, shape[3]))


def ask_model(case, generic):
    """`case`, with the model's result for its first input."""
    pool, x = case.pool, case.inputs[0]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The model takes this type as bytes.
        np.save(folder / "x.npy", x.view(np.uint8) if pool.element == "f8E5M2" else x)
        toolchain.run(
            [TOOLS / "tosa-translate", "--serialize", "-o", folder / "pool.tosa"],
            generic,
        )
        toolchain.run(
            [
                TOOLS / "tosa_reference_model",
                f"--tosa_file={folder}/pool.tosa",
                "--ifm_name=TosaInput_0",
                f"--ifm_file={folder}/x.npy",
                "--ofm_name=TosaOutput_0",
                f"--ofm_file={folder}/y.npy",
                "--tosa_level=NONE",
            ]
        )
        y = np.load(folder / "y.npy").view(x.dtype).astype(np.float64)
    if pool.kind == "avg" and pool.accumulator == "f16":
        # The model's sum can overflow where our wider one does not.
        y = np.where(np.isfinite(y), y, reference.evaluate(pool, x)[0])
    return replace(case, inputs=[x], expected=[[y]], slack=2)


legal = [
    case
    for case in draw_property_cases(random.Random(get_seed()))
    if (case.pool.kind, case.pool.element, case.pool.accumulator) in SPECIFIED_TYPES
]
# The tools are built on a later MLIR, with another custom syntax, and with an
# enum where MLIR 21 has a string.
generic = toolchain.run(
    [toolchain.get_tool("mlir-opt"), "--mlir-print-op-generic", "--split-input-file"],
    "// -----\n".join(map(write_static, legal)),
)
generic = re.sub(r'nan_mode = "(\w+)"', r"nan_mode = #tosa.nan_mode<\1>", generic)
modules = generic.split("// -----\n")
assert len(modules) == len(legal)
with ThreadPoolExecutor() as executor:
    judged = list(executor.map(ask_model, legal, modules))
require_passing([replace(c, lowering=each) for each in LOWERINGS for c in judged])
