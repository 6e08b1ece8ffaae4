"""Every form of op through canonicalize and each stock way to tile and fuse.

A form has either region or none, destinations or none, and casts that hide the sizes of
any of its operands. There are often more threads than outputs.
"""

# REQUIRES: numpy, openmp
# RUN: %python %s %test-transforms

import random
import re
import sys
from dataclasses import replace

import numpy as np

from harness import reference
from harness.cases import BACK_ENDS, Case, get_seed, require_passing
from harness.draw.common import draw_shape, make_data
from harness.draw.dialect import draw_pool
from harness.ir.dialect import add_pool
from harness.ir.function import Function, tensor_type
from harness.pool import Axis
from harness.tiling import Tiling, split_functions, tile
from harness.toolchain import TO_LLVM, TO_OPENMP, get_mlir_major

rng = random.Random(get_seed())
WAYS = ["", "tile_using_for", "threads", "threads", "fuse", "into_loop"]
WAYS += ["fuse_and_yield", "consumer"] * (sys.argv[1] == "with-test-transforms")


def write_region(name, element):
    """It gives back its element."""
    return f""" {name} {{
      ^bb0(%e: {element}):
        %true = arith.constant true
        %same = arith.select %true, %e, %e : {element}
        pool.yield %same : {element}
      }}"""


def add_copy(function, value):
    sizes = [
        function.add(
            f"tensor.dim {value.name}, {function.add_constant(dim, 'index').name} : {value.type}",
            "index",
        ).name
        for dim, size in enumerate(value.type.removeprefix("tensor<").split("x")[:-1])
        if size == "?"
    ]
    room = function.add(f"tensor.empty({', '.join(sizes)}) : {value.type}", value.type)
    operands = f"ins({value.name} : {value.type}) outs({room.name} : {value.type})"
    return function.add(f"linalg.copy {operands} -> {value.type}", value.type)


def draw_form(name, how):
    """A case, and its tiling."""
    while True:
        pool = draw_pool(rng)
        sizes = [rng.choice([0, 0, 1, 2, 3, 5, 9]) for _ in range(len(pool.axes) + 2)]
        sizes[rng.randrange(len(sizes))] = rng.randint(1, 9)
        if how == "consumer":
            # Each window must lie in one tile of the producer.
            axes = [
                Axis(rng.randint(1, stride), stride=stride) if size else axis
                for axis, size in zip(pool.axes, pool.spatial(sizes), strict=True)
                for stride in [rng.choice([n for n in (1, 2, 3) if size % n == 0])]
            ]
            pool = replace(pool, axes=tuple(axes), auto_pad="NOTSET", numbering=None)
        if all(max(a.dilation, a.stride, a.pad_before, a.pad_after) < 99 for a in pool.axes):
            shape = draw_shape(rng, pool)
            output = reference.output_shape(pool, shape)
            if 0 not in shape + output:
                break

    function, element = Function(name), pool.element.removeprefix("u")
    # MLIR 21's fuse_into_containing_op crashes on any producer that has no destination.
    needs_destination = how == "consumer" or (how == "into_loop" and get_mlir_major() < 22)
    is_static, into = rng.random() < 0.5, needs_destination or rng.random() < 0.5
    stated = output if is_static else (None,) * len(shape)

    def add_operand(sizes, scalar):
        """An argument, perhaps behind a cast that hides its sizes."""
        seen = tensor_type(sizes if is_static else stated, scalar)
        argument = function.add_argument(rng.choice([seen, tensor_type(sizes, scalar)]))
        return function.cast(argument, seen)

    x = add_operand(shape, element)
    elements = [pool.element, *["i64"] * bool(pool.numbering)] * into
    outs = [add_operand(output, each.removeprefix("u")) for each in elements]
    if how in ("fuse", "consumer"):
        x = add_copy(function, x)
    regions = "".join(
        write_region(side, element) for side in ("before", "after") if rng.random() < 0.4
    )
    results = add_pool(function, pool, x, stated, outs=outs, regions=regions)
    if how in ("fuse", "into_loop", "fuse_and_yield"):
        results[0] = add_copy(function, results[0])
    arguments = [np.zeros_like(make_data(rng, each, output)) for each in elements]
    inputs = [make_data(rng, pool.element, shape)]
    return Case(name, pool, function.finish(results), "", inputs, arguments), Tiling(how, sizes)


drawn = [draw_form(f"pool{n}", WAYS[n % len(WAYS)]) for n in range(96)]
tilings = {case.name: tiling for case, tiling in drawn if tiling.how}
tiled = split_functions(tile("".join(case.source for case, _ in drawn), tilings))
for (case, tiling), source in zip(drawn, tiled, strict=True):
    assert not tiling.how or re.search(r"scf\.for.*= pool\.", source, re.DOTALL), source
    case.source = source

for half, to_llvm in enumerate((TO_LLVM, TO_OPENMP)):
    require_passing(
        [
            replace(case, lowering=f"canonicalize,cse,{back_end}" if n % 5 < 3 else back_end)
            for back_end in BACK_ENDS
            for n, (case, _) in enumerate(drawn[48 * half : 48 * (half + 1)])
        ],
        to_llvm,
    )
