// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(convert-tosa-to-pool)' -split-input-file -verify-diagnostics | FileCheck %s

// At a scale of 0.05 and a zero point of -100, 0 is stored as -100 and 6 as 20.
// CHECK-LABEL: @relu6(
// CHECK: pool.avg {{.*}} <kernel = [3, 2], stride = [2, 1], padding = same_upper> acc(i32) after
// CHECK-DAG: %[[LOW:.*]] = arith.constant -100 : i8
// CHECK-DAG: %[[HIGH:.*]] = arith.constant 20 : i8
// CHECK: %[[RAISED:.*]] = arith.maxsi %{{.*}}, %[[LOW]]
// CHECK: arith.minsi %[[RAISED]], %[[HIGH]]
!t = tensor<1x?x?x4x!quant.uniform<i8:f32, 0.05:-100>>
func.func @relu6(%x: !t) -> !t {
  %y = "tfl.average_pool_2d"(%x) <{filter_height = 3 : i32, filter_width = 2 : i32, fused_activation_function = "RELU6",
                                   padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32}> : (!t) -> !t
  return %y : !t
}

// -----

!t = tensor<1x?x?x4xi8>
func.func @refused(%x: !t) {
  // expected-error @+1 {{the activation RELU needs the scale and the zero point of the result, which the element type 'i8' does not give}}
  %0 = "tfl.max_pool_2d"(%x) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "RELU", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32}> : (!t) -> !t
  // expected-error @+1 {{attribute 'padding' must be SAME or VALID}}
  %1 = "tfl.max_pool_2d"(%x) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "NONE", padding = "FULL", stride_h = 2 : i32, stride_w = 2 : i32}> : (!t) -> !t
  // expected-error @+1 {{needs an i32 as its attribute 'filter_height'}}
  %2 = "tfl.max_pool_2d"(%x) : (!t) -> !t
  return
}
