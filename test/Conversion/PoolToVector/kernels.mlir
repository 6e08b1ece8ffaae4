// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector{runtime-checks=off})' \
// RUN:   | FileCheck %s --implicit-check-not=tensor.empty --implicit-check-not=tensor.pad \
// RUN:       --implicit-check-not=linalg. --implicit-check-not=vector.mask

// A small window goes straight from the input to the output, which is the only
// new tensor.

// CHECK-LABEL: @direct(
// CHECK-SAME: %[[X:.*]]: tensor
// CHECK: %[[EMPTY:.*]] = tensor.empty({{.*}}) : tensor<1x?x?x64xi8>
// CHECK: %[[Y:.*]] = scf.for {{.*}} iter_args(%{{.*}} = %[[EMPTY]])
// CHECK-COUNT-4: vector.transfer_read %[[X]]{{.*}}, vector<64xi8>
// CHECK-NOT: vector.transfer_read
// CHECK: arith.maxsi {{.*}} : vector<64xi8>
// CHECK: vector.transfer_write
// CHECK-NOT: vector.transfer_write
// CHECK: return %[[Y]]
func.func @direct(%x: tensor<1x?x?x64xi8>) -> tensor<1x?x?x64xi8> {
  %y = pool.max %x channels_last <kernel = [2, 2], stride = [2, 2]>
         : tensor<1x?x?x64xi8> -> tensor<1x?x?x64xi8>
  return %y : tensor<1x?x?x64xi8>
}

// The last vector moves back over the one before, rather than being masked.

// CHECK-LABEL: @tail(
// CHECK-DAG: %[[C0:.*]] = arith.constant 0 : index
// CHECK-DAG: %[[C13:.*]] = arith.constant 13 : index
// CHECK: tensor.empty() : tensor<1x1x1x29xf32>
// CHECK: vector.transfer_write {{.*}}, %[[C0]]] {{.*}} : vector<16xf32>
// CHECK: vector.transfer_write {{.*}}, %[[C13]]] {{.*}} : vector<16xf32>
func.func @tail(%x: tensor<1x2x2x29xf32>) -> tensor<1x1x1x29xf32> {
  %y = pool.avg %x channels_last <kernel = [2, 2]> acc(f32)
         : tensor<1x2x2x29xf32> -> tensor<1x1x1x29xf32>
  return %y : tensor<1x1x1x29xf32>
}

// Large overlapping windows go through a strip of four rows, whose depth does
// not grow with the channels. Bytes are summed in 16 bits.

// CHECK-LABEL: @separable(
// CHECK: tensor.empty() : tensor<1x40x40x4096xi8>
// CHECK: tensor.empty() : tensor<4x40x256xi16>
// CHECK: vector.transfer_write {{.*}} tensor<4x40x256xi16>
// CHECK: vector.transfer_read {{.*}} tensor<4x40x256xi16>
// CHECK: vector.transfer_write {{.*}} tensor<1x40x40x4096xi8>
func.func @separable(%x: tensor<1x40x40x4096xi8>) -> tensor<1x40x40x4096xi8> {
  %y = pool.avg %x channels_last <kernel = [9, 9], padding = same_upper> acc(i32)
         : tensor<1x40x40x4096xi8> -> tensor<1x40x40x4096xi8>
  return %y : tensor<1x40x40x4096xi8>
}

// With few channels, a vector holds several pixels.

// CHECK-LABEL: @packed(
// CHECK: tensor.empty() : tensor<1x32x32x3xf32>
// CHECK: %[[RUNS:.*]] = tensor.collapse_shape %arg0 {{.*}} into tensor<1x64x192xf32>
// CHECK: tensor.empty() : tensor<1x{{[0-9]+}}xf32>
// CHECK: vector.transfer_read %[[RUNS]]{{.*}}, vector<16xf32>
// CHECK: vector.shuffle
// CHECK: tensor.expand_shape
func.func @packed(%x: tensor<1x64x64x3xf32>) -> tensor<1x32x32x3xf32> {
  %y = pool.max %x channels_last <kernel = [2, 2], stride = [2, 2]>
         : tensor<1x64x64x3xf32> -> tensor<1x32x32x3xf32>
  return %y : tensor<1x32x32x3xf32>
}

// A dynamic size may make a large window a global one, which needs no strip.

// CHECK-LABEL: @maybe_global(
// CHECK: tensor.empty({{.*}}) : tensor<1x?x?x16xf32>
// CHECK: scf.if
// CHECK: vector.transfer_write {{.*}} tensor<1x?x?x16xf32>
// CHECK: } else {
// CHECK: tensor.empty({{.*}}) : tensor<4x?x16xf32>
func.func @maybe_global(%x: tensor<1x?x?x16xf32>) -> tensor<1x?x?x16xf32> {
  %y = pool.avg %x channels_last <kernel = [7, 7]> acc(f32)
         : tensor<1x?x?x16xf32> -> tensor<1x?x?x16xf32>
  return %y : tensor<1x?x?x16xf32>
}
