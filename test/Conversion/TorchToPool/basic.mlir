// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(convert-torch-to-pool)' -verify-diagnostics \
// RUN:   | FileCheck %s

!t = !torch.vtensor<[1,2,?,?],f32>
!list = !torch.list<int>
!int = !torch.int
!bool = !torch.bool

// Bridges cancel, and the parameters go with the pools.
// CHECK-LABEL: @between_builtin_tensors(
// CHECK-NEXT: %[[A:.*]] = pool.max %arg0 channels_first <kernel = [2, 2], stride = [2, 2], rounding = ceil> :
// CHECK-NEXT: %[[B:.*]] = pool.avg %[[A]] channels_first <kernel = [2, 2]> acc(f32) count_include_pad divisor(2) :
// CHECK-NEXT: return %[[B]]
func.func @between_builtin_tensors(%in: tensor<1x2x?x?xf32>) -> tensor<1x2x?x?xf32> {
  %x = "torch_c.from_builtin_tensor"(%in) : (tensor<1x2x?x?xf32>) -> !t
  %0 = "torch.constant.int"() <{value = 0 : i64}> : () -> !int
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !int
  %2 = "torch.constant.int"() <{value = 2 : i64}> : () -> !int
  %yes = "torch.constant.bool"() <{value = true}> : () -> !bool
  %no = "torch.constant.bool"() <{value = false}> : () -> !bool
  %empty = "torch.prim.ListConstruct"() : () -> !list
  %zeros = "torch.prim.ListConstruct"(%0, %0) : (!int, !int) -> !list
  %ones = "torch.prim.ListConstruct"(%1, %1) : (!int, !int) -> !list
  %twos = "torch.prim.ListConstruct"(%2, %2) : (!int, !int) -> !list
  %a = "torch.aten.max_pool2d"(%x, %twos, %empty, %zeros, %ones, %yes) : (!t, !list, !list, !list, !list, !bool) -> !t
  %b = "torch.aten.avg_pool2d"(%a, %twos, %ones, %zeros, %no, %yes, %2) : (!t, !list, !list, !list, !bool, !bool, !int) -> !t
  %out = "torch_c.to_builtin_tensor"(%b) : (!t) -> tensor<1x2x?x?xf32>
  return %out : tensor<1x2x?x?xf32>
}

// CHECK-LABEL: @adaptive(
// CHECK-NEXT: %[[KEPT:.*]] = "torch.constant.int"() <{value = 3
// CHECK-NEXT: %[[X:.*]] = "torch_c.to_builtin_tensor"(%arg0) : {{.*}} -> tensor<1x2x6x?xf32>
// CHECK-NEXT: %[[Y:.*]] = pool.avg %[[X]] channels_first <kernel = [2, *], stride = [2, 1]>
// CHECK-NEXT: %[[OUT:.*]] = "torch_c.from_builtin_tensor"(%[[Y]]) : {{.*}} -> !torch.vtensor<[1, 2, 3, 1], f32>
// CHECK-NEXT: return %[[OUT]], %[[KEPT]]
func.func @adaptive(%x: !torch.vtensor<[1,2,6,?],f32>) -> (!torch.vtensor<[1, 2, 3, 1], f32>, !int) {
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !int
  %3 = "torch.constant.int"() <{value = 3 : i64}> : () -> !int
  %size = "torch.prim.ListConstruct"(%3, %1) : (!int, !int) -> !list
  %y = "torch.aten.adaptive_avg_pool2d"(%x, %size)
         : (!torch.vtensor<[1,2,6,?],f32>, !list) -> !torch.vtensor<[1, 2, 3, 1], f32>
  return %y, %3 : !torch.vtensor<[1, 2, 3, 1], f32>, !int
}

// torch-mlir's ONNX import appends dilations to strides, and end pads to begins.
// CHECK-LABEL: @doubled_lists(
// CHECK: pool.avg {{.*}} <kernel = [3, 3], stride = [1, 2], dilation = [3, 1], pad_before = [1, 2], pad_after = [3, 1]>
func.func @doubled_lists(%x: !t) -> !t {
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !int
  %2 = "torch.constant.int"() <{value = 2 : i64}> : () -> !int
  %3 = "torch.constant.int"() <{value = 3 : i64}> : () -> !int
  %no = "torch.constant.bool"() <{value = false}> : () -> !bool
  %none = "torch.constant.none"() : () -> !torch.none
  %kernel = "torch.prim.ListConstruct"(%3) : (!int) -> !list
  %four = "torch.prim.ListConstruct"(%1, %2, %3, %1) : (!int, !int, !int, !int) -> !list
  %y = "torch.aten.avg_pool2d"(%x, %kernel, %four, %four, %no, %no, %none) : (!t, !list, !list, !list, !bool, !bool, !torch.none) -> !t
  return %y : !t
}

// CHECK-LABEL: @onnx_operator(
// CHECK: pool.max_with_indices {{.*}} <kernel = [2], stride = [2]> numbering(row_major) unsigned
// CHECK: tensor.collapse_shape {{.*}} into tensor<48xi64>
// CHECK: "torch.operator"{{.*}}onnx.Abs
func.func @onnx_operator(%x: !torch.vtensor<[1,3,32],ui8>) -> !torch.vtensor<[48],si64> {
  // expected-warning @+1 {{indices are typed flat}}
  %y, %at = "torch.operator"(%x) <{name = "onnx.MaxPool"}> {torch.onnx.kernel_shape = [2 : si64], torch.onnx.strides = [2 : si64]}
              : (!torch.vtensor<[1,3,32],ui8>) -> (!torch.vtensor<[1,3,16],ui8>, !torch.vtensor<[48],si64>)
  %other = "torch.operator"(%at) <{name = "onnx.Abs"}> : (!torch.vtensor<[48],si64>) -> !torch.vtensor<[48],si64>
  return %other : !torch.vtensor<[48],si64>
}
