// By default, a pipeline says which pools it leaves for another, and the way to
// LLVM names each op that it cannot take.

// RUN: %dialect-opt %s --allow-unregistered-dialect -p 'builtin.module(torch-pool-to-linalg)' 2>&1 >/dev/null | FileCheck %s --implicit-check-not=remark:
// RUN: %dialect-opt %s --allow-unregistered-dialect -p 'builtin.module(convert-torch-to-pool)' 2>&1 >/dev/null | count 0
// RUN: not %dialect-opt %s --allow-unregistered-dialect -p 'builtin.module(pool-lower-to-llvm)' 2>&1 | FileCheck %s --check-prefix=LLVM --implicit-check-not=error:

// CHECK: remark: 'onnx.MaxPool' is left as it is, since this pipeline reads torch; onnx-pool-to-linalg and onnx-pool-to-vector read it
// CHECK: remark: 'tosa.avg_pool2d' is left as it is, since this pipeline reads torch; tosa-pool-to-linalg

// LLVM: error: pool-lower-to-llvm cannot take 'onnx.MaxPool'; onnx-pool-to-linalg and onnx-pool-to-vector read it
// LLVM: error: pool-lower-to-llvm cannot take 'tosa.avg_pool2d'; tosa-pool-to-linalg and tosa-pool-to-vector read it
// LLVM: error: pool-lower-to-llvm cannot take 'onnx.Relu'; lower it to MLIR's own dialects first
// LLVM: error: pool-lower-to-llvm cannot take 'onnx.RoiAlign'; lower it

!t = tensor<1x?x?x4xf32>
func.func @f(%x: !t, %zero: tensor<1xf32>) -> !t {
  %0 = "onnx.Relu"(%x) : (!t) -> !t
  %1 = "onnx.MaxPool"(%0) {kernel_shape = [1, 1]} : (!t) -> !t
  %2 = "onnx.RoiAlign"(%1) : (!t) -> !t
  %3 = tosa.avg_pool2d %2, %zero, %zero {acc_type = f32, kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (!t, tensor<1xf32>, tensor<1xf32>) -> !t
  return %3 : !t
}
