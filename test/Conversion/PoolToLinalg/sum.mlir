// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg{runtime-checks=off})' \
// RUN:   | FileCheck %s --implicit-check-not=tensor.pad --implicit-check-not=linalg.generic

// CHECK-LABEL: @whole_windows(
// CHECK: %[[SIX:.*]] = arith.constant 6.000000e+00 : f32
// CHECK: %[[SUMS:.*]] = linalg.pooling_nhwc_sum {{.*}} ins(%arg0,
// CHECK: linalg.generic {{.*}} ins(%[[SUMS]]
// CHECK-NEXT: ^bb0(%[[SUM:[a-z]+]]: f32,
// CHECK-NEXT: arith.divf %[[SUM]], %[[SIX]]
func.func @whole_windows(%x: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %y = pool.avg %x channels_last <kernel = [2, 3], stride = [2, 2]> acc(f32)
         : tensor<?x?x?x?xf32> -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// The taps are counted from the size of the input, not from that of the output.
// CHECK-LABEL: @border_windows(
// CHECK: %[[W:.*]] = tensor.dim %arg0
// CHECK: tensor.pad
// CHECK: linalg.pooling_nwc_sum
// CHECK: linalg.generic
// CHECK:   %[[AT:.*]] = linalg.index 1
// CHECK:   %[[START:.*]] = arith.muli %[[AT]]
// CHECK:   %[[REST:.*]] = arith.subi %[[W]], %[[START]]
// CHECK:   arith.minsi %[[REST]]
func.func @border_windows(%x: tensor<1x?x2xf32>) -> tensor<1x?x2xf32> {
  %y = pool.avg %x channels_last <kernel = [3], stride = [2], pad_after = [1]> acc(f32)
         : tensor<1x?x2xf32> -> tensor<1x?x2xf32>
  return %y : tensor<1x?x2xf32>
}

// For 4 taps the multiplier is 2^30 + 1, and the shift 32.
// CHECK-LABEL: @integer(
// CHECK-DAG: %[[MULTIPLIER:.*]] = arith.constant 1073741825 : i64
// CHECK-DAG: %[[SHIFT:.*]] = arith.constant 32 : i64
// CHECK: linalg.pooling_nhwc_sum {{.*}} -> tensor<1x2x2x2xi32>
// CHECK: linalg.generic
// CHECK:   arith.muli %{{.*}}, %[[MULTIPLIER]]
// CHECK:   arith.shrsi %{{.*}}, %[[SHIFT]]
func.func @integer(%x: tensor<1x3x3x2xi8>) -> tensor<1x2x2x2xi8> {
  %y = pool.avg %x channels_last <kernel = [2, 2]> acc(i32) : tensor<1x3x3x2xi8> -> tensor<1x2x2x2xi8>
  return %y : tensor<1x2x2x2xi8>
}

// Two halves could overflow a half.
// CHECK-LABEL: @half_accumulator(
// CHECK: linalg.pooling_nwc_sum {{.*}} -> tensor<1x1x2xf32>
// CHECK: linalg.generic
func.func @half_accumulator(%x: tensor<1x2x2xf16>) -> tensor<1x1x2xf16> {
  %y = pool.avg %x channels_last <kernel = [*]> acc(f16) : tensor<1x2x2xf16> -> tensor<1x1x2xf16>
  return %y : tensor<1x1x2xf16>
}

// CHECK-LABEL: @long_sums(
// CHECK: linalg.pooling_nwc_sum {{.*}} -> tensor<1x1x2xf64>
// CHECK: linalg.generic
// CHECK: linalg.pooling_nwc_sum {{.*}} -> tensor<1x1x2xi64>
// CHECK: linalg.generic
func.func @long_sums(%x: tensor<1x?x2xf32>, %q: tensor<1x?x2xi8>) -> (tensor<1x1x2xf32>, tensor<1x1x2xi8>) {
  %0 = pool.avg %x channels_last <kernel = [*]> acc(f32) : tensor<1x?x2xf32> -> tensor<1x1x2xf32>
  %1 = pool.avg %q channels_last <kernel = [*]> acc(i32) : tensor<1x?x2xi8> -> tensor<1x1x2xi8>
  return %0, %1 : tensor<1x1x2xf32>, tensor<1x1x2xi8>
}

// CHECK-LABEL: @norm(
// CHECK: linalg.generic
// CHECK:   arith.mulf
// CHECK: linalg.pooling_ncw_sum
// CHECK: linalg.generic
// CHECK:   math.sqrt
func.func @norm(%x: tensor<1x2x?xf32>) -> tensor<1x2x?xf32> {
  %y = pool.lp %x channels_first <kernel = [3]> p(2) : tensor<1x2x?xf32> -> tensor<1x2x?xf32>
  return %y : tensor<1x2x?xf32>
}
