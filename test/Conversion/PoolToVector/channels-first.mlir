// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector{runtime-checks=off})' \
// RUN:   | FileCheck %s --implicit-check-not=alloc_tensor --implicit-check-not=tensor.pad \
// RUN:       --implicit-check-not=linalg. --implicit-check-not=vector.mask

// Each row is read at three shifts, and two reduced rows are carried along.

// CHECK-LABEL: @roll(
// CHECK: bufferization.alloc_tensor
// CHECK: scf.for {{.*}} -> (vector<16xi32>, vector<16xi32>, tensor<?xi32>)
// CHECK-COUNT-3: vector.transfer_read {{.*}}, vector<16xi32>
// CHECK-NOT: vector.transfer_read
// CHECK: vector.transfer_write {{.*}} : vector<16xi32>
func.func @roll(%x: tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32> {
  %y = pool.max %x channels_first <kernel = [3, 3], padding = same_upper> : tensor<?x?x?x?xi32> -> tensor<?x?x?x?xi32>
  return %y : tensor<?x?x?x?xi32>
}

// Under a stride, two rows are combined first, and then the even and odd lanes.

// CHECK-LABEL: @strided(
// CHECK: bufferization.alloc_tensor
// CHECK: %[[UPPER:.*]] = vector.transfer_read {{.*}}, vector<32xf32>
// CHECK: %[[LOWER:.*]] = vector.transfer_read {{.*}}, vector<32xf32>
// CHECK: %[[ROWS:.*]] = arith.addf %[[UPPER]], %[[LOWER]]
// CHECK: %[[EVEN:.*]] = vector.shuffle %[[ROWS]], {{.*}} [0, 2, 8, 10, 4, 6,
// CHECK: %[[ODD:.*]] = vector.shuffle %[[ROWS]], {{.*}} [1, 3, 9, 11, 5, 7,
// CHECK: arith.addf %[[EVEN]], %[[ODD]]
func.func @strided(%x: tensor<1x8x64x64xf32>) -> tensor<1x8x32x32xf32> {
  %y = pool.avg %x channels_first <kernel = [2, 2], stride = [2, 2]> acc(f32) : tensor<1x8x64x64xf32> -> tensor<1x8x32x32xf32>
  return %y : tensor<1x8x32x32xf32>
}

// Positions travel in 32-bit lanes beside the values.

// CHECK-LABEL: @indices(
// CHECK-COUNT-2: bufferization.alloc_tensor
// CHECK: %[[WINS:.*]] = arith.ori {{.*}} : vector<16xi1>
// CHECK: arith.select %[[WINS]], {{.*}}, vector<16xf32>
// CHECK: arith.select %[[WINS]], {{.*}}, vector<16xi32>
// CHECK: vector.transfer_write {{.*}} : vector<16xf32>
// CHECK: vector.transfer_write {{.*}} : vector<16xi64>
func.func @indices(%x: tensor<1x8x64xf32>) -> (tensor<1x8x63xf32>, tensor<1x8x63xi64>) {
  %y, %at = pool.max_with_indices %x channels_first <kernel = [2]> numbering(plane)
              : tensor<1x8x64xf32> -> tensor<1x8x63xf32>, tensor<1x8x63xi64>
  return %y, %at : tensor<1x8x63xf32>, tensor<1x8x63xi64>
}

// 64 taps are 4 runs of 16, each of 4 runs of 4.

// CHECK-LABEL: @line(
// CHECK: bufferization.alloc_tensor
// CHECK: bufferization.alloc_tensor() : tensor<[[LINES:[0-9]{4}]]xi8>
// CHECK-COUNT-12: vector.transfer_read {{.*}} : tensor<[[LINES]]xi8>
func.func @line(%x: tensor<1x1x100000xi8>) -> tensor<1x1x99937xi8> {
  %y = pool.max %x channels_first <kernel = [64]> : tensor<1x1x100000xi8> -> tensor<1x1x99937xi8>
  return %y : tensor<1x1x99937xi8>
}

// Eight planes are summed, four at a time in long vectors, and stored as one vector.

// CHECK-LABEL: @fold(
// CHECK: bufferization.alloc_tensor
// CHECK: scf.for
// CHECK: scf.for
// CHECK-COUNT-4: vector.transfer_read {{.*}}, vector<16xf32>
// CHECK: scf.for
// CHECK-COUNT-4: vector.transfer_read {{.*}}, vector<16xf32>
// CHECK-COUNT-14: vector.shuffle
// CHECK: vector.transfer_write {{.*}} : vector<8xf32>, tensor<64xf32>
func.func @fold(%x: tensor<1x64x8x8xf32>) -> tensor<1x64x1x1xf32> {
  %y = pool.avg %x channels_first <kernel = [*, *]> acc(f32) : tensor<1x64x8x8xf32> -> tensor<1x64x1x1xf32>
  return %y : tensor<1x64x1x1xf32>
}

// Columns of 32 planes are turned into scratch, so that lanes run along the planes.

// CHECK-LABEL: @sweep(
// CHECK: bufferization.alloc_tensor
// CHECK: bufferization.alloc_tensor() : tensor<[[COLUMNS:[0-9]{4}]]xf32>
// CHECK: bufferization.alloc_tensor()
// CHECK-COUNT-8: vector.transfer_write {{.*}} : vector<8xf32>, tensor<[[COLUMNS]]xf32>
// CHECK: vector.transfer_read {{.*}} : tensor<[[COLUMNS]]xf32>, vector<32xf32>
func.func @sweep(%x: tensor<1x64x65x65xf32>) -> tensor<1x64x6x6xf32> {
  %y = pool.avg %x channels_first <kernel = [*, *], outputs = [6, 6]> acc(f32) : tensor<1x64x65x65xf32> -> tensor<1x64x6x6xf32>
  return %y : tensor<1x64x6x6xf32>
}
