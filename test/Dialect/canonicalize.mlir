// RUN: %dialect-opt %s -p 'builtin.module(canonicalize)' | FileCheck %s

// CHECK-LABEL: @unused_indices(
// CHECK-NEXT: %[[Y:.*]] = pool.max %arg0 channels_first <kernel = [2]> unsigned :
// CHECK-NEXT: return %[[Y]]
func.func @unused_indices(%x: tensor<1x2x9xi8>) -> tensor<1x2x8xi8> {
  %y, %at = pool.max_with_indices %x channels_first <kernel = [2]> numbering(plane) unsigned
              : tensor<1x2x9xi8> -> tensor<1x2x8xi8>, tensor<1x2x8xi64>
  return %y : tensor<1x2x8xi8>
}

// A norm takes magnitudes, and zero points that differ shift each element.
// CHECK-LABEL: @identities(
// CHECK-NEXT: %[[NORM:.*]] = pool.lp %arg0
// CHECK-NEXT: %[[SHIFTED:.*]] = pool.avg %arg1
// CHECK-NEXT: return %arg0, %arg0, %[[NORM]], %arg1, %[[SHIFTED]]
!f = tensor<1x5x2xf32>
!i = tensor<1x5x2xi8>
func.func @identities(%x: !f, %q: !i, %a: i8, %b: i8) -> (!f, !f, !f, !i, !i) {
  %0 = pool.max %x channels_last <kernel = [1]> : !f -> !f
  %1 = pool.avg %x channels_last <kernel = [*], outputs = [5]> acc(f32) : !f -> !f
  %2 = pool.lp %x channels_last <kernel = [1]> p(2) : !f -> !f
  %3 = pool.avg %q channels_last <kernel = [1]> acc(i32) zero_points(%a, %a : i8, i8) : !i -> !i
  %4 = pool.avg %q channels_last <kernel = [1]> acc(i32) zero_points(%a, %b : i8, i8) : !i -> !i
  return %0, %1, %2, %3, %4 : !f, !f, !f, !i, !i
}

// CHECK-LABEL: @static_input(
// CHECK-NEXT: %[[Y:.*]] = pool.max %arg0 {{.*}} : tensor<1x9x2xf32> -> tensor<1x4x2xf32>
// CHECK-NEXT: tensor.cast %[[Y]] : tensor<1x4x2xf32> to tensor<?x?x?xf32>
func.func @static_input(%x: tensor<1x9x2xf32>) -> tensor<?x?x?xf32> {
  %any = tensor.cast %x : tensor<1x9x2xf32> to tensor<?x?x?xf32>
  %y = pool.max %any channels_last <kernel = [3], stride = [2]> : tensor<?x?x?xf32> -> tensor<?x?x?xf32>
  return %y : tensor<?x?x?xf32>
}

// What the verifier would reject stays a run-time matter.
// CHECK-LABEL: @invalid_if_static(
// CHECK: %[[ANY:.*]] = tensor.cast
// CHECK: pool.max %[[ANY]]
// CHECK: pool.max %[[ANY]] channels_last <kernel = [1], stride = [%c0]>
func.func @invalid_if_static(%x: tensor<1x2x2xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %c0 = arith.constant 0 : index
  %any = tensor.cast %x : tensor<1x2x2xf32> to tensor<?x?x?xf32>
  %0 = pool.max %any channels_last <kernel = [3]> : tensor<?x?x?xf32> -> tensor<?x?x?xf32>
  %1 = pool.max %any channels_last <kernel = [1], stride = [%c0]> : tensor<?x?x?xf32> -> tensor<?x?x?xf32>
  return %0, %1 : tensor<?x?x?xf32>, tensor<?x?x?xf32>
}

// CHECK-LABEL: @constant_values(
// CHECK-NEXT: pool.avg %arg0 channels_first <kernel = [3, %arg1], stride = [1, 3]> acc(f32) divisor(3) :
func.func @constant_values(%x: tensor<1x2x?x?xf32>, %k: index) -> tensor<1x2x?x?xf32> {
  %c3 = arith.constant 3 : index
  %y = pool.avg %x channels_first <kernel = [%c3, %k], stride = [1, %c3]> acc(f32) divisor(%c3)
         : tensor<1x2x?x?xf32> -> tensor<1x2x?x?xf32>
  return %y : tensor<1x2x?x?xf32>
}

// 7 to 2 has the windows 0-3 and 3-6. Those of 8 to 3 are 3, 4 and 3 long.
// CHECK-LABEL: @regular_windows(
// CHECK-NEXT: pool.max %arg0 channels_first <kernel = [4, *], stride = [3, 1], outputs = [1, 3]>
func.func @regular_windows(%x: tensor<1x2x7x8xf32>) -> tensor<1x2x2x3xf32> {
  %y = pool.max %x channels_first <kernel = [*, *], outputs = [2, 3]> : tensor<1x2x7x8xf32> -> tensor<1x2x2x3xf32>
  return %y : tensor<1x2x2x3xf32>
}

// CHECK-LABEL: @kernel_is_size(
// CHECK-NEXT: pool.max %arg0 channels_first <kernel = [*]> : tensor<1x2x?xf32> -> tensor<1x2x1xf32>
func.func @kernel_is_size(%x: tensor<1x2x?xf32>) -> tensor<1x2x?xf32> {
  %c2 = arith.constant 2 : index
  %width = tensor.dim %x, %c2 : tensor<1x2x?xf32>
  %y = pool.max %x channels_first <kernel = [%width]> : tensor<1x2x?xf32> -> tensor<1x2x?xf32>
  return %y : tensor<1x2x?xf32>
}
