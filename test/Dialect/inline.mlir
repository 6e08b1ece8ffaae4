// RUN: %dialect-opt %s -p 'builtin.module(inline)' | FileCheck %s

// CHECK-LABEL: @caller(
// CHECK-NEXT: pool.max
func.func @caller(%x: tensor<1x4x1xf32>) -> tensor<1x3x1xf32> {
  %y = call @callee(%x) : (tensor<1x4x1xf32>) -> tensor<1x3x1xf32>
  return %y : tensor<1x3x1xf32>
}

func.func private @callee(%x: tensor<1x4x1xf32>) -> tensor<1x3x1xf32> {
  %y = pool.max %x channels_last <kernel = [2]> : tensor<1x4x1xf32> -> tensor<1x3x1xf32>
  return %y : tensor<1x3x1xf32>
}
