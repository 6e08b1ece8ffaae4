"""Pools as exporters spell them. Each neighbor goes, and the results are those of the
program that stock passes lower as it stands."""

# REQUIRES: numpy, mlir-22
# RUN: %python %s

import random
import re

import numpy as np

from harness.cases import get_seed
from harness.draw.spellings import SPELLINGS
from harness.runtime import compile_and_load
from harness.tiling import split_functions
from harness.toolchain import optimize

rng = random.Random(get_seed())
programs = [draw(rng, f"{draw.__name__}{n}") for draw in SPELLINGS for n in range(6)]
source = "".join(program.source for program in programs)
RAISE = "convert-tosa-to-pool,convert-linalg-to-pool,pool-fuse"

for program, text in zip(programs, split_functions(optimize(source, RAISE)), strict=True):
    assert re.search(r"pool\.(max|avg|sum)", text), text
    assert not re.search(program.gone, text), (program.source, text)

unfused = compile_and_load(source)
for back_end in ("convert-pool-to-linalg", "convert-pool-to-vector"):
    fused = compile_and_load(source, RAISE, back_end)
    for name, text, x, result, _ in programs:
        (actual,), (expected,) = (each.call(name, [x], [result]) for each in (fused, unfused))
        tolerance = 1e-4 * (result[0] == "f32")
        np.testing.assert_allclose(actual, expected, 0, tolerance, err_msg=text, strict=True)
print(f"{len(programs)} cases")
