"""The kernels bufferize with no copy, and allocate nothing inside a loop."""

# REQUIRES: numpy
# RUN: %python %s

import random
import re

from harness.toolchain import get_stock_pipeline, optimize
from tosa_cases import make_example_cases

BUFFERIZE = get_stock_pipeline().partition("func.func(convert-linalg")[0].rstrip(",\n")

for options in ("", "parallel"):
    types = [("max", "f32", "f32"), ("avg", "i8", "i32")]
    cases = make_example_cases(random.Random(0), "", types)
    source = "".join(case.source for case in cases)
    text = optimize(source, f"tosa-pool-to-vector{{{options}}},{BUFFERIZE}")
    functions = text.split("func.func @pool")[1:]
    assert len(functions) == len(cases)
    for function in functions:
        assert not re.search(r"memref\.copy|linalg\.|clone", function), function
        # The output, and a few rows of scratch for each kernel that may run.
        assert 1 <= function.count("memref.alloc(") <= 3, function
        enclosing = []
        for line in function.splitlines():
            depth = (len(line) - len(line.lstrip())) // 2
            enclosing[depth:] = [""] * (depth - len(enclosing)) + [line]
            if "memref.alloc(" in line:
                assert not any("scf.for " in outer for outer in enclosing), function
