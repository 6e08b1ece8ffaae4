// Between the function and its return, each op has the pool's location.

// DEFINE: %{flags} = --mlir-print-debuginfo --mlir-print-local-scope
// DEFINE: %{check} = FileCheck %s --implicit-check-not='loc(unknown)' --implicit-check-not=locations.mlir
// RUN: %opt %s %{flags} -p 'builtin.module(tosa-pool-to-linalg)' | %{check}
// RUN: %opt %s %{flags} -p 'builtin.module(tosa-pool-to-vector{parallel})' | %{check}

// CHECK: cf.assert {{.*}} loc("the pool")
module {
  func.func @f(%x: tensor<?x?x?x?xi8> loc("x"), %zp: tensor<1xi8> loc("zp")) -> tensor<?x?x?x?xi8> {
    %y = tosa.avg_pool2d %x, %zp, %zp {kernel = array<i64: 5, 5>, stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, acc_type = i32}
           : (tensor<?x?x?x?xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x?x?x?xi8> loc("the pool")
    return %y : tensor<?x?x?x?xi8> loc("return")
  } loc("function")
} loc("module")
