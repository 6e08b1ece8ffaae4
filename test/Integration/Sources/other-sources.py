"""Unpools, onnx-mlir's reductions, TFLite's pools and Torch's quantized max, by hand."""

# REQUIRES: numpy
# RUN: %python %s

import signal

import numpy as np

from harness.ir.torch import Call, torch_function
from harness.runtime import compile_and_load, run_apart

SOURCE = """
!x = tensor<1x2x?x?xf32>
func.func @mean(%x: !x) -> tensor<1x2x1x1xf32> {
  %y = "onnx.ReduceMeanV13"(%x) {axes = [2, 3], keepdims = 1 : si64} : (!x) -> tensor<1x2x1x1xf32>
  return %y : tensor<1x2x1x1xf32>
}
func.func @max(%x: !x) -> tensor<1x2xf32> {
  %axes = "onnx.Constant"() {value = dense<[-1, -2]> : tensor<2xi64>} : () -> tensor<2xi64>
  %y = "onnx.ReduceMax"(%x, %axes) {keepdims = 0 : si64} : (!x, tensor<2xi64>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}
func.func @unpool(%x: !x, %at: tensor<1x2x?x?xi64>) -> !x {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %y = pool.max_unpool %x, %at numbering(plane) sizes(%one, %three) : !x, tensor<1x2x?x?xi64> -> !x
  return %y : !x
}
func.func @tflite(%x: tensor<1x?x?x1xf32>) -> tensor<1x?x?x1xf32> {
  %y = "tfl.average_pool_2d"(%x) <{filter_height = 1 : i32, filter_width = 2 : i32,
         fused_activation_function = "RELU6", padding = "SAME", stride_h = 1 : i32,
         stride_w = 1 : i32}> : (tensor<1x?x?x1xf32>) -> tensor<1x?x?x1xf32>
  return %y : tensor<1x?x?x1xf32>
}
"""
for name, stored, dtype in (("signed", "si8", "qint8"), ("unsigned", "ui8", "quint8")):
    call = Call("max_pool1d", [[4], [], [0], [1], False], stored, (1, 1, 4))
    SOURCE += torch_function(name, call, (1, 1, 4), (1, 1, 1)).replace(stored, f"!torch.{dtype}")

X = np.array([1, 2, -5, 7], np.float32).reshape(1, 2, 1, 2)
BYTES = np.array([[[-9, -3, -128, 4]]], np.int8)


def call(library, name, arguments, element, rank):
    return library.call(name, arguments, [(element, rank)])[0].ravel().tolist()


def unpool(library, indices):
    return call(library, "unpool", [X, np.array(indices).reshape(X.shape)], "f32", 4)


for back_end in ("linalg", "vector"):
    passes = f"convert-tosa-to-pool,convert-onnx-to-pool,torch-pool-to-{back_end}"
    checked = compile_and_load(SOURCE, passes)
    assert call(checked, "mean", [X], "f32", 4) == [1.5, 1]
    assert call(checked, "max", [X], "f32", 2) == [2, 7]
    assert call(checked, "tflite", [X.reshape(1, 1, 4, 1)], "f32", 4) == [1.5, 0, 1, 6]
    assert call(checked, "signed", [BYTES], "i8", 3) == [4]
    assert call(checked, "unsigned", [BYTES], "i8", 3) == [-3]

    assert unpool(checked, [2, 0, 1, 1]) == [2, 0, 1, 0, 7, 0]
    unchecked = compile_and_load(SOURCE, passes + "{runtime-checks=off}")
    for outside in (3, -1, 1 << 40):
        code, _, errors = run_apart(lambda at=outside, own=checked: unpool(own, [at, 0, 1, 2]))
        assert code == -signal.SIGABRT and "an index of an unpool is outside" in errors, errors
        assert unpool(unchecked, [outside, 0, 1, 2]) == [2, 0, 0, 0, -5, 7]
