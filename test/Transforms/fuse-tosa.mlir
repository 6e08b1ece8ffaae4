// RUN: %opt %s -p 'builtin.module(convert-tosa-to-pool,pool-fuse)' \
// RUN:   | FileCheck %s --implicit-check-not='{{[ "]tosa\.}}' --implicit-check-not=linalg.

// CHECK-LABEL: @both_transposes(
// CHECK-NEXT: %[[Y:.*]] = pool.max %arg0 channels_first <kernel = [2, 2], stride = [2, 2]
// CHECK-NEXT: return %[[Y]]
func.func @both_transposes(%x: tensor<1x8x?x?xf32>) -> tensor<1x8x?x?xf32> {
  %last = tosa.transpose %x {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x8x?x?xf32>) -> tensor<1x?x?x8xf32>
  %y = tosa.max_pool2d %last {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x?x?x8xf32>) -> tensor<1x?x?x8xf32>
  %first = tosa.transpose %y {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x?x?x8xf32>) -> tensor<1x8x?x?xf32>
  return %first : tensor<1x8x?x?xf32>
}

// CHECK-LABEL: @one_transpose(
// CHECK: %[[Y:.*]] = pool.max %arg0 channels_first
// CHECK: linalg.transpose ins(%[[Y]] : tensor<1x8x3x2xf32>) {{.*}} permutation = [0, 2, 3, 1]
func.func @one_transpose(%x: tensor<1x8x6x4xf32>) -> tensor<1x3x2x8xf32> {
  %last = tosa.transpose %x {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x8x6x4xf32>) -> tensor<1x6x4x8xf32>
  %y = tosa.max_pool2d %last {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x6x4x8xf32>) -> tensor<1x3x2x8xf32>
  return %y : tensor<1x3x2x8xf32>
}

// The transpose must stay, so a second one would be more work.
// CHECK-LABEL: @shared_transpose(
// CHECK: %[[LAST:.*]] = tosa.transpose
// CHECK: pool.max %[[LAST]] channels_last
func.func @shared_transpose(%x: tensor<1x8x6x4xf32>) -> (tensor<1x3x2x8xf32>, tensor<1x6x4x8xf32>) {
  %last = tosa.transpose %x {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x8x6x4xf32>) -> tensor<1x6x4x8xf32>
  %y = tosa.max_pool2d %last {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x6x4x8xf32>) -> tensor<1x3x2x8xf32>
  return %y, %last : tensor<1x3x2x8xf32>, tensor<1x6x4x8xf32>
}

// CHECK-LABEL: @zero_point_padding(
// CHECK: pool.avg %arg0 channels_last <kernel = [3, 3], pad_before = [1, 0], pad_after = [1, 2]{{.*}} count_include_pad :
func.func @zero_point_padding(%x: tensor<1x?x?x8xi8>) -> tensor<1x?x?x8xi8> {
  %zp = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 1, 0, 2, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %padded = tosa.pad %x, %amounts, %zp : (tensor<1x?x?x8xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x?x?x8xi8>
  %y = tosa.avg_pool2d %padded, %zp, %zp {acc_type = i32, kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x?x?x8xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x?x?x8xi8>
  return %y : tensor<1x?x?x8xi8>
}

// Zeros may win a max.
// CHECK-LABEL: @concats(
// CHECK: %[[ZEROS:.*]] = "tosa.const"
// CHECK: %[[WIDER:.*]] = tosa.concat %arg0, %[[ZEROS]]
// CHECK: pool.max %[[WIDER]] channels_last <kernel = [2, 2], pad_before = [1, 0],
func.func @concats(%x: tensor<1x4x4x8xi8>) -> tensor<1x4x4x8xi8> {
  %zeros = "tosa.const"() <{values = dense<0> : tensor<1x4x1x8xi8>}> : () -> tensor<1x4x1x8xi8>
  %lowest = "tosa.const"() <{values = dense<-128> : tensor<1x1x5x8xi8>}> : () -> tensor<1x1x5x8xi8>
  %wider = tosa.concat %x, %zeros {axis = 2 : i32} : (tensor<1x4x4x8xi8>, tensor<1x4x1x8xi8>) -> tensor<1x4x5x8xi8>
  %higher = tosa.concat %lowest, %wider {axis = 1 : i32} : (tensor<1x1x5x8xi8>, tensor<1x4x5x8xi8>) -> tensor<1x5x5x8xi8>
  %y = tosa.max_pool2d %higher {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x5x5x8xi8>) -> tensor<1x4x4x8xi8>
  return %y : tensor<1x4x4x8xi8>
}

// Flooring drops the last of 7, but not the last two of 8.
// CHECK-LABEL: @slices(
// CHECK-COUNT-2: = tosa.const_shape
// CHECK: %[[CUT:.*]] = tosa.slice %arg1
// CHECK: pool.max %arg0 channels_last <kernel = [2, 2], stride = [2, 2]> :
// CHECK: pool.max %[[CUT]]
!six = tensor<1x6x6x8xf32>
!three = tensor<1x3x3x8xf32>
func.func @slices(%seven: tensor<1x7x7x8xf32>, %eight: tensor<1x8x7x8xf32>) -> (!three, !three) {
  %start = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !tosa.shape<4>
  %size = tosa.const_shape {values = dense<[1, 6, 6, 8]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %trimmed = tosa.slice %seven, %start, %size : (tensor<1x7x7x8xf32>, !tosa.shape<4>, !tosa.shape<4>) -> !six
  %cut = tosa.slice %eight, %start, %size : (tensor<1x8x7x8xf32>, !tosa.shape<4>, !tosa.shape<4>) -> !six
  %0 = tosa.max_pool2d %trimmed {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (!six) -> !three
  %1 = tosa.max_pool2d %cut {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (!six) -> !three
  return %0, %1 : !three, !three
}

// CHECK-LABEL: @mean(
// CHECK-NEXT: pool.avg %arg0 channels_last <kernel = [*, *]> acc(f32) : tensor<1x4x5x8xf32> -> tensor<1x1x1x8xf32>
func.func @mean(%x: tensor<1x4x5x8xf32>) -> tensor<1x8x1x1xf32> {
  %twentieth = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %first = tosa.transpose %x {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x4x5x8xf32>) -> tensor<1x8x4x5xf32>
  %rows = tosa.reduce_sum %first {axis = 3 : i32} : (tensor<1x8x4x5xf32>) -> tensor<1x8x4x1xf32>
  %sum = tosa.reduce_sum %rows {axis = 2 : i32} : (tensor<1x8x4x1xf32>) -> tensor<1x8x1x1xf32>
  %y = tosa.mul %sum, %twentieth, %shift : (tensor<1x8x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x8x1x1xf32>
  return %y : tensor<1x8x1x1xf32>
}

// A reduction over one of two spatial axes is no global pool.
// CHECK-LABEL: @maxima(
// CHECK: = tosa.reduce_max %arg0 {axis = 2
// CHECK: pool.max %arg0 channels_last <kernel = [*, *]>
func.func @maxima(%x: tensor<2x?x?x8xf32>) -> (tensor<2x?x1x8xf32>, tensor<2x1x1x8xf32>) {
  %alone = tosa.reduce_max %x {axis = 2 : i32} : (tensor<2x?x?x8xf32>) -> tensor<2x?x1x8xf32>
  %columns = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x?x?x8xf32>) -> tensor<2x1x?x8xf32>
  %y = tosa.reduce_max %columns {axis = 2 : i32} : (tensor<2x1x?x8xf32>) -> tensor<2x1x1x8xf32>
  return %alone, %y : tensor<2x?x1x8xf32>, tensor<2x1x1x8xf32>
}
