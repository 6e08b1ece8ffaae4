// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(torch-pool-to-linalg)' -split-input-file -verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=torch.operator

// In a graph region, the bridge may come before its pool.
// CHECK: linalg.pooling_ncw_max
!pooled = !torch.vtensor<[2,3,1],f32>
%x = "test.make"() : () -> !torch.vtensor<[2,3,5],f32>
"test.use"(%builtin) : (tensor<2x3x1xf32>) -> ()
%builtin = "torch_c.to_builtin_tensor"(%y) : (!pooled) -> tensor<2x3x1xf32>
%y = "torch.operator"(%x) <{name = "onnx.GlobalMaxPool"}> : (!torch.vtensor<[2,3,5],f32>) -> !pooled

// -----

// CHECK: "torch_c.from_builtin_tensor"({{.*}}) : (tensor<18xi64>) -> !torch.vtensor<[18],ui64>
!flat = !torch.vtensor<[18],ui64>
func.func @unsigned_indices(%x: !torch.vtensor<[2,3,5],f32>) -> !flat {
  // expected-warning @+1 {{indices are typed flat}}
  %y:2 = "torch.operator"(%x) <{name = "onnx.MaxPool"}> {torch.onnx.kernel_shape = [3 : si64]}
           : (!torch.vtensor<[2,3,5],f32>) -> (!torch.vtensor<[2,3,3],f32>, !flat)
  return %y#1 : !flat
}
