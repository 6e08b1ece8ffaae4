// DEFINE: %{lower} = %opt %s --allow-unregistered-dialect --mlir-disable-threading --mlir-print-op-on-diagnostic=false -p
// RUN: not %{lower} 'builtin.module(tosa-pool-to-vector)' 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: %{lower} 'builtin.module(tosa-pool-to-vector{skip-unsupported})' 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=SKIPPED,FUSED --implicit-check-not=remark:
// RUN: %{lower} 'builtin.module(tosa-pool-to-linalg{skip-unsupported fuse})' | FileCheck %s --check-prefix=FUSED
// RUN: %{lower} 'builtin.module(tosa-pool-to-linalg{skip-unsupported})' | FileCheck %s --check-prefix=APART
// RUN: %{lower} 'builtin.module(tosa-pool-to-vector{skip-unsupported fuse=false})' | FileCheck %s --check-prefix=APART
// RUN: %{lower} 'builtin.module(tosa-pool-to-vector{skip-unsupported explain})' 2>&1 | FileCheck %s --check-prefix=EXPLAINED
// An invalid pool is an error all the same.
// RUN: not %{lower} 'builtin.module(onnx-pool-to-vector{skip-unsupported})' 2>&1 | FileCheck %s --check-prefix=INVALID

// REFUSED: error: 'tosa.avg_pool2d' op a rounded integer average takes elements of 8 or 16 bits, not 'i32'
// SKIPPED-DAG: remark: 'onnx.LpPool' is left as it is, since this pipeline reads tosa; onnx-pool-to-linalg and onnx-pool-to-vector read it
// SKIPPED-DAG: remark: a rounded integer average takes elements of 8 or 16 bits, not 'i32'; left
// EXPLAINED: remark: 'onnx.LpPool' is left as it is
// EXPLAINED: remark: fused 'tosa.transpose' by pooling in the other layout
// EXPLAINED: remark: lowered to the roll kernel
// INVALID: error: 'onnx.LpPool' op

// FUSED: func.func @exported(
// FUSED-NOT: tosa.transpose
// APART-COUNT-2: tosa.transpose
func.func @exported(%x: tensor<1x8x16x16xf32>) -> tensor<1x8x8x8xf32> {
  %last = tosa.transpose %x {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x8x16x16xf32>) -> tensor<1x16x16x8xf32>
  %y = tosa.max_pool2d %last {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x16x16x8xf32>) -> tensor<1x8x8x8xf32>
  %first = tosa.transpose %y {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x8x8x8xf32>) -> tensor<1x8x8x8xf32>
  return %first : tensor<1x8x8x8xf32>
}

// SKIPPED: func.func @unsupported(
// SKIPPED: tosa.avg_pool2d
func.func @unsupported(%x: tensor<1x2x2x8xi32>, %zp: tensor<1xi32>) -> tensor<1x1x1x8xi32> {
  %y = tosa.avg_pool2d %x, %zp, %zp {acc_type = i32, kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x2x2x8xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x1x1x8xi32>
  return %y : tensor<1x1x1x8xi32>
}

func.func @other_source(%x: tensor<1x8x4xf32>) -> tensor<1x8x?xf32> {
  %y = "onnx.LpPool"(%x) {kernel_shape = [0]} : (tensor<1x8x4xf32>) -> tensor<1x8x?xf32>
  return %y : tensor<1x8x?xf32>
}

// RUN: not %{lower} 'builtin.module(tosa-pool-to-linalg{parallel})' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: no pass of the pipeline takes 'parallel'
