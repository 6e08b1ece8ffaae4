"""ONNX pools, as onnx-mlir prints them."""

from cases import Case, make_data
from harness.pool import Axis, Pool
from harness.tosa import tensor_type
from random_pools import draw_shape, draw_signature

OPERATORS = {"max": "MaxPool", "avg": "AveragePool", "lp": "LpPool"}


def get_operator(pool):
    is_global = pool.axes[0].kernel is None
    return f"onnx.{'Global' * is_global}{OPERATORS[pool.kind]}"


def get_attributes(pool):
    attributes = {"p": pool.p} if pool.kind == "lp" else {}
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


def format_attribute(value):
    if isinstance(value, str):
        return f'"{value}"'
    return f"{value} : si64" if isinstance(value, int) else str(value)


def onnx_function(name, operator, attributes, source, results):
    """`source` and `results` are types."""
    properties = ", ".join(
        f"{k} = {format_attribute(v)}" for k, v in attributes.items()
    )
    types = ", ".join(results)
    values = ", ".join(f"%y#{index}" for index in range(len(results)))
    return (
        f"func.func @{name}(%x: {source}) -> ({types}) {{\n"
        f'  %y:{len(results)} = "{operator}"(%x) <{{{properties}}}>'
        f" : ({source}) -> ({types})\n"
        f"  return {values} : {types}\n}}\n"
    )


def draw_axis(rng, has_pads):
    kernel = rng.choice([1, 2, 2, 3, 3, 4, 5, 7])
    pads = [rng.choice([0, 0, 1, 1, 2, kernel + 1]) * has_pads for _ in range(2)]
    return Axis(kernel, rng.choice([1, 1, 2, 2, 3, 5]), rng.choice([1, 1, 2, 3]), *pads)


def draw_pool(rng):
    kind = rng.choice(["max", "max", "avg", "avg", "lp"])
    elements = ["f16", "bf16", "f32", "f32", "f64"] + ["i8", "ui8"] * (kind == "max")
    element, num_axes = rng.choice(elements), rng.choice([1, 2, 2, 3])
    common = {
        "channels_last": False,
        "accumulator": "f64" if element == "f64" else "f32",
        "p": rng.randint(1, 3),
    }
    if rng.random() < 0.15:
        return Pool(kind, element, (Axis(),) * num_axes, **common)
    auto_pad = rng.choice(["NOTSET"] * 4 + ["VALID", "SAME_UPPER", "SAME_LOWER"])
    numberings = [None, None, "row_major", "column_major"]
    return Pool(
        kind,
        element,
        tuple(draw_axis(rng, auto_pad == "NOTSET") for _ in range(num_axes)),
        auto_pad=auto_pad,
        ceil_mode=rng.random() < 0.5,
        numbering=rng.choice(numberings) if kind == "max" else None,
        count_include_pad=kind == "avg" and rng.random() < 0.5,
        **common,
    )


def draw_function(rng, name):
    """Gives a pool, its function, and the shapes of inputs that it takes."""
    pool = draw_pool(rng)
    source, result, shapes = draw_signature(rng, pool, draw_shape(rng, pool))
    elements = [pool.element, "i64"] if pool.numbering else [pool.element]
    text = onnx_function(
        name,
        get_operator(pool),
        get_attributes(pool),
        tensor_type(source, pool.element),
        [tensor_type(result, element) for element in elements],
    )
    return pool, text, shapes


def draw_case(rng, name, lowering):
    pool, text, shapes = draw_function(rng, name)
    inputs = [make_data(rng, pool.element, shape) for shape in shapes]
    return Case(name, pool, text, lowering, inputs)
