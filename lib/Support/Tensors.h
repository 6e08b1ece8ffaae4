//===- Tensors.h - The shapes of tensors, and views of them -----*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_TENSORS_H
#define TOSAPOOL_LIB_SUPPORT_TENSORS_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// The limit on the size of a tensor along one dimension.
constexpr int64_t kMaxSize = int64_t{1} << 62;

/// The shape in the type of `tensor`, which is ranked.
ArrayRef<int64_t> getStatedShape(Value tensor);
/// The dimensions of `shape` that are not stated to be 1.
SmallVector<unsigned> getLongDims(ArrayRef<int64_t> shape);
/// Whether two shapes are the same but for dimensions of size 1.
bool differInUnitDims(ArrayRef<int64_t> lhs, ArrayRef<int64_t> rhs);
/// Takes an entry for each dimension of `from`, and gives one for each of `to`,
/// which differs from it only in dimensions of size 1. Those get `unit`.
template <typename T>
SmallVector<T> alignDims(ArrayRef<T> entries, ArrayRef<int64_t> from,
                         ArrayRef<int64_t> to, T unit) {
  SmallVector<T> aligned(to.size(), unit);
  for (auto [source, target] :
       llvm::zip_equal(getLongDims(from), getLongDims(to)))
    aligned[target] = entries[source];
  return aligned;
}

/// The sizes that a type states, with an unknown for each dynamic one.
SmallVector<Index> getShape(ArrayRef<int64_t> stated);
/// The size of `tensor` along `dim`, which is unknown if `b` is null.
Index getSize(Emitter *b, Value tensor, unsigned dim);
SmallVector<Index> getShape(Emitter &b, Value tensor);
Condition hasShape(Emitter &b, Value tensor, ArrayRef<Index> shape);
/// A size or an offset that an op has as a constant or as an `index` value.
Index readIndex(Emitter &b, OpFoldResult number);

RankedTensorType getTensorType(ArrayRef<Index> shape, Type elementType);

Value emptyTensor(Emitter &b, ArrayRef<Index> shape, Type elementType);
/// Casts to a type that differs in how static it is.
Value castTensor(Emitter &b, Value tensor, Type type);

/// `tensor`, from before any casts between ranked types.
Value skipCast(Value tensor);

/// The users that need the elements of `tensor`. Canonicalization finds a size
/// without them.
SmallVector<Operation *> getReaders(Value tensor);
bool hasOneReader(Value tensor);

/// The uses of a tensor and of its casts, by what they need of it.
struct Uses {
  explicit Uses(Value tensor);

  /// Those that need its elements, and those that need only a size.
  SmallVector<OpOperand *> reads, sizes;
  /// Each cast comes before the casts of its own result.
  SmallVector<Operation *> casts;
};

/// Has the ops that ask `tensor`, or a cast of it, for a size ask `other`,
/// which has its shape.
void redirectSizes(RewriterBase &rewriter, Value tensor, Value other);

// None of these copies a tensor that is contiguous.

/// Merges the `count` dimensions from `first` on.
Value mergeDims(Emitter &b, Value tensor, unsigned first, unsigned count);
/// Splits the dimension `first` into as many as make up `shape`.
Value splitDim(Emitter &b, Value tensor, unsigned first, ArrayRef<Index> shape);
/// Gives `tensor` a `shape` that differs only in dimensions of size 1.
Value moveUnitDims(Emitter &b, Value tensor, ArrayRef<Index> shape);
/// The same for a `stated` shape, whose dynamic sizes are those of `tensor`.
Value reshapeAs(Emitter &b, Value tensor, ArrayRef<int64_t> stated);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_TENSORS_H
