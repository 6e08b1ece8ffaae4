module {
  func.func @f(%x: tensor<1x?x?x8xi8>) -> tensor<1x?x?x8xi8> {
    %two = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
    %none = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !tosa.shape<4>
    %y = "tosa.max_pool2d_adaptive"(%x, %two, %two, %none)
           : (tensor<1x?x?x8xi8>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x?x?x8xi8>
    %z = pool.avg %y channels_last <kernel = [3, 3]> acc(i32) : tensor<1x?x?x8xi8> -> tensor<1x?x?x8xi8>
    return %z : tensor<1x?x?x8xi8>
  }
}
