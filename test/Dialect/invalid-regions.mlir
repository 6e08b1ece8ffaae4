// RUN: %dialect-opt %s -split-input-file -verify-diagnostics

func.func @yield_outside(%x: f32) {
  // expected-error @+1 {{must end the region 'before' or 'after' of a pooling op}}
  pool.yield %x : f32
}

// -----

func.func @lookup_outside(%x: i8) {
  // expected-error @+1 {{must stand in the region 'before' or 'after' of a pooling op}}
  %y = pool.lookup %x : i8 in dense<[1, 2]> : tensor<2xi8> -> i8
  return
}

// -----

func.func @odd_table(%x: tensor<1x2x1xi8>) {
  %y = pool.max %x channels_last <kernel = [1]> after {
  ^bb0(%max: i8):
    // expected-error @+1 {{needs a table of rank 1 that holds a power of two of 'i8'}}
    %entry = pool.lookup %max : i8 in dense<[1, 2, 3]> : tensor<3xi8> -> i8
    pool.yield %entry : i8
  } : tensor<1x2x1xi8> -> tensor<1x2x1xi8>
  return
}
