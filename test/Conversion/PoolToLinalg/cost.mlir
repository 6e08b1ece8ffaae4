// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg{explain})' -verify-diagnostics | FileCheck %s
// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg{separable=false})' | FileCheck %s --check-prefix=ONE

// CHECK-LABEL: @large_window(
// CHECK: %[[COLUMNS:.*]] = linalg.pooling_nhwc_max {{.*}} tensor<9x1xf32>
// CHECK: linalg.pooling_nhwc_max {{.*}} ins(%[[COLUMNS]], {{.*}} tensor<1x9xf32>
// ONE-LABEL: @large_window(
// ONE: linalg.pooling_nhwc_max {{.*}} tensor<9x9xf32>
// ONE-NOT: linalg.pooling
// ONE: return
func.func @large_window(%x: tensor<1x?x?x8xf32>) -> tensor<1x?x?x8xf32> {
  // expected-remark @+1 {{a named op for each axis}}
  %y = pool.max %x channels_last <kernel = [9, 9], padding = same_upper> : tensor<1x?x?x8xf32> -> tensor<1x?x?x8xf32>
  return %y : tensor<1x?x?x8xf32>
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
  // expected-remark @+1 {{one named op, with the window clipped at run time}}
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
