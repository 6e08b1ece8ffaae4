//===- PoolOps.td - The ops of the pool dialect ------------*- tablegen -*-===//

#ifndef TOSAPOOL_DIALECT_POOLOPS_TD
#define TOSAPOOL_DIALECT_POOLOPS_TD

include "TosaPool/Dialect/PoolOpBase.td"

def Pool_MaxKind : Pool_Kind<"max"> {
  let options = (ins UnitAttr:$is_unsigned, UnitAttr:$ignore_nan);
  let format = [{
    `unsigned` $is_unsigned | `ignore_nan` $ignore_nan
  }];
}
def Pool_MaxOp : Pool_ValueOp<Pool_MaxKind> {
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
}
def Pool_MaxIntoOp : Pool_IntoOp<Pool_MaxKind>;

def Pool_MaxWithIndicesKind : Pool_Kind<"max_with_indices"> {
  let options = (ins Pool_NumberingAttr:$numbering, UnitAttr:$is_unsigned);
  let format = [{
    `unsigned` $is_unsigned
  }];
  let requiredFormat = "`numbering` `` $numbering";
  let hasIndices = 1;
}
def Pool_MaxWithIndicesOp : Pool_ValueOp<Pool_MaxWithIndicesKind> {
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
}
def Pool_MaxWithIndicesIntoOp : Pool_IntoOp<Pool_MaxWithIndicesKind>;

def Pool_AvgKind : Pool_Kind<"avg"> {
  let options = (ins
    Variadic<AnySignlessInteger>:$zero_points, Optional<Index>:$divisor_value,
    TypeAttr:$acc_type, UnitAttr:$is_unsigned, UnitAttr:$count_include_pad,
    OptionalAttr<I64Attr>:$divisor, UnitAttr:$truncate);
  let format = [{
    `zero_points` `(` $zero_points `:` type($zero_points) `)`
    | `unsigned` $is_unsigned
    | `count_include_pad` $count_include_pad
    | `divisor` `(` custom<Divisor>($divisor, $divisor_value) `)`
    | `truncate` $truncate
  }];
  let requiredFormat = "`acc` `(` $acc_type `)`";
}
def Pool_AvgOp : Pool_ValueOp<Pool_AvgKind> {
  let summary = "The mean of each window";
  let description = [{
    Sums each window in a type at least as precise as `acc`, and divides by the
    number of taps on the input. `count_include_pad` counts taps on padding too,
    but never those that ceil mode adds. `divisor`, a constant or an `index`
    value, replaces the count. A window that holds no input gives zero.

    Integers of 8 and 16 bits take `acc(i32)`, and are divided by the count `n`
    in fixed point, which rounds halves away from zero:

    ```
    k = ceil(log2(n));  m = (2^30 + 1) * 2^k / n
    y = clamp(((sum(x - input_zp) * m + 2^(29 + k)) >> (30 + k)) + output_zp)
    ```

    Only they take `zero_points` (input, then output) and `unsigned`, and they
    take no `divisor`. Their zero, in padding and in an empty window, is the zero
    point. With `truncate`, `i64` elements are divided toward zero instead.

    ```mlir
    func.func @mean(%x: tensor<?x?x?x8xi8>, %zp: i8) -> tensor<?x1x1x8xi8> {
      %y = pool.avg %x channels_last <kernel = [*, *]> acc(i32)
             zero_points(%zp, %zp : i8, i8)
             : tensor<?x?x?x8xi8> -> tensor<?x1x1x8xi8>
      return %y : tensor<?x1x1x8xi8>
    }
    ```
  }];
}
def Pool_AvgIntoOp : Pool_IntoOp<Pool_AvgKind>;

def Pool_LpKind : Pool_Kind<"lp"> {
  let options = (ins I64Attr:$p);
  let requiredFormat = "`p` `(` $p `)`";
}
def Pool_LpOp : Pool_ValueOp<Pool_LpKind> {
  let summary = "The p-norm of each window";
  let description = [{
    Computes `sum(|x|^p)^(1/p)` of floats, in at least `f32`.

    ```mlir
    func.func @l2(%x: tensor<1x4x?xf16>) -> tensor<1x4x?xf16> {
      %y = pool.lp %x channels_first <kernel = [3], padding = same_lower> p(2)
             : tensor<1x4x?xf16> -> tensor<1x4x?xf16>
      return %y : tensor<1x4x?xf16>
    }
    ```
  }];
}
def Pool_LpIntoOp : Pool_IntoOp<Pool_LpKind>;

def Pool_SumKind : Pool_Kind<"sum"> {
  let options = (ins TypeAttr:$acc_type);
  let requiredFormat = "`acc` `(` $acc_type `)`";
  let reducedType = "adaptor.getAccType()";
}
def Pool_SumOp : Pool_ValueOp<Pool_SumKind> {
  let summary = "The sum of each window";
  let description = [{
    The result has elements of type `acc`, which is at least as wide as the terms.
    Integers are extended as signed, and wrap as `arith.addi` does. Floats are
    added in at least `f32`, and rounded once.

    ```mlir
    func.func @total(%x: tensor<1x?x8xi8>, %k: index) -> tensor<1x?x8xi32> {
      %y = pool.sum %x channels_last <kernel = [%k]> acc(i32)
             : tensor<1x?x8xi8> -> tensor<1x?x8xi32>
      return %y : tensor<1x?x8xi32>
    }
    ```
  }];
}
def Pool_SumIntoOp : Pool_IntoOp<Pool_SumKind>;

def Pool_MaxUnpoolOp : Op<Pool_Dialect, "max_unpool", [NoMemoryEffect]> {
  let summary = "Put each value back at its index, among zeros";
  let description = [{
    The tensors are channels first, and the result has a size from `sizes` along
    each spatial axis. The indices count positions in the result, as those of
    `pool.max_with_indices` do in its input, by `plane` or `row_major`. Of two
    values with one index, the later stays. An index outside the result fails a
    check, and writes nothing.

    ```mlir
    func.func @unpool(%x: tensor<1x3x?xf32>, %at: tensor<1x3x?xi64>, %size: index) -> tensor<1x3x?xf32> {
      %y = pool.max_unpool %x, %at numbering(plane) sizes(%size)
             : tensor<1x3x?xf32>, tensor<1x3x?xi64> -> tensor<1x3x?xf32>
      return %y : tensor<1x3x?xf32>
    }
    ```
  }];
  let arguments = (ins Pool_Tensor:$input, RankedTensorOf<[I64]>:$indices,
                       Variadic<Index>:$sizes, Pool_NumberingAttr:$numbering);
  let results = (outs Pool_Tensor:$output);
  let assemblyFormat = [{
    $input `,` $indices `numbering` `` $numbering `sizes` `(` $sizes `)` attr-dict
    `:` type($input) `,` type($indices) `->` type($output)
  }];
  let hasVerifier = 1;
}

def Pool_YieldOp : Op<Pool_Dialect, "yield", [Pure, Terminator]> {
  let summary = "The result of a `before` or `after` region";
  let arguments = (ins Pool_Scalar:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def Pool_LookupOp : Op<Pool_Dialect, "lookup", [Pure]> {
  let summary = "An entry of a constant table, in a `before` or `after` region";
  let description = [{
    The table has `n` integers, where `n` is a power of two. The result is the
    entry `index + n / 2`, modulo `n`, so a signed byte indexes 256 entries in
    order.

    ```mlir
    func.func @sign(%x: tensor<1x8x4xi8>) -> tensor<1x4x4xi8> {
      %y = pool.max %x channels_last <kernel = [2], stride = [2]> after {
      ^bb0(%max: i8):
        %seven = arith.constant 7 : i8
        %half = arith.shrsi %max, %seven : i8
        %entry = pool.lookup %half : i8 in dense<[-1, 1]> : tensor<2xi8> -> i8
        pool.yield %entry : i8
      } : tensor<1x8x4xi8> -> tensor<1x4x4xi8>
      return %y : tensor<1x4x4xi8>
    }
    ```
  }];
  let arguments = (ins AnySignlessInteger:$index, AnyIntElementsAttr:$table);
  let results = (outs AnySignlessInteger:$entry);
  let assemblyFormat = "$index `:` type($index) `in` $table attr-dict `->` type($entry)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

def Pool_AssertOp : Op<Pool_Dialect, "assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "A rule of a pool's source that the pool op does not have";
  let description = [{
    A back end turns this into a `cf.assert`, or drops it if `runtime-checks` is
    `off`. One that is `strict` holds only under `runtime-checks=strict`.

    ```mlir
    func.func @rule(%holds: i1) {
      pool.assert %holds, "input must have rank 4"
      return
    }
    ```
  }];
  let arguments = (ins I1:$condition, StrAttr:$message, UnitAttr:$strict);
  let assemblyFormat = "(`strict` $strict^)? $condition `,` $message attr-dict";
}

#endif // TOSAPOOL_DIALECT_POOLOPS_TD
