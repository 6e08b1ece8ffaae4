// RUN: %dialect-opt %s --allow-unregistered-dialect -p 'builtin.module(convert-tosa-to-pool)' -verify-diagnostics

!two = !tosa.shape<2>
!four = !tosa.shape<4>
!x = tensor<1x?x?x8xf32>
!zp = tensor<1xf32>

func.func @f(%x: !x, %odd: tensor<1x5x4x8xf32>, %zp: !zp, %given: !two) {
  %twos = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !two
  %flat = tosa.const_shape {values = dense<[2, 0]> : tensor<2xindex>} : () -> !two
  %none = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !four
  %wide = tosa.const_shape {values = dense<[0, 0, 0, 2]> : tensor<4xindex>} : () -> !four
  %back = tosa.const_shape {values = dense<[-1, 0, 0, 0]> : tensor<4xindex>} : () -> !four
  %foreign = "other.shape"() : () -> !two

  // expected-error @+1 {{has 3 operands, but takes 4}}
  %0 = "tosa.max_pool2d_adaptive"(%x, %twos, %twos) : (!x, !two, !two) -> !x
  // expected-error @+1 {{the shape 'kernel' cannot be traced: it comes from a block argument}}
  %1 = "tosa.max_pool2d_adaptive"(%x, %given, %twos, %none) : (!x, !two, !two, !four) -> !x
  // expected-error @+1 {{the shape 'stride' cannot be traced: it comes from 'other.shape'}}
  %2 = "tosa.max_pool2d_adaptive"(%x, %twos, %foreign, %none) : (!x, !two, !two, !four) -> !x
  // expected-error @+1 {{'pad' has length 2, but must have 4}}
  %3 = "tosa.max_pool2d_adaptive"(%x, %twos, %twos, %twos) : (!x, !two, !two, !two) -> !x
  // expected-error @+1 {{'kernel' must be a !tosa.shape}}
  %4 = "tosa.max_pool2d_adaptive"(%x, %zp, %twos, %none) : (!x, !zp, !two, !four) -> !x
  // expected-error-re @+1 {{stride{{.*}}width is 0, but must be from 1}}
  %5 = "tosa.max_pool2d_adaptive"(%x, %twos, %flat, %none) : (!x, !two, !two, !four) -> !x
  // expected-error @+1 {{height is -1, but must be from 0}}
  %6 = "tosa.max_pool2d_adaptive"(%x, %twos, %twos, %back) : (!x, !two, !two, !four) -> !x
  // expected-error @+1 {{each pad along the width must be less than the kernel, but one is 2 and the kernel 2}}
  %7 = "tosa.max_pool2d_adaptive"(%x, %twos, %twos, %wide) : (!x, !two, !two, !four) -> !x
  // expected-error @+1 {{stride 2 does not divide the padded input height less the kernel, at an input size of 5}}
  %8 = "tosa.max_pool2d_adaptive"(%odd, %twos, %twos, %none) : (tensor<1x5x4x8xf32>, !two, !two, !four) -> !x
  // expected-error @+1 {{needs a type as its attribute 'acc_type'}}
  %9 = "tosa.avg_pool2d_adaptive"(%x, %zp, %zp, %twos, %twos, %none) : (!x, !zp, !zp, !two, !two, !four) -> !x
  return
}
