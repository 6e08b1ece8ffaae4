//===- PoolBase.td - The pool dialect and its attributes ---*- tablegen -*-===//

#ifndef TOSAPOOL_DIALECT_POOLBASE_TD
#define TOSAPOOL_DIALECT_POOLBASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Pool_Dialect : Dialect {
  let name = "pool";
  let cppNamespace = "::mlir::pool";
  let summary = "Pooling, independent of source format and target";
  let description = [{
    The `pool` dialect states what a pool means, once. Front ends translate
    TOSA, ONNX and Torch into it, and back ends lower it knowing none of them.

    Its ops take ranked tensors of signless integers or floats, with a batch
    axis, a channel axis and one to three spatial axes. The layout is
    `channels_last` (N, spatial axes, C) or `channels_first` (N, C, spatial
    axes).

    A result type may be more or less static than the input implies. Pooling an
    input that is too small for the window, or that does not give the sizes
    which the result type states, is undefined; the back ends check both at run
    time unless told not to. Two flags are for pools that stand for ops with no
    such rule. With `allow_empty_input`, an axis may be empty where its padding
    alone holds a window. With `allow_empty` it may too, and an input that is too
    small gives an empty result.

    Each pooling op computes `after(reduce(before(input)))`. Both regions are
    optional, and hold `pool.lookup` and pure `arith` and `math` ops on scalars. The
    first argument is the element, and there is one more for each input of the region: a scalar,
    a tensor with a value for each channel, or for `after` a tensor of the
    result's shape. `before` applies to taps on the input, never to padding.

    Each also has a form `_into`, which writes its results into destinations of
    their types, and reads nothing from them. Both forms can be tiled.

    ```mlir
    !image = tensor<1x8x8x4xf32>
    func.func @block(%x: !image, %scale: tensor<4xf32>, %out: !image) -> !image {
      %y = pool.avg_into %x channels_last <kernel = [3, 3], padding = same_upper> acc(f32)
        before(%scale : tensor<4xf32>) {
        ^bb0(%element: f32, %factor: f32):
          %scaled = arith.mulf %element, %factor : f32
          pool.yield %scaled : f32
        } after(%x : !image) {
        ^bb0(%mean: f32, %own: f32):
          %difference = arith.subf %mean, %own : f32
          pool.yield %difference : f32
        } outs(%out : !image) : !image -> !image
      return %y : !image
    }
    ```
  }];
  // Shape reification and tiling emit these.
  let dependentDialects = [
    "arith::ArithDialect", "linalg::LinalgDialect", "tensor::TensorDialect"
  ];
  let useDefaultAttributePrinterParser = 1;
}

class Pool_Enum<string name, string summary, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, summary, cases> {
  let cppNamespace = Pool_Dialect.cppNamespace;
  let genSpecializedAttr = 0;
}

def Pool_Layout : Pool_Enum<"Layout", "position of the channel axis", [
  I32EnumAttrCase<"ChannelsFirst", 0, "channels_first">,
  I32EnumAttrCase<"ChannelsLast", 1, "channels_last">
]>;
def Pool_LayoutAttr : EnumAttr<Pool_Dialect, Pool_Layout, "layout"> {
  let assemblyFormat = "$value";
}

def Pool_Numbering : Pool_Enum<"Numbering", "how indices count positions", [
  I32EnumAttrCase<"Plane", 0, "plane">,
  I32EnumAttrCase<"RowMajor", 1, "row_major">,
  I32EnumAttrCase<"ColumnMajor", 2, "column_major">
]>;
def Pool_NumberingAttr : EnumAttr<Pool_Dialect, Pool_Numbering, "numbering"> {
  let assemblyFormat = "`(` $value `)`";
}

def Pool_Padding : Pool_Enum<"Padding", "where the padding comes from", [
  I32EnumAttrCase<"Explicit", 0, "explicit">,
  I32EnumAttrCase<"SameUpper", 1, "same_upper">,
  I32EnumAttrCase<"SameLower", 2, "same_lower">
]>;

def Pool_Rounding : Pool_Enum<"Rounding", "how the output size is rounded", [
  I32EnumAttrCase<"Floor", 0, "floor">,
  I32EnumAttrCase<"Ceil", 1, "ceil">,
  I32EnumAttrCase<"Exact", 2, "exact">
]>;

def Pool_WindowAttr : AttrDef<Pool_Dialect, "Window"> {
  let mnemonic = "window";
  let summary = "The window that slides over the spatial axes";
  let description = [{
    Each list has one entry for each spatial axis. Only `kernel` is required.

    | Key | Default | Meaning |
    |---|---|---|
    | `kernel` | | Taps along the axis, or `*` for the whole axis |
    | `stride` | 1 | Distance between windows |
    | `dilation` | 1 | Distance between taps |
    | `pad_before`, `pad_after` | 0 | Padding at either end |
    | `outputs` | 1 | The number of windows that share a whole axis. Of `O` on `I` elements, window `o` covers `floor(o * I / O)` up to `ceil((o + 1) * I / O)` |
    | `padding` | `explicit` | `same_upper` and `same_lower` pad so that the output size is `ceil(size / stride)`, with an odd unit after or before |
    | `rounding` | `floor` | `ceil` keeps a last window that overhangs, unless it starts past the input. `exact` floors too, but has TOSA's rules: `runtime-checks=strict` rejects a remainder, and a run-time pad or kernel must leave the pad below the kernel |

    A whole axis takes no stride, dilation or padding. Every number, and the
    product of the kernel sizes, is at most 2^31 - 1.

    In an op, any number may be an `index` value, as in `<kernel = [%k, 3]>`. The
    attribute then holds `?`, and the op has the values as operands, list by list
    in the order of this table.

    ```mlir
    #stem = #pool.window<kernel = [3, 3], stride = [2, 2], pad_before = [1, 1]>
    #same = #pool.window<kernel = [5], dilation = [2], padding = same_upper>
    #global = #pool.window<kernel = [*, *]>
    #adaptive = #pool.window<kernel = [*, *], outputs = [7, 7]>
    ```
  }];
  let parameters = (ins
    ArrayRefParameter<"::mlir::pool::WindowAxis", "one entry per spatial axis">:$axes,
    "::mlir::pool::Padding":$padding,
    "::mlir::pool::Rounding":$rounding
  );
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

#endif // TOSAPOOL_DIALECT_POOLBASE_TD
