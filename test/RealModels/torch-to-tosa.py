"""A float CNN of dynamic size, exported to TOSA by torch-mlir."""

# REQUIRES: real-models
# RUN: %frameworks-python %s

from cnn import create_model, export, require_agreement
from harness.runtime import compile_and_load

model = create_model()
source = export(model, "tosa")
assert "tosa.max_pool2d" in source
assert "tosa.avg_pool2d" in source

for lowering in ("tosa-pool-to-linalg", "tosa-pool-to-vector"):
    call = compile_and_load(source, lowering).call
    require_agreement(
        lowering, model, lambda x, f=call: f("main", [x], [("f32", 4)])[0]
    )
