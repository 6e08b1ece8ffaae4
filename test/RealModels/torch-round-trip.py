"""torch-mlir exports a CNN, we lower its pools, and torch-mlir finishes it."""

# REQUIRES: real-models
# RUN: %frameworks-python %s

import sys
from pathlib import Path

from torch import nn

from cnn import create_model, export, require_agreement
from harness import toolchain
from harness.runtime import compile_and_load

TORCH_OPT = Path(sys.executable).with_name("torch-mlir-opt")

model = create_model().append(nn.MaxPool2d(3, 2, 1, ceil_mode=True))
generic = toolchain.run([TORCH_OPT, "--mlir-print-op-generic"], export(model, "torch"))
lowered = toolchain.optimize(generic, "torch-pool-to-linalg")
assert generic.count("_pool2d") == lowered.count("linalg.pooling_nchw") == 3
assert "_pool2d" not in lowered

finish = "--torch-backend-to-linalg-on-tensors-backend-pipeline"
library = compile_and_load(toolchain.run([TORCH_OPT, finish], lowered))
require_agreement(
    "round trip", model, lambda x: library.call("main", [x], [("f32", 4)])[0]
)
