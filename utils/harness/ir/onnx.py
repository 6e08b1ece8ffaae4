"""Writes an ONNX pool, as onnx-mlir prints it and as torch-mlir does."""

from collections.abc import Mapping, Sequence

from harness.ir.function import Function
from harness.pool import Pool

OPERATORS = {"max": "MaxPool", "avg": "AveragePool", "lp": "LpPool"}


def get_operator(pool: Pool) -> str:
    is_global = pool.axes[0].kernel is None
    return f"{'Global' * is_global}{OPERATORS[pool.kind]}"


def get_attributes(pool: Pool) -> dict[str, object]:
    attributes: dict[str, object] = {"p": pool.p} if pool.kind == "lp" else {}
    if pool.axes[0].kernel is None:
        return attributes
    attributes |= {
        "auto_pad": pool.auto_pad,
        "ceil_mode": int(pool.ceil_mode),
        "dilations": [axis.dilation for axis in pool.axes],
        "kernel_shape": [axis.kernel for axis in pool.axes],
        "pads": [a.pad_before for a in pool.axes] + [a.pad_after for a in pool.axes],
        "strides": [axis.stride for axis in pool.axes],
    }
    if pool.kind == "avg":
        attributes["count_include_pad"] = int(pool.count_include_pad)
    if pool.kind == "max":
        attributes["storage_order"] = int(pool.numbering == "column_major")
    return attributes


def format_attributes(attributes: Mapping[str, object], prefix: str = "") -> str:
    def format_value(value: object) -> str:
        if isinstance(value, str):
            return f'"{value}"'
        return f"{value} : si64" if isinstance(value, int) else str(value)

    return ", ".join(f"{prefix}{k} = {format_value(v)}" for k, v in attributes.items())


def onnx_function(
    name: str,
    operator: str,
    attributes: Mapping[str, object],
    sources: Sequence[str],
    results: Sequence[str],
) -> str:
    """`sources` and `results` are types."""
    function = Function(name)
    xs, properties = list(map(function.add_argument, sources)), format_attributes(attributes)
    return function.finish(
        function.add_generic(f"onnx.{operator}", xs, results, f"<{{{properties}}}>")
    )
