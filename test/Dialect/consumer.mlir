// REQUIRES: debian-mlir-22
// RUN: %dialect-opt %s -p 'builtin.module(transform-interpreter,canonicalize)' -split-input-file -verify-diagnostics | FileCheck %s

!in = tensor<1x?x4xf32>

// Each window lies in one tile of the producer, of which the last may be short.
// CHECK-LABEL: @disjoint(
// CHECK: scf.for
// CHECK: %[[TILE:.*]] = linalg.abs
// CHECK: pool.max_into %[[TILE]]
// CHECK: scf.yield
func.func @disjoint(%x: !in, %out: !in) -> !in {
  %one = arith.constant 1 : index
  %size = tensor.dim %x, %one : !in
  %room = tensor.empty(%size) : !in
  %a = linalg.abs ins(%x : !in) outs(%room : !in) -> !in
  %y = pool.max_into %a channels_last <kernel = [2], stride = [2]> outs(%out : !in) : !in -> !in
  return %y : !in
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %abs = transform.structured.match ops{["linalg.abs"]} in %root : (!transform.any_op) -> !transform.any_op
    %pool = transform.structured.match ops{["pool.max_into"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %abs tile_sizes [0, 6] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused, %new = transform.test.fuse_consumer %pool into (%loop) : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

!in = tensor<1x?x4xf32>

func.func @straddling(%x: !in, %out: !in) -> !in {
  %one = arith.constant 1 : index
  %size = tensor.dim %x, %one : !in
  %room = tensor.empty(%size) : !in
  %a = linalg.abs ins(%x : !in) outs(%room : !in) -> !in
  // expected-error @+1 {{failed to fuse consumer of slice}}
  %y = pool.max_into %a channels_last <kernel = [2], stride = [2]> outs(%out : !in) : !in -> !in
  return %y : !in
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %abs = transform.structured.match ops{["linalg.abs"]} in %root : (!transform.any_op) -> !transform.any_op
    %pool = transform.structured.match ops{["pool.max_into"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %abs tile_sizes [0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused, %new = transform.test.fuse_consumer %pool into (%loop) : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
