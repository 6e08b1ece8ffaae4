// RUN: %dialect-opt %s -p 'builtin.module(pool-fuse{explain})' -verify-diagnostics | FileCheck %s

!in = tensor<1x8x2xf32>
!out = tensor<1x4x2xf32>
!pair = tensor<1x1x2xf32>

// A clamp never falls, so it runs once for each output.
// CHECK-LABEL: @rising(
// CHECK-NEXT: pool.max %arg0 {{.*}}> after {
// CHECK: arith.maximumf {{.*}} fastmath<nsz>
func.func @rising(%x: !in) -> !out {
  %r = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32} : (!in) -> !in
  // expected-remark @+1 {{fused 'tosa.clamp' by moving it behind the pool}}
  %y = pool.max %r channels_last <kernel = [2], stride = [2]> : !in -> !out
  return %y : !out
}

// A window of padding alone gives -inf, which the clamp would raise.
// CHECK-LABEL: @empty_window(
// CHECK-NEXT: pool.max %arg0 {{.*}}> before {
func.func @empty_window(%x: !in) -> tensor<1x5x2xf32> {
  %r = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32} : (!in) -> !in
  // expected-remark @+1 {{fused 'tosa.clamp' before the pool}}
  %y = pool.max %r channels_last <kernel = [2], stride = [2], pad_after = [2]> : !in -> tensor<1x5x2xf32>
  return %y : tensor<1x5x2xf32>
}

// The clamp makes ties, which would move an index.
// CHECK-LABEL: @indices(
// CHECK-NEXT: pool.max_with_indices %arg0 {{.*}} before {
// CHECK-NOT: fastmath
func.func @indices(%x: !in) -> tensor<1x4x2xi64> {
  %r = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32} : (!in) -> !in
  // expected-remark @+1 {{fused 'tosa.clamp' before the pool}}
  %y:2 = pool.max_with_indices %r channels_last <kernel = [2], stride = [2]> numbering(plane) : !in -> !out, tensor<1x4x2xi64>
  return %y#1 : tensor<1x4x2xi64>
}

// Only the sign of each channel's scale stays in front.
// CHECK-LABEL: @both_signs(
// CHECK: %[[SIGNS:.*]] = arith.constant dense<[0, -2147483648]> : tensor<2xi32>
// CHECK: pool.max %arg0 {{.*}} before(%[[SIGNS]] : tensor<2xi32>)
func.func @both_signs(%x: !in) -> !out {
  %scales = "tosa.const"() <{values = dense<[[[2.0, -3.0]]]> : !pair}> : () -> !pair
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %s = tosa.mul %x, %scales, %none : (!in, !pair, tensor<1xi8>) -> !in
  %t = tosa.add %s, %scales : (!in, !pair) -> !in
  %r = tosa.clamp %t {min_val = 0.0 : f32, max_val = 6.0 : f32} : (!in) -> !in
  // expected-remark @+1 {{fused 'tosa.mul' + 'tosa.add' + 'tosa.clamp' by moving it behind the pool}}
  %y = pool.max %r channels_last <kernel = [2], stride = [2]> : !in -> !out
  return %y : !out
}

// Zero times an infinity is NaN, which a max of the elements would not see.
// CHECK-LABEL: @zero_scale(
// CHECK: pool.max %arg0 {{.*}} before(%{{.*}} : tensor<2xf32>)
// CHECK-NOT: after
func.func @zero_scale(%x: !in) -> !out {
  %scales = "tosa.const"() <{values = dense<[[[2.0, 0.0]]]> : !pair}> : () -> !pair
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %s = tosa.mul %x, %scales, %none : (!in, !pair, tensor<1xi8>) -> !in
  // expected-remark @+1 {{fused 'tosa.mul' before the pool}}
  %y = pool.max %s channels_last <kernel = [2], stride = [2]> : !in -> !out
  return %y : !out
}

// CHECK-LABEL: @token_mixer(
// CHECK-NEXT: pool.avg %arg0 {{.*}} after(%arg0 : tensor<1x?x2xf32>)
// CHECK-NOT: tosa.
!open = tensor<1x?x2xf32>
func.func @token_mixer(%x: !open) -> !open {
  // expected-remark @+1 {{fused 'tosa.sub' after the pool}}
  %y = pool.avg %x channels_last <kernel = [3], pad_before = [1], pad_after = [1]> acc(f32) : !open -> !open
  %d = tosa.sub %y, %x : (!open, !open) -> !open
  return %d : !open
}

// CHECK-LABEL: @broadcast_at_run_time(
// CHECK: tosa.sub
func.func @broadcast_at_run_time(%x: !open, %other: !open) -> !open {
  // expected-remark @+1 {{left 'tosa.sub' after the pool, since a dynamic size of one operand might be 1 at run time}}
  %y = pool.max %x channels_last <kernel = [3]> : !open -> !open
  %d = tosa.sub %y, %other : (!open, !open) -> !open
  return %d : !open
}

// CHECK-LABEL: @other_users(
// CHECK-NEXT: tosa.abs
// CHECK-NEXT: pool.max
// CHECK-NEXT: tosa.abs
func.func @other_users(%x: !in) -> (!in, !out, !out) {
  %a = tosa.abs %x : (!in) -> !in
  // expected-remark @+2 {{left 'tosa.abs' before the pool, since another op reads its result too}}
  // expected-remark @+1 {{left 'tosa.abs' after the pool, since another op reads the pool's result too}}
  %y = pool.max %a channels_last <kernel = [2], stride = [2]> : !in -> !out
  %z = tosa.abs %y : (!out) -> !out
  return %a, %y, %z : !in, !out, !out
}

// CHECK-LABEL: @costly(
// CHECK-NEXT: tosa.exp
func.func @costly(%x: !in) -> tensor<1x6x2xf32> {
  %e = tosa.exp %x : (!in) -> !in
  // expected-remark @+1 {{left 'tosa.exp' before the pool, since the windows overlap, so it is faster in a pass of its own than at each load}}
  %y = pool.avg %e channels_last <kernel = [3]> acc(f32) : !in -> tensor<1x6x2xf32>
  return %y : tensor<1x6x2xf32>
}

// The op between the pool and the transpose back does not keep them apart.
// CHECK-LABEL: @through_transposes(
// CHECK-NOT: transpose
// CHECK: pool.avg %arg0 channels_first {{.*}} before {
// CHECK: after(%{{.*}} : tensor<2xf32>)
// CHECK-NOT: transpose
func.func @through_transposes(%x: tensor<1x2x8xf32>, %shifts: !pair) -> tensor<1x2x4xf32> {
  %t = tosa.transpose %x {perms = array<i32: 0, 2, 1>} : (tensor<1x2x8xf32>) -> !in
  %a = tosa.abs %t : (!in) -> !in
  // expected-remark @+4 {{fused 'tosa.abs' before the pool}}
  // expected-remark @+3 {{fused 'tosa.add' after the pool}}
  // expected-remark @+2 {{fused 'tosa.transpose' by pooling in the other layout}}
  // expected-remark @+1 {{fused 'tosa.transpose' after the pool}}
  %y = pool.avg %a channels_last <kernel = [2], stride = [2]> acc(f32) : !in -> !out
  %s = tosa.add %y, %shifts : (!out, !pair) -> !out
  %z = tosa.transpose %s {perms = array<i32: 0, 2, 1>} : (!out) -> tensor<1x2x4xf32>
  return %z : tensor<1x2x4xf32>
}

// CHECK-LABEL: @concat(
// CHECK: %[[Y:.*]] = pool.max
// CHECK: tensor.insert_slice %[[Y]] into %{{.*}}[0, 0, 2] [1, 4, 2]
func.func @concat(%x: !in, %other: !out) -> tensor<1x4x4xf32> {
  // expected-remark @+1 {{fused 'tosa.concat' by writing}}
  %y = pool.max %x channels_last <kernel = [2], stride = [2]> : !in -> !out
  %z = tosa.concat %other, %y {axis = 2 : i32} : (!out, !out) -> tensor<1x4x4xf32>
  return %z : tensor<1x4x4xf32>
}
