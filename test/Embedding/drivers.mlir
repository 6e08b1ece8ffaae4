// The public patterns work under each stock driver, and decline in silence.
// Freed memory is overwritten, so that a use of it shows.

// DEFINE: %{apply} = env MALLOC_PERTURB_=165 ApplyPatterns
// DEFINE: %{check} = FileCheck %s --implicit-check-not=error --implicit-check-not=' = pool.'
// RUN: %{apply} walk linalg %s 2>&1 | %{check} -DOP=linalg.pooling
// RUN: %{apply} greedy linalg %s 2>&1 | %{check} -DOP=linalg.pooling
// RUN: %{apply} conversion linalg %s 2>&1 | %{check} -DOP=linalg.pooling
// RUN: %{apply} walk vector %s 2>&1 | %{check} -DOP=vector.transfer_write
// RUN: %{apply} greedy vector %s 2>&1 | %{check} -DOP=vector.transfer_write
// RUN: %{apply} conversion vector %s 2>&1 | %{check} -DOP=vector.transfer_write

// CHECK-LABEL: @tosa(
// CHECK: [[OP]]
// CHECK-NOT: tosa.avg_pool2d
func.func @tosa(%x: tensor<1x?x?x8xi8>) -> tensor<1x?x?x8xi8> {
  %zp = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y = tosa.avg_pool2d %x, %zp, %zp {acc_type = i32, kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 1, 1>}
         : (tensor<1x?x?x8xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x?x?x8xi8>
  return %y : tensor<1x?x?x8xi8>
}

// CHECK-LABEL: @onnx(
// CHECK: [[OP]]
// CHECK-NOT: onnx.
func.func @onnx(%x: tensor<?x4x?xf32>) -> tensor<?x4x?xf32> {
  %y = "onnx.MaxPoolSingleOut"(%x) {kernel_shape = [3], auto_pad = "SAME_UPPER"} : (tensor<?x4x?xf32>) -> tensor<?x4x?xf32>
  return %y : tensor<?x4x?xf32>
}

// The op after the pool is the next that a walk visits.
// CHECK-LABEL: @torch(
// CHECK: [[OP]]
// CHECK-NOT: torch.operator
func.func @torch(%x: !torch.vtensor<[1,16,40],f32>) -> tensor<1x16x1xf32> {
  %y = "torch.operator"(%x) <{name = "onnx.GlobalAveragePool"}> : (!torch.vtensor<[1,16,40],f32>) -> !torch.vtensor<[1,16,1],f32>
  %builtin = "torch_c.to_builtin_tensor"(%y) : (!torch.vtensor<[1,16,1],f32>) -> tensor<1x16x1xf32>
  return %builtin : tensor<1x16x1xf32>
}

// The attribute goes with the op, so that one of the same name cannot pass for it.
// CHECK-LABEL: @linalg(
// CHECK-NOT: test.source
// CHECK: [[OP]]
// CHECK-NOT: test.source
func.func @linalg(%x: tensor<1x9x8xi8>) -> tensor<1x8x8xi8> {
  %lowest = arith.constant -128 : i8
  %window = tensor.empty() : tensor<2xi8>
  %empty = tensor.empty() : tensor<1x8x8xi8>
  %init = linalg.fill ins(%lowest : i8) outs(%empty : tensor<1x8x8xi8>) -> tensor<1x8x8xi8>
  %y = linalg.pooling_nwc_max {test.source} ins(%x, %window : tensor<1x9x8xi8>, tensor<2xi8>) outs(%init : tensor<1x8x8xi8>) -> tensor<1x8x8xi8>
  return %y : tensor<1x8x8xi8>
}

// CHECK-LABEL: @declined(
// CHECK-NEXT: "onnx.LpPool"
// CHECK-NEXT: return
func.func @declined(%x: tensor<1x4x8xf32>) -> tensor<1x4x8xf32> {
  %y = "onnx.LpPool"(%x) {kernel_shape = [0], test.stays} : (tensor<1x4x8xf32>) -> tensor<1x4x8xf32>
  return %y : tensor<1x4x8xf32>
}
