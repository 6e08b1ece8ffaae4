// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(torch-pool-to-linalg)' \
// RUN:   -split-input-file -verify-diagnostics

func.func @f(%x: !torch.vtensor) {
  // expected-error @+1 {{it has no shape}}
  %y = "torch.operator"(%x) <{name = "onnx.GlobalMaxPool"}> : (!torch.vtensor) -> !torch.vtensor<[1,1,1],f32>
  return
}

// -----

func.func @f(%x: !torch.vtensor<*,f32>) {
  // expected-error @+1 {{its shape is '*'}}
  %y = "torch.operator"(%x) <{name = "onnx.GlobalMaxPool"}> : (!torch.vtensor<*,f32>) -> !torch.vtensor<[1,1,1],f32>
  return
}

// -----

func.func @f(%x: !torch.vtensor<[1,1,4],unk>) {
  // expected-error @+1 {{its dtype is 'unk'}}
  %y = "torch.operator"(%x) <{name = "onnx.GlobalMaxPool"}> : (!torch.vtensor<[1,1,4],unk>) -> !torch.vtensor<[1,1,1],f32>
  return
}

// -----

func.func @f(%x: !torch.vtensor<[1,1,4],!torch.qint8>) {
  // expected-error @+1 {{its dtype is quantized}}
  %y = "torch.operator"(%x) <{name = "onnx.GlobalMaxPool"}> : (!torch.vtensor<[1,1,4],!torch.qint8>) -> !torch.vtensor<[1,1,1],f32>
  return
}

// -----

func.func @f(%x: !torch.tensor<[1,1,4],f32>) {
  // expected-error @+1 {{!torch.tensor is mutable}}
  %y = "torch.operator"(%x) <{name = "onnx.GlobalMaxPool"}> : (!torch.tensor<[1,1,4],f32>) -> !torch.vtensor<[1,1,1],f32>
  return
}

// -----

func.func @f(%x: !torch.vtensor<[1,1,4],i1>) {
  // expected-error @+1 {{its dtype 'i1' is none of}}
  %y = "torch.operator"(%x) <{name = "onnx.GlobalMaxPool"}> : (!torch.vtensor<[1,1,4],i1>) -> !torch.vtensor<[1,1,1],f32>
  return
}

// -----

func.func @f(%x: !torch.vtensor<[1,1,-4],f32>) {
  // expected-error @+1 {{with each size a number or '?'}}
  %y = "torch.operator"(%x) <{name = "onnx.GlobalMaxPool"}> : (!torch.vtensor<[1,1,-4],f32>) -> !torch.vtensor<[1,1,1],f32>
  return
}

// -----

func.func @f(%x: tensor<1x1x4xf32>) {
  // expected-error @+1 {{it is no !torch.vtensor}}
  %y = "torch.operator"(%x) <{name = "onnx.GlobalMaxPool"}> : (tensor<1x1x4xf32>) -> !torch.vtensor<[1,1,1],f32>
  return
}
