"""The remedy that we give for a ceil_mode type that is too long works."""

# REQUIRES: real-models
# RUN: rm -rf %t && mkdir %t && %frameworks-python %s %t

import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import helper

from harness import models, toolchain
from harness.runtime import compile_and_load

PATH = Path(sys.argv[1], "model.onnx")


def lower(model):
    onnx.save(onnx.shape_inference.infer_shapes(model), PATH)
    return models.prepare("onnx", models.import_onnx(PATH))[0]


node = helper.make_node(
    "MaxPool", ["x"], ["y"], kernel_shape=[2], strides=[2], pads=[1, 1], ceil_mode=1
)
x, y = (
    helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, 1, width])
    for name, width in (("x", 5), ("y", 4))
)
graph = helper.make_graph([node], "main", [x], [y])
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)])
try:
    lower(model)
    sys.exit("a width of 4 was accepted")
except toolchain.ToolError as error:
    assert "shapes before and after converting it to opset 22" in str(error), error

# As docs/onnx.md has it.
page = (toolchain.ROOT / "docs/onnx.md").read_text()
exec(page.split("```python\n")[1].split("```")[0])
library = compile_and_load(lower(model), "linalg-pool-to-vector")
(result,) = library.call("main", [np.array([[[3, 1, 4, 1, 5]]], np.float32)], [("f32", 3)])
np.testing.assert_array_equal(result, [[[3, 4, 5]]])
