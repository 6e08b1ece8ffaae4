// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector{target=dsp},pool-lower-to-llvm{bare-metal index-bits=32 target=dsp})' | FileCheck %s
// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector{target=dsp},pool-lower-to-llvm{bare-metal index-bits=32})' | not grep inline_asm
// RUN: not %dialect-opt %s -p 'builtin.module(pool-lower-to-llvm{target=m4})' 2>&1 | FileCheck %s --check-prefix=BAD

// BAD: target is 'm4', but must be one of portable, avx2, avx512, neon, rvv, helium, dsp, scalar

// CHECK-LABEL: llvm.func @max(
// CHECK: llvm.load {{.*}} -> i32
// CHECK: llvm.inline_asm "usub8 $0, $1, $2; sel $0, $1, $2"
// CHECK: llvm.store {{.*}} : i32
func.func @max(%x: tensor<1x8x4xi8>) -> tensor<1x4x4xi8> {
  %y = pool.max %x channels_last <kernel = [2], stride = [2]> unsigned : tensor<1x8x4xi8> -> tensor<1x4x4xi8>
  return %y : tensor<1x4x4xi8>
}

// CHECK-LABEL: llvm.func @mean(
// CHECK: llvm.inline_asm "sxtab16 $0, $1, $2, ror #8"
// CHECK: llvm.inline_asm "smulbb
func.func @mean(%x: tensor<1x9x4xi8>) -> tensor<1x3x4xi8> {
  %y = pool.avg %x channels_last <kernel = [3], stride = [3]> acc(i32) : tensor<1x9x4xi8> -> tensor<1x3x4xi8>
  return %y : tensor<1x3x4xi8>
}
