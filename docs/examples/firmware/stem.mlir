// What follows an int8 convolution: a rescale by 1/256, a clamp to [0, 5], and a max.
func.func @stem(%x: tensor<1x4x4x16xi32>) -> tensor<1x2x2x16xi8> {
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<38> : tensor<1xi8>}> : () -> tensor<1xi8>
  %input_zp = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %output_zp = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %scaled = tosa.rescale %x, %multiplier, %shift, %input_zp, %output_zp
              {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
              : (tensor<1x4x4x16xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x4x4x16xi8>
  %clamped = tosa.clamp %scaled {min_val = 0 : i8, max_val = 5 : i8} : (tensor<1x4x4x16xi8>) -> tensor<1x4x4x16xi8>
  %y = tosa.max_pool2d %clamped {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x4x4x16xi8>) -> tensor<1x2x2x16xi8>
  return %y : tensor<1x2x2x16xi8>
}
