// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector{runtime-checks=off})' \
// RUN:   | FileCheck %s --implicit-check-not=alloc_tensor \
// RUN:       --implicit-check-not=tensor.pad --implicit-check-not=linalg. --implicit-check-not=vector.mask

// A small window goes straight from the input to the output, which is the only
// new tensor.

// CHECK-LABEL: @tile(
// CHECK: %[[X:.*]] = tensor.collapse_shape %arg0
// CHECK: bufferization.alloc_tensor({{.*}}) : tensor<?xi8>
// CHECK-COUNT-4: vector.transfer_read %[[X]]{{.*}}, vector<64xi8>
// CHECK-NOT: vector.transfer_read
// CHECK: arith.maxsi {{.*}} : vector<64xi8>
// CHECK: vector.transfer_write
// CHECK-NOT: vector.transfer_write
// CHECK: return
func.func @tile(%x: tensor<1x?x?x64xi8>) -> tensor<1x?x?x64xi8> {
  %y = pool.max %x channels_last <kernel = [2, 2], stride = [2, 2]>
         : tensor<1x?x?x64xi8> -> tensor<1x?x?x64xi8>
  return %y : tensor<1x?x?x64xi8>
}

// The last vector moves back over the one before, rather than being masked.

// CHECK-LABEL: @tail(
// CHECK-DAG: %[[C0:.*]] = arith.constant 0 : index
// CHECK-DAG: %[[C13:.*]] = arith.constant 13 : index
// CHECK: bufferization.alloc_tensor() : tensor<29xf32>
// CHECK: vector.transfer_write {{.*}}[%[[C0]]] {{.*}} : vector<16xf32>
// CHECK: vector.transfer_write {{.*}}[%[[C13]]] {{.*}} : vector<16xf32>
func.func @tail(%x: tensor<1x2x2x29xf32>) -> tensor<1x1x1x29xf32> {
  %y = pool.avg %x channels_last <kernel = [2, 2]> acc(f32)
         : tensor<1x2x2x29xf32> -> tensor<1x1x1x29xf32>
  return %y : tensor<1x1x1x29xf32>
}

// Large overlapping windows go through scratch of 4 rows by 256 channels,
// however many channels there are.

// CHECK-LABEL: @strip(
// CHECK: bufferization.alloc_tensor() : tensor<6553600xi8>
// CHECK: bufferization.alloc_tensor() : tensor<[[SCRATCH:[0-9]{5}]]xi16>
// CHECK: vector.transfer_write {{.*}} tensor<[[SCRATCH]]xi16>
// CHECK: vector.transfer_read {{.*}} tensor<[[SCRATCH]]xi16>
// CHECK: vector.transfer_write {{.*}} tensor<6553600xi8>
func.func @strip(%x: tensor<1x40x40x4096xi8>) -> tensor<1x40x40x4096xi8> {
  %y = pool.avg %x channels_last <kernel = [9, 9], padding = same_upper> acc(i32)
         : tensor<1x40x40x4096xi8> -> tensor<1x40x40x4096xi8>
  return %y : tensor<1x40x40x4096xi8>
}

// With few channels, a vector holds several pixels.

// CHECK-LABEL: @pixels(
// CHECK: bufferization.alloc_tensor() : tensor<3072xf32>
// CHECK: vector.transfer_read {{.*}}, vector<48xf32>
// CHECK: vector.shuffle {{.*}} [0, 1, 2, 6, 7, 8, 12,
// CHECK: vector.shuffle {{.*}} [3, 4, 5, 9, 10, 11, 15,
// CHECK: vector.transfer_write {{.*}} : vector<24xf32>
func.func @pixels(%x: tensor<1x64x64x3xf32>) -> tensor<1x32x32x3xf32> {
  %y = pool.max %x channels_last <kernel = [2, 2], stride = [2, 2]>
         : tensor<1x64x64x3xf32> -> tensor<1x32x32x3xf32>
  return %y : tensor<1x32x32x3xf32>
}

// A norm has a copy in f32, for an input whose squares fit one.
// CHECK-LABEL: @moderate_norm(
// CHECK: bufferization.alloc_tensor
// CHECK: %[[FITS:.*]] = vector.reduction <and>
// CHECK: scf.if %[[FITS]]
// CHECK-NOT: f64
// CHECK: math.sqrt %{{.*}} : vector<16xf32>
// CHECK: } else {
// CHECK: math.sqrt %{{.*}} : vector<16xf64>
func.func @moderate_norm(%x: tensor<1x6x6x16xf32>) -> tensor<1x4x4x16xf32> {
  %y = pool.lp %x channels_last <kernel = [3, 3]> p(2) : tensor<1x6x6x16xf32> -> tensor<1x4x4x16xf32>
  return %y : tensor<1x4x4x16xf32>
}
