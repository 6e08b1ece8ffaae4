// TOSA 1.1's pools. MLIR 21 has none of the ops that compute a shape.

// REQUIRES: mlir-22
// RUN: %dialect-opt %s -p 'builtin.module(convert-tosa-to-pool)' | FileCheck %s --implicit-check-not='= tosa.'
// RUN: %dialect-opt %s --emit-bytecode | %dialect-opt -p 'builtin.module(tosa-pool-to-linalg)' | FileCheck %s --check-prefix=LINALG

!one = !tosa.shape<1>
!two = !tosa.shape<2>
!four = !tosa.shape<4>
!x = tensor<1x?x?x8xf32>

// CHECK-LABEL: @constants(
// CHECK-NEXT: pool.max %arg0 channels_last <kernel = [3, 2], stride = [3, 2], pad_before = [0, 1], pad_after = [2, 0], rounding = exact> ignore_nan
func.func @constants(%x: !x) -> !x {
  %window = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !two
  %pad = tosa.const_shape {values = dense<[0, 2, 1, 0]> : tensor<4xindex>} : () -> !four
  %y = "tosa.max_pool2d_adaptive"(%x, %window, %window, %pad) <{nan_mode = #tosa.nan_mode<IGNORE>}> : (!x, !two, !two, !four) -> !x
  return %y : !x
}

// A run-time kernel and pad still give a named op.
// CHECK-LABEL: @computed(
// CHECK: %[[HEIGHT:.*]] = tensor.dim %arg0
// CHECK: arith.remui %[[HEIGHT]]
// CHECK: pool.avg %arg0 channels_last <kernel = [%{{.*}}, 2], stride = [2, 2], pad_after = [%{{.*}}, 0], rounding = exact> acc(f32)
// LINALG-LABEL: @computed(
// LINALG: tensor.pad %arg0 low[0, 0, 0, 0] high[0, %{{.*}}, 0, 0]
// LINALG: linalg.pooling_nhwc_sum {{.*}} tensor<?x2xf
func.func @computed(%x: !x) -> !x {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.const_shape {values = dense<0> : tensor<1xindex>} : () -> !one
  %2 = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !one
  %height = tosa.dim %x {axis = 1 : i32} : (!x) -> !one
  %half = tosa.div_ceil_shape %height, %2 : (!one, !one) -> !one
  %odd = tosa.mod_shape %height, %2 : (!one, !one) -> !one
  %kernel = tosa.concat_shape %half, %2 : (!one, !one) -> !two
  %stride = tosa.concat_shape %2, %2 : (!one, !one) -> !two
  %pad = tosa.concat_shape %0, %odd, %0, %0 : (!one, !one, !one, !one) -> !four
  %y = "tosa.avg_pool2d_adaptive"(%x, %zp, %zp, %kernel, %stride, %pad) <{acc_type = f32}>
         : (!x, tensor<1xf32>, tensor<1xf32>, !two, !two, !four) -> !x
  return %y : !x
}

// A shape that something else uses stays.
// CHECK-LABEL: @run_time_stride(
// CHECK: %[[WIDTH:.*]] = tosa.dim
// CHECK: pool.max %arg0 channels_last <kernel = [2, 2], stride = [%{{.*}}, %{{.*}}],
// CHECK: = tosa.reshape %arg1, %[[WIDTH]]
// LINALG-LABEL: @run_time_stride(
// LINALG-NOT: linalg.pooling
// LINALG: linalg.generic
// LINALG: scf.for
func.func @run_time_stride(%x: !x, %ruler: tensor<1x?xf32>) -> (!x, tensor<?xf32>) {
  %kernel = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !two
  %pad = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !four
  %width = tosa.dim %ruler {axis = 1 : i32} : (tensor<1x?xf32>) -> !one
  %stride = tosa.concat_shape %width, %width : (!one, !one) -> !two
  %y = "tosa.max_pool2d_adaptive"(%x, %kernel, %stride, %pad) : (!x, !two, !two, !four) -> !x
  %flat = tosa.reshape %ruler, %width : (tensor<1x?xf32>, !one) -> tensor<?xf32>
  return %y, %flat : !x, tensor<?xf32>
}
