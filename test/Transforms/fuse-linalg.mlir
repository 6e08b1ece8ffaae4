// RUN: %dialect-opt %s -p 'builtin.module(pool-fuse)' \
// RUN:   | FileCheck %s --implicit-check-not=linalg. --implicit-check-not=tensor.pad --implicit-check-not=extract_slice

// CHECK-LABEL: @padded_and_transposed(
// CHECK: %[[Y:.*]] = pool.max %arg0 channels_first <kernel = [3], pad_before = [1], pad_after = [1]>
// CHECK-NEXT: return %[[Y]]
func.func @padded_and_transposed(%x: tensor<2x8x?xf32>) -> tensor<2x8x?xf32> {
  %c2 = arith.constant 2 : index
  %lowest = arith.constant 0xFF800000 : f32
  %padded = tensor.pad %x low[0, 0, 1] high[0, 0, 1] {
  ^bb0(%n: index, %c: index, %w: index):
    tensor.yield %lowest : f32
  } : tensor<2x8x?xf32> to tensor<2x8x?xf32>
  %longer = tensor.dim %padded, %c2 : tensor<2x8x?xf32>
  %width = tensor.dim %x, %c2 : tensor<2x8x?xf32>
  %a = tensor.empty(%longer) : tensor<2x?x8xf32>
  %last = linalg.transpose ins(%padded : tensor<2x8x?xf32>) outs(%a : tensor<2x?x8xf32>) permutation = [0, 2, 1]
  %y = pool.max %last channels_last <kernel = [3]> : tensor<2x?x8xf32> -> tensor<2x?x8xf32>
  %b = tensor.empty(%width) : tensor<2x8x?xf32>
  %first = linalg.transpose ins(%y : tensor<2x?x8xf32>) outs(%b : tensor<2x8x?xf32>) permutation = [0, 2, 1]
  return %first : tensor<2x8x?xf32>
}

// CHECK-LABEL: @trimmed(
// CHECK-NEXT: pool.avg %arg0 channels_first <kernel = [2], stride = [2]>
func.func @trimmed(%x: tensor<2x8x?xf32>) -> tensor<2x8x?xf32> {
  %c2 = arith.constant 2 : index
  %width = tensor.dim %x, %c2 : tensor<2x8x?xf32>
  %half = arith.divui %width, %c2 : index
  %even = arith.muli %half, %c2 : index
  %trimmed = tensor.extract_slice %x[0, 0, 0] [2, 8, %even] [1, 1, 1] : tensor<2x8x?xf32> to tensor<2x8x?xf32>
  %y = pool.avg %trimmed channels_first <kernel = [2], stride = [2]> acc(f32) : tensor<2x8x?xf32> -> tensor<2x8x?xf32>
  return %y : tensor<2x8x?xf32>
}

// The pool's own padding is not counted, and the pad's is.
// CHECK-LABEL: @counted_differently(
// CHECK: %[[PADDED:.*]] = tensor.pad
// CHECK: pool.avg %[[PADDED]]
func.func @counted_differently(%x: tensor<2x8x5xf32>) -> tensor<2x8x5xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%n: index, %c: index, %w: index):
    tensor.yield %zero : f32
  } : tensor<2x8x5xf32> to tensor<2x8x6xf32>
  %y = pool.avg %padded channels_first <kernel = [3], pad_before = [1]> acc(f32) : tensor<2x8x6xf32> -> tensor<2x8x5xf32>
  return %y : tensor<2x8x5xf32>
}

// CHECK-LABEL: @reductions(
// CHECK: pool.sum %arg0 channels_first <kernel = [*, *]> acc(i32)
// CHECK: linalg.reduce {{.*}} outs(%arg1
!sums = tensor<2x8xi32>
func.func @reductions(%x: tensor<2x8x?x?xi32>, %running: !sums) -> (!sums, !sums) {
  %zeros = arith.constant dense<0> : !sums
  %0 = linalg.reduce { arith.addi } ins(%x : tensor<2x8x?x?xi32>) outs(%zeros : !sums) dimensions = [2, 3]
  %1 = linalg.reduce { arith.addi } ins(%x : tensor<2x8x?x?xi32>) outs(%running : !sums) dimensions = [2, 3]
  return %0, %1 : !sums, !sums
}
