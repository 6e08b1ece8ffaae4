"""Takes a PyTorch model along each route of docs/models.md."""

import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import torch

from harness import toolchain
from harness.pool import Array
from harness.runtime import compile_and_load

EXAMPLES = toolchain.ROOT / "docs/examples"
sys.path.append(str(EXAMPLES))
from export_model import create_model, export, export_onnx  # noqa: E402

__all__ = ["compile_route", "create_model", "export", "export_for", "prepare", "require_agreement"]

# An environment's tools lie beside its Python.
TORCH_TOOLS = Path(sys.executable).parent
DIALECTS = {"tosa": "tosa", "linalg": "linalg-on-tensors", "torch": "raw"}
TO_BACKEND = {
    "torch": "torchdynamo-export-to-torch-backend-pipeline",
    "onnx": "torch-onnx-to-torch-backend-pipeline",
}
SIZES = ((32, 32), (33, 47), (64, 21), (13, 14))


def run_torch_mlir(source: str, pipeline: str) -> str:
    command: list[str | Path] = [TORCH_TOOLS / "torch-mlir-opt", "--allow-unregistered-dialect"]
    passes = f"--pass-pipeline=builtin.module({pipeline})"
    return toolchain.run([*command, "--mlir-print-op-generic", passes], source)


def import_onnx(path: Path) -> str:
    return run_torch_mlir(toolchain.run([TORCH_TOOLS / "torch-mlir-import-onnx", path]), "")


def export_for(route: str, model: torch.nn.Module, size: int, dynamic: bool) -> str:
    if route != "onnx":
        return export(model, DIALECTS[route], size, dynamic)
    with tempfile.TemporaryDirectory() as folder:
        export_onnx(model, Path(folder, "model.onnx"), size, dynamic)
        return import_onnx(Path(folder, "model.onnx"))


def prepare(route: str, exported: str) -> tuple[str, str]:
    """The IR that the route's last pipeline reads, and that pipeline's source."""
    if route in ("tosa", "linalg"):
        return exported, route
    rest = f"{TO_BACKEND[route]},{(EXAMPLES / 'torch-to-linalg.pipeline').read_text()}"
    command = [*toolchain.get_opt_command("convert-torch-to-pool"), "--mlir-print-op-generic"]
    return run_torch_mlir(toolchain.run(command, exported), rest), "linalg"


def compile_route(
    route: str, model: torch.nn.Module, size: int, dynamic: bool
) -> Callable[[Array], Array]:
    text, source = prepare(route, export_for(route, model, size, dynamic))
    library = compile_and_load(text, f"{source}-pool-to-vector")
    name = "main_graph" if route == "onnx" else "main"
    rank = model(torch.zeros(1, 3, size, size)).dim()
    return lambda x: library.call(name, [x], [("f32", rank)])[0]


def require_agreement(
    label: str,
    model: torch.nn.Module,
    run: Callable[[Array], Array],
    sizes: Iterable[tuple[int, int]] = SIZES,
) -> None:
    """`run` maps an image to the compiled model's result."""
    worst = 0.0
    for height, width in sizes:
        x = torch.randn(1, 3, height, width)
        expected, actual = model(x).detach().numpy(), run(x.numpy())
        scale = np.abs(expected).max()
        np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-5 * scale, strict=True)
        worst = max(worst, np.abs(actual - expected).max() / scale)
    print(f"{label}: differs from PyTorch by {worst:.1e} of the largest result")
