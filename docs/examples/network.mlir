// A small network of dynamic image size, and a `main` that runs it at five sizes.

func.func @network(%image: tensor<1x?x?x1xf32>) -> tensor<1x?x?x2xf32> {
  %weights = "tosa.const"() <{values = dense<[[[[1.0], [0.0], [-1.0]], [[2.0], [0.0], [-2.0]], [[1.0], [0.0], [-1.0]]],
                                           [[[1.0], [1.0], [1.0]], [[1.0], [-3.0], [1.0]], [[1.0], [1.0], [1.0]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %bias = "tosa.const"() <{values = dense<[1.0, -2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %conv = tosa.conv2d %image, %weights, %bias, %zero, %zero
      {pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x2xf32>
  %clamped = tosa.clamp %conv {min_val = -10.0 : f32, max_val = 20.0 : f32}
      : (tensor<1x?x?x2xf32>) -> tensor<1x?x?x2xf32>
  %max = tosa.max_pool2d %clamped
      {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 1, 1>}
      : (tensor<1x?x?x2xf32>) -> tensor<1x?x?x2xf32>
  %mean = tosa.avg_pool2d %max, %zero, %zero
      {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 1, 1>, acc_type = f32}
      : (tensor<1x?x?x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x2xf32>
  return %mean : tensor<1x?x?x2xf32>
}

// Runs the network on an image whose pixels are (7y + 5x) mod 11 - 5.
func.func @show(%height: index, %width: index) {
  %image = tensor.generate %height, %width {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    %index = affine.apply affine_map<(y, x) -> ((7 * y + 5 * x) mod 11 - 5)>(%y, %x)
    %integer = arith.index_cast %index : index to i32
    %pixel = arith.sitofp %integer : i32 to f32
    tensor.yield %pixel : f32
  } : tensor<1x?x?x1xf32>
  %result = call @network(%image) : (tensor<1x?x?x1xf32>) -> tensor<1x?x?x2xf32>
  %flat = tensor.collapse_shape %result [[0, 1, 2, 3]] : tensor<1x?x?x2xf32> into tensor<?xf32>
  %unranked = tensor.cast %flat : tensor<?xf32> to tensor<*xf32>
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()
  return
}

func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %3 = arith.constant 3 : index
  %4 = arith.constant 4 : index
  %5 = arith.constant 5 : index
  %6 = arith.constant 6 : index
  %7 = arith.constant 7 : index
  %9 = arith.constant 9 : index
  %10 = arith.constant 10 : index
  call @show(%1, %1) : (index, index) -> ()
  call @show(%2, %3) : (index, index) -> ()
  call @show(%6, %4) : (index, index) -> ()
  call @show(%7, %5) : (index, index) -> ()
  call @show(%10, %9) : (index, index) -> ()
  return
}
