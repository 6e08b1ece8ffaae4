// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(convert-torch-to-pool)' \
// RUN:   | FileCheck %s --implicit-check-not=torch.aten --implicit-check-not=torch.prim

!t = !torch.vtensor<[1,2,?],f32>
!at = !torch.vtensor<[1,2,?],si64>
!list = !torch.list<int>
!int = !torch.int
!bool = !torch.bool

// CHECK-LABEL: @adaptive(
// CHECK: pool.avg {{.*}} <kernel = [*], outputs = [7]>
// CHECK: pool.max_with_indices {{.*}} <kernel = [*], outputs = [7]> numbering(plane)
func.func @adaptive(%x: !t) -> (!t, !at) {
  %7 = "torch.constant.int"() <{value = 7 : i64}> : () -> !int
  %size = "torch.prim.ListConstruct"(%7) : (!int) -> !list
  %mean = "torch.aten.adaptive_avg_pool1d"(%x, %size) : (!t, !list) -> !t
  %max:2 = "torch.aten.adaptive_max_pool1d"(%x, %size) : (!t, !list) -> (!t, !at)
  return %mean, %max#1 : !t, !at
}

// CHECK-LABEL: @parameters(
// CHECK: pool.max {{.*}} <kernel = [*]>
// CHECK: %[[GIVEN:.*]] = "torch_c.to_i64"(%arg1)
// CHECK: %[[KERNEL:.*]] = arith.index_cast %[[GIVEN]]
// CHECK: pool.max {{.*}} <kernel = [%[[KERNEL]]]>
// torch-mlir's import of ONNX pads by more than PyTorch would.
// CHECK: pool.max {{.*}} <kernel = [3], pad_before = [2], pad_after = [2]>
func.func @parameters(%x: !t, %any: !int) -> (!t, !t, !t) {
  %0 = "torch.constant.int"() <{value = 0 : i64}> : () -> !int
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !int
  %2 = "torch.constant.int"() <{value = 2 : i64}> : () -> !int
  %3 = "torch.constant.int"() <{value = 3 : i64}> : () -> !int
  %no = "torch.constant.bool"() <{value = false}> : () -> !bool
  %width = "torch.aten.size.int"(%x, %2) : (!t, !int) -> !int
  %zero = "torch.prim.ListConstruct"(%0) : (!int) -> !list
  %one = "torch.prim.ListConstruct"(%1) : (!int) -> !list
  %two = "torch.prim.ListConstruct"(%2) : (!int) -> !list
  %three = "torch.prim.ListConstruct"(%3) : (!int) -> !list
  %whole = "torch.prim.ListConstruct"(%width) : (!int) -> !list
  %open = "torch.prim.ListConstruct"(%any) : (!int) -> !list
  %a = "torch.aten.max_pool1d"(%x, %whole, %one, %zero, %one, %no) : (!t, !list, !list, !list, !list, !bool) -> !t
  %b = "torch.aten.max_pool1d"(%x, %open, %one, %zero, %one, %no) : (!t, !list, !list, !list, !list, !bool) -> !t
  %c = "torch.aten.max_pool1d"(%x, %three, %one, %two, %one, %no) : (!t, !list, !list, !list, !list, !bool) -> !t
  return %a, %b, %c : !t, !t, !t
}
