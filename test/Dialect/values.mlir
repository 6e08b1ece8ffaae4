// Run-time and adaptive windows, in each form of the IR.

// RUN: %dialect-opt %s | %dialect-opt | FileCheck %s
// RUN: %dialect-opt %s --mlir-print-op-generic | %dialect-opt | FileCheck %s
// RUN: %dialect-opt %s --emit-bytecode | %dialect-opt | FileCheck %s

!f = tensor<1x?x?x2xf32>
!i = tensor<1x?x?x2xi8>
func.func @f(%x: !f, %q: !i, %a: index, %b: index, %zp: i8) {
  // CHECK: pool.max %arg0 channels_last <kernel = [%arg2, 3], stride = [2, %arg3], pad_after = [%arg3, %arg2]> :
  %0 = pool.max %x channels_last <kernel = [%a, 3], pad_after = [%b, %a], stride = [2, %b]> : !f -> !f
  // CHECK: pool.avg %arg0 channels_last <kernel = [*, *], outputs = [7, %arg2]> acc(f32) divisor(%arg3) :
  %1 = pool.avg %x channels_last <kernel = [*, *], outputs = [7, %a]> acc(f32) divisor(%b) : !f -> !f
  // CHECK: pool.avg %arg1 channels_last <kernel = [2, %arg3]> acc(i32) zero_points(%arg4, %arg4 : i8, i8) count_include_pad :
  %2 = pool.avg %q channels_last <kernel = [2, %b]> acc(i32) count_include_pad zero_points(%zp, %zp : i8, i8) : !i -> !i
  // CHECK: pool.sum %arg1 channels_last <kernel = [2, 2], dilation = [%arg2, 1]> acc(i32) :
  %3 = pool.sum %q channels_last <kernel = [2, 2], dilation = [%a, 1]> acc(i32) : !i -> tensor<1x?x?x2xi32>
  return
}
