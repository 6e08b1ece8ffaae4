// RUN: %dialect-opt %s -canonicalize | FileCheck %s

!any = tensor<1x?x1xf32>
!indices = tensor<1x?x1xi64>

// CHECK-LABEL: @one_region(
// CHECK: pool.max_into {{.*}} after
// CHECK: outs(%arg1 : tensor<1x2x1xf32>)
func.func @one_region(%x: tensor<1x4x1xf32>, %out: tensor<1x2x1xf32>) -> !any {
  %hidden = tensor.cast %out : tensor<1x2x1xf32> to !any
  %y = pool.max_into %x channels_last <kernel = [2], stride = [2]> after {
  ^bb0(%max: f32):
    %size = math.absf %max : f32
    pool.yield %size : f32
  } outs(%hidden : !any) : tensor<1x4x1xf32> -> !any
  return %y : !any
}

// Both results keep one shape.
// CHECK-LABEL: @one_of_two(
// CHECK: pool.max_with_indices_into {{.*}} -> tensor<1x2x1xf32>, tensor<1x2x1xi64>
func.func @one_of_two(%x: !any, %out: tensor<1x2x1xf32>, %places: !indices) -> (!any, !indices) {
  %hidden = tensor.cast %out : tensor<1x2x1xf32> to !any
  %y, %at = pool.max_with_indices_into %x channels_last <kernel = [2], stride = [2]> numbering(plane)
              outs(%hidden, %places : !any, !indices) : !any -> !any, !indices
  return %y, %at : !any, !indices
}

// What would be an error if it were static stays a check.
// CHECK-LABEL: @wrong_destination(
// CHECK: pool.assert %false, "the destination must have the shape of the result"
func.func @wrong_destination(%x: tensor<1x4x1xf32>, %out: tensor<1x3x1xf32>) -> !any {
  %hidden = tensor.cast %out : tensor<1x3x1xf32> to !any
  %y = pool.max_into %x channels_last <kernel = [2], stride = [2]> outs(%hidden : !any)
         : tensor<1x4x1xf32> -> !any
  return %y : !any
}
