// A pool as exporters write it to TOSA: channels first, between two transposes.

func.func @main(%x: tensor<1x8x16x16xf32>) -> tensor<1x8x8x8xf32> {
  %last = tosa.transpose %x {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x8x16x16xf32>) -> tensor<1x16x16x8xf32>
  %y = tosa.max_pool2d %last {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 1, 0>}
         : (tensor<1x16x16x8xf32>) -> tensor<1x8x8x8xf32>
  %first = tosa.transpose %y {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x8x8x8xf32>) -> tensor<1x8x8x8xf32>
  return %first : tensor<1x8x8x8xf32>
}
