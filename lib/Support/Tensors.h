//===- Tensors.h - The shapes of tensors, and views of them -----*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_TENSORS_H
#define TOSAPOOL_LIB_SUPPORT_TENSORS_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// The limit on the size of a tensor along one dimension.
constexpr int64_t kMaxSize = int64_t{1} << 62;

/// The sizes that a type states, with an unknown for each dynamic one.
SmallVector<Index> getShape(ArrayRef<int64_t> stated);
/// The size of `tensor` along `dim`, which is unknown if `b` is null.
Index getSize(Emitter *b, Value tensor, unsigned dim);
SmallVector<Index> getShape(Emitter &b, Value tensor);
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

/// Has the ops that ask `tensor` for a size ask `other`, which has its shape.
void redirectSizes(RewriterBase &rewriter, Value tensor, Value other);

// None of these copies a tensor that is contiguous.

/// Merges the `count` dimensions from `first` on.
Value mergeDims(Emitter &b, Value tensor, unsigned first, unsigned count);
/// Splits the dimension `first` into as many as make up `shape`.
Value splitDim(Emitter &b, Value tensor, unsigned first, ArrayRef<Index> shape);
/// Gives `tensor` a `shape` that differs only in dimensions of size 1.
Value moveUnitDims(Emitter &b, Value tensor, ArrayRef<Index> shape);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_TENSORS_H
