// TOSA's own verifier aborts on a zero point that is a resource, so this gets
// to us only where the input is not verified.

// RUN: %opt %s --mlir-very-unsafe-disable-verifier-on-parsing -split-input-file \
// RUN:   -p 'builtin.module(convert-tosa-to-pool)' -verify-diagnostics | FileCheck %s

// CHECK-LABEL: @f(
// CHECK-NEXT: %[[ZP:.*]] = arith.constant -3 : i8
// CHECK-NEXT: pool.avg {{.*}} zero_points(%[[ZP]], %[[ZP]] : i8, i8)
func.func @f(%x: tensor<?x?x?x2xi8>) {
  %zp = "tosa.const"() <{values = dense_resource<minus_three> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y = tosa.avg_pool2d %x, %zp, %zp {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = i32}
         : (tensor<?x?x?x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x?x?x2xi8>
  return
}

{-# dialect_resources: {builtin: {minus_three: "0x01000000FD"}} #-}

// -----

func.func @f(%x: tensor<?x?x?x2xi16>) {
  %zp = "tosa.const"() <{values = dense_resource<five> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error @+1 {{input zero point must be 0 for element type 'i16'}}
  %y = tosa.avg_pool2d %x, %zp, %zp {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = i32}
         : (tensor<?x?x?x2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<?x?x?x2xi16>
  return
}

{-# dialect_resources: {builtin: {five: "0x020000000500"}} #-}
