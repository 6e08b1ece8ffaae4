// RUN: %dialect-opt %s -split-input-file -verify-diagnostics

func.func @f(%x: tensor<1x4x4x1xf32>) {
  // expected-error @+1 {{input has rank 4, but a 1-D kernel needs rank 3}}
  %y = pool.max %x channels_last <kernel = [2]> : tensor<1x4x4x1xf32> -> tensor<1x3x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4x1xf32>) {
  // expected-error @+1 {{result has rank 2, but a 1-D kernel needs rank 3}}
  %y = pool.max %x channels_last <kernel = [2]> : tensor<1x4x1xf32> -> tensor<1x3xf32>
  return
}

// -----

func.func @f(%x: tensor<1x1x1xf32>) {
  // expected-error @+1 {{input width 1 is too small for the kernel: the window needs at least 2}}
  %y = pool.max %x channels_last <kernel = [2]> : tensor<1x1x1xf32> -> tensor<1x?x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4x1xf32>) {
  // expected-error @+1 {{result width is 4, but the input gives 3}}
  %y = pool.max %x channels_last <kernel = [2]> : tensor<1x4x1xf32> -> tensor<1x4x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xf32>) {
  // expected-error @+1 {{result width is 0, but must be at least 1}}
  %y = pool.max %x channels_last <kernel = [2]> : tensor<1x?x1xf32> -> tensor<1x0x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xf32>) {
  // expected-error @+1 {{result width is 2, but the input gives 1}}
  %y = pool.max %x channels_last <kernel = [*]> : tensor<1x?x1xf32> -> tensor<1x2x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4294967296x1xf32>) {
  // expected-error @+1 {{kernel [4294967296] has more than 2147483647 elements}}
  %y = pool.max %x channels_last <kernel = [*]> : tensor<1x4294967296x1xf32> -> tensor<1x1x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x9223372036854775807x1xf32>) {
  // expected-error @+1 {{input width 9223372036854775807 is past the limit}}
  %y = pool.max %x channels_last <kernel = [2]> : tensor<1x9223372036854775807x1xf32> -> tensor<1x?x1xf32>
  return
}

// -----

func.func @f(%x: tensor<4294967296x4294967296x1xf32>) {
  // expected-error @+1 {{overflows 64 bits}}
  %y = pool.max %x channels_last <kernel = [2]> : tensor<4294967296x4294967296x1xf32> -> tensor<?x?x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4x1xf32, "sparse">) {
  // expected-error @+1 {{a tensor with an encoding is not supported}}
  %y = pool.max %x channels_last <kernel = [2]> : tensor<1x4x1xf32, "sparse"> -> tensor<1x3x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xi4>) {
  // expected-error @+1 {{element type 'i4' is not supported}}
  %y = pool.max %x channels_last <kernel = [2]> : tensor<1x?x1xi4> -> tensor<1x?x1xi4>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xf32>) {
  // expected-error @+1 {{unsigned does not apply to 'f32'}}
  %y = pool.max %x channels_last <kernel = [2]> unsigned : tensor<1x?x1xf32> -> tensor<1x?x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xi8>) {
  // expected-error @+1 {{ignore_nan does not apply to 'i8'}}
  %y = pool.max %x channels_last <kernel = [2]> ignore_nan : tensor<1x?x1xi8> -> tensor<1x?x1xi8>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xf32>) {
  // expected-error @+1 {{accumulator type 'f16' does not suit element type 'f32'}}
  %y = pool.avg %x channels_last <kernel = [2]> acc(f16) : tensor<1x?x1xf32> -> tensor<1x?x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xi8>) {
  // expected-error @+1 {{accumulator type 'i16' does not suit element type 'i8'}}
  %y = pool.avg %x channels_last <kernel = [2]> acc(i16) : tensor<1x?x1xi8> -> tensor<1x?x1xi8>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xi32>) {
  // expected-error @+1 {{a rounded integer average takes elements of 8 or 16 bits, not 'i32'}}
  %y = pool.avg %x channels_last <kernel = [2]> acc(i32) : tensor<1x?x1xi32> -> tensor<1x?x1xi32>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xi8>) {
  // expected-error @+1 {{a rounded integer average takes no divisor}}
  %y = pool.avg %x channels_last <kernel = [2]> acc(i32) divisor(2) : tensor<1x?x1xi8> -> tensor<1x?x1xi8>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xf32>) {
  // expected-error @+1 {{truncate applies to 'i64', not to 'f32'}}
  %y = pool.avg %x channels_last <kernel = [2]> acc(f32) truncate : tensor<1x?x1xf32> -> tensor<1x?x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xf32>) {
  // expected-error @+1 {{unsigned does not apply to an average of 'f32'}}
  %y = pool.avg %x channels_last <kernel = [2]> acc(f32) unsigned : tensor<1x?x1xf32> -> tensor<1x?x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xf32>) {
  // expected-error @+1 {{the divisor must not be 0}}
  %y = pool.avg %x channels_last <kernel = [2]> acc(f32) divisor(0) : tensor<1x?x1xf32> -> tensor<1x?x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xi8>, %zp: i8) {
  // expected-error @+1 {{takes two zero points of the element type}}
  %y = pool.avg %x channels_last <kernel = [2]> acc(i32) zero_points(%zp : i8) : tensor<1x?x1xi8> -> tensor<1x?x1xi8>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xi8>) {
  // expected-error @+1 {{a norm needs a float element type, not 'i8'}}
  %y = pool.lp %x channels_last <kernel = [2]> p(2) : tensor<1x?x1xi8> -> tensor<1x?x1xi8>
  return
}

// -----

func.func @f(%x: tensor<1x?x1xf32>) {
  // expected-error @+1 {{p is 0, but must be at least 1}}
  %y = pool.lp %x channels_last <kernel = [2]> p(0) : tensor<1x?x1xf32> -> tensor<1x?x1xf32>
  return
}
