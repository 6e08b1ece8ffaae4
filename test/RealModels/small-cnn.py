"""The manual's CNN, of dynamic size, by each route and through both back ends."""

# REQUIRES: real-models
# RUN: %frameworks-python %s

from harness import models, toolchain
from harness.runtime import compile_and_load

model = models.create_model()
for route in ("tosa", "linalg", "torch", "onnx"):
    models.require_agreement(route, model, models.compile_route(route, model, 32, dynamic=True))


def check_named_ops(label, lowered):
    assert lowered.count("linalg.pooling") == 2
    library = compile_and_load(lowered)
    models.require_agreement(label, model, lambda x: library.call("main", [x], [("f32", 4)])[0])


tosa, torch = (models.export(model, dialect) for dialect in ("tosa", "torch"))
check_named_ops("tosa to linalg", toolchain.optimize(tosa, "tosa-pool-to-linalg"))
finish = "torch-backend-to-linalg-on-tensors-backend-pipeline"
check_named_ops(
    "torch to linalg",
    models.run_torch_mlir(toolchain.optimize(torch, "torch-pool-to-linalg"), finish),
)
