//===- PoolOps.td - The ops of the pool dialect ------------*- tablegen -*-===//

#ifndef TOSAPOOL_DIALECT_POOLOPS_TD
#define TOSAPOOL_DIALECT_POOLOPS_TD

include "TosaPool/Dialect/PoolBase.td"
include "TosaPool/Dialect/PoolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Pool_Tensor : RankedTensorOf<[AnySignlessInteger, AnyFloat]>;

class Pool_Op<string mnemonic, list<Trait> traits = []>
    : Op<Pool_Dialect, mnemonic, traits # [
        NoMemoryEffect, Pool_PoolOpInterface,
        AllElementTypesMatch<["input", "output"]>,
        DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
                                  ["reifyResultShapes"]>]> {
  dag commonArguments = (ins
    Pool_Tensor:$input, Pool_LayoutAttr:$layout, Pool_WindowAttr:$window);
  let results = (outs Pool_Tensor:$output);
  let hasVerifier = 1;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::reifyResultShapes(
        ::mlir::OpBuilder &builder, ::mlir::ReifiedRankedShapedTypeDims &shapes) {
      return reifyPoolShapes(*this, builder, shapes);
    }
  }];
}

def Pool_MaxOp : Pool_Op<"max"> {
  let summary = "The largest element of each window";
  let description = [{
    Padding never wins. Integers compare as signed unless `unsigned` is given.
    A NaN in a window gives NaN; with `ignore_nan`, only a window of nothing but
    NaNs does. A window that holds no input gives the identity: the lowest
    value of the type, or NaN with `ignore_nan`.

    ```mlir
    func.func @stem(%x: tensor<?x?x?x64xf32>) -> tensor<?x?x?x64xf32> {
      %y = pool.max %x channels_last
             <kernel = [3, 3], stride = [2, 2], pad_before = [1, 1]> ignore_nan
             : tensor<?x?x?x64xf32> -> tensor<?x?x?x64xf32>
      return %y : tensor<?x?x?x64xf32>
    }
    ```
  }];
  let arguments = !con(commonArguments,
                       (ins UnitAttr:$is_unsigned, UnitAttr:$ignore_nan));
  let assemblyFormat = [{
    $input $layout $window
    oilist(`unsigned` $is_unsigned | `ignore_nan` $ignore_nan)
    attr-dict `:` type($input) `->` type($output)
  }];
}

def Pool_MaxWithIndicesOp
    : Pool_Op<"max_with_indices", [AllShapesMatch<["output", "indices"]>]> {
  let summary = "The largest element of each window, and where it is";
  let description = [{
    A tie goes to the first tap in row-major order. NaN wins, with the index of
    the last NaN. A window that holds no input gives the lowest value of the
    type and the index -1.

    Indices count positions in the unpadded input. With sizes D, H and W:

    | `numbering` | Index of (n, c, z, y, x) |
    |---|---|
    | `plane` | `(z*H + y)*W + x` |
    | `row_major` | `(n*C + c)*D*H*W + (z*H + y)*W + x` |
    | `column_major` | `(n*C + c)*D*H*W + (x*H + y)*D + z` |

    ```mlir
    func.func @argmax(%x: tensor<1x3x?xf32>) -> tensor<1x3x?xi64> {
      %y, %at = pool.max_with_indices %x channels_first
                  <kernel = [2], stride = [2]> numbering(row_major)
                  : tensor<1x3x?xf32> -> tensor<1x3x?xf32>, tensor<1x3x?xi64>
      return %at : tensor<1x3x?xi64>
    }
    ```
  }];
  let arguments = !con(commonArguments,
                       (ins Pool_NumberingAttr:$numbering, UnitAttr:$is_unsigned));
  let results = (outs Pool_Tensor:$output, RankedTensorOf<[I64]>:$indices);
  let assemblyFormat = [{
    $input $layout $window `numbering` `` $numbering
    (`unsigned` $is_unsigned^)?
    attr-dict `:` type($input) `->` type($output) `,` type($indices)
  }];
}

def Pool_AvgOp : Pool_Op<"avg"> {
  let summary = "The mean of each window";
  let description = [{
    Sums each window in a type at least as precise as `acc`, and divides by the
    number of taps on the input. `count_include_pad` counts taps on padding too,
    but never those that ceil mode adds. `divisor` replaces the count. A window
    that holds no input gives zero.

    Integers of 8 and 16 bits sum in `i32`, and are divided by the count `n` in
    fixed point, which rounds halves away from zero:

    ```
    k = ceil(log2(n));  m = (2^30 + 1) * 2^k / n
    y = clamp(((sum(x - input_zp) * m + 2^(29 + k)) >> (30 + k)) + output_zp)
    ```

    Only they take `zero_points` (input, then output) and `unsigned`, and they
    take neither `count_include_pad` nor `divisor`. With `truncate`, `i64`
    elements are divided toward zero instead.

    ```mlir
    func.func @mean(%x: tensor<?x?x?x8xi8>, %zp: i8) -> tensor<?x1x1x8xi8> {
      %y = pool.avg %x channels_last <kernel = [*, *]> acc(i32)
             zero_points(%zp, %zp : i8, i8)
             : tensor<?x?x?x8xi8> -> tensor<?x1x1x8xi8>
      return %y : tensor<?x1x1x8xi8>
    }
    ```
  }];
  let arguments = !con(commonArguments, (ins
    Variadic<AnySignlessInteger>:$zero_points, TypeAttr:$acc_type,
    UnitAttr:$is_unsigned, UnitAttr:$count_include_pad,
    OptionalAttr<I64Attr>:$divisor, UnitAttr:$truncate));
  let assemblyFormat = [{
    $input $layout $window `acc` `(` $acc_type `)`
    oilist(`zero_points` `(` $zero_points `:` type($zero_points) `)`
           | `unsigned` $is_unsigned | `count_include_pad` $count_include_pad
           | `divisor` `(` $divisor `)` | `truncate` $truncate)
    attr-dict `:` type($input) `->` type($output)
  }];
}

def Pool_LpOp : Pool_Op<"lp"> {
  let summary = "The p-norm of each window";
  let description = [{
    Computes `sum(|x|^p)^(1/p)` of floats, in `f32` or, for `f64`, in `f64`.

    ```mlir
    func.func @l2(%x: tensor<1x4x?xf16>) -> tensor<1x4x?xf16> {
      %y = pool.lp %x channels_first <kernel = [3], padding = same_lower> p(2)
             : tensor<1x4x?xf16> -> tensor<1x4x?xf16>
      return %y : tensor<1x4x?xf16>
    }
    ```
  }];
  let arguments = !con(commonArguments, (ins I64Attr:$p));
  let assemblyFormat = [{
    $input $layout $window `p` `(` $p `)`
    attr-dict `:` type($input) `->` type($output)
  }];
}

#endif // TOSAPOOL_DIALECT_POOLOPS_TD
