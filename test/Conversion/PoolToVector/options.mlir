// RUN: %opt %s -p 'builtin.module(tosa-pool-to-vector)' \
// RUN:   | FileCheck %s -DLANES=16 --implicit-check-not=scf.forall
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-vector{vector-bits=128})' | FileCheck %s -DLANES=4
// RUN: not %opt %s -p 'builtin.module(tosa-pool-to-vector{vector-bits=100})' 2>&1 | FileCheck %s --check-prefix=BAD

// CHECK: vector.transfer_read {{.*}} vector<[[LANES]]xf32>
// BAD: error: vector-bits is 100, but must be a power of two from 64 to 2048
func.func @f(%x: tensor<?x?x?x64xf32>) -> tensor<?x?x?x64xf32> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<?x?x?x64xf32>) -> tensor<?x?x?x64xf32>
  return %y : tensor<?x?x?x64xf32>
}
