"""A small SegNet, of dynamic size, by the Torch and ONNX routes."""

# REQUIRES: real-models
# RUN: rm -rf %t && mkdir %t && %frameworks-python %s %t

import sys
from pathlib import Path

import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from harness import models
from harness.runtime import compile_and_load


class SegNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.encode, self.decode = nn.Conv2d(3, 8, 3, padding=1), nn.Conv2d(8, 2, 3, padding=1)

    def forward(self, x):
        x = self.encode(x)
        pooled, indices = nn.functional.max_pool2d(x, 2, return_indices=True)
        return self.decode(nn.functional.max_unpool2d(pooled, indices, 2))


def write_onnx(model, path):
    """PyTorch's exporter spells an unpool as a scatter, so the graph is made here."""
    halve, same = {"kernel_shape": [2, 2], "strides": [2, 2]}, {"pads": [1] * 4}
    nodes = [
        helper.make_node("Conv", ["x", "encode.weight", "encode.bias"], ["a"], **same),
        helper.make_node("MaxPool", ["a"], ["b", "at"], **halve),
        helper.make_node("MaxUnpool", ["b", "at"], ["c"], **halve),
        helper.make_node("Conv", ["c", "decode.weight", "decode.bias"], ["y"], **same),
    ]
    x, y = (
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, channels, None, None])
        for name, channels in (("x", 3), ("y", 2))
    )
    weights = [numpy_helper.from_array(w.numpy(), name) for name, w in model.state_dict().items()]
    graph = helper.make_graph(nodes, "main_graph", [x], [y], weights)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 19)]), path)


torch.manual_seed(0)
model, path = SegNet().eval(), Path(sys.argv[1], "segnet.onnx")
write_onnx(model, path)
for route, name, exported in (
    ("torch", "main", models.export_for("torch", model, 32, dynamic=True)),
    ("onnx", "main_graph", models.import_onnx(path)),
):
    text, _ = models.prepare(route, exported)
    assert "pool.max_unpool" in text, text
    library = compile_and_load(text, "linalg-pool-to-vector")
    models.require_agreement(
        route,
        model,
        lambda x, own=library, name=name: own.call(name, [x], [("f32", 4)])[0],
        [(32, 32), (18, 46), (4, 2)],
    )
