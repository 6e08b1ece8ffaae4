// The canonicalizer would compute these sizes too, so it does not run.
// RUN: %dialect-opt %s -p 'builtin.module(transform-interpreter)' | FileCheck %s

// At most 20 rows give at most (20 + 1 - 3) / 2 + 1 = 10, and the batch is the input's.
// CHECK-LABEL: @bounded(
// CHECK: tensor.empty() : tensor<5x10xf32>
func.func @bounded(%x: tensor<9x64x8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c21 = arith.constant 21 : index
  scf.for %batch = %c1 to %c6 step %c1 {
    scf.for %rows = %c6 to %c21 step %c1 {
      %part = tensor.extract_slice %x[0, 0, 0] [%batch, %rows, 8] [1, 1, 1] : tensor<9x64x8xf32> to tensor<?x?x8xf32>
      %y = pool.max %part channels_last <kernel = [3], stride = [2], pad_before = [1]> : tensor<?x?x8xf32> -> tensor<?x?x8xf32>
      %n = tensor.dim %y, %c0 : tensor<?x?x8xf32>
      %h = tensor.dim %y, %c1 : tensor<?x?x8xf32>
      %room = tensor.empty(%n, %h) : tensor<?x?xf32>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.any_op
    %bounded = transform.tensor.make_loop_independent %empty {num_loops = 2} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
