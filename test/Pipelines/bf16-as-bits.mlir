// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector,pool-lower-to-llvm)' | FileCheck %s

// Only addresses still name the type.
// CHECK-LABEL: llvm.func @moved(
// CHECK-NOT: {{xbf16>|-> bf16|: bf16}}
func.func @moved(%x: tensor<1x8x9x9xbf16>) -> tensor<1x8x2x2xbf16> {
  %y = pool.avg %x channels_first <kernel = [*, *], outputs = [2, 2]> acc(f32) : tensor<1x8x9x9xbf16> -> tensor<1x8x2x2xbf16>
  return %y : tensor<1x8x2x2xbf16>
}

// A caller passes a bf16 where it would pass no i16.
// CHECK-LABEL: llvm.func @passed(
// CHECK: llvm.return %{{.*}} : bf16
func.func @passed(%x: bf16) -> bf16 {
  return %x : bf16
}
