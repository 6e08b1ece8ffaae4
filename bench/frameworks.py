"""The contenders that are called from Python: PyTorch, onnxruntime, OpenVINO
and IREE."""

import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from harness.ir.onnx import get_attributes, get_operator
from layer import Layer
from workload import Contender, UnsupportedError, Workload, time_in_python


def get_torch_function(layer: Layer) -> Callable[[Any], Any]:
    """PyTorch's spelling of `layer`, for a channels-first tensor."""
    from torch.nn import functional

    pool, more = layer.pool, {"return_indices": True} if layer.pool.numbering else {}
    name = f"{pool.kind}_pool{len(pool.axes)}d"
    if pool.axes[0].kernel is None:
        size = layer.get_list("outputs")
        return partial(getattr(functional, f"adaptive_{name}"), output_size=size, **more)
    options: dict[str, Any] = {
        "kernel_size": layer.get_list("kernel"),
        "stride": layer.get_list("stride"),
    }
    if pool.kind == "lp":
        return partial(getattr(functional, name), norm_type=pool.p, **options)
    options["padding"] = layer.get_list("pad_before")
    if pool.kind == "avg":
        options["count_include_pad"] = pool.count_include_pad
    return partial(getattr(functional, name), **options, **more)


def load_pytorch() -> Contender:
    import torch

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)

    def prepare(work: Workload) -> Callable[[], object]:
        layer, pool = work.layer, work.layer.pool
        if pool.element == "bf16":
            x = torch.from_numpy(work.input.view(np.int16)).view(torch.bfloat16)
        else:
            x = torch.from_numpy(work.input)
        if pool.channels_last:
            x = x.movedim(-1, 1)
        if pool.element == "i8":
            with warnings.catch_warnings(action="ignore"):
                x = torch.quantize_per_tensor(x.float(), 1.0, 0, torch.qint8)
        call = partial(get_torch_function(layer), x)
        try:
            y = call()[0] if pool.numbering else call()
        except (RuntimeError, NotImplementedError) as error:
            raise UnsupportedError from error
        # It pads both sides alike, and a norm not at all.
        if y.shape[2:] != pool.spatial(layer.output_shape):
            raise UnsupportedError
        return call

    return time_in_python(prepare)


def _write_onnx(work: Workload) -> bytes:
    from onnx import helper

    layer, pool = work.layer, work.layer.pool
    if pool.channels_last or layer.is_adaptive or pool.element == "bf16":
        raise UnsupportedError
    element = helper.np_dtype_to_tensor_dtype(work.input.dtype)
    results = ["y", "at"] if pool.numbering else ["y"]
    attributes: dict[str, Any] = get_attributes(pool)
    graph = helper.make_graph(
        [helper.make_node(get_operator(pool), ["x"], results, **attributes)],
        "pool",
        [helper.make_tensor_value_info("x", element, layer.input_shape)],
        [helper.make_empty_tensor_value_info(name) for name in results],
    )
    opsets = [helper.make_opsetid("", 19)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
    return bytes(model.SerializeToString())


def open_onnxruntime(model: bytes, work: Workload) -> Callable[[], object]:
    import onnxruntime
    from onnxruntime.capi import onnxruntime_pybind11_state as errors

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    try:
        session = onnxruntime.InferenceSession(model, options)
    except (errors.InvalidGraph, errors.NotImplemented) as error:
        raise UnsupportedError from error
    return partial(session.run, None, {"x": work.input})


def load_onnxruntime() -> Contender:
    import_module("onnxruntime")
    return time_in_python(lambda work: open_onnxruntime(_write_onnx(work), work))


def open_openvino(model: Any, work: Workload) -> Callable[[], object]:
    """`model` is OpenVINO's own, or the bytes of an ONNX one."""
    import openvino

    core = openvino.Core()
    options = {"INFERENCE_NUM_THREADS": 1, "INFERENCE_PRECISION_HINT": "f32"}
    try:
        model = core.read_model(model) if isinstance(model, bytes) else model
        request = core.compile_model(model, "CPU", options).create_infer_request()
    except (RuntimeError, openvino.frontend.OpConversionFailure) as error:
        raise UnsupportedError from error
    request.set_input_tensor(openvino.Tensor(work.input, shared_memory=True))
    return partial(request.infer, share_outputs=True)


def load_openvino() -> Contender:
    import openvino
    from openvino import opset13

    def write(work: Workload) -> Any:
        layer = work.layer
        if not layer.is_adaptive or layer.pool.channels_last:
            return _write_onnx(work)
        x = opset13.parameter(layer.input_shape, work.input.dtype)
        op = getattr(opset13, f"adaptive_{layer.pool.kind}_pool")
        return openvino.Model([op(x, np.array(layer.get_list("outputs"))).output(0)], [x])

    return time_in_python(lambda work: open_openvino(write(work), work))


def compile_for_iree(source: str, cpu: str, *more: str) -> bytes:
    import iree.compiler

    flags = [
        "--iree-hal-target-device=local",
        "--iree-hal-local-target-device-backends=llvm-cpu",
        f"--iree-llvmcpu-target-cpu={'host' if cpu == 'native' else cpu}",
    ]
    return bytes(iree.compiler.compile_str(source, input_type="tosa", extra_args=[*flags, *more]))


def load_in_iree(binary: bytes, work: Workload) -> Callable[[], Any]:
    """A call on one thread, with the input on the device already."""
    import iree.runtime

    config = iree.runtime.Config("local-sync")
    module = iree.runtime.load_vm_module(
        iree.runtime.VmModule.copy_buffer(config.vm_instance, binary), config
    )
    return partial(module.main, iree.runtime.asdevicearray(config.device, work.input))


def load_iree(cpu: str) -> Contender:
    import iree.compiler

    def prepare(work: Workload) -> Callable[[], object]:
        if not work.layer.is_tosa or work.layer.pool.element == "bf16":
            raise UnsupportedError
        try:
            binary = compile_for_iree(work.layer.write(dynamic=False), cpu, "--iree-opt-level=O3")
        except iree.compiler.CompilerToolError as error:
            raise UnsupportedError from error
        return load_in_iree(binary, work)

    return time_in_python(prepare)
