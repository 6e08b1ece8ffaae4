// RUN: %opt %s -p 'builtin.module(tosa-pool-to-linalg)' | FileCheck %s --check-prefixes=CHECK,ON --implicit-check-not=' cf.'
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-vector{runtime-checks=strict})' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ON,STRICT --implicit-check-not=' cf.'
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-linalg{runtime-checks=off})' | FileCheck %s --implicit-check-not=' cf.'
// RUN: not %opt %s -p 'builtin.module(tosa-pool-to-linalg{runtime-checks=maybe})' 2>&1 | FileCheck %s --check-prefix=BAD

// BAD: Cannot find option named 'maybe'

// CHECK-LABEL: @dynamic(
// ON: cf.assert {{.*}} "pool: input height is too small for the kernel: the window needs at least 2"
// STRICT: cf.assert {{.*}} "pool: stride 2 does not divide the padded input height less the kernel"
// ON: cf.assert {{.*}} "pool: the input does not give the batch of 1 that the result type states"
func.func @dynamic(%x: tensor<?x?x5x2xf32>) -> tensor<1x?x2x2xf32> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 0>}
         : (tensor<?x?x5x2xf32>) -> tensor<1x?x2x2xf32>
  return %y : tensor<1x?x2x2xf32>
}

// CHECK-LABEL: @static(
func.func @static(%x: tensor<1x5x5x2xf32>) -> tensor<1x2x2x2xf32> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x5x5x2xf32>) -> tensor<1x2x2x2xf32>
  return %y : tensor<1x2x2x2xf32>
}
