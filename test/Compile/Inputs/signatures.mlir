func.func @halve(%x: tensor<1x?x?x2xi8>) -> tensor<1x?x?x2xi8> {
  %y = func.call @hidden(%x) : (tensor<1x?x?x2xi8>) -> tensor<1x?x?x2xi8>
  return %y : tensor<1x?x?x2xi8>
}

func.func private @hidden(%x: tensor<1x?x?x2xi8>) -> tensor<1x?x?x2xi8> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x?x?x2xi8>) -> tensor<1x?x?x2xi8>
  return %y : tensor<1x?x?x2xi8>
}

func.func @types(%a: tensor<2xui8>, %b: tensor<2xi16>, %c: tensor<2xi32>, %d: tensor<2xi48>,
                 %e: tensor<2xi64>, %f: tensor<2xf16>, %g: tensor<2xbf16>, %h: tensor<2xf8E5M2>,
                 %i: tensor<2xf64>, %j: tensor<2xi1>, %k: tensor<2x!quant.uniform<u8:f32, 0.5>>,
                 %at: index, %out: memref<1xi32>) {
  %first = arith.constant 0 : index
  %wide = tensor.extract %d[%at] : tensor<2xi48>
  %narrow = arith.trunci %wide : i48 to i32
  memref.store %narrow, %out[%first] : memref<1xi32>
  return
}

func.func @first(%x: tensor<2xi8>) -> i8 {
  %first = arith.constant 0 : index
  %y = tensor.extract %x[%first] : tensor<2xi8>
  return %y : i8
}

// Two inputs, and three results of which each has a dynamic size.
!line = tensor<1x1x?xf32>
func.func @onnx(%x: !line, %y: !line) -> (!line, tensor<1x1x?xi64>, !line) {
  %max, %at = "onnx.MaxPool"(%x) {kernel_shape = [2]} : (!line) -> (!line, tensor<1x1x?xi64>)
  %mean = "onnx.AveragePool"(%y) {kernel_shape = [2], strides = [2]} : (!line) -> !line
  "onnx.Return"(%max, %at, %mean) : (!line, tensor<1x1x?xi64>, !line) -> ()
}
"onnx.EntryPoint"() {func = @onnx} : () -> ()

func.func @torch(%x: !torch.vtensor<[1,1,4],f32>) -> !torch.vtensor<[1,1,1],f32> {
  %y = "torch.operator"(%x) {name = "onnx.GlobalAveragePool"} : (!torch.vtensor<[1,1,4],f32>) -> !torch.vtensor<[1,1,1],f32>
  return %y : !torch.vtensor<[1,1,1],f32>
}

func.func @stablehlo(%x: tensor<4xf32>, %init: tensor<f32>) -> tensor<2xf32> {
  %y = "stablehlo.reduce_window"(%x, %init) <{window_dimensions = array<i64: 3>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %m = "stablehlo.minimum"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%m) : (tensor<f32>) -> ()
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

func.func @grow(%x: tensor<1xf32>) -> tensor<1xf32> {
  %y = tosa.exp %x : (tensor<1xf32>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}
