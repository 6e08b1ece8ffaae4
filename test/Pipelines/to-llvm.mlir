// RUN: %opt %s --split-input-file --verify-diagnostics -p 'builtin.module(pool-lower-to-llvm)' | FileCheck %s

// CHECK-LABEL: llvm.func @gelu(
// CHECK: llvm.call @erff
func.func @gelu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = tosa.erf %x : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: llvm.func @others(
// CHECK: llvm.call @erff
// CHECK: llvm.intr.sqrt
// CHECK: llvm.call @__mlir_math_ipowi
func.func @others(%half: f16, %float: f32, %n: i32) -> (f16, f32, i32) {
  %0 = math.erf %half : f16
  %1 = math.rsqrt %float : f32
  %2 = math.ipowi %n, %n : i32
  return %0, %1, %2 : f16, f32, i32
}

// CHECK-LABEL: llvm.func @upsample(
// CHECK: llvm.fmul
func.func @upsample(%x: tensor<1x4x4x2xf32>, %weights: tensor<3x2x2x2xf32>, %bias: tensor<3xf32>) -> tensor<1x8x8x3xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %y = tosa.transpose_conv2d %x, %weights, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
         : (tensor<1x4x4x2xf32>, tensor<3x2x2x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x3xf32>
  return %y : tensor<1x8x8x3xf32>
}

// -----

func.func @left() -> index {
  // expected-error @+1 {{'gpu.thread_id' op is left: no stock pass lowers it to the LLVM dialect}}
  %id = gpu.thread_id x
  return %id : index
}
