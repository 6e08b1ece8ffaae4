//===- Neighbors.h - What exporters put around a pool -----------*- C++ -*-===//
//
// The rules for fusing know only these ideas. How `tosa`, `stablehlo`, and
// `tensor` with `linalg` spell them is in a file for each.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_NEIGHBORS_NEIGHBORS_H
#define TOSAPOOL_LIB_NEIGHBORS_NEIGHBORS_H

#include "Dialect/PoolSpec.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace mlir::pool {

/// Dimension `i` of the result is dimension `order[i]` of `source`.
struct Permutation {
  Value source;
  SmallVector<int64_t> order;
};

/// `source` with a static amount of one value before and after each dimension.
struct Border {
  Value source;
  SmallVector<int64_t> before, after;
  /// A scalar, or a tensor that is all that value.
  Value value;
};

/// The start of `source`. A null size is all of that dimension.
struct Trim {
  Value source;
  SmallVector<OpFoldResult> sizes;
};

/// Each element of `source` over `constant` times `count`, or over an element
/// of `counts`.
struct Scaling {
  Value source;
  double constant = 1;
  /// An integer, which may depend on the position in `source`, or null.
  Value count = nullptr;
  /// A tensor that is broadcast to `source`, or null.
  Value counts = nullptr;
  /// For each dimension of `counts` that is not 1, that of `source` along which
  /// it runs.
  SmallVector<unsigned> countDims = {};
};

/// `source`, with each of its dimensions split into those of one of `groups`.
struct Split {
  Value source;
  SmallVector<ReassociationIndices> groups;
};

/// The sum or the max of `source` along `dims`, which are ascending. The result
/// may keep them, at size 1.
struct AxisReduction {
  Value source;
  SmallVector<unsigned> dims;
  /// The pool that would reduce a window in the same way, with no window.
  PoolSpec spec;
  /// The result's shape, with a 1 exactly where the source's type implies one.
  /// The result's own type may be more or less static.
  SmallVector<int64_t> shape = {};
};

// Each takes any op, or null.

std::optional<Permutation> readPermutation(Operation *op);
std::optional<Border> readBorder(Operation *op);
std::optional<unsigned> readConcatAxis(Operation *op);
std::optional<Trim> readTrim(Operation *op);
std::optional<Scaling> readScaling(Operation *op);
std::optional<AxisReduction> readAxisReduction(Operation *op);
std::optional<Split> readSplit(Operation *op);
/// The operand of a reshape that only adds, drops or moves dimensions of
/// size 1.
Value readUnitReshape(Operation *op);

/// The operand of a cast that keeps the stored elements, or null.
Value readCast(Operation *op);
/// `value` from before any such casts.
Value stripCasts(Value value);

/// The same two for such a cast or such a reshape, neither of which moves an
/// element.
Value readView(Operation *op);
Value stripViews(Value value);

// The readers for each spelling.

namespace tosa_neighbors {
std::optional<Permutation> readPermutation(Operation *op);
std::optional<Border> readPad(Operation *op);
std::optional<unsigned> readConcatAxis(Operation *op);
std::optional<Trim> readTrim(Operation *op);
std::optional<Scaling> readScaling(Operation *op);
std::optional<AxisReduction> readAxisReduction(Operation *op);
bool isReshape(Operation *op);
} // namespace tosa_neighbors

namespace stablehlo_neighbors {
std::optional<Scaling> readScaling(Operation *op);
} // namespace stablehlo_neighbors

namespace tensor_neighbors {
std::optional<Permutation> readPermutation(Operation *op);
std::optional<Border> readPad(Operation *op);
std::optional<unsigned> readConcatAxis(Operation *op);
std::optional<Trim> readTrim(Operation *op);
std::optional<Scaling> readScaling(Operation *op);
std::optional<AxisReduction> readAxisReduction(Operation *op);
bool isReshape(Operation *op);
} // namespace tensor_neighbors

/// Whether taps of `value`, a scalar or a uniform tensor, add nothing to a
/// window of `spec`.
bool isNeutral(const PoolSpec &spec, Value value);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_NEIGHBORS_NEIGHBORS_H
