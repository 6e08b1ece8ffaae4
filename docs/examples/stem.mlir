// The max pool of a ResNet's stem, and an average after it, at any image size.
func.func @stem(%x: tensor<1x?x?x64xf32>) -> tensor<1x?x?x64xf32> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>,
                           pad = array<i64: 1, 1, 1, 1>}
         : (tensor<1x?x?x64xf32>) -> tensor<1x?x?x64xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %z = tosa.avg_pool2d %y, %zero, %zero {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>,
                                         pad = array<i64: 0, 0, 0, 0>, acc_type = f32}
         : (tensor<1x?x?x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x64xf32>
  return %z : tensor<1x?x?x64xf32>
}
