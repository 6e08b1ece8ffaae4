"""No kernel strays out of bounds, leaves an output unset, or leaks."""

# REQUIRES: numpy, valgrind
# RUN: rm -rf %t && mkdir %t
# RUN: c++ %S/Inputs/CallPools.cpp -ldl -o %t/call-pools
# RUN: %python %s %t

import random
import re
import subprocess
import sys
from pathlib import Path

from harness import toolchain
from kernels import KERNELS, find_kernels
from tosa_cases import make_example_cases

FOLDER = Path(sys.argv[1])
# Without spare bytes for alignment, one element too far is out of bounds.
STOCK = toolchain.get_stock_pipeline().replace(
    "one-shot-bufferize{", "one-shot-bufferize{buffer-alignment=0 "
)
VALGRIND = "valgrind -q --error-exitcode=1 --leak-check=full --partial-loads-ok=no"


def watch(cases, lowered):
    """Gives valgrind's complaints. It knows no AVX-512, hence the generic CPU."""
    library = toolchain.build_library(lowered, STOCK, FOLDER, cpu="generic")
    calls = "".join(
        f"{case.name} {x.itemsize} {' '.join(map(str, x.shape))}\n"
        for case in cases
        for x in case.inputs
    )
    command = [*VALGRIND.split(), "--redzone-size=256", FOLDER / "call-pools", library]
    done = subprocess.run(command, input=calls.encode(), capture_output=True)
    assert done.stdout or done.stderr, "nothing ran"
    return done.stderr.decode() if done.returncode else ""


rng = random.Random(0)
for options, types in (
    ("", [("max", "f32", "f32"), ("avg", "i8", "i32")]),
    ("parallel vector-bits=128", [("max", "i8", "i32")]),
):
    cases = make_example_cases(rng, f"tosa-pool-to-vector{{{options}}}", types)
    assert {kernel for kernel, _ in find_kernels(cases)} == set(KERNELS)
    lowered = toolchain.optimize("".join(c.source for c in cases), cases[0].lowering)
    complaints = watch(cases, lowered)
    assert not complaints, complaints

# The check can fail: without the clamp at the far border, reads overrun.
lowered = toolchain.optimize(cases[0].source, "tosa-pool-to-vector")
faulty = re.sub(r"arith\.minsi", "arith.maxsi", lowered)
assert "Invalid" in watch(cases[:1], faulty)
