"""Through pool-lower-to-llvm, pools call nothing but the C library."""

# REQUIRES: numpy
# RUN: %python %s

import random
import re

from harness import kernels, toolchain

C_LIBRARY = {"abort", "free", "malloc", "memcpy", "memmove", "memset", "perror"}

for lowering, fields in (
    # A padded copy, which the stock passes leave to memrefCopy.
    ("convert-pool-to-linalg", kernels.MEAN),
    ("convert-pool-to-linalg", {"kind": "avg", "element": "f8E5M2", "accumulator": "f16"}),
    # LLVM has library calls for most ways of rounding to bf16 or moving one.
    ("convert-pool-to-vector", {"kind": "avg", "element": "bf16"}),
    ("convert-pool-to-vector", {"element": "bf16"}),
):
    cases = kernels.make_example_cases(random.Random(0), lowering, **fields)
    source = "".join(case.source for case in cases)
    llvm_ir = toolchain.translate(source, f"{lowering},{toolchain.TO_LLVM}")
    llvm_ir = toolchain.run([toolchain.get_tool("opt"), "-O2", "-S"], llvm_ir)
    llc = [toolchain.get_tool("llc"), "-O1", "-mtriple=x86_64-linux-gnu", "-mcpu=x86-64-v3"]
    called = set(re.findall(r"callq\s+(?!pool)(\w+)", toolchain.run(llc, llvm_ir)))
    assert "malloc" in called and called <= C_LIBRARY, (lowering, fields, called)
