// Each task writes a slice of its own, and only that.

// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector{parallel})' | FileCheck %s

// One image is cut into bands. Each of its 20 rows of outputs has 20 * 64.
// CHECK-LABEL: @bands(
// CHECK: %[[ROW:.*]] = arith.constant 20 : index
// CHECK: scf.forall (%[[BAND:.*]]) in (20) shared_outs(%[[ALL:.*]] = %{{.*}}) -> (tensor<25600xf32>)
// CHECK: arith.{{.*}} %[[BAND]]
// CHECK: %[[MINE:.*]] = tensor.extract_slice %[[ALL]][%[[BEGIN:.*]]] [%[[SIZE:.*]]] [1]
// CHECK: %[[FILLED:.*]] = scf.for {{.*}} = %[[MINE]])
// CHECK: tensor.parallel_insert_slice %[[FILLED]] into %[[ALL]][%[[BEGIN]]] [%[[SIZE]]] [1]
func.func @bands(%x: tensor<1x40x40x64xf32>) -> tensor<1x20x20x64xf32> {
  %y = pool.max %x channels_last <kernel = [2, 2], stride = [2, 2]> : tensor<1x40x40x64xf32> -> tensor<1x20x20x64xf32>
  return %y : tensor<1x20x20x64xf32>
}

// CHECK-LABEL: @planes(
// CHECK: scf.forall ({{.*}}) in (32)
func.func @planes(%x: tensor<2x64x40x40xf32>) -> tensor<2x64x20x20xf32> {
  %y = pool.max %x channels_first <kernel = [2, 2], stride = [2, 2]> : tensor<2x64x40x40xf32> -> tensor<2x64x20x20xf32>
  return %y : tensor<2x64x20x20xf32>
}

// One pixel is cut into slabs of 8 vectors of channels.
// CHECK-LABEL: @slabs(
// CHECK: scf.forall ({{.*}}) in (4)
func.func @slabs(%x: tensor<1x7x7x512xf32>) -> tensor<1x1x1x512xf32> {
  %y = pool.avg %x channels_last <kernel = [*, *]> acc(f32) : tensor<1x7x7x512xf32> -> tensor<1x1x1x512xf32>
  return %y : tensor<1x1x1x512xf32>
}

// A task divides by no run-time number, which LLVM might repeat for each vector.
// CHECK-LABEL: @dynamic(
// CHECK: scf.forall (%{{[^,]*}}) in
// CHECK-NOT: arith.{{((ceil|floor)?div|rem)[su]i}} %{{.*}}, %{{[0-9]+}} :
// CHECK: scf.forall.in_parallel
func.func @dynamic(%x: tensor<?x?x?x64xi8>) -> tensor<?x?x?x64xi8> {
  %y = pool.max %x channels_last <kernel = [3, 3], stride = [2, 2]> : tensor<?x?x?x64xi8> -> tensor<?x?x?x64xi8>
  return %y : tensor<?x?x?x64xi8>
}
