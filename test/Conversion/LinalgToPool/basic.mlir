// RUN: %opt %s -p 'builtin.module(convert-linalg-to-pool)' \
// RUN:   | FileCheck %s --implicit-check-not=linalg. --implicit-check-not=tensor.pad

#same = affine_map<(n, c, w) -> (n, c, w)>

// CHECK-LABEL: @padded_max(
// CHECK-NEXT: %[[Y:.*]] = pool.max %arg0 channels_first <kernel = [3, 2], stride = [2, 1], dilation = [1, 2], pad_before = [1, 0], pad_after = [1, 0]>
// CHECK-NEXT: return %[[Y]]
func.func @padded_max(%x: tensor<1x8x9x9xf32>) -> tensor<1x8x5x7xf32> {
  %lowest = arith.constant 0xFF800000 : f32
  %padded = tensor.pad %x low[0, 0, 1, 0] high[0, 0, 1, 0] {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %lowest : f32
  } : tensor<1x8x9x9xf32> to tensor<1x8x11x9xf32>
  %window = tensor.empty() : tensor<3x2xf32>
  %empty = tensor.empty() : tensor<1x8x5x7xf32>
  %init = linalg.fill ins(%lowest : f32) outs(%empty : tensor<1x8x5x7xf32>) -> tensor<1x8x5x7xf32>
  %y = linalg.pooling_nchw_max {strides = dense<[2, 1]> : vector<2xi64>, dilations = dense<[1, 2]> : vector<2xi64>}
         ins(%padded, %window : tensor<1x8x11x9xf32>, tensor<3x2xf32>) outs(%init : tensor<1x8x5x7xf32>) -> tensor<1x8x5x7xf32>
  return %y : tensor<1x8x5x7xf32>
}

// CHECK-LABEL: @dynamic_mean(
// CHECK-NEXT: %[[Y:.*]] = pool.avg %arg0 channels_first <kernel = [2], stride = [2]> acc(f32) allow_empty
// CHECK-NEXT: return %[[Y]]
func.func @dynamic_mean(%x: tensor<1x8x?xf32>) -> tensor<1x8x?xf32> {
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %width = tensor.dim %x, %c2 : tensor<1x8x?xf32>
  %half = arith.divui %width, %c2 : index
  %window = tensor.empty() : tensor<2xf32>
  %empty = tensor.empty(%half) : tensor<1x8x?xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x8x?xf32>) -> tensor<1x8x?xf32>
  %sums = linalg.pooling_ncw_sum {strides = dense<2> : vector<1xi64>}
            ins(%x, %window : tensor<1x8x?xf32>, tensor<2xf32>) outs(%init : tensor<1x8x?xf32>) -> tensor<1x8x?xf32>
  %y = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel", "parallel"]}
         ins(%sums : tensor<1x8x?xf32>) outs(%empty : tensor<1x8x?xf32>) {
  ^bb0(%sum: f32, %unused: f32):
    %mean = arith.divf %sum, %two : f32
    linalg.yield %mean : f32
  } -> tensor<1x8x?xf32>
  return %y : tensor<1x8x?xf32>
}

// CHECK-LABEL: @unknown_divisor(
// CHECK: %[[SUMS:.*]] = pool.sum %arg0 channels_last <kernel = [2]> acc(f32)
// CHECK: linalg.div ins(%[[SUMS]], %arg1
!four = tensor<1x4x8xf32>
func.func @unknown_divisor(%x: tensor<1x5x8xf32>, %divisors: !four) -> !four {
  %zeros = arith.constant dense<0.0> : !four
  %window = tensor.empty() : tensor<2xf32>
  %sums = linalg.pooling_nwc_sum ins(%x, %window : tensor<1x5x8xf32>, tensor<2xf32>) outs(%zeros : !four) -> !four
  %y = linalg.div ins(%sums, %divisors : !four, !four) outs(%zeros : !four) -> !four
  return %y : !four
}

// CHECK-LABEL: @integers(
// CHECK: pool.sum %arg0 channels_last <kernel = [2, 2, 2]> acc(i32)
// CHECK: pool.max %arg1 channels_last <kernel = [2]> unsigned
func.func @integers(%cube: tensor<1x3x3x3x8xi8>, %row: tensor<1x3x8xi8>) -> (tensor<1x2x2x2x8xi32>, tensor<1x2x8xi8>) {
  %zeros = arith.constant dense<0> : tensor<1x2x2x2x8xi32>
  %box = tensor.empty() : tensor<2x2x2xi8>
  %0 = linalg.pooling_ndhwc_sum ins(%cube, %box : tensor<1x3x3x3x8xi8>, tensor<2x2x2xi8>)
         outs(%zeros : tensor<1x2x2x2x8xi32>) -> tensor<1x2x2x2x8xi32>
  %least = arith.constant dense<0> : tensor<1x2x8xi8>
  %pair = tensor.empty() : tensor<2xi8>
  %1 = linalg.pooling_nwc_max_unsigned ins(%row, %pair : tensor<1x3x8xi8>, tensor<2xi8>)
         outs(%least : tensor<1x2x8xi8>) -> tensor<1x2x8xi8>
  return %0, %1 : tensor<1x2x2x2x8xi32>, tensor<1x2x8xi8>
}
