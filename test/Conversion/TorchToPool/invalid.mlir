// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(torch-pool-to-linalg)' -verify-diagnostics

!t = !torch.vtensor<[1,2,6,?],f32>
!bytes = !torch.vtensor<[1,2,6,?],si8>
!list = !torch.list<int>
!int = !torch.int
!bool = !torch.bool

func.func private @borrow(!list)

func.func @f(%x: !t, %bytes: !bytes, %any_bool: !bool, %any_list: !list) {
  %0 = "torch.constant.int"() <{value = 0 : i64}> : () -> !int
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !int
  %4 = "torch.constant.int"() <{value = 4 : i64}> : () -> !int
  %no = "torch.constant.bool"() <{value = false}> : () -> !bool
  %zero = "torch.prim.ListConstruct"(%0) : (!int) -> !list
  %one = "torch.prim.ListConstruct"(%1) : (!int) -> !list
  %long = "torch.prim.ListConstruct"(%1, %1, %1) : (!int, !int, !int) -> !list
  %open = "torch.prim.ListConstruct"(%1, %any_bool) : (!int, !bool) -> !list
  %growing = "torch.prim.ListConstruct"(%1) : (!int) -> !list
  %lent = "torch.prim.ListConstruct"(%1) : (!int) -> !list
  call @borrow(%lent) : (!list) -> ()
  %grown = "torch.aten.append.t"(%growing, %4) : (!list, !int) -> !list

  // expected-error @+1 {{has 2 operands, but takes 6}}
  %a = "torch.aten.max_pool2d"(%x, %one) : (!t, !list) -> !t
  // expected-error @+1 {{parameter 'kernel_size' is not a constant list of ints}}
  %b = "torch.aten.max_pool2d"(%x, %any_list, %one, %zero, %one, %no) : (!t, !list, !list, !list, !list, !bool) -> !t
  // expected-error @+1 {{parameter 'stride' has an entry that is not an int}}
  %c = "torch.aten.max_pool2d"(%x, %one, %open, %zero, %one, %no) : (!t, !list, !list, !list, !list, !bool) -> !t
  // expected-error @+1 {{parameter 'stride' is not constant: another op changes the list}}
  %d = "torch.aten.max_pool2d"(%x, %one, %growing, %zero, %one, %no) : (!t, !list, !list, !list, !list, !bool) -> !t
  // expected-error @+1 {{parameter 'dilation' has length 3, but must have 1 or 2}}
  %e = "torch.aten.max_pool2d"(%x, %one, %one, %zero, %long, %no) : (!t, !list, !list, !list, !list, !bool) -> !t
  // expected-error @+1 {{parameter 'ceil_mode' is not a constant bool}}
  %f = "torch.aten.max_pool2d"(%x, %one, %one, %zero, %one, %any_bool) : (!t, !list, !list, !list, !list, !bool) -> !t
  // expected-error @+1 {{parameter 'stride' is not constant: another op changes the list, or may: 'func.call'}}
  %g = "torch.aten.max_pool2d"(%x, %one, %lent, %zero, %one, %no) : (!t, !list, !list, !list, !list, !bool) -> !t
  // expected-error @+1 {{input has rank 4, but must have 2 or 3}}
  %h = "torch.aten.max_pool1d"(%x, %one, %one, %zero, %one, %no) : (!t, !list, !list, !list, !list, !bool) -> !t
  // expected-error @+1 {{parameter 'divisor_override' must not be 0}}
  %i = "torch.aten.avg_pool2d"(%x, %one, %one, %zero, %no, %no, %0) : (!t, !list, !list, !list, !bool, !bool, !int) -> !t
  // expected-error @+1 {{parameter 'divisor_override' is not an int or none}}
  %j = "torch.aten.avg_pool2d"(%x, %one, %one, %zero, %no, %no, %no) : (!t, !list, !list, !list, !bool, !bool, !bool) -> !t
  // expected-error @+1 {{dtype 'si8' is not supported: an average takes floats or si64}}
  %k = "torch.aten.adaptive_avg_pool2d"(%bytes, %one) : (!bytes, !list) -> !bytes
  // expected-error @+1 {{result height is 6, but the input gives 0}}
  %l = "torch.aten.adaptive_avg_pool2d"(%x, %zero) : (!t, !list) -> !t
  // expected-error @+1 {{parameter 'output_size' has length 3, but must have 1 or 2}}
  %m = "torch.aten.adaptive_avg_pool2d"(%x, %long) : (!t, !list) -> !t
  return
}
