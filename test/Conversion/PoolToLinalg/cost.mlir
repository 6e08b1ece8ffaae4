// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg{explain})' -verify-diagnostics | FileCheck %s
// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg{separable=false})' | FileCheck %s --check-prefix=ONE

// CHECK-LABEL: @large_window(
// CHECK: %[[COARSE:.*]] = linalg.pooling_nhwc_max {dilations = dense<3> {{.*}} tensor<3x3xf32>
// CHECK: linalg.pooling_nhwc_max {dilations = dense<1> {{.*}} ins(%[[COARSE]], {{.*}} tensor<3x3xf32>
// CHECK-NOT: linalg.pooling
// ONE-LABEL: @large_window(
// ONE: linalg.pooling_nhwc_max {{.*}} tensor<9x9xf32>
// ONE-NOT: linalg.pooling
// ONE: return
func.func @large_window(%x: tensor<1x?x?x256xf32>) -> tensor<1x?x?x256xf32> {
  // expected-remark @+1 {{a chain of 2 named ops}}
  %y = pool.max %x channels_last <kernel = [9, 9], padding = same_upper> : tensor<1x?x?x256xf32> -> tensor<1x?x?x256xf32>
  return %y : tensor<1x?x?x256xf32>
}

// CHECK-LABEL: @small_window(
// CHECK: linalg.pooling_nhwc_max {{.*}} tensor<7x7xi8>
// CHECK-NOT: linalg.{{pooling|generic}}
// CHECK: return
func.func @small_window(%x: tensor<1x?x?x8xi8>) -> tensor<1x?x?x8xi8> {
  // expected-remark @+1 {{one named op}}
  %y = pool.max %x channels_last <kernel = [7, 7], padding = same_upper> : tensor<1x?x?x8xi8> -> tensor<1x?x?x8xi8>
  return %y : tensor<1x?x?x8xi8>
}

// A sum cannot overlap its parts, so it adds the odd tap from the input.
// CHECK-LABEL: @prime_sum(
// CHECK: %[[COARSE:.*]] = linalg.pooling_nwc_sum {{.*}} ins(%arg0, {{.*}} tensor<4xi16>)
// CHECK: %[[MOST:.*]] = linalg.pooling_nwc_sum {{.*}} tensor<4xi32>)
// CHECK: %[[REST:.*]] = tensor.extract_slice %arg0[0, 16, 0] [1, 100, 8]
// CHECK: linalg.pooling_nwc_sum {{.*}} ins(%[[REST]], {{.*}} tensor<1xi32>) outs(%[[MOST]]
func.func @prime_sum(%x: tensor<1x116x8xi8>) -> tensor<1x100x8xi32> {
  // expected-remark @+1 {{a chain of 3 named ops}}
  %y = pool.sum %x channels_last <kernel = [17]> acc(i32) : tensor<1x116x8xi8> -> tensor<1x100x8xi32>
  return %y : tensor<1x100x8xi32>
}

// CHECK-LABEL: @stated_result(
// CHECK: linalg.pooling_nhwc_max {{.*}} : tensor<1x7x7x8xf32>, tensor<7x7xf32>)
func.func @stated_result(%x: tensor<1x?x?x8xf32>) -> tensor<1x1x1x8xf32> {
  // expected-remark @+1 {{one named op}}
  %y = pool.max %x channels_last <kernel = [7, 7]> : tensor<1x?x?x8xf32> -> tensor<1x1x1x8xf32>
  return %y : tensor<1x1x1x8xf32>
}

// CHECK-LABEL: @clipped(
// CHECK-NOT: tensor.pad
// CHECK: linalg.pooling_ncw_max {{.*}} ins(%arg0, %{{.*}} : tensor<1x8x7xf32>, tensor<7xf32>)
func.func @clipped(%x: tensor<1x8x7xf32>) -> tensor<1x8x1xf32> {
  // expected-remark @+1 {{one named op}}
  %y = pool.max %x channels_first <kernel = [1000], stride = [1000], rounding = ceil> : tensor<1x8x7xf32> -> tensor<1x8x1xf32>
  return %y : tensor<1x8x1xf32>
}

// CHECK-LABEL: @clipped_at_run_time(
// CHECK: linalg.pooling_ncw_max {{.*}} tensor<?xf32>)
func.func @clipped_at_run_time(%x: tensor<1x8x?xf32>) -> tensor<1x8x?xf32> {
  // expected-remark @+1 {{named ops, with the window clipped at run time if the input is short}}
  %y = pool.max %x channels_first <kernel = [1001], padding = same_upper> : tensor<1x8x?xf32> -> tensor<1x8x?xf32>
  return %y : tensor<1x8x?xf32>
}

// CHECK-LABEL: @loops(
// CHECK-NOT: {{tensor.pad|linalg.pooling}}
// CHECK: return
func.func @loops(%x: tensor<1x8x?xf32>, %small: tensor<1x8x4xf32>, %stride: index) {
  // expected-remark @+1 {{loops over each window's taps, as the windows differ in length}}
  %0 = pool.max %x channels_first <kernel = [*], outputs = [3]> : tensor<1x8x?xf32> -> tensor<1x8x3xf32>
  // expected-remark @+1 {{as a stride or a dilation is a run-time value}}
  %1 = pool.max %x channels_first <kernel = [2], stride = [%stride]> : tensor<1x8x?xf32> -> tensor<1x8x?xf32>
  // expected-remark @+1 {{as the padding is far larger than the input}}
  %2 = pool.max %small channels_first <kernel = [2], stride = [1000000], pad_before = [1000000]> : tensor<1x8x4xf32> -> tensor<1x8x2xf32>
  return
}
