"""No kernel strays out of bounds, leaves an output unset, or leaks."""

# REQUIRES: numpy, valgrind
# RUN: rm -rf %t && mkdir %t
# RUN: c++ %S/Inputs/CallPools.cpp -ldl -o %t/call-pools
# RUN: %python %s %t

import os
import random
import re
import subprocess
import sys
from pathlib import Path

from harness import kernels, toolchain

FOLDER = Path(sys.argv[1])
STOCK = toolchain.get_unaligned_pipeline()
VALGRIND = "valgrind -q --error-exitcode=1 --leak-check=full --partial-loads-ok=no"


def watch(cases, lowered):
    """Gives valgrind's complaints, and the output. It knows no AVX-512, hence the generic CPU."""
    library = toolchain.build_library(lowered, STOCK, FOLDER, cpu="generic")
    calls = "".join(
        f"{case.name} {x.itemsize} {int(bool(case.pool.numbering))} {x.ndim}"
        f" {' '.join(map(str, x.shape))}\n"
        for case in cases
        for x in case.inputs
    )
    command = [*VALGRIND.split(), "--redzone-size=256", FOLDER / "call-pools", library]
    # Loaded later, its search path would be read from the heap, in words that valgrind objects to.
    env = {**os.environ, "LD_PRELOAD": str(toolchain.find_library("mlir_c_runner_utils"))}
    done = subprocess.run(command, input=calls.encode(), capture_output=True, env=env)
    assert done.stdout or done.stderr, "nothing ran"
    return done.stderr.decode() if done.returncode else "", done.stdout


rng = random.Random(0)
for options, fields in (
    ("vector-bits=128", kernels.INDICES),
    ("parallel vector-bits=256", kernels.BYTE_MEAN),
    ("", kernels.MAX),
):
    lowering = f"convert-pool-to-vector{{trace {options}}}"
    cases = kernels.make_example_cases(rng, lowering, **fields)
    lowered = toolchain.optimize("".join(case.source for case in cases), lowering)
    complaints, output = watch(cases, lowered)
    assert not complaints, complaints
    assert all(word.encode() in output for word in kernels.TRACED)

# The check can fail: without the clamp at the far border, reads overrun.
lowered = toolchain.optimize(cases[0].source, lowering)
faulty = re.sub(r"arith\.minsi", "arith.maxsi", lowered)
assert "Invalid" in watch(cases[:1], faulty)[0]
