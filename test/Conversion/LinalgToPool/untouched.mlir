// What cannot be raised stays exactly as it is.

// RUN: mlir-opt %s -o %t.before
// RUN: %opt %s -p 'builtin.module(linalg-pool-to-vector)' | diff %t.before -
// RUN: %opt %s -p 'builtin.module(linalg-pool-to-vector{explain})' -verify-diagnostics -o /dev/null

!x = tensor<1x5x8xf32>
!window = tensor<2xf32>
!y = tensor<1x4x8xf32>
func.func @f(%x: !x, %window: !window, %running: !y, %any: tensor<1x?x8xf32>, %size: index)
    -> (!y, !y, tensor<1x3x8xf32>, tensor<1x?x8xf32>) {
  %zeros = arith.constant dense<0.0> : !y
  // expected-remark @+1 {{identity}}
  %0 = linalg.pooling_nwc_max ins(%x, %window : !x, !window) outs(%zeros : !y) -> !y
  // expected-remark @+1 {{identity}}
  %1 = linalg.pooling_nwc_sum ins(%x, %window : !x, !window) outs(%running : !y) -> !y

  %short = arith.constant dense<0.0> : tensor<1x3x8xf32>
  // expected-remark @+1 {{'linalg.pooling_nwc_sum' is left as it is, since no pool is known to give the size of its init}}
  %2 = linalg.pooling_nwc_sum ins(%x, %window : !x, !window) outs(%short : tensor<1x3x8xf32>) -> tensor<1x3x8xf32>

  %zero = arith.constant 0.0 : f32
  %unknown = tensor.splat %zero[%size] : tensor<1x?x8xf32>
  // expected-remark @+1 {{the size of its init}}
  %3 = linalg.pooling_nwc_sum ins(%any, %window : tensor<1x?x8xf32>, !window) outs(%unknown : tensor<1x?x8xf32>) -> tensor<1x?x8xf32>
  return %0, %1, %2, %3 : !y, !y, tensor<1x3x8xf32>, tensor<1x?x8xf32>
}
