"""The kernels hold no target intrinsics, and become NEON code on AArch64."""

# REQUIRES: numpy
# RUN: %python %s

import random
import re

from harness import toolchain
from tosa_cases import make_example_cases

INSTRUCTIONS = {
    ("max", "i8", "i32"): r"smax\s+v\d+\.16b",
    ("max", "f32", "f32"): r"(fcmgt|fmax)\s+v\d+\.[24]s",
    ("avg", "i8", "i32"): r"(saddl|saddw|add)\s+v\d+\.(8h|4s)",
    ("avg", "f32", "f32"): r"fadd\s+v\d+\.[24]s",
}

for types, instruction in INSTRUCTIONS.items():
    cases = make_example_cases(random.Random(0), "", [types])
    llvm_ir = toolchain.translate(
        "".join(case.source for case in cases),
        f"tosa-pool-to-vector{{vector-bits=128}},{toolchain.get_stock_pipeline()}",
    )
    assert not re.search(r"@llvm\.(x86|aarch64)|target-features", llvm_ir)
    llc = [toolchain.get_tool("llc"), "-O1", "-mtriple=aarch64-linux-gnu"]
    functions = re.split(r"^pool\d+:", toolchain.run(llc, llvm_ir), flags=re.MULTILINE)
    for case, assembly in zip(cases, functions[1:], strict=True):
        assert re.search(instruction, assembly), case.source
