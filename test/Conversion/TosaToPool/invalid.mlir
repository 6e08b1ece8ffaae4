// RUN: %opt %s -p 'builtin.module(tosa-pool-to-linalg)' -split-input-file -verify-diagnostics
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-vector)' -split-input-file -verify-diagnostics

// MLIR's verifier accepts each of these.

func.func @f(%x: tensor<1x?x?x2xf32>) {
  // expected-error @+1 {{result channel count is 5, but the input gives 2}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x?x?x2xf32>) -> tensor<1x?x?x5xf32>
  return
}

// -----

func.func @f(%x: tensor<2x?x?x2xf32>) {
  // expected-error @+1 {{result batch is 3, but the input gives 2}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<2x?x?x2xf32>) -> tensor<3x?x?x2xf32>
  return
}

// -----

func.func @f(%x: tensor<1x2x?x2xf32>) {
  // expected-error @+1 {{input height 2 is too small for the kernel: the window needs at least 3}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x2x?x2xf32>) -> tensor<?x?x?x2xf32>
  return
}

// -----

func.func @f(%x: tensor<1x?x1x2xf32>) {
  // expected-error @+1 {{input width 1 is too small for the kernel: the window needs at least 2}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>}
         : (tensor<1x?x1x2xf32>) -> tensor<?x?x?x2xf32>
  return
}

// -----

func.func @f(%x: tensor<?x?x?x2xf32>) {
  // expected-error @+1 {{kernel along the height is 2147483648, but must be from 1 to 2147483647}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 2147483648, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<?x?x?x2xf32>) -> tensor<?x?x?x2xf32>
  return
}

// -----

func.func @f(%x: tensor<?x?x?x2xf32>) {
  // expected-error @+1 {{stride along the width is 9223372036854775807}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 1, 9223372036854775807>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<?x?x?x2xf32>) -> tensor<?x?x?x2xf32>
  return
}

// -----

func.func @f(%x: tensor<?x?x?x2xf32>) {
  // expected-error @+1 {{kernel [65536, 65536] has more than 2147483647 elements}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 65536, 65536>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<?x?x?x2xf32>) -> tensor<?x?x?x2xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4294967296x4294967296x2xf32>) {
  // expected-error @+1 {{overflows 64 bits}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x4294967296x4294967296x2xf32>) -> tensor<?x?x?x2xf32>
  return
}

// -----

func.func @f(%x: tensor<?x?x?x2xf32, "sparse">) {
  // expected-error @+1 {{a tensor with an encoding is not supported}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<?x?x?x2xf32, "sparse">) -> tensor<?x?x?x2xf32>
  return
}

// -----

// Every bad pool is reported.
func.func @f(%x: tensor<2x?x?x2xf32>) {
  // expected-error @+1 {{result batch is 3}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<2x?x?x2xf32>) -> tensor<3x?x?x2xf32>
  // expected-error @+1 {{result channel count is 1}}
  %z = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<2x?x?x2xf32>) -> tensor<2x?x?x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x2x2x1xi4>) {
  // expected-error @+1 {{element type 'i4' is not supported: use an integer of 8, 16, 32 or 64 bits}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x2x2x1xi4>) -> tensor<1x1x1x1xi4>
  return
}

// -----

func.func @hidden_rank(%x: tensor<?x?x?xf32>) {
  %hidden = tensor.cast %x : tensor<?x?x?xf32> to tensor<*xf32>
  // expected-error @+1 {{input has rank 3, but a 2-D kernel needs rank 4}}
  %y = tosa.max_pool2d %hidden {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<*xf32>) -> tensor<*xf32>
  return
}
