"""A float CNN of dynamic size, exported to TOSA by torch-mlir."""

# REQUIRES: real-models
# RUN: %frameworks-python %s

import tempfile

from cnn import create_model, export, require_agreement
from harness import toolchain
from harness.runtime import Library

model = create_model()
source = export(model, "tosa")
assert "tosa.max_pool2d" in source
assert "tosa.avg_pool2d" in source

for lowering in ("tosa-pool-to-linalg", "tosa-pool-to-vector"):
    with tempfile.TemporaryDirectory() as folder:
        pipeline = f"{lowering},{toolchain.get_stock_pipeline()}"
        call = Library(toolchain.build_library(source, pipeline, folder)).call
    require_agreement(
        lowering, model, lambda x, f=call: f("main", [x], [("f32", 4)])[0]
    )
