"""A CNN that onnxruntime has quantized gives the same bits fused as unfused."""

# REQUIRES: real-models
# RUN: rm -rf %t && mkdir %t && %frameworks-python %s %t

import re
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from onnxruntime import quantization

from harness import models, toolchain
from harness.runtime import compile_and_load

real, quantized = (Path(sys.argv[1], name) for name in ("real.onnx", "quantized.onnx"))
generator = np.random.default_rng(0)
images = [generator.standard_normal((1, 3, 32, 32), np.float32) for _ in range(8)]


class Samples(quantization.CalibrationDataReader):
    def __init__(self, name):
        self.rest = iter({name: image} for image in images)

    def get_next(self):
        return next(self.rest, None)


models.export_onnx(models.create_model(), real, dynamic=False)
name = onnxruntime.InferenceSession(real).get_inputs()[0].name
quantization.quantize_static(real, quantized, Samples(name))
text, _ = models.prepare("onnx", models.import_onnx(quantized))

fused = toolchain.optimize(text, "convert-linalg-to-pool,pool-fuse")
assert re.search(r"pool\.max .* after|pool\.max .*xi8>", fused), fused
results = [
    compile_and_load(text, f"linalg-pool-to-vector{{fuse={fuse}}}").call(
        "main_graph", images[:1], [("f32", 4)]
    )[0]
    for fuse in ("true", "false")
]
np.testing.assert_array_equal(*results)
# A convolution may round the other way, by one step.
(expected,) = onnxruntime.InferenceSession(quantized).run(None, {name: images[0]})
np.testing.assert_allclose(results[0], expected, atol=np.ptp(expected) / 50)
