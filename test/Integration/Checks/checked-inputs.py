"""What only the caller can get wrong fails a check, with its message on stderr."""

# REQUIRES: numpy
# RUN: %python %s

import signal

import numpy as np

from harness.ir.tosa import tosa_function
from harness.pool import DTYPES, Axis, Pool
from harness.runtime import compile_and_load, run_apart
from harness.toolchain import optimize

HALVE, ANY = (Axis(2, stride=2),) * 2, (None,) * 4
WINDOW = "kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>"
SOURCE = f"""
!any = tensor<?x?x?x?xf32>
func.func @any_rank(%x: tensor<*xf32>) -> !any {{
  %y = tosa.max_pool2d %x {{{WINDOW}}} : (tensor<*xf32>) -> !any
  return %y : !any
}}
func.func @unranked(%x: tensor<?x?x?xf32>) -> !any {{
  %hidden = tensor.cast %x : tensor<?x?x?xf32> to tensor<*xf32>
  %y = call @any_rank(%hidden) : (tensor<*xf32>) -> !any
  return %y : !any
}}
func.func @sliced(%x: tensor<1x?x3x1xf32>) -> !any {{
  %one = arith.constant 1 : index
  %height = tensor.dim %x, %one : tensor<1x?x3x1xf32>
  %part = tensor.extract_slice %x[0, 0, 0, 0] [1, %height, 2, 1] [1, 1, 1, 1]
            : tensor<1x?x3x1xf32> to tensor<1x?x2x1xf32>
  %y = tosa.max_pool2d %part {{{WINDOW}}} : (tensor<1x?x2x1xf32>) -> !any
  return %y : !any
}}
func.func @caller(%x: !any) -> !any {{
  %y = call @max(%x) : (!any) -> !any
  return %y : !any
}}
"""
SOURCE += tosa_function("max", Pool("max", "f32", HALVE), ANY, ANY)
SOURCE += tosa_function("static", Pool("max", "f32", HALVE), (1, 4, 4, 1), ANY)
ACCUMULATORS = {"i16": "i32", "f32": "f32", "f8E5M2": "f16"}
for element, accumulator in ACCUMULATORS.items():
    pool = Pool("avg", element, HALVE, accumulator=accumulator)
    SOURCE += tosa_function(element, pool, ANY, ANY, "argument")

RAMP = np.arange(36, dtype=np.float32).reshape(1, 6, 6, 1)
CROP = RAMP[:, 1:5, 1:5]


def require_failure(library, name, arguments, message, element="f32"):
    code, output, errors = run_apart(lambda: library.call(name, arguments, [(element, 4)]))
    assert (code, output) == (-signal.SIGABRT, "") and message in errors, (name, code, errors)


for back_end in ("linalg", "vector"):
    pipeline = f"tosa-pool-to-{back_end}"
    assert "cf.assert" not in optimize(SOURCE, f"{pipeline}{{fuse runtime-checks=off}}")
    library = compile_and_load(SOURCE, f"{pipeline}{{fuse}}")
    require_failure(library, "unranked", [RAMP[0]], "input has rank 3, but must have rank 4")

    for name in ("max", "static", "caller"):
        require_failure(library, name, [CROP], f"argument 0 of {name} must be dense")
        # An axis of size 1 may have any stride.
        odd = np.lib.stride_tricks.as_strided(CROP.copy(), strides=(0, 16, 4, 400))
        assert library.call(name, [odd], [("f32", 4)])[0].ravel().tolist() == [14, 16, 26, 28]

    for element in ACCUMULATORS:
        x = np.ones((1, 2, 2, 1), DTYPES[element])
        zero, one = (np.array([n], DTYPES[element]) for n in (0, 1))
        assert library.call(element, [x, zero, zero], [(element, 4)])[0].item() == 1
        require_failure(library, element, [x, one, zero], "input zero point must be 0", element)
        require_failure(library, element, [x, zero, one], "output zero point must be 0", element)

    five_rows = RAMP[:, :5, :3].copy()
    assert library.call("sliced", [five_rows], [("f32", 4)])[0].ravel().tolist() == [7, 19]
    strict = compile_and_load(SOURCE, f"{pipeline}{{fuse runtime-checks=strict}}")
    require_failure(strict, "sliced", [five_rows], "does not divide the padded input height")
