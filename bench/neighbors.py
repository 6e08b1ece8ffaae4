"""Pools together with the elementwise ops around them."""

import io
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from frameworks import get_torch_function, open_onnxruntime, open_openvino
from harness.blocks import BLOCKS, Block
from harness.runtime import Library
from layer import Layer
from layers import FLOAT_BLOCKS
from lowerings import Lowering
from workload import Contender, Workload, time_in_python

QUANTIZED = {
    Layer(block.name, block.pool, 64, (size, size)): block
    for block, size in zip(BLOCKS, (112, 56, 112, 112), strict=True)
}


def lower_quantized(bare: Lowering) -> Lowering:
    def get_block(layer: Layer) -> Block:
        return QUANTIZED[layer]

    def check(work: Workload, library: Library) -> None:
        _, element, meaning = get_block(work.layer).write(work.layer.input_shape)
        (actual,) = library.call("main", [work.input], [(element, 4)])
        np.testing.assert_array_equal(actual, meaning(work.input))

    return replace(
        bare, write=lambda layer: get_block(layer).write(layer.input_shape)[0], check=check
    )


def _create_model(layer: Layer) -> Any:
    """The ops that the layer's name lists. A batch norm has scales of both signs."""
    import torch
    from torch import nn

    torch.manual_seed(0)
    norm, pool = nn.BatchNorm2d(layer.channels), nn.Module()
    for parameter in (norm.weight, norm.bias, norm.running_mean):
        nn.init.normal_(parameter)
    nn.init.uniform_(norm.running_var, 0.5, 2)
    pool.forward = lambda x: get_torch_function(layer)(x)
    ops = {"norm": norm, "relu": nn.ReLU(), "leaky relu": nn.LeakyReLU(0.1), "pool": pool}
    model = nn.Sequential(*(ops[name] for name in layer.name.lower().split(", ")))
    return model.eval().requires_grad_(False)


def lower_exported(bare: Lowering) -> Lowering:
    import torch
    from torch_mlir import fx

    def export(layer: Layer) -> str:
        x = torch.zeros(layer.input_shape)
        return str(fx.export_and_import(_create_model(layer), x, output_type="linalg-on-tensors"))

    def check(work: Workload, library: Library) -> None:
        (actual,) = library.call("main", [work.input], work.result_types)
        expected = _create_model(work.layer)(torch.from_numpy(work.input))
        np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-3)

    return replace(bare, write=export, check=check)


def load_peers() -> dict[str, Contender]:
    """Each runs a whole block of `FLOAT_BLOCKS`."""
    import torch

    torch.set_num_threads(1)

    def write_onnx(work: Workload) -> bytes:
        file, x = io.BytesIO(), torch.from_numpy(work.input)
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                _create_model(work.layer), (x,), file, input_names=["x"], dynamo=False
            )
        return file.getvalue()

    def run_torch(work: Workload, compiles: bool) -> Callable[[], object]:
        model = _create_model(work.layer)
        if compiles:
            # Past a few shapes, it would stop compiling.
            if work.layer in FLOAT_BLOCKS:
                torch.compiler.reset()
            model = torch.compile(model, dynamic=False)
        return partial(model, torch.from_numpy(work.input))

    return {
        "PyTorch": time_in_python(partial(run_torch, compiles=False)),
        "Inductor": time_in_python(partial(run_torch, compiles=True)),
        "onnxruntime": time_in_python(lambda work: open_onnxruntime(write_onnx(work), work)),
        "OpenVINO": time_in_python(lambda work: open_openvino(write_onnx(work), work)),
    }
