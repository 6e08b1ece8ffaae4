// RUN: %opt %s -p 'builtin.module(tosa-pool-to-vector{target=helium fuse=false},pool-lower-to-llvm{bare-metal index-bits=32})' \
// RUN:   -split-input-file -verify-diagnostics | FileCheck %s --implicit-check-not=llvm.call --implicit-check-not=memcpy
// RUN: not %opt %s -p 'builtin.module(tosa-pool-to-vector{target=sve})' 2>&1 -split-input-file | FileCheck %s --check-prefix=TARGET
// RUN: not %opt %s -p 'builtin.module(pool-lower-to-llvm{index-bits=16})' 2>&1 | FileCheck %s --check-prefix=BITS

// TARGET: target is 'sve', but must be one of portable, avx2, avx512, neon, rvv, helium, dsp, scalar
// BITS: index-bits is 16, but must be 32 or 64

// A small buffer between two ops is on the stack.
// CHECK: llvm.func @two(%{{[^:]*}}: !llvm.ptr, %{{[^:]*}}: !llvm.ptr {llvm.noalias}) attributes
// CHECK: llvm.alloca
// The one trap is for an input that overlaps the result.
// CHECK: llvm.intr.trap
func.func @two(%x: tensor<1x8x8x16xi8>) -> tensor<1x2x2x16xi8> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x8x8x16xi8>) -> tensor<1x4x4x16xi8>
  %z = tosa.max_pool2d %y {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x16xi8>) -> tensor<1x2x2x16xi8>
  return %z : tensor<1x2x2x16xi8>
}

// An i48 takes 8 bytes, and nothing frees the stack.
// CHECK: llvm.func @wide(
// CHECK: %[[BYTES:.*]] = llvm.mlir.constant(80 : index)
// CHECK: llvm.alloca %[[BYTES]] x i8
func.func @wide(%x: memref<10xi48>, %y: memref<10xi48>) {
  %twice = memref.alloc() : memref<10xi48>
  linalg.add ins(%x, %x : memref<10xi48>, memref<10xi48>) outs(%twice : memref<10xi48>)
  linalg.mul ins(%twice, %x : memref<10xi48>, memref<10xi48>) outs(%y : memref<10xi48>)
  memref.dealloc %twice : memref<10xi48>
  return
}

// CHECK: llvm.func @checked(
// CHECK: llvm.intr.trap
func.func @checked(%holds: i1) {
  cf.assert %holds, "unheard"
  return
}

// -----

// expected-error @+1 {{argument 0 of 'unranked' has the type 'tensor<*xi8>', but a plain pointer needs a rank}}
func.func @unranked(%x: tensor<*xi8>) {
  return
}

// -----

func.func @large(%x: tensor<1x512x512x16xi8>) -> tensor<1x128x128x16xi8> {
  // expected-error @+1 {{a buffer of 1048576 bytes, 'memref<1048576xi8>', takes 'large' past stack-bytes=16384; fuse or tile}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x512x512x16xi8>) -> tensor<1x256x256x16xi8>
  %z = tosa.max_pool2d %y {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x256x256x16xi8>) -> tensor<1x128x128x16xi8>
  return %z : tensor<1x128x128x16xi8>
}

// -----

func.func @library(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{'math.exp' op needs a function that bare-metal code does not have}}
  %y = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// expected-error @+1 {{'memref<65536x32768xi8>' has more than 2147483647 bytes, and so does not fit index-bits=32}}
func.func @huge(%x: tensor<65536x32768xi8>) {
  return
}
