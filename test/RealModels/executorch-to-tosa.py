"""An int8 CNN from ExecuTorch gives the same bits fused as unfused."""

# REQUIRES: real-models
# RUN: rm -rf %t && mkdir %t && %executorch-python %S/Inputs/export_executorch.py %t
# RUN: %python %s %t

import sys
from pathlib import Path

import numpy as np

from harness import arm, toolchain
from harness.runtime import compile_and_load

(path,) = Path(sys.argv[1]).glob("*.tosa")
source = arm.deserialize(path)
fused = toolchain.optimize(source, "convert-tosa-to-pool,pool-fuse")
assert fused.count("tosa.rescale") < source.count("tosa.rescale"), fused

x = np.random.default_rng(0).integers(-128, 128, (1, 3, 32, 32), np.int8)
results = [
    compile_and_load(source, lowering).call("main", [x], [("i8", 4)])[0]
    for lowering in ("tosa-pool-to-linalg", "tosa-pool-to-linalg{fuse}", "tosa-pool-to-vector")
]
assert len(np.unique(results[0])) > 10
for result in results[1:]:
    np.testing.assert_array_equal(result, results[0], strict=True)
