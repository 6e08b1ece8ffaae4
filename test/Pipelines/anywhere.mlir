// DEFINE: %{check} = FileCheck %s --implicit-check-not=pool2d --implicit-check-not='= pool.'
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-linalg)' | %{check} -DOP=linalg.pooling_nhwc_max
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-vector)' | %{check} -DOP=vector.transfer_write
// RUN: mlir-opt %s --mlir-print-op-generic | %opt -p 'builtin.module(tosa-pool-to-linalg)' | %{check} -DOP=linalg.pooling
// RUN: mlir-opt %s --emit-bytecode | %opt -p 'builtin.module(tosa-pool-to-linalg)' | %{check} -DOP=linalg.pooling
// RUN: %opt %s -p 'builtin.module(func.func(tosa-pool-to-linalg))' | FileCheck %s --check-prefix=NESTED

!t = tensor<1x?x?x16xf32>

// NESTED-COUNT-2: linalg.pooling_nhwc_max
// NESTED: ml_program.func
// NESTED-NEXT: tosa.max_pool2d

// CHECK-LABEL: @in_loop(
// CHECK: scf.for {{.*}} = %arg1 to %arg1
// CHECK: [[OP]]
func.func @in_loop(%x: !t, %n: index) -> !t {
  %last = scf.for %i = %n to %n step %n iter_args(%each = %x) -> !t {
    %y = tosa.max_pool2d %each {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (!t) -> !t
    scf.yield %y : !t
  }
  return %last : !t
}

// CHECK-LABEL: @in_branch(
// CHECK: tosa.cond_if
// CHECK: [[OP]]
func.func @in_branch(%x: !t, %condition: tensor<i1>) -> !t {
  %result = "tosa.cond_if"(%condition, %x) ({
  ^bb0(%then: !t):
    %y = tosa.max_pool2d %then {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (!t) -> !t
    tosa.yield %y : !t
  }, {
  ^bb0(%else: !t):
    tosa.yield %else : !t
  }) : (tensor<i1>, !t) -> !t
  return %result : !t
}

// CHECK: module @inner
// CHECK-NEXT: ml_program.func
// CHECK: [[OP]]
module @inner {
  ml_program.func @other_function(%x: !t) -> !t {
    %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (!t) -> !t
    ml_program.return %y : !t
  }
}

// What is dead or could fold, but is no pool's, stays.
// CHECK-LABEL: @untouched(
// CHECK-NEXT: arith.constant
// CHECK-NEXT: arith.addi
// CHECK-NEXT: tosa.const
func.func @untouched() {
  %one = arith.constant 1 : index
  %two = arith.addi %one, %one : index
  %unused = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  return
}
