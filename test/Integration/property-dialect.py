"""Windows that only the pool dialect can say: ONNX's, with channels last."""

# REQUIRES: numpy
# RUN: env TOSAPOOL_OPT="%dialect-opt" %python %s

import random
from dataclasses import replace

from cases import Case, get_seed, make_data, require_passing
from harness.tosa import tensor_type
from onnx_cases import draw_pool
from random_pools import draw_shape, draw_signature


def format_window(pool):
    entries = [f"kernel = [{', '.join(str(a.kernel or '*') for a in pool.axes)}]"]
    for key in ("stride", "dilation", "pad_before", "pad_after"):
        entries.append(f"{key} = {[getattr(axis, key) for axis in pool.axes]}")
    if pool.auto_pad.startswith("SAME"):
        entries.append(f"padding = {pool.auto_pad.lower()}")
    if pool.ceil_mode:
        entries.append("rounding = ceil")
    return ", ".join(entries)


def draw_cases(rng, name):
    pool = replace(draw_pool(rng), channels_last=True, numbering=None)
    if pool.kind == "lp" or len(pool.axes) == 3:
        return []
    *shapes, input_shapes = draw_signature(rng, pool, draw_shape(rng, pool))
    source, result = (tensor_type(s, pool.element.removeprefix("u")) for s in shapes)
    flags = f"acc({pool.accumulator})" * (pool.kind == "avg")
    flags += " count_include_pad" * pool.count_include_pad
    flags += " unsigned" * (pool.element == "ui8")
    text = (
        f"func.func @{name}(%x: {source}) -> {result} {{\n"
        f"  %y = pool.{pool.kind} %x channels_last <{format_window(pool)}> {flags}"
        f" : {source} -> {result}\n  return %y : {result}\n}}\n"
    )
    inputs = [make_data(rng, pool.element, shape) for shape in input_shapes]
    lowerings = ("convert-pool-to-linalg", "convert-pool-to-vector")
    return [Case(name, pool, text, lowering, inputs) for lowering in lowerings]


rng = random.Random(get_seed())
require_passing([case for n in range(80) for case in draw_cases(rng, f"pool{n}")])
