// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(convert-torch-to-pool)' | FileCheck %s

// A list of one element applies to every axis.

!t = !torch.vtensor<[1,2,?,?],f32>
!at = !torch.vtensor<[1,2,?,?],si64>
!l = !torch.list<int>
!i = !torch.int
!b = !torch.bool

// CHECK-LABEL: @single_int_kernel_2d(
// CHECK: pool.max {{.*}}kernel = [4, 4]
// CHECK: pool.max_with_indices {{.*}}kernel = [4, 4]
// CHECK: pool.avg {{.*}}kernel = [4, 4]
func.func @single_int_kernel_2d(%x: !t, %none: !torch.none) -> (!t, !at, !t) {
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !i
  %2 = "torch.constant.int"() <{value = 2 : i64}> : () -> !i
  %3 = "torch.constant.int"() <{value = 3 : i64}> : () -> !i
  %4 = "torch.constant.int"() <{value = 4 : i64}> : () -> !i
  %no = "torch.constant.bool"() <{value = false}> : () -> !b
  %kernel = "torch.prim.ListConstruct"(%4) : (!i) -> !l
  %stride = "torch.prim.ListConstruct"(%2, %3) : (!i, !i) -> !l
  %padding = "torch.prim.ListConstruct"(%1, %2) : (!i, !i) -> !l
  %dilation = "torch.prim.ListConstruct"(%3, %2) : (!i, !i) -> !l
  %max = "torch.aten.max_pool2d"(%x, %kernel, %stride, %padding, %dilation, %no) : (!t, !l, !l, !l, !l, !b) -> !t
  %y, %at = "torch.aten.max_pool2d_with_indices"(%x, %kernel, %stride, %padding, %dilation, %no) : (!t, !l, !l, !l, !l, !b) -> (!t, !at)
  %avg = "torch.aten.avg_pool2d"(%x, %kernel, %stride, %padding, %no, %no, %none) : (!t, !l, !l, !l, !b, !b, !torch.none) -> !t
  return %max, %at, %avg : !t, !at, !t
}

// CHECK-LABEL: @single_int_stride_2d(
// CHECK: pool.max {{.*}}stride = [3, 3]
// CHECK: pool.max_with_indices {{.*}}stride = [3, 3]
// CHECK: pool.avg {{.*}}stride = [3, 3]
func.func @single_int_stride_2d(%x: !t, %none: !torch.none) -> (!t, !at, !t) {
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !i
  %2 = "torch.constant.int"() <{value = 2 : i64}> : () -> !i
  %3 = "torch.constant.int"() <{value = 3 : i64}> : () -> !i
  %5 = "torch.constant.int"() <{value = 5 : i64}> : () -> !i
  %6 = "torch.constant.int"() <{value = 6 : i64}> : () -> !i
  %no = "torch.constant.bool"() <{value = false}> : () -> !b
  %kernel = "torch.prim.ListConstruct"(%5, %6) : (!i, !i) -> !l
  %stride = "torch.prim.ListConstruct"(%3) : (!i) -> !l
  %padding = "torch.prim.ListConstruct"(%1, %2) : (!i, !i) -> !l
  %dilation = "torch.prim.ListConstruct"(%3, %2) : (!i, !i) -> !l
  %max = "torch.aten.max_pool2d"(%x, %kernel, %stride, %padding, %dilation, %no) : (!t, !l, !l, !l, !l, !b) -> !t
  %y, %at = "torch.aten.max_pool2d_with_indices"(%x, %kernel, %stride, %padding, %dilation, %no) : (!t, !l, !l, !l, !l, !b) -> (!t, !at)
  %avg = "torch.aten.avg_pool2d"(%x, %kernel, %stride, %padding, %no, %no, %none) : (!t, !l, !l, !l, !b, !b, !torch.none) -> !t
  return %max, %at, %avg : !t, !at, !t
}

// CHECK-LABEL: @single_int_padding_2d(
// CHECK: pool.max {{.*}}pad_before = [2, 2], pad_after = [2, 2]
// CHECK: pool.max_with_indices {{.*}}pad_before = [2, 2], pad_after = [2, 2]
// CHECK: pool.avg {{.*}}pad_before = [2, 2], pad_after = [2, 2]
func.func @single_int_padding_2d(%x: !t, %none: !torch.none) -> (!t, !at, !t) {
  %2 = "torch.constant.int"() <{value = 2 : i64}> : () -> !i
  %3 = "torch.constant.int"() <{value = 3 : i64}> : () -> !i
  %5 = "torch.constant.int"() <{value = 5 : i64}> : () -> !i
  %6 = "torch.constant.int"() <{value = 6 : i64}> : () -> !i
  %no = "torch.constant.bool"() <{value = false}> : () -> !b
  %kernel = "torch.prim.ListConstruct"(%5, %6) : (!i, !i) -> !l
  %stride = "torch.prim.ListConstruct"(%2, %3) : (!i, !i) -> !l
  %padding = "torch.prim.ListConstruct"(%2) : (!i) -> !l
  %dilation = "torch.prim.ListConstruct"(%3, %2) : (!i, !i) -> !l
  %max = "torch.aten.max_pool2d"(%x, %kernel, %stride, %padding, %dilation, %no) : (!t, !l, !l, !l, !l, !b) -> !t
  %y, %at = "torch.aten.max_pool2d_with_indices"(%x, %kernel, %stride, %padding, %dilation, %no) : (!t, !l, !l, !l, !l, !b) -> (!t, !at)
  %avg = "torch.aten.avg_pool2d"(%x, %kernel, %stride, %padding, %no, %no, %none) : (!t, !l, !l, !l, !b, !b, !torch.none) -> !t
  return %max, %at, %avg : !t, !at, !t
}

// CHECK-LABEL: @single_int_dilation_2d(
// CHECK: pool.max {{.*}}dilation = [2, 2]
// CHECK: pool.max_with_indices {{.*}}dilation = [2, 2]
func.func @single_int_dilation_2d(%x: !t, %none: !torch.none) -> (!t, !at) {
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !i
  %2 = "torch.constant.int"() <{value = 2 : i64}> : () -> !i
  %3 = "torch.constant.int"() <{value = 3 : i64}> : () -> !i
  %5 = "torch.constant.int"() <{value = 5 : i64}> : () -> !i
  %6 = "torch.constant.int"() <{value = 6 : i64}> : () -> !i
  %no = "torch.constant.bool"() <{value = false}> : () -> !b
  %kernel = "torch.prim.ListConstruct"(%5, %6) : (!i, !i) -> !l
  %stride = "torch.prim.ListConstruct"(%2, %3) : (!i, !i) -> !l
  %padding = "torch.prim.ListConstruct"(%1, %2) : (!i, !i) -> !l
  %dilation = "torch.prim.ListConstruct"(%2) : (!i) -> !l
  %max = "torch.aten.max_pool2d"(%x, %kernel, %stride, %padding, %dilation, %no) : (!t, !l, !l, !l, !l, !b) -> !t
  %y, %at = "torch.aten.max_pool2d_with_indices"(%x, %kernel, %stride, %padding, %dilation, %no) : (!t, !l, !l, !l, !l, !b) -> (!t, !at)
  return %max, %at : !t, !at
}
