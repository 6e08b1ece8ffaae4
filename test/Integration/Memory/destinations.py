"""A pool writes into the caller's buffer, or its part of one, and nowhere else."""

# REQUIRES: numpy
# RUN: %python %s

import itertools
import random
import re
from dataclasses import replace

import numpy as np

from harness import reference, toolchain
from harness.cases import get_seed
from harness.draw.common import make_data
from harness.ir.dialect import dialect_function
from harness.ir.function import tensor_type
from harness.pool import Axis, Pool
from harness.runtime import compile_and_load, place_at_guard
from harness.tiling import Tiling, tile

rng = random.Random(get_seed())


def write_store(how, pool, shapes, dynamic):
    """A function from the buffer %in to the buffer %out, and where in that the pool is."""
    channel = pool.shape(0, [0] * len(pool.axes), 1).index(1)
    stated = [
        tuple(None if dynamic and dim != channel else n for dim, n in enumerate(shape))
        for shape in shapes
    ]
    source, result, whole = (tensor_type(shape, pool.element) for shape in stated)
    is_tiled = how.startswith("tile")
    callee = dialect_function("pool", pool, *stated[:2], into=is_tiled)
    if is_tiled:
        callee = tile(callee, {"pool": Tiling(how, pool.shape(0, [2] * len(pool.axes), 0))})
    rank = len(shapes[0])
    sizes = "".join(
        f"%c{dim} = arith.constant {dim} : index\n%n{dim} = tensor.dim %y, %c{dim} : {result}\n"
        for dim in range(rank)
    )
    lengths = ", ".join(f"%n{dim}" if n is None else str(n) for dim, n in enumerate(stated[1]))
    buffers = [each.replace("tensor", "memref") for each in (source, whole)]
    own = f"bufferization.to_tensor %out restrict writable : {buffers[1]} to {whole}"
    body = {
        "slice": f"""{sizes} %old = {own}
          %z = tensor.insert_slice %y into %old{[1] * rank} [{lengths}] {[1] * rank}
            : {result} into {whole}""",
        "concat": f"""%other = func.call @pool(%x) : ({source}) -> {result}
          %z = tensor.concat dim({channel}) %other, %y : ({result}, {result}) -> {whole}""",
    }.get(how, f"%z = tensor.cast %y : {result} to {whole}")
    return f"""{callee.replace("func.func", "func.func private")}
      func.func @main(%in: {buffers[0]}, %out: {buffers[1]}) {{
        %x = bufferization.to_tensor %in restrict : {buffers[0]} to {source}
        {f"%old = {own}" * is_tiled}
        %y = func.call @pool(%x{", %old" * is_tiled})
          : ({source}{f", {whole}" * is_tiled}) -> {result}
        {body}
        bufferization.materialize_in_destination %z
          in {"restrict" * (how in ("whole", "concat"))} writable %out
          : ({whole}, {buffers[1]}) -> ()
        return
      }}"""


def check(back_end, how, pool, dynamic):
    x = make_data(rng, "i8", pool.shape(2, [13, 38, 9][: len(pool.axes)], 19)).astype(np.float32)
    (y,) = reference.evaluate(pool, x)
    channel = y.ndim - 1 if pool.channels_last else 1
    expected = {
        "slice": np.pad(y, 1, constant_values=7),
        "concat": np.concatenate([y, y], channel),
    }.get(how, y)
    source = write_store(how, pool, (x.shape, y.shape, expected.shape), dynamic)
    # Two equal pools must stay two.
    lowering = f"inline{{default-pipeline=}},tosa-pool-to-{back_end}{{fuse}}"
    lowered = toolchain.optimize(source, f"{lowering},{toolchain.TO_LLVM}")
    calls = set(re.findall(r"malloc|memcpy|memrefCopy", lowered))
    assert not calls, f"{back_end} calls {calls} for\n{source}"
    library = compile_and_load(source, lowering)
    for is_at_end in (False, True):
        out = place_at_guard(np.full(expected.shape, 7, np.float32), is_at_end)
        library.call("main", [place_at_guard(x, is_at_end), out], [])
        np.testing.assert_allclose(out, expected, atol=1e-4, err_msg=source)


PLAIN, PADDED = Axis(3, stride=2), Axis(3, stride=2, pad_before=1, pad_after=1)
for channels_last, dynamic in itertools.product((True, False), repeat=2):
    plain = Pool("max", "f32", (PLAIN, PLAIN), channels_last=channels_last)
    for how in ("whole", "slice", "concat"):
        check("linalg", how, replace(plain, kind=rng.choice(["max", "avg"])), dynamic)
        check("vector", how, replace(plain, kind="avg", axes=(Axis(), Axis())), dynamic)
    check("linalg", "whole", replace(plain, axes=(PLAIN,) * 3), dynamic)
    for how in ("whole", "concat"):
        check("vector", how, replace(plain, axes=(PADDED, PADDED)), dynamic)
    for how in ("slice", "tile_using_for", "tile_using_forall"):
        check("vector", how, replace(plain, axes=(PADDED, PADDED)), dynamic)
