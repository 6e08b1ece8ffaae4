"""The kernels hold no target intrinsics, and become NEON code on AArch64."""

# REQUIRES: numpy
# RUN: %python %s

import random
import re

from harness import kernels, toolchain

INSTRUCTIONS = [
    (kernels.BYTE_MAX, r"smax\s+v\d+\.(8|16)b"),
    (kernels.MEAN, r"fadd\s+v\d+\.[24]s"),
]

for fields, instruction in INSTRUCTIONS:
    cases = kernels.make_example_cases(random.Random(0), "", **fields)
    llvm_ir = toolchain.translate(
        "".join(case.source for case in cases),
        f"convert-pool-to-vector{{vector-bits=128}},{toolchain.TO_LLVM}",
    )
    assert not re.search(r"@llvm\.(x86|aarch64|masked)|target-features", llvm_ir)
    llc = [toolchain.get_tool("llc"), "-O1", "-mtriple=aarch64-linux-gnu"]
    functions = re.split(r"^pool\w+:", toolchain.run(llc, llvm_ir), flags=re.MULTILINE)
    for case, assembly in zip(cases, functions[1:], strict=True):
        assert re.search(instruction, assembly), case.source
