// The transform dialect tiles, decomposes and vectorizes our named ops, and the
// result is still right.

// RUN: split-file %s %t
// RUN: %opt %t/pools.mlir -o %t/vectorized.mlir -p 'builtin.module(tosa-pool-to-linalg, \
// RUN:   transform-preload-library{transform-library-paths=%t/schedule.mlir},transform-interpreter)'
// RUN: FileCheck %s --input-file=%t/vectorized.mlir --implicit-check-not=linalg.pooling
// RUN: mlir-opt %t/vectorized.mlir -p 'builtin.module(%to-llvm)' | %run | FileCheck %s --check-prefix=RESULT

// CHECK: func.func @pools(
// CHECK: scf.for
// CHECK: arith.maximumf {{.*}} : vector<
// CHECK: scf.for
// CHECK: arith.addf {{.*}} : vector<

// Channel c holds (1 - c) * (6 * row + column), in 6 x 6. The 3 x 3 maxima are at
// each square's last element in channel 0, and at its first in channel 2. Each
// mean is of four of those.
// RESULT: ( 14, 0, -7 )
// RESULT-NEXT: ( 16, 0, -9 )
// RESULT-NEXT: ( 26, 0, -19 )
// RESULT-NEXT: ( 28, 0, -21 )

//--- pools.mlir
func.func @pools(%x: tensor<1x6x6x3xf32>) -> tensor<1x2x2x3xf32> {
  %zp = arith.constant dense<0.0> : tensor<1xf32>
  %max = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
           : (tensor<1x6x6x3xf32>) -> tensor<1x3x3x3xf32>
  %mean = tosa.avg_pool2d %max, %zp, %zp {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = f32}
            : (tensor<1x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x3xf32>
  return %mean : tensor<1x2x2x3xf32>
}

func.func @main() {
  %x = tensor.generate {
  ^bb0(%n: index, %row: index, %column: index, %c: index):
    %index = affine.apply affine_map<(y, x) -> (6 * y + x)>(%row, %column)
    %factor = affine.apply affine_map<(c) -> (1 - c)>(%c)
    %product = arith.muli %index, %factor : index
    %integer = arith.index_cast %product : index to i32
    %float = arith.sitofp %integer : i32 to f32
    tensor.yield %float : f32
  } : tensor<1x6x6x3xf32>
  %y = call @pools(%x) : (tensor<1x6x6x3xf32>) -> tensor<1x2x2x3xf32>
  %0 = arith.constant 0 : index
  %none = arith.constant 0.0 : f32
  affine.for %row = 0 to 2 {
    affine.for %column = 0 to 2 {
      %pixel = vector.transfer_read %y[%0, %row, %column, %0], %none : tensor<1x2x2x3xf32>, vector<3xf32>
      vector.print %pixel : vector<3xf32>
    }
  }
  return
}

//--- schedule.mlir
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %pools = transform.structured.match ops{["linalg.pooling_nhwc_max", "linalg.pooling_nhwc_sum"]} in %root
               : (!transform.any_op) -> !transform.any_op
    // One output row and one row of the window at a time make a 1-D pool.
    %rows, %loops:2 = transform.structured.tile_using_for %pools tile_sizes [0, 1, 0, 0, 1]
                        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %lines = transform.structured.decompose %rows : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %lines : !transform.any_op
    transform.yield
  }
}
