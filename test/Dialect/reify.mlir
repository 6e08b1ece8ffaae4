// RUN: %dialect-opt %s -p 'builtin.module(resolve-ranked-shaped-type-result-dims,canonicalize)' | FileCheck %s

// (H + 1 + 1 - (2 * (3 - 1) + 1)) / 2 + 1, where an H that is too small counts as 3.
// CHECK-LABEL: @dynamic(
// CHECK-DAG:  %[[ONE:.*]] = arith.constant 1 :
// CHECK-DAG:  %[[TWO:.*]] = arith.constant 2 :
// CHECK-DAG:  %[[THREE:.*]] = arith.constant 3 :
// CHECK-DAG:  %[[LESS:.*]] = arith.constant -3 :
// CHECK:      %[[H:.*]] = tensor.dim %arg0, %[[ONE]]
// CHECK:      %[[FITS:.*]] = arith.maxsi %[[H]], %[[THREE]]
// CHECK:      %[[SLACK:.*]] = arith.addi %[[FITS]], %[[LESS]]
// CHECK:      %[[STEPS:.*]] = arith.divui %[[SLACK]], %[[TWO]]
// CHECK:      %[[SIZE:.*]] = arith.addi %[[STEPS]], %[[ONE]]
// CHECK-NEXT: return %[[SIZE]]
func.func @dynamic(%x: tensor<1x?x4xf32>) -> index {
  %y = pool.max %x channels_last
         <kernel = [3], stride = [2], dilation = [2], pad_before = [1], pad_after = [1]>
         : tensor<1x?x4xf32> -> tensor<1x?x4xf32>
  %c1 = arith.constant 1 : index
  %size = tensor.dim %y, %c1 : tensor<1x?x4xf32>
  return %size : index
}

// ceil((8 - 3) / 2) + 1, on the second result.
// CHECK-LABEL: @static_input(
// CHECK-NEXT: %[[SIZE:.*]] = arith.constant 4 :
// CHECK-NEXT: return %[[SIZE]]
func.func @static_input(%x: tensor<1x1x8xf32>) -> index {
  %y, %at = pool.max_with_indices %x channels_first
              <kernel = [3], stride = [2], rounding = ceil> numbering(plane)
              : tensor<1x1x8xf32> -> tensor<1x1x?xf32>, tensor<1x1x?xi64>
  %c2 = arith.constant 2 : index
  %size = tensor.dim %at, %c2 : tensor<1x1x?xi64>
  return %size : index
}
