// An ONNX average pool as onnx-mlir prints it, and a `main` that runs it.
func.func @pool(%x: tensor<1x1x?xf32>) -> tensor<1x1x?xf32> {
  %y = "onnx.AveragePool"(%x)
         <{kernel_shape = [3], strides = [2], pads = [1, 0], ceil_mode = 1 : si64}>
         : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return %y : tensor<1x1x?xf32>
}

func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %data = arith.constant dense<[[[1.0, 2.0, 3.0, 4.0, 5.0]]]> : tensor<1x1x5xf32>
  %x = tensor.cast %data : tensor<1x1x5xf32> to tensor<1x1x?xf32>
  %y = call @pool(%x) : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  %unranked = tensor.cast %y : tensor<1x1x?xf32> to tensor<*xf32>
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()
  return
}
