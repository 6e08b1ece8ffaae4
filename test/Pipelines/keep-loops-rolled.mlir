// RUN: %dialect-opt %s -p 'builtin.module(pool-keep-loops-rolled)' --mlir-print-local-scope | FileCheck %s
// RUN: %dialect-opt %s -p 'builtin.module(pool-lower-to-llvm)' | mlir-translate --mlir-to-llvmir \
// RUN:   | FileCheck %s --check-prefix=LLVM

// LLVM: !"llvm.loop.unroll.runtime.disable"

// CHECK-LABEL: @vectors(
// CHECK: } {loop_annotation = {{.*}}runtimeDisable = true
func.func @vectors(%x: vector<8xf32>, %zero: index, %end: index) -> vector<8xf32> {
  %one = arith.constant 1 : index
  %y = scf.for %i = %zero to %end step %one iter_args(%sum = %x) -> vector<8xf32> {
    %next = arith.addf %sum, %x : vector<8xf32>
    scf.yield %next : vector<8xf32>
  }
  return %y : vector<8xf32>
}

// CHECK-LABEL: @scalars(
// CHECK-NOT: loop_annotation
func.func @scalars(%x: f32, %zero: index, %end: index) -> f32 {
  %one = arith.constant 1 : index
  %y = scf.for %i = %zero to %end step %one iter_args(%sum = %x) -> f32 {
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  return %y : f32
}

// CHECK-LABEL: @annotated(
// CHECK: } {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
func.func @annotated(%x: vector<8xf32>, %zero: index, %end: index) -> vector<8xf32> {
  %one = arith.constant 1 : index
  %y = scf.for %i = %zero to %end step %one iter_args(%sum = %x) -> vector<8xf32> {
    %next = arith.addf %sum, %x : vector<8xf32>
    scf.yield %next : vector<8xf32>
  } {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  return %y : vector<8xf32>
}
