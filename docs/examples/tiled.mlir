// A ReLU and a max, from one buffer into another.
func.func @block(%in: memref<1x4x4x16xf32>, %out: memref<1x2x2x16xf32>) {
  %x = bufferization.to_tensor %in restrict : memref<1x4x4x16xf32> to tensor<1x4x4x16xf32>
  %empty = tensor.empty() : tensor<1x4x4x16xf32>
  %zero = arith.constant 0.0 : f32
  %relu = linalg.map ins(%x : tensor<1x4x4x16xf32>) outs(%empty : tensor<1x4x4x16xf32>) (%element: f32, %unused: f32) {
    %positive = arith.maximumf %element, %zero : f32
    linalg.yield %positive : f32
  }
  %y = tosa.max_pool2d %relu {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x4x4x16xf32>) -> tensor<1x2x2x16xf32>
  bufferization.materialize_in_destination %y in restrict writable %out : (tensor<1x2x2x16xf32>, memref<1x2x2x16xf32>) -> ()
  return
}
