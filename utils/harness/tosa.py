"""Writes a pool as a function in the TOSA dialect."""

from collections.abc import Iterable
from typing import Literal

from harness.pool import DTYPES, Pool
from harness.toolchain import get_mlir_major

# None stands for a dynamic size, or for an unranked tensor.
Shape = tuple[int | None, ...] | None
ZeroPointSource = Literal["tosa.const", "arith.constant", "argument"]


def tensor_type(shape: Shape, element: str) -> str:
    sizes = ["*"] if shape is None else ["?" if n is None else str(n) for n in shape]
    return f"tensor<{'x'.join([*sizes, element])}>"


def _array(values: Iterable[int | None]) -> str:
    return f"array<i64: {', '.join(map(str, values))}>"


def _constant(pool: Pool, value: int, source: ZeroPointSource) -> str:
    type_ = tensor_type((1,), pool.element)
    dense = f"dense<{value if pool.is_integer else 0.0}> : {type_}"
    if source == "arith.constant":
        return f"arith.constant {dense}"
    return f'"tosa.const"() <{{values = {dense}}}> : () -> {type_}'


def tosa_function(
    name: str,
    pool: Pool,
    input_shape: Shape,
    output_shape: Shape,
    zero_points: ZeroPointSource = "tosa.const",
    quantized: bool = False,
) -> str:
    """An unranked shape is cast inside, so that the signature has rank 4."""
    element = pool.element
    if quantized:
        element = f"!quant.uniform<i{8 * DTYPES[element].itemsize}:f32, 0.05:-3>"
    source, result = (tensor_type(s, element) for s in (input_shape, output_shape))
    argument, returned = (
        tensor_type(s or (None,) * 4, element) for s in (input_shape, output_shape)
    )
    pads = [pad for a in pool.axes for pad in (a.pad_before, a.pad_after)]
    attributes = [
        f"kernel = {_array(axis.kernel for axis in pool.axes)}",
        f"stride = {_array(axis.stride for axis in pool.axes)}",
        f"pad = {_array(pads)}",
    ]
    arguments, body = [f"%arg: {argument}"], []
    operands = {"%arg": source}
    if input_shape is None:
        body.append(f"%x = tensor.cast %arg : {argument} to {source}")
        operands = {"%x": source}

    if pool.ignore_nan:
        mode = "IGNORE" if get_mlir_major() >= 22 else '"IGNORE"'
        attributes.append(f"nan_mode = {mode}")
    if pool.kind == "avg":
        attributes.append(f"acc_type = {pool.accumulator}")
        for operand, value in zip(("%izp", "%ozp"), pool.zero_points, strict=True):
            operands[operand] = tensor_type((1,), pool.element)
            if zero_points == "argument":
                arguments.append(f"{operand}: {operands[operand]}")
            else:
                body.append(f"{operand} = {_constant(pool, value, zero_points)}")

    body.append(
        f"%y = tosa.{pool.kind}_pool2d {', '.join(operands)}"
        f" {{{', '.join(attributes)}}} : ({', '.join(operands.values())}) -> {result}"
    )
    if output_shape is None:
        body.append(f"%ranked = tensor.cast %y : {result} to {returned}")
    body.append(f"return {'%y' if output_shape else '%ranked'} : {returned}")
    lines = "\n  ".join(body)
    return (
        f"func.func @{name}({', '.join(arguments)}) -> {returned} {{\n  {lines}\n}}\n"
    )
