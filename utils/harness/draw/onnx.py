"""Random ONNX pools."""

from random import Random

from harness.cases import Case
from harness.draw.common import draw_shape, draw_signature, make_data
from harness.ir.function import tensor_type
from harness.ir.onnx import get_attributes, get_operator, onnx_function
from harness.ir.torch import operator_function
from harness.pool import AutoPad, Axis, Kind, Numbering, Pool

KINDS: list[Kind] = ["max", "max", "avg", "avg", "lp"]
AUTO_PADS: list[AutoPad] = ["VALID", "SAME_UPPER", "SAME_LOWER"]
NUMBERINGS: list[Numbering | None] = [None, None, "row_major", "column_major"]


def draw_axis(rng: Random, has_pads: bool) -> Axis:
    kernel = rng.choice([1, 2, 2, 3, 3, 4, 5, 7])
    before, after = (rng.choice([0, 0, 1, 1, 2, kernel + 1]) * has_pads for _ in "ba")
    return Axis(
        kernel,
        stride=rng.choice([1, 1, 2, 2, 3, 5]),
        dilation=rng.choice([1, 1, 1, 2, 3]),
        pad_before=before,
        pad_after=after,
    )


def draw_pool(rng: Random) -> Pool:
    kind = rng.choice(KINDS)
    elements = ["f16", "bf16", "f32", "f32", "f64"] + ["i8", "ui8"] * (kind == "max")
    element, num_axes = rng.choice(elements), rng.choice([1, 2, 2, 3])
    is_global = rng.random() < 0.15
    auto_pad: AutoPad = "NOTSET"
    if not is_global and rng.random() < 0.4:
        auto_pad = rng.choice(AUTO_PADS)
    return Pool(
        kind,
        element,
        tuple(
            Axis() if is_global else draw_axis(rng, auto_pad == "NOTSET") for _ in range(num_axes)
        ),
        channels_last=False,
        auto_pad=auto_pad,
        ceil_mode=not is_global and rng.random() < 0.5,
        numbering=rng.choice(NUMBERINGS) if kind == "max" and not is_global else None,
        accumulator="f64" if element == "f64" else "f32",
        count_include_pad=kind == "avg" and not is_global and rng.random() < 0.5,
        p=rng.choice([1, 2, 2, 3, 6, 50]),
    )


def draw_case(rng: Random, name: str, in_torch: bool = False) -> Case:
    """The pool is onnx-mlir's op, or else `in_torch` a torch.operator."""
    pool = draw_pool(rng)
    source, result, shapes = draw_signature(rng, pool, draw_shape(rng, pool))
    elements = [pool.element, "i64"] if pool.numbering else [pool.element]
    operator, attributes = get_operator(pool), get_attributes(pool)
    if in_torch:
        text = operator_function(name, operator, attributes, (source, result), elements)
    else:
        types = [tensor_type(result, element) for element in elements]
        argument = tensor_type(source, pool.element)
        text = onnx_function(name, operator, attributes, [argument], types)
    inputs = [make_data(rng, pool.element, shape) for shape in shapes]
    lowering = "torch-pool-to-linalg" if in_torch else "onnx-pool-to-linalg"
    return Case(name, pool, text, lowering, inputs)
