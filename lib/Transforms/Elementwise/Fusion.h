//===- Fusion.h - The elementwise ops that a pool can take in ---*- C++ -*-===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_FUSION_H
#define TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_FUSION_H

#include "Dialect/PoolSpec.h"
#include "Neighbors/Neighbors.h"
#include "Transforms/Elementwise/Expression.h"

namespace mlir::pool {

/// A pool with some of its neighbors in its maps, whose inputs may still be in
/// the scratch.
struct Fusion {
  PoolOpInterface pool;
  PoolSpec spec;
  Value input;
  /// The shape in which the pool sees `input`, which a reshape may have
  /// changed.
  ArrayRef<int64_t> inputShape;
  /// The ops that it takes in, and for `explain`, where they go.
  SmallVector<Operation *> ops;
  StringRef how;
  /// The tensors that are no longer computed.
  SmallVector<Value> absorbed;
  /// A transpose between the pool and what it takes in after it.
  std::optional<Permutation> between = std::nullopt;
  /// If a reshape is among the ops after the pool, the tensor that they start
  /// from.
  Value reshaped = nullptr;
};

/// Takes in the ops that make the input of `pool`.
FailureOr<Fusion> fuseBefore(Reason &why, PoolOpInterface pool,
                             Scratch &scratch);

/// Takes the ops from a pool up to `last` into that pool.
FailureOr<Fusion> fuseAfter(Reason &why, Operation *last, Scratch &scratch);

/// Whether elementwise ops keep every element of `tensor` at or above `value`,
/// or else NaN.
bool isNeverBelow(Value tensor, TypedAttr value, bool isUnsigned,
                  unsigned channelDim);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_FUSION_H
