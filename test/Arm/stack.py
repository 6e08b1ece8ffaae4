"""What tosa-pool-compile makes for a board keeps to the stack that its header states."""

# RUN: rm -rf %t && mkdir %t && %python %s %t

import random
import re
import sys
from pathlib import Path

import numpy as np

from harness import reference, toolchain
from harness.cases import get_seed
from harness.draw.common import make_data
from harness.draw.layers import draw_small_layer
from harness.emulator import CORTEX_M0PLUS, CORTEX_M4, CORTEX_M55, Call
from harness.ir.dialect import add_pool, dialect_function
from harness.ir.function import Function, tensor_type
from harness.pool import Axis, Pool

rng, path = random.Random(get_seed()), Path(sys.argv[1], "f.o")
# The harness's own call, and the run-time library's arithmetic, take some stack too.
OTHERS = 128


def run(machine, source, x, results, *options):
    """The results, and the stack that the header states."""
    machine.compile_model(source, path, "--name=f", *options)
    header = path.with_suffix(".h").read_text()
    stated = int(re.findall(r"#define F_STACK_BYTES (\d+)", header)[0])
    (outcome,) = machine.run(path, [Call("f", [x], results)], is_bare_metal=True)
    assert stated - 256 <= outcome.stack_bytes <= stated + OTHERS, (stated, outcome, source)
    undefined = toolchain.run([toolchain.get_tool("llvm-nm"), "-uj", path]).split()
    assert all(re.match("__aeabi_|__[a-z]+[sdh]i[23]|mem(cpy|set)", s) for s in undefined), (
        undefined
    )
    return outcome.results, stated


def check_pool(machine, pool, source, x, *options):
    expected = reference.evaluate(pool, x)
    results = [np.empty(y.shape, t) for y, t in zip(expected, (x.dtype, np.int64), strict=False)]
    results, stated = run(machine, source, x, results, *options)
    assert not (error := reference.find_mismatch(pool, x, results, expected)), (error, source)
    return stated


for machine in (CORTEX_M55, CORTEX_M4, CORTEX_M0PLUS):
    for case in (draw_small_layer(rng, "layer") for _ in range(8)):
        check_pool(machine, case.pool, case.source, case.inputs[0])

    # A tight limit gives a kernel with less scratch, or none.
    wide = Pool("max", "i8", (Axis(15, pad_before=7, pad_after=7),) * 2)
    x = make_data(rng, "i8", (1, 20, 40, 32))
    source = dialect_function("f", wide, x.shape, x.shape)
    free = check_pool(machine, wide, source, x)
    assert check_pool(machine, wide, source, x, f"--stack-bytes={free - 100}") <= free - 100

    # A root needs no libm, and a loop over tasks no threads.
    norm = Pool("lp", "f32", (Axis(2), Axis(3)), p=rng.choice([2, 3]))
    x = make_data(rng, "f32", (1, 4, 5, 3))
    source = dialect_function("f", norm, x.shape, (1, 3, 3, 3))
    check_pool(machine, norm, source, x)
    threads = f"convert-pool-to-vector{{parallel target={machine.target}}}"
    source = toolchain.optimize(dialect_function("f", wide, *[(1, 9, 9, 4)] * 2), threads)
    check_pool(machine, wide, source, make_data(rng, "i8", (1, 9, 9, 4)))

# Of six buffers in a chain, two are live at once.
function, same = Function("f"), Pool("max", "i8", (Axis(3, pad_before=1, pad_after=1),) * 2)
x = y = make_data(rng, "i8", (1, 16, 16, 24))
value = function.add_argument(tensor_type(x.shape, "i8"))
for _ in range(7):
    (value,), (y,) = add_pool(function, same, value, x.shape), reference.evaluate(same, y)
(result,), stated = run(CORTEX_M4, function.finish([value]), x, [x])
np.testing.assert_array_equal(result, y)
assert 2 * x.size < stated < 2 * x.size + 512, stated
