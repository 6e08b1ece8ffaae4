// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(onnx-pool-to-vector{explain})' -verify-diagnostics -o /dev/null

!t = tensor<1x1x4x4xf32>
func.func @f(%x: !t) {
  // expected-remark @+1 {{'onnx.MaxRoiPool' is left as it is, since its windows come from a list of regions}}
  %0 = "onnx.MaxRoiPool"(%x) : (!t) -> !t
  // expected-remark @+1 {{'onnx.RoiAlign' is left as it is, since its windows come from a list of regions}}
  %1 = "onnx.RoiAlign"(%x) : (!t) -> !t
  // expected-remark @+1 {{'QLinearAveragePool' is left as it is, since it requantizes}}
  %2 = "onnx.Custom"(%x) {function_name = "QLinearAveragePool"} : (!t) -> !t
  // expected-remark @+1 {{'onnx.QLinearGlobalAveragePool' is left as it is, since it requantizes}}
  %3 = "torch.operator"(%x) {name = "onnx.QLinearGlobalAveragePool"} : (!t) -> !t
  // expected-remark @+1 {{'torch.aten.avg_pool2d_backward' is left as it is, since it is a gradient}}
  %4 = "torch.aten.avg_pool2d_backward"(%x) : (!t) -> !t
  // expected-remark @+1 {{'tfl.max_pool_2d' is left as it is, since this pipeline reads onnx; tosa-pool-to-linalg and tosa-pool-to-vector read it}}
  %5 = "tfl.max_pool_2d"(%x) : (!t) -> !t
  // A reduction over other axes is no pool.
  %6 = "onnx.ReduceMeanV13"(%x) {axes = [1]} : (!t) -> !t
  return
}
