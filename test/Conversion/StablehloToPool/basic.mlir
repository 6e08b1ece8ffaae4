// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(convert-stablehlo-to-pool)' -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: @max(
// CHECK-NEXT: pool.max %arg0 channels_last <kernel = [3, 3], stride = [2, 2], pad_after = [1, 1]> :
// CHECK-NEXT: return
func.func @max(%x: tensor<1x8x8x4xf32>) -> tensor<1x4x4x4xf32> {
  %low = "stablehlo.constant"() <{value = dense<0xFF800000> : tensor<f32>}> : () -> tensor<f32>
  %y = "stablehlo.reduce_window"(%x, %low) <{window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>,
      padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %m = "stablehlo.maximum"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%m) : (tensor<f32>) -> ()
  }) : (tensor<1x8x8x4xf32>, tensor<f32>) -> tensor<1x4x4x4xf32>
  return %y : tensor<1x4x4x4xf32>
}

// Older exporters write lists as tensors, and attributes for properties.
// CHECK-LABEL: @average(
// CHECK-NEXT: pool.avg %arg0 channels_first <kernel = [4]> acc(f32) :
// CHECK-NEXT: return
func.func @average(%x: tensor<2x3x9xf32>) -> tensor<2x3x6xf32> {
  %zero = "stablehlo.constant"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %sum = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %m = "stablehlo.add"(%b, %a) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%m) : (tensor<f32>) -> ()
  }) {window_dimensions = dense<[1, 1, 4]> : tensor<3xi64>} : (tensor<2x3x9xf32>, tensor<f32>) -> tensor<2x3x6xf32>
  %four = "stablehlo.constant"() {value = dense<4.0> : tensor<f32>} : () -> tensor<f32>
  %fours = "stablehlo.broadcast_in_dim"(%four) {broadcast_dimensions = array<i64>} : (tensor<f32>) -> tensor<2x3x6xf32>
  %y = "stablehlo.divide"(%sum, %fours) : (tensor<2x3x6xf32>, tensor<2x3x6xf32>) -> tensor<2x3x6xf32>
  return %y : tensor<2x3x6xf32>
}

// -----

!t = tensor<4x4xf32>
!s = tensor<f32>
func.func @left(%x: !t, %init: !s, %cube: tensor<2x2x2x2xf32>) {
  // expected-remark @+1 {{'stablehlo.reduce_window' is left as it is, since its body is not one maximum, minimum or add}}
  %0 = "stablehlo.reduce_window"(%x, %init) <{window_dimensions = array<i64: 1, 1>}> ({
  ^bb0(%a: !s, %b: !s):
    %m = "stablehlo.multiply"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%m) : (!s) -> ()
  }) : (!t, !s) -> !t
  // expected-remark @+1 {{since its body is not one maximum, minimum or add of its arguments}}
  %1 = "stablehlo.reduce_window"(%x, %init) <{window_dimensions = array<i64: 1, 1>}> ({
  ^bb0(%a: !s, %b: !s):
    %m = "stablehlo.add"(%a, %a) : (!s, !s) -> !s
    "stablehlo.return"(%m) : (!s) -> ()
  }) : (!t, !s) -> !t
  // expected-remark @+1 {{since it reduces several inputs at once}}
  %2:2 = "stablehlo.reduce_window"(%x, %x, %init, %init) <{window_dimensions = array<i64: 1, 1>}> ({
  ^bb0(%a: !s, %b: !s, %c: !s, %d: !s):
    "stablehlo.return"(%a, %b) : (!s, !s) -> ()
  }) : (!t, !t, !s, !s) -> (!t, !t)
  // expected-remark @+1 {{since it dilates its input}}
  %3 = "stablehlo.reduce_window"(%x, %init) <{window_dimensions = array<i64: 1, 1>, base_dilations = array<i64: 1, 2>}> ({
  ^bb0(%a: !s, %b: !s):
    %m = "stablehlo.add"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%m) : (!s) -> ()
  }) : (!t, !s) -> tensor<4x7xf32>
  // expected-remark @+1 {{since its windows do not lie along one to three neighboring axes}}
  %4 = "stablehlo.reduce_window"(%cube, %init) <{window_dimensions = array<i64: 2, 1, 1, 2>}> ({
  ^bb0(%a: !s, %b: !s):
    %m = "stablehlo.add"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%m) : (!s) -> ()
  }) : (tensor<2x2x2x2xf32>, !s) -> tensor<1x2x2x1xf32>
  return
}

// -----

!t = tensor<4x4xf32>
!s = tensor<f32>
func.func @invalid(%x: !t, %init: !s) {
  // expected-error @+1 {{must have an input and an init for each result}}
  %0 = "stablehlo.reduce_window"(%x) : (!t) -> !t
  // expected-error @+1 {{window_dimensions must hold 2 64-bit integers}}
  %1 = "stablehlo.reduce_window"(%x, %init) <{window_dimensions = array<i64: 1>}> ({
  ^bb0(%a: !s, %b: !s):
    %m = "stablehlo.add"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%m) : (!s) -> ()
  }) : (!t, !s) -> !t
  // expected-error @+1 {{each window dimension, stride and dilation must be at least 1}}
  %2 = "stablehlo.reduce_window"(%x, %init) <{window_dimensions = array<i64: 1, 0>}> ({
  ^bb0(%a: !s, %b: !s):
    %m = "stablehlo.add"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%m) : (!s) -> ()
  }) : (!t, !s) -> !t
  // expected-error @+1 {{width}}
  %3 = "stablehlo.reduce_window"(%x, %init) <{window_dimensions = array<i64: 1, 2>}> ({
  ^bb0(%a: !s, %b: !s):
    %m = "stablehlo.add"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%m) : (!s) -> ()
  }) : (!t, !s) -> !t
  return
}
