// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(convert-onnx-to-pool)' -verify-diagnostics \
// RUN:   | FileCheck %s

!t = tensor<1x2x?x?xf32>
!at = tensor<1x2x?x?xi64>

// ONNX lists all the pads before, then all those after.
// CHECK-LABEL: @window(
// CHECK-NEXT: pool.avg %arg0 channels_first <kernel = [3, 4], stride = [2, 1], dilation = [1, 2], pad_before = [1, 2], pad_after = [0, 3], rounding = ceil> acc(f32) count_include_pad :
func.func @window(%x: !t) -> !t {
  %y = "onnx.AveragePool"(%x) <{kernel_shape = [3, 4], strides = [2, 1], dilations = [1, 2], pads = [1, 2, 0, 3],
                                ceil_mode = 1 : si64, count_include_pad = 1 : si64}> : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @defaults(
// CHECK-NEXT: pool.avg %arg0 channels_first <kernel = [2, 2]> acc(f32) :
// CHECK-NEXT: pool.lp %arg0 channels_first <kernel = [2, 2], padding = same_lower> p(2) :
// CHECK-NEXT: pool.max %arg0 channels_first <kernel = [*, *]> : {{.*}} -> tensor<1x2x1x1xf32>
func.func @defaults(%x: !t) -> (!t, !t, tensor<*xf32>) {
  %a = "onnx.AveragePool"(%x) {kernel_shape = [2, 2]} : (!t) -> !t
  %b = "onnx.LpPool"(%x) {kernel_shape = [2, 2], auto_pad = "SAME_LOWER"} : (!t) -> !t
  %c = "onnx.GlobalMaxPool"(%x) : (!t) -> tensor<*xf32>
  return %a, %b, %c : !t, !t, tensor<*xf32>
}

// CHECK-LABEL: @indices(
// CHECK-NEXT: pool.max_with_indices {{.*}} numbering(column_major)
func.func @indices(%x: !t) -> !at {
  %y, %at = "onnx.MaxPool"(%x) {kernel_shape = [2, 2], storage_order = 1 : si64} : (!t) -> (!t, !at)
  return %at : !at
}

// CHECK-LABEL: @no_indices(
// CHECK-NEXT: pool.max %arg0
// CHECK-NEXT: pool.max %arg0
// CHECK-NEXT: pool.max %arg0
// CHECK-NEXT: return
func.func @no_indices(%x: !t) -> (!t, !t, !t) {
  %a, %unused = "onnx.MaxPool"(%x) {kernel_shape = [2, 2]} : (!t) -> (!t, !at)
  %b, %none = "onnx.MaxPool"(%x) {kernel_shape = [2, 2]} : (!t) -> (!t, none)
  %c = "onnx.MaxPoolSingleOut"(%x) {kernel_shape = [2, 2]} : (!t) -> !t
  return %a, %b, %c : !t, !t, !t
}

// CHECK-LABEL: @flat_indices(
// CHECK: tensor.collapse_shape {{.*}} : tensor<1x3x4xi64> into tensor<12xi64>
func.func @flat_indices(%x: tensor<1x3x5xf32>) -> tensor<12xi64> {
  // expected-warning @+1 {{indices are typed flat}}
  %y, %at = "onnx.MaxPool"(%x) {kernel_shape = [2]} : (tensor<1x3x5xf32>) -> (tensor<1x3x4xf32>, tensor<12xi64>)
  return %at : tensor<12xi64>
}
