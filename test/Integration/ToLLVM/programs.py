"""Programs that have more in them than one pool, and results worked out by hand."""

# REQUIRES: numpy
# RUN: %python %s

import signal

import numpy as np

from harness import toolchain
from harness.runtime import compile_and_load, run_apart

SOURCE = """
!line = tensor<1x8x4xf32>
!half = tensor<1x4x4xf32>
func.func @carried(%x: !line) -> !line {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %y = scf.for %i = %c0 to %c2 step %c1 iter_args(%all = %x) -> !line {
    %max = pool.max %all channels_last <kernel = [2], stride = [2]> : !line -> !half
    %next = tensor.insert_slice %max into %all[0, 4, 0] [1, 4, 4] [1, 1, 1] : !half into !line
    scf.yield %next : !line
  }
  return %y : !line
}
!bytes = tensor<1x4x4xi8>
func.func @stored_and_returned(%x: tensor<1x8x4xi8>, %out: !bytes) -> (!bytes, !bytes) {
  %y = pool.avg %x channels_last <kernel = [2], stride = [2]> acc(i32) : tensor<1x8x4xi8> -> !bytes
  %stored = bufferization.materialize_in_destination %y in %out : (!bytes, !bytes) -> !bytes
  return %y, %stored : !bytes, !bytes
}
func.func @into(%x: !line, %out: !line) -> !line {
  %y = pool.max_into %x channels_last <kernel = [3], padding = same_upper> outs(%out : !line)
       : !line -> !line
  return %y : !line
}
func.func @second_slice(%x: !line, %flags: tensor<2xi1>) -> tensor<1x1x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %p = tensor.extract %flags[%c0] : tensor<2xi1>
  %q = tensor.extract %flags[%c1] : tensor<2xi1>
  %n = arith.select %p, %c6, %c2 : index
  %m = arith.select %q, %c6, %c2 : index
  %s = tensor.extract_slice %x[0, 1, 0] [1, %n, 4] [1, 1, 1] : !line to tensor<1x?x4xf32>
  %t = tensor.extract_slice %s[0, 0, 0] [1, %m, 4] [1, 1, 1]
       : tensor<1x?x4xf32> to tensor<1x?x4xf32>
  %y = pool.avg %t channels_last <kernel = [*]> acc(f32) : tensor<1x?x4xf32> -> tensor<1x1x4xf32>
  return %y : tensor<1x1x4xf32>
}
func.func @near_a_tie(%x: tensor<1x?x?x1xi16>) -> tensor<1x?x?x1xi16> {
  %y = "tfl.average_pool_2d"(%x) <{filter_height = 161 : i32, filter_width = 161 : i32,
         fused_activation_function = "NONE", padding = "SAME", stride_h = 161 : i32,
         stride_w = 161 : i32}> : (tensor<1x?x?x1xi16>) -> tensor<1x?x?x1xi16>
  return %y : tensor<1x?x?x1xi16>
}
!image = tensor<1x1x5x5xf32>
!maxima = tensor<1x1x2x2xf32>
func.func @unpool(%x: !image) -> !image {
  %y, %at = "onnx.MaxPool"(%x) {kernel_shape = [2, 2], strides = [2, 2]}
            : (!image) -> (!maxima, tensor<1x1x2x2xi64>)
  %shape = arith.constant dense<[1, 1, 5, 5]> : tensor<4xi64>
  %z = "onnx.MaxUnpool"(%y, %at, %shape) {kernel_shape = [2, 2], strides = [2, 2]}
       : (!maxima, tensor<1x1x2x2xi64>, tensor<4xi64>) -> !image
  return %z : !image
}
// A division by a count of 0 gives NaN, and the average that stands for it must too.
func.func @mean(%x: tensor<1x?x4xf32>) -> tensor<1x4xf32> {
  %c1 = arith.constant 1 : index
  %zeros = arith.constant dense<0.0> : tensor<1x4xf32>
  %size = tensor.dim %x, %c1 : tensor<1x?x4xf32>
  %count = arith.index_cast %size : index to i64
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<1x?x4xf32>) outs(%zeros : tensor<1x4xf32>)
         dimensions = [1]
  %y = linalg.generic {indexing_maps = [affine_map<(n, c) -> (n, c)>, affine_map<(n, c) -> (n, c)>],
                       iterator_types = ["parallel", "parallel"]}
       ins(%sum : tensor<1x4xf32>) outs(%zeros : tensor<1x4xf32>) {
  ^bb0(%total: f32, %unused: f32):
    %n = arith.sitofp %count : i64 to f32
    %r = arith.divf %total, %n : f32
    linalg.yield %r : f32
  } -> tensor<1x4xf32>
  return %y : tensor<1x4xf32>
}
"""


def line(*values, dtype=np.float32):
    return np.repeat(np.array(values, dtype), 4).reshape(1, -1, 4)


for back_end in ("linalg", "vector"):
    library = compile_and_load(SOURCE, "convert-onnx-to-pool", f"tosa-pool-to-{back_end}{{fuse}}")

    def check(name, arguments, element, *expected, library=library):
        actual = library.call(name, arguments, [(element, each.ndim) for each in expected])
        np.testing.assert_equal(actual, list(expected), name)

    x = line(7, 0, 1, 2, 3, 4, 5, 6)
    check("carried", [x.copy()], "f32", line(7, 0, 1, 2, 7, 2, 7, 6))
    means = line(4, 2, 4, 6, dtype=np.int8)
    check("stored_and_returned", [x.astype(np.int8), 0 * means], "i8", means, means)
    check("second_slice", [x, np.array([True, False])], "f32", line(0.5))
    check("mean", [x], "f32", np.full((1, 4), 3.5))
    check("mean", [x[:, :0]], "f32", np.full((1, 4), np.nan))

    for sign in (1, -1):
        for above, mean in ((12960, 30000), (12961, 30001)):
            image = (sign * (30000 + (np.arange(161**2) < above))).astype(np.int16)
            expected = np.full((1, 1, 1, 1), sign * mean)
            check("near_a_tie", [image.reshape(1, 161, 161, 1)], "i16", expected)

    ramp = np.arange(25, dtype=np.float32).reshape(1, 1, 5, 5)
    check("unpool", [ramp], "f32", ramp * np.isin(ramp, [6, 8, 16, 18]))

    check("into", [x, 0 * x], "f32", line(7, 7, 2, 3, 4, 5, 6, 6))
    code, _, errors = run_apart(lambda: check("into", [x, x], "f32", x))  # noqa: B023
    assert code == -signal.SIGABRT and "arguments 0 and 1 of into overlap" in errors, errors

# A tile of an input that is too small fails its check, and allocates no negative size.
TILED = """
module attributes {transform.with_named_sequence} {
  func.func @f(%x: tensor<1x?x4xf32>) -> tensor<1x?x4xf32> {
    %y = pool.max %x channels_last <kernel = [5], stride = [2]>
         : tensor<1x?x4xf32> -> tensor<1x?x4xf32>
    return %y : tensor<1x?x4xf32>
  }
  transform.named_sequence private @__transform_main(%root: !transform.any_op) {
    %pool = transform.structured.match ops{["pool.max"]} in %root
            : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_forall %pool num_threads [0, 3]
                   : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}"""
for back_end in ("linalg", "vector"):
    passes = f"transform-interpreter,symbol-dce,convert-pool-to-{back_end}"
    library = compile_and_load(TILED, passes, link_flags=toolchain.COUNT_ALLOCATIONS)
    code, _, errors = run_apart(lambda own=library: own.call("f", [line(1, 2)], [("f32", 3)]))
    assert code == -signal.SIGABRT and "too small for the kernel" in errors, errors
