// RUN: %opt %s --allow-unregistered-dialect -p 'builtin.module(onnx-pool-to-linalg)' \
// RUN:   -split-input-file -verify-diagnostics

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{has 2 operands, but takes 1}}
  %y = "onnx.MaxPool"(%x, %x) {kernel_shape = [2]} : (tensor<1x1x8xf32>, tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{has 0 results, but gives 1 or 2}}
  "onnx.MaxPool"(%x) {kernel_shape = [2]} : (tensor<1x1x8xf32>) -> ()
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{has 2 results, but gives 1}}
  %y:2 = "onnx.GlobalMaxPool"(%x) {} : (tensor<1x1x8xf32>) -> (tensor<*xf32>, none)
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{input must be a tensor, not 'f32'}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [2]} : (f32) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{attribute 'kernel_shape' is missing}}
  %y = "onnx.MaxPool"(%x) {} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{attribute 'kernel_shape' must be a list of 64-bit integers}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = 2} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{attribute 'kernel_shape' has length 2, which needs an input of rank 4, not 3}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [2, 2]} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{attribute 'kernel_shape' has length 0}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = []} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{attribute 'pads' has length 1, but a 1-D kernel needs 2}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [2], pads = [1]} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{stride along the width is 0}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [2], strides = [0]} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{attribute 'ceil_mode' must be a 64-bit integer}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [2], ceil_mode = "yes"} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{attribute 'storage_order' must be 0 or 1, not 2}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [2], storage_order = 2 : si64} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{attribute 'auto_pad' must be NOTSET, VALID, SAME_UPPER or SAME_LOWER}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [2], auto_pad = "SAME"} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{attribute 'pads' must be all 0 when 'auto_pad' is VALID}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [2], auto_pad = "VALID", pads = [1, 0]} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{p is 0, but must be at least 1}}
  %y = "onnx.LpPool"(%x) {kernel_shape = [2], p = 0 : si64} : (tensor<1x1x8xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xi8>) {
  // expected-error @+1 {{element type 'i8' is not supported}}
  %y = "onnx.AveragePool"(%x) {kernel_shape = [2]} : (tensor<1x1x8xi8>) -> (tensor<*xi8>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{result element type 'f16' differs from the input's 'f32'}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [2]} : (tensor<1x1x8xf32>) -> (tensor<*xf16>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{result width is 8, but the input gives 7}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [2]} : (tensor<1x1x8xf32>) -> (tensor<1x1x8xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{before opset 22, shape inference lacked the rule}}
  %y = "onnx.MaxPool"(%x) {kernel_shape = [1], strides = [2], ceil_mode = 1 : si64} : (tensor<1x1x8xf32>) -> (tensor<1x1x5xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{indices have element type 'i32', but must be 'i64'}}
  %y:2 = "onnx.MaxPool"(%x) {kernel_shape = [2]} : (tensor<1x1x8xf32>) -> (tensor<*xf32>, tensor<*xi32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{must have the shape of the values}}
  %y:2 = "onnx.MaxPool"(%x) {kernel_shape = [2]} : (tensor<1x1x8xf32>) -> (tensor<*xf32>, tensor<1x1x6xi64>)
  return
}

// -----

func.func @f(%x: tensor<1x1x8xf32>) {
  // expected-error @+1 {{indices are typed flat with 6 elements}}
  %y:2 = "onnx.MaxPool"(%x) {kernel_shape = [2]} : (tensor<1x1x8xf32>) -> (tensor<*xf32>, tensor<6xi64>)
  return
}

// -----

func.func @f(%x: tensor<*xf32>) {
  // expected-error @+1 {{both its input and its result are unranked}}
  %y = "onnx.GlobalAveragePool"(%x) {} : (tensor<*xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @f(%x: tensor<1x1xf32>) {
  // expected-error @+1 {{has rank 2, but needs a batch, channels and 1 to 3 spatial axes}}
  %y = "onnx.GlobalLpPool"(%x) {} : (tensor<1x1xf32>) -> (tensor<*xf32>)
  return
}
