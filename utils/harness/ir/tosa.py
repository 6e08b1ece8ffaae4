"""Writes a pool as a function in the TOSA dialect."""

from collections.abc import Iterable, Sequence
from typing import Literal

from harness.ir.function import Function, Shape, Value, tensor_type
from harness.pool import DTYPES, Pool
from harness.toolchain import get_mlir_major

ZeroPointSource = Literal["tosa.const", "arith.constant", "argument"]


def _list(values: Iterable[int | None]) -> str:
    return ", ".join(map(str, values))


def add_constant(function: Function, value: object, type_: str) -> Value:
    values = f"<{{values = dense<{value}> : {type_}}}>"
    return function.add_generic("tosa.const", [], [type_], values)[0]


def add_shape(function: Function, values: Sequence[int | None]) -> Value:
    dense = f"dense<[{_list(values)}]> : tensor<{len(values)}xindex>"
    type_ = f"!tosa.shape<{len(values)}>"
    return function.add(f"tosa.const_shape {{values = {dense}}} : () -> {type_}", type_)


def get_lists(pool: Pool) -> dict[str, list[int | None]]:
    return {
        "kernel": [axis.kernel for axis in pool.axes],
        "stride": [axis.stride for axis in pool.axes],
        "pad": [pad for a in pool.axes for pad in (a.pad_before, a.pad_after)],
    }


def add_pool(
    function: Function,
    pool: Pool,
    x: Value,
    result: str,
    zero_points: ZeroPointSource = "tosa.const",
    shapes: Sequence[Value] = (),
) -> Value:
    """With `shapes` for its kernel, stride and pad, the op is TOSA 1.1's."""
    operands, properties = [x], []
    if not shapes:
        properties = [f"{k} = array<i64: {_list(v)}>" for k, v in get_lists(pool).items()]
    if pool.ignore_nan:
        mode = "#tosa.nan_mode<IGNORE>" if get_mlir_major() >= 22 else '"IGNORE"'
        properties.append(f"nan_mode = {mode}")
    if pool.kind == "avg":
        properties.append(f"acc_type = {pool.accumulator}")
        type_ = tensor_type((1,), pool.element)
        for zero_point in pool.zero_points:
            value = zero_point if pool.is_integer else 0.0
            if zero_points == "argument":
                operands.append(function.add_argument(type_))
            elif zero_points == "arith.constant":
                operands.append(function.add_constant(f"dense<{value}>", type_))
            else:
                operands.append(add_constant(function, value, type_))
    op = f"tosa.{pool.kind}_pool2d{'_adaptive' if shapes else ''}"
    attributes = f"<{{{', '.join(properties)}}}>"
    return function.add_generic(op, [*operands, *shapes], [result], attributes)[0]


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
    function = Function(name)
    x = function.add_argument(tensor_type(input_shape or (None,) * 4, element))
    x = function.cast(x, tensor_type(input_shape, element))
    y = add_pool(function, pool, x, tensor_type(output_shape, element), zero_points)
    y = function.cast(y, tensor_type(output_shape or (None,) * 4, element))
    return function.finish([y])


def adaptive_function(name: str, pool: Pool, shape: Shape, known: Sequence[bool]) -> str:
    """A pool of TOSA 1.1. Of its eight numbers, each that is not `known` is the
    size of an argument of its own."""
    function = Function(name)
    x = function.add_argument(tensor_type(shape, pool.element))
    is_known, shapes = iter(known), []
    for numbers in get_lists(pool).values():
        parts = []
        for number in numbers:
            if next(is_known):
                parts.append(add_shape(function, [number]))
            else:
                ruler = function.add_argument("tensor<?xi8>")
                axis = "<{axis = 0 : i32}>"
                parts += function.add_generic("tosa.dim", [ruler], ["!tosa.shape<1>"], axis)
        type_ = f"!tosa.shape<{len(parts)}>"
        if all(known):
            shapes.append(add_shape(function, numbers))
        else:
            shapes += function.add_generic("tosa.concat_shape", parts, [type_])
    result = tensor_type((None,) * 4, pool.element)
    return function.finish([add_pool(function, pool, x, result, shapes=shapes)])
