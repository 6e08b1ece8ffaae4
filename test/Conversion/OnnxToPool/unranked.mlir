// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(convert-onnx-to-pool)' | FileCheck %s

// A global pool has no kernel to give its rank, but the pool before it has.
// CHECK: pool.avg %arg0 {{.*}} -> tensor<2x3x4xf32>
// CHECK: pool.max {{.*}} channels_first <kernel = [*]> : tensor<2x3x4xf32> -> tensor<2x3x1xf32>
func.func @chain(%x: tensor<2x3x6xf32>) -> tensor<*xf32> {
  %mean = "onnx.AveragePool"(%x) {kernel_shape = [3]} : (tensor<2x3x6xf32>) -> tensor<*xf32>
  %max = "onnx.GlobalMaxPool"(%mean) : (tensor<*xf32>) -> tensor<*xf32>
  return %max : tensor<*xf32>
}
