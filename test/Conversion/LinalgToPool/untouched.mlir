// What cannot be raised stays exactly as it is.

// RUN: mlir-opt %s -o %t.before
// RUN: %opt %s -p 'builtin.module(linalg-pool-to-vector)' | diff %t.before -
// RUN: %opt %s -p 'builtin.module(linalg-pool-to-vector{explain})' -verify-diagnostics -o /dev/null

func.func @buffers(%x: memref<1x5x8xf32>, %window: memref<2xf32>, %y: memref<1x4x8xf32>) {
  // expected-remark @+1 {{'linalg.pooling_nwc_max' is left as it is, since it does not work on tensors}}
  linalg.pooling_nwc_max ins(%x, %window : memref<1x5x8xf32>, memref<2xf32>) outs(%y : memref<1x4x8xf32>)
  return
}

func.func @product(%x: tensor<5xf32>, %window: tensor<2xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @+1 {{'linalg.generic' is left as it is, since it is no sum, max or min of its input}}
  %y = linalg.generic {indexing_maps = [affine_map<(o, k) -> (o + k)>, affine_map<(o, k) -> (k)>, affine_map<(o, k) -> (o)>],
                       iterator_types = ["parallel", "reduction"]}
         ins(%x, %window : tensor<5xf32>, tensor<2xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%tap: f32, %unused: f32, %partial: f32):
    %product = arith.mulf %tap, %partial : f32
    linalg.yield %product : f32
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}
