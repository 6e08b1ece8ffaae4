// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector)' -verify-diagnostics | FileCheck %s

// CHECK-COUNT-5: = pool.
func.func @f(%f: tensor<1x4x2xf32>, %cube: tensor<1x4x4x4x2xf32>, %fp8: tensor<1x4x2xf8E5M2>, %long: tensor<1x4x2xi64>) {
  // expected-remark @+1 {{no vector kernel takes indices; left for convert-pool-to-linalg}}
  %0:2 = pool.max_with_indices %f channels_last <kernel = [2]> numbering(plane) : tensor<1x4x2xf32> -> tensor<1x3x2xf32>, tensor<1x3x2xi64>
  // expected-remark @+1 {{no vector kernel takes a norm}}
  %1 = pool.lp %f channels_last <kernel = [2]> p(2) : tensor<1x4x2xf32> -> tensor<1x3x2xf32>
  // expected-remark @+1 {{no vector kernel takes three spatial axes}}
  %2 = pool.max %cube channels_last <kernel = [2, 2, 2]> : tensor<1x4x4x4x2xf32> -> tensor<1x3x3x3x2xf32>
  // expected-remark @+1 {{no vector kernel takes 8-bit floats}}
  %3 = pool.max %fp8 channels_last <kernel = [2]> : tensor<1x4x2xf8E5M2> -> tensor<1x3x2xf8E5M2>
  // expected-remark @+1 {{no vector kernel takes a truncating average}}
  %4 = pool.avg %long channels_last <kernel = [2]> acc(i64) truncate : tensor<1x4x2xi64> -> tensor<1x3x2xi64>
  return
}
