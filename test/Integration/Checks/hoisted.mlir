// Code motion takes the pool out of the loop, and leaves its assertion there.

// DEFINE: %{after} = loop-invariant-code-motion,pool-lower-to-llvm
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-linalg,%{after})' | not --crash %run 2>&1 | FileCheck %s
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-vector,%{after})' | not --crash %run 2>&1 | FileCheck %s

// RUN: %opt %s -p 'builtin.module(tosa-pool-to-linalg,loop-invariant-code-motion)' \
// RUN:   | FileCheck %s --check-prefix=HOISTED

// HOISTED-NOT: cf.assert
// HOISTED: linalg.pooling_nhwc_max
// HOISTED: scf.for %{{.*}} to %arg1
// HOISTED-NEXT: cf.assert
// HOISTED-NOT: linalg.pooling_nhwc_max
func.func @repeat(%x: tensor<1x?x?x4xf32>, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %times step %c1 {
    %y = tosa.max_pool2d %x {kernel = array<i64: 4, 4>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
           : (tensor<1x?x?x4xf32>) -> tensor<1x?x?x4xf32>
    %element = tensor.extract %y[%c0, %c0, %c0, %i] : tensor<1x?x?x4xf32>
    vector.print %element : f32
  }
  return
}

func.func @main() {
  %never = arith.constant 0 : index
  %twice = arith.constant 2 : index
  %small = arith.constant dense<1.0> : tensor<1x5x1x4xf32>
  %x = tensor.cast %small : tensor<1x5x1x4xf32> to tensor<1x?x?x4xf32>
  call @repeat(%x, %never) : (tensor<1x?x?x4xf32>, index) -> ()
  // CHECK: unharmed
  vector.print str "unharmed\n"
  // CHECK-NEXT: pool: input width is too small for the kernel
  call @repeat(%x, %twice) : (tensor<1x?x?x4xf32>, index) -> ()
  return
}
