//===- PoolOps.td - The ops of the pool dialect ------------*- tablegen -*-===//

#ifndef TOSAPOOL_DIALECT_POOLOPS_TD
#define TOSAPOOL_DIALECT_POOLOPS_TD

include "TosaPool/Dialect/PoolBase.td"
include "TosaPool/Dialect/PoolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Pool_Tensor : RankedTensorOf<[AnySignlessInteger, AnyFloat]>;

class Pool_Op<string mnemonic, list<Trait> traits>
    : Op<Pool_Dialect, mnemonic, traits # [
        NoMemoryEffect, Pool_PoolOpInterface, InferTypeOpAdaptorWithIsCompatible,
        DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
                                  ["reifyResultShapes"]>]> {
  dag commonArguments = (ins
    Pool_Tensor:$input, Variadic<Index>:$window_values,
    Pool_LayoutAttr:$layout, Pool_WindowAttr:$window);
  string commonFormat = "$input $layout custom<Window>($window, $window_values)";
  let results = (outs Pool_Tensor:$output);
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
  let extraClassDeclaration = [{
    // As an op with no window values would have them.
    using Op::getOperand;
    using Op::setOperand;
    ::mlir::Value getOperand() { return getInput(); }
    void setOperand(::mlir::Value input) { setOperand(0, input); }
  }];
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify() { return verifyOp(*this); }
    ::llvm::LogicalResult $cppClass::canonicalize(
        $cppClass op, ::mlir::PatternRewriter &rewriter) {
      return canonicalizePool(op, rewriter);
    }
    ::llvm::LogicalResult $cppClass::inferReturnTypes(
        ::mlir::MLIRContext *, std::optional<::mlir::Location> loc,
        Adaptor adaptor, ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      return inferPoolTypes(loc, adaptor, types);
    }
    bool $cppClass::isCompatibleReturnTypes(::mlir::TypeRange lhs,
                                            ::mlir::TypeRange rhs) {
      return areCompatible(lhs, rhs);
    }
    ::llvm::LogicalResult $cppClass::reifyResultShapes(
        ::mlir::OpBuilder &builder, ::mlir::ReifiedRankedShapedTypeDims &shapes) {
      return reifyPoolShapes(*this, builder, shapes);
    }
  }];
}

defvar Pool_SameElements = AllElementTypesMatch<["input", "output"]>;

// Builders for a window that has no run-time values. They take each of
// `results`, and the op's own options either as attributes or unwrapped.
class Pool_StaticBuilders<list<dag> results, dag attributes, dag unwrapped,
                          string ownNames> {
  defvar input = (ins "::mlir::Value":$input);
  defvar window = (ins "::mlir::pool::WindowAttr":$window);
  defvar options = [
    !con((ins "::mlir::pool::LayoutAttr":$layout), window, attributes),
    !con((ins "::mlir::pool::Layout":$layout), window, unwrapped)];
  list<OpBuilder> builders = !foldl([]<OpBuilder>, results, all, result,
    all # !foreach(option, options, OpBuilder<!con(result, input, option),
      "build($_builder, $_state, " #
      !interleave(!foreach(i, !range(!size(result)), !getdagname(result, i)), ", ") #
      ", input, ::mlir::ValueRange(), layout, window, " # ownNames # ");">));
}
defvar Pool_AnyResults = (ins "::mlir::TypeRange":$resultTypes);
defvar Pool_OneResult = [(ins "::mlir::Type":$output), Pool_AnyResults];

def Pool_MaxOp : Pool_Op<"max", [Pool_SameElements]> {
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
  let builders = Pool_StaticBuilders<Pool_OneResult,
    (ins CArg<"::mlir::UnitAttr", "nullptr">:$isUnsigned,
         CArg<"::mlir::UnitAttr", "nullptr">:$ignoreNan),
    (ins CArg<"bool", "false">:$isUnsigned, CArg<"bool", "false">:$ignoreNan),
    "isUnsigned, ignoreNan">.builders;
  let assemblyFormat = commonFormat # [{
    oilist(`unsigned` $is_unsigned | `ignore_nan` $ignore_nan)
    attr-dict `:` type($input) `->` type($output)
  }];
}

def Pool_MaxWithIndicesOp : Pool_Op<"max_with_indices", [
    Pool_SameElements, AllShapesMatch<["output", "indices"]>]> {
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
  let builders = Pool_StaticBuilders<
    [(ins "::mlir::Type":$output, "::mlir::Type":$indices), Pool_AnyResults],
    (ins "::mlir::pool::NumberingAttr":$numbering,
         CArg<"::mlir::UnitAttr", "nullptr">:$isUnsigned),
    (ins "::mlir::pool::Numbering":$numbering, CArg<"bool", "false">:$isUnsigned),
    "numbering, isUnsigned">.builders;
  let assemblyFormat = commonFormat # [{
    `numbering` `` $numbering
    (`unsigned` $is_unsigned^)?
    attr-dict `:` type($input) `->` type($output) `,` type($indices)
  }];
}

def Pool_AvgOp : Pool_Op<"avg", [Pool_SameElements]> {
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

    The operand `zero_points` is the list of all the op's scalars: the window's
    values, then any zero points or a run-time divisor.

    ```mlir
    func.func @mean(%x: tensor<?x?x?x8xi8>, %zp: i8) -> tensor<?x1x1x8xi8> {
      %y = pool.avg %x channels_last <kernel = [*, *]> acc(i32)
             zero_points(%zp, %zp : i8, i8)
             : tensor<?x?x?x8xi8> -> tensor<?x1x1x8xi8>
      return %y : tensor<?x1x1x8xi8>
    }
    ```
  }];
  // A second list would need segment sizes, which stored IR does not have.
  let arguments = (ins
    Pool_Tensor:$input, Pool_LayoutAttr:$layout, Pool_WindowAttr:$window,
    Variadic<AnySignlessIntegerOrIndex>:$zero_points, TypeAttr:$acc_type,
    UnitAttr:$is_unsigned, UnitAttr:$count_include_pad,
    OptionalAttr<I64Attr>:$divisor, UnitAttr:$truncate);
  let assemblyFormat = [{
    $input $layout
    custom<Average>($window, $zero_points, type($zero_points), $acc_type,
                    $is_unsigned, $count_include_pad, $divisor, $truncate)
    attr-dict `:` type($input) `->` type($output)
  }];
}

def Pool_LpOp : Pool_Op<"lp", [Pool_SameElements]> {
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
  let arguments = !con(commonArguments, (ins I64Attr:$p));
  let builders = Pool_StaticBuilders<Pool_OneResult,
    (ins "::mlir::IntegerAttr":$p), (ins "uint64_t":$p), "p">.builders;
  let assemblyFormat = commonFormat # [{
    `p` `(` $p `)` attr-dict `:` type($input) `->` type($output)
  }];
}

def Pool_SumOp : Pool_Op<"sum", []> {
  let summary = "The sum of each window";
  let description = [{
    Says what an average with `divisor(1)` cannot: a sum of integers, which wraps
    as `arith.addi` does, or a sum that is wider than its terms. The result has
    elements of type `acc`. Narrower integers are extended as signed.

    ```mlir
    func.func @total(%x: tensor<1x?x8xi8>, %k: index) -> tensor<1x?x8xi32> {
      %y = pool.sum %x channels_last <kernel = [%k]> acc(i32)
             : tensor<1x?x8xi8> -> tensor<1x?x8xi32>
      return %y : tensor<1x?x8xi32>
    }
    ```
  }];
  let arguments = !con(commonArguments, (ins TypeAttr:$acc_type));
  let assemblyFormat = commonFormat # [{
    `acc` `(` $acc_type `)` attr-dict `:` type($input) `->` type($output)
  }];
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
