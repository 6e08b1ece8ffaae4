// RUN: %portable %s | %opt -p 'builtin.module(convert-tosa-to-pool)' | FileCheck %s

// TOSA orders its pads top, bottom, left, right.
// CHECK-LABEL: @window(
// CHECK-NEXT: pool.max %arg0 channels_last <kernel = [5, 6], stride = [2, 3], pad_before = [1, 3], pad_after = [2, 4], rounding = exact> ignore_nan :
func.func @window(%x: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 5, 6>, stride = array<i64: 2, 3>, pad = array<i64: 1, 2, 3, 4>, nan_mode = IGNORE}
         : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// CHECK-LABEL: @unranked(
// CHECK: pool.assert %{{.*}}, "input has rank 3, but must have rank 4"
// CHECK: %[[X:.*]] = tensor.cast %arg0 : tensor<*xf32> to tensor<?x?x?x?xf32>
// CHECK-NEXT: %[[Y:.*]] = pool.max %[[X]]
// CHECK-NEXT: tensor.cast %[[Y]] : tensor<?x?x?x?xf32> to tensor<*xf32>
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

!u8 = !quant.uniform<u8:f32, 0.5:3>

// CHECK-LABEL: @quantized(
// CHECK-NEXT: %[[X:.*]] = quant.scast %arg0 {{.*}} to tensor<1x?x?x2xi8>
// CHECK-NEXT: %[[Y:.*]] = pool.max %[[X]] {{.*}} unsigned
// CHECK-NEXT: quant.scast %[[Y]]
func.func @quantized(%x: tensor<1x?x?x2x!u8>) -> tensor<1x?x?x2x!u8> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x?x?x2x!u8>) -> tensor<1x?x?x2x!u8>
  return %y : tensor<1x?x?x2x!u8>
}

!bytes = tensor<1x?x?x2xi8>

// CHECK-LABEL: @constant_zero_points(
// CHECK-NEXT: %[[IN:.*]] = arith.constant -3 : i8
// CHECK-NEXT: %[[OUT:.*]] = arith.constant 7 : i8
// CHECK-NEXT: pool.avg {{.*}} acc(i32) zero_points(%[[IN]], %[[OUT]] : i8, i8)
func.func @constant_zero_points(%x: !bytes) -> !bytes {
  %in = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %out = arith.constant dense<7> : tensor<1xi8>
  %y = tosa.avg_pool2d %x, %in, %out {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = i32}
         : (!bytes, tensor<1xi8>, tensor<1xi8>) -> !bytes
  return %y : !bytes
}

// CHECK-LABEL: @run_time_zero_point(
// CHECK: %[[ZP:.*]] = tensor.extract %arg1[
// CHECK: pool.avg {{.*}} zero_points(%[[ZP]],
func.func @run_time_zero_point(%x: !bytes, %zp: tensor<1xi8>) -> !bytes {
  %y = tosa.avg_pool2d %x, %zp, %zp {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = i32}
         : (!bytes, tensor<1xi8>, tensor<1xi8>) -> !bytes
  return %y : !bytes
}

// Zeros need no operands, and a constant with another user stays.
// CHECK-LABEL: @shared_zero(
// CHECK-NEXT: tosa.const
// CHECK-NEXT: pool.avg {{.*}} acc(i32) :
func.func @shared_zero(%x: !bytes) -> (!bytes, tensor<1xi8>) {
  %zp = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y = tosa.avg_pool2d %x, %zp, %zp {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = i32}
         : (!bytes, tensor<1xi8>, tensor<1xi8>) -> !bytes
  return %y, %zp : !bytes, tensor<1xi8>
}
