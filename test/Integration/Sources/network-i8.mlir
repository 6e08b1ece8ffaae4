// The expected values are PyTorch's in f64, with halves rounded away from zero.

// RUN: %opt %s -p 'builtin.module(tosa-pool-to-linalg,%to-llvm)' | %run | FileCheck %s
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-vector,%to-llvm)' | %run | FileCheck %s

func.func @network(%image: tensor<1x?x?x1xi8>) -> tensor<1x?x?x2xi8> {
  %weights = "tosa.const"() <{values = dense<[[[[1], [0], [-1]], [[2], [0], [-2]], [[1], [0], [-1]]],
                                           [[[1], [1], [1]], [[1], [-3], [1]], [[1], [1], [1]]]]> : tensor<2x3x3x1xi8>}> : () -> tensor<2x3x3x1xi8>
  %bias = "tosa.const"() <{values = dense<[1, -2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %input_zp = "tosa.const"() <{values = dense<12> : tensor<1xi8>}> : () -> tensor<1xi8>
  %output_zp = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %conv = tosa.conv2d %image, %weights, %bias, %zero, %zero
      {pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = i32}
      : (tensor<1x?x?x1xi8>, tensor<2x3x3x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x?x?x2xi32>
  %narrow = tosa.cast %conv : (tensor<1x?x?x2xi32>) -> tensor<1x?x?x2xi8>
  %clamped = tosa.clamp %narrow {min_val = -10 : i8, max_val = 20 : i8}
      : (tensor<1x?x?x2xi8>) -> tensor<1x?x?x2xi8>
  %max = tosa.max_pool2d %clamped
      {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 1, 1>}
      : (tensor<1x?x?x2xi8>) -> tensor<1x?x?x2xi8>
  %mean = tosa.avg_pool2d %max, %input_zp, %output_zp
      {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 1, 1>, acc_type = i32}
      : (tensor<1x?x?x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x?x?x2xi8>
  return %mean : tensor<1x?x?x2xi8>
}

// Runs the network on an image whose pixels are (7y + 5x) mod 11 - 5.
func.func @show(%height: index, %width: index) {
  %image = tensor.generate %height, %width {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    %index = affine.apply affine_map<(y, x) -> ((7 * y + 5 * x) mod 11 - 5)>(%y, %x)
    %pixel = arith.index_cast %index : index to i8
    tensor.yield %pixel : i8
  } : tensor<1x?x?x1xi8>
  %result = call @network(%image) : (tensor<1x?x?x1xi8>) -> tensor<1x?x?x2xi8>
  %wide = tosa.cast %result : (tensor<1x?x?x2xi8>) -> tensor<1x?x?x2xi32>
  %flat = tensor.collapse_shape %wide [[0, 1, 2, 3]] : tensor<1x?x?x2xi32> into tensor<?xi32>
  %unranked = tensor.cast %flat : tensor<?xi32> to tensor<*xi32>
  call @printMemrefI32(%unranked) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)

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
  // CHECK: [-8, 4]
  call @show(%1, %1) : (index, index) -> ()
  // CHECK: [-6, 4]
  call @show(%2, %3) : (index, index) -> ()
  // CHECK: [-2, 5, -2, 7]
  call @show(%6, %4) : (index, index) -> ()
  // CHECK: [-4, 5, -4, 8, -3, 4, -3, 7]
  call @show(%7, %5) : (index, index) -> ()
  // CHECK: [-4, 5, -4, 8, -4, 5, -3, 5, -4, 7, -4, 5, -4, 5, -4, 8, -3, 7]
  call @show(%10, %9) : (index, index) -> ()
  return
}
