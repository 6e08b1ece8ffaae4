// RUN: %dialect-opt %s -p 'builtin.module(transform-interpreter,canonicalize,cse)' -split-input-file | FileCheck %s
// RUN: %dialect-opt %s -p 'builtin.module(transform-interpreter,convert-pool-to-vector{explain})' -split-input-file -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PLAN

!in = tensor<1x112x112x64xf32>
!out = tensor<1x56x56x64xf32>

// A band has run-time padding along its own axis alone, and takes in its producer.
// CHECK-LABEL: @consumer(
// CHECK: scf.for
// CHECK: %[[ROWS:.*]] = linalg.abs {{.*}} -> tensor<1x?x112x64xf32>
// CHECK: pool.max %[[ROWS]] {{.*}} pad_before = [%{{.*}}, 1], pad_after = [%{{.*}}, 1]> : {{.*}} -> tensor<1x8x56x64xf32>
// PLAN: the tile kernel (16 lanes along the channels, 3x1 windows together)
func.func @consumer(%x: !in, %room: !in) -> !out {
  %a = linalg.abs ins(%x : !in) outs(%room : !in) -> !in
  %y = pool.max %a channels_last <kernel = [3, 3], stride = [2, 2], pad_before = [1, 1], pad_after = [1, 1]> : !in -> !out
  return %y : !out
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %pool = transform.structured.match ops{["pool.max"]} in %root : (!transform.any_op) -> !transform.any_op
    %abs = transform.structured.match ops{["linalg.abs"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %pool tile_sizes [0, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused, %same = transform.structured.fuse_into_containing_op %abs into %loop : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

!in = tensor<?x32x?xf32>

// An axis that is not tiled keeps its window, at a dynamic size too.
// CHECK-LABEL: @channels(
// CHECK: scf.forall
// CHECK: %[[SCALES:.*]] = tensor.extract_slice %arg1[%{{.*}}] [8] [1]
// CHECK: pool.avg_into {{.*}} <kernel = [3], padding = same_upper> acc(f32) before(%[[SCALES]] : tensor<8xf32>)
// PLAN: the roll kernel
func.func @channels(%x: !in, %scales: tensor<32xf32>, %out: !in) -> !in {
  %y = pool.avg_into %x channels_first <kernel = [3], padding = same_upper> acc(f32) before(%scales : tensor<32xf32>) {
  ^bb0(%element: f32, %scale: f32):
    %scaled = arith.mulf %element, %scale : f32
    pool.yield %scaled : f32
  } outs(%out : !in) : !in -> !in
  return %y : !in
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %pool = transform.structured.match ops{["pool.avg_into"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_forall %pool tile_sizes [0, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
