"""The contenders that are called from Python: PyTorch and IREE."""

import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from harness.toolchain import get_tool, run
from workload import Timer, UnsupportedError, Workload, time_in_python

Contender = Callable[[Workload], Timer]


def load_pytorch() -> Contender:
    import torch

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)

    def prepare(work: Workload) -> Timer:
        layer = work.layer
        if layer.element == "bf16":
            x = torch.from_numpy(work.input.view(np.int16)).view(torch.bfloat16)
        else:
            x = torch.from_numpy(work.input)
        if layer.element == "i8":
            with warnings.catch_warnings(action="ignore"):
                x = torch.quantize_per_tensor(x.float(), 1.0, 0, torch.qint8)
        window = (x.permute(0, 3, 1, 2), layer.kernel, layer.stride, layer.pads[0])
        if layer.kind == "max":
            call = partial(torch.max_pool2d, *window)
        else:
            call = partial(torch.nn.functional.avg_pool2d, *window, False, False)
        try:
            # It pads both sides alike, which must come to the same windows.
            if call().shape[2:] != layer.output_shape[1:3]:
                raise UnsupportedError
        except (RuntimeError, NotImplementedError) as error:
            raise UnsupportedError from error
        return time_in_python(call)

    return prepare


def load_iree(cpu: str) -> Contender:
    import iree.compiler
    import iree.runtime

    config = iree.runtime.Config("local-sync")

    def prepare(work: Workload) -> Timer:
        if work.layer.element == "bf16":
            raise UnsupportedError
        # TOSA's custom syntax has changed in the newer MLIR that IREE is built on.
        printer: list[str | Path] = [get_tool("mlir-opt"), "--mlir-print-op-generic"]
        generic = run(printer, work.layer.as_tosa(dynamic=False))
        try:
            binary = iree.compiler.compile_str(
                generic,
                input_type="tosa",
                target_backends=["llvm-cpu"],
                extra_args=[
                    f"--iree-llvmcpu-target-cpu={'host' if cpu == 'native' else cpu}",
                    "--iree-opt-level=O3",
                ],
            )
        except iree.compiler.CompilerToolError as error:
            raise UnsupportedError from error
        module = iree.runtime.load_vm_module(
            iree.runtime.VmModule.copy_buffer(config.vm_instance, binary), config
        )
        x = iree.runtime.asdevicearray(config.device, work.input)
        return time_in_python(partial(module.pool, x))

    return prepare
