"""The kernels bufferize with no copy, and allocate nothing inside a loop."""

# REQUIRES: numpy
# RUN: %python %s

import random
import re

from harness import kernels
from harness.toolchain import get_stock_pipeline, optimize

BUFFERIZE = get_stock_pipeline().partition("func.func(convert-linalg")[0].rstrip(",\n")

for options, fields in (("", kernels.INDICES), ("parallel", kernels.BYTE_MEAN)):
    cases = kernels.make_example_cases(random.Random(0), "", **fields)
    source = "".join(case.source for case in cases)
    text = optimize(source, f"convert-pool-to-vector{{{options}}},{BUFFERIZE}")
    for function, _ in zip(text.split("func.func @pool")[1:], cases, strict=True):
        assert not re.search(r"memref\.copy|linalg\.|clone", function), function
        assert "memref.alloc(" in function
        enclosing = []
        for line in function.splitlines():
            depth = (len(line) - len(line.lstrip())) // 2
            enclosing[depth:] = [""] * (depth - len(enclosing)) + [line]
            if "memref.alloc(" in line:
                assert not any("scf.for " in outer for outer in enclosing), function
