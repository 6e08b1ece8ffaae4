// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg{runtime-checks=off})' \
// RUN:   | FileCheck %s --implicit-check-not=tensor.pad --implicit-check-not=linalg.generic \
// RUN:     --implicit-check-not=linalg.transpose

// The height is (H + 1 + 0 - 3) / 2 + 1, or 0 if the window does not fit. The
// static width folds.
// CHECK-LABEL: @dynamic_height(
// CHECK-DAG: %[[ONE:.*]] = arith.constant 1 : index
// CHECK-DAG: %[[TWO:.*]] = arith.constant 2 : index
// CHECK-DAG: %[[LESS:.*]] = arith.constant -2 : index
// CHECK-DAG: %[[MINUS_INF:.*]] = arith.constant 0xFF800000 : f32
// CHECK: %[[H:.*]] = tensor.dim %arg0, %[[ONE]]
// CHECK: %[[SLACK:.*]] = arith.addi %[[H]], %[[LESS]]
// CHECK: %[[STEPS:.*]] = arith.divui %[[SLACK]], %[[TWO]]
// CHECK: %[[COUNT:.*]] = arith.addi %[[STEPS]], %[[ONE]]
// CHECK: %[[OH:.*]] = arith.select %{{.*}}, %[[COUNT]]
// CHECK: %[[EMPTY:.*]] = tensor.empty(%[[OH]]) : tensor<1x?x8x4xf32>
// CHECK: %[[PADDED:.*]] = tensor.pad %arg0 low[0, 1, 0, 0] high[0, 0, 2, 0]
// CHECK:   tensor.yield %[[MINUS_INF]]
// CHECK: %[[INIT:.*]] = linalg.fill ins(%[[MINUS_INF]] : f32) outs(%[[EMPTY]]
// CHECK: linalg.pooling_nhwc_max {{.*}}strides = dense<[2, 1]>{{.*}} ins(%[[PADDED]], {{.*}}, tensor<3x3xf32>) outs(%[[INIT]]
func.func @dynamic_height(%x: tensor<1x?x8x4xf32>) -> tensor<1x?x8x4xf32> {
  %y = pool.max %x channels_last <kernel = [3, 3], stride = [2, 1], pad_before = [1, 0], pad_after = [0, 2]>
         : tensor<1x?x8x4xf32> -> tensor<1x?x8x4xf32>
  return %y : tensor<1x?x8x4xf32>
}

// CHECK-LABEL: @dilated_channels_first(
// CHECK: linalg.pooling_ncw_max {dilations = dense<3>
func.func @dilated_channels_first(%x: tensor<1x2x9xi8>) -> tensor<1x2x6xi8> {
  %y = pool.max %x channels_first <kernel = [2], dilation = [3]> : tensor<1x2x9xi8> -> tensor<1x2x6xi8>
  return %y : tensor<1x2x6xi8>
}

// CHECK-LABEL: @unsigned(
// CHECK: linalg.pooling_nhwc_max_unsigned
func.func @unsigned(%x: tensor<1x4x4x2xi8>) -> tensor<1x3x3x2xi8> {
  %y = pool.max %x channels_last <kernel = [2, 2]> unsigned : tensor<1x4x4x2xi8> -> tensor<1x3x3x2xi8>
  return %y : tensor<1x3x3x2xi8>
}

// CHECK-LABEL: @ignore_nan(
// CHECK: %[[KEYS:.*]] = linalg.generic
// CHECK: %[[MAX:.*]] = linalg.pooling_nhwc_max {{.*}} ins(%[[KEYS]], {{.*}} -> tensor<1x3x3x2xi16>
// CHECK: linalg.generic {{.*}} ins(%[[MAX]]
func.func @ignore_nan(%x: tensor<1x4x4x2xf16>) -> tensor<1x3x3x2xf16> {
  %y = pool.max %x channels_last <kernel = [2, 2]> ignore_nan : tensor<1x4x4x2xf16> -> tensor<1x3x3x2xf16>
  return %y : tensor<1x3x3x2xf16>
}

// CHECK-LABEL: @global(
// CHECK: %[[H:.*]] = tensor.dim
// CHECK: %[[W:.*]] = tensor.dim
// CHECK: %[[WINDOW:.*]] = tensor.empty(%[[H]], %[[W]])
// CHECK: linalg.pooling_nchw_max {{.*}} ins(%arg0, %[[WINDOW]]
func.func @global(%x: tensor<1x3x?x?xf32>) -> tensor<1x3x1x1xf32> {
  %y = pool.max %x channels_first <kernel = [*, *]> : tensor<1x3x?x?xf32> -> tensor<1x3x1x1xf32>
  return %y : tensor<1x3x1x1xf32>
}

// linalg has no channels-first op in 3-D, so channels are viewed as images.
// CHECK-LABEL: @three_axes(
// CHECK: tensor.collapse_shape %arg0
// CHECK: linalg.pooling_ndhwc_max {{.*}} -> tensor<6x3x3x3x1xf32>
// CHECK: tensor.expand_shape {{.*}} into tensor<2x3x3x3x3xf32>
func.func @three_axes(%x: tensor<2x3x4x4x4xf32>) -> tensor<2x3x3x3x3xf32> {
  %y = pool.max %x channels_first <kernel = [2, 2, 2]> : tensor<2x3x4x4x4xf32> -> tensor<2x3x3x3x3xf32>
  return %y : tensor<2x3x3x3x3xf32>
}

// CHECK-LABEL: @indices(
// CHECK: linalg.generic {{.*}} outs({{.*}} : tensor<1x2x8xf32>, tensor<1x2x8xi64>)
// CHECK:   scf.for
// CHECK:     tensor.extract %arg0
func.func @indices(%x: tensor<1x2x8xf32>) -> tensor<1x2x8xi64> {
  %y, %at = pool.max_with_indices %x channels_first <kernel = [2], pad_before = [1]> numbering(plane)
              : tensor<1x2x8xf32> -> tensor<1x2x8xf32>, tensor<1x2x8xi64>
  return %at : tensor<1x2x8xi64>
}

// CHECK-LABEL: @empty_batch(
// CHECK-NEXT: %[[Y:.*]] = tensor.empty() : tensor<0x4x2xf32>
// CHECK-NEXT: return %[[Y]]
func.func @empty_batch(%x: tensor<0x4x2xf32>) -> tensor<0x4x2xf32> {
  %y = pool.max %x channels_last <kernel = [2], pad_after = [1]> : tensor<0x4x2xf32> -> tensor<0x4x2xf32>
  return %y : tensor<0x4x2xf32>
}
