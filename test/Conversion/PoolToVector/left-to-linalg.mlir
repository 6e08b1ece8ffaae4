// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector)' -verify-diagnostics | FileCheck %s

// CHECK-COUNT-2: = pool.
func.func @f(%fp8: tensor<1x4x2xf8E5M2>, %long: tensor<1x4x2xi64>) {
  // expected-remark @+1 {{no vector kernel takes 8-bit floats; left for convert-pool-to-linalg}}
  %0 = pool.max %fp8 channels_last <kernel = [2]> : tensor<1x4x2xf8E5M2> -> tensor<1x3x2xf8E5M2>
  // expected-remark @+1 {{no vector kernel takes a truncating average}}
  %1 = pool.avg %long channels_last <kernel = [2]> acc(i64) truncate : tensor<1x4x2xi64> -> tensor<1x3x2xi64>
  return
}
