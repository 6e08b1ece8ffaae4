//===- ReduceWindow.h - Reading stablehlo.reduce_window ---------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_STABLEHLOTOPOOL_REDUCEWINDOW_H
#define TOSAPOOL_LIB_CONVERSION_STABLEHLOTOPOOL_REDUCEWINDOW_H

#include "Neighbors/LinalgBody.h"

namespace mlir::pool {

constexpr StringLiteral kReduceWindow = "stablehlo.reduce_window";

/// A `stablehlo.reduce_window` that is a pool.
struct ReduceWindow {
  /// Gives `shape`, one of the op's own, the axes of 1 that the pool needs.
  SmallVector<Index> withUnitDims(ArrayRef<Index> shape) const;

  /// The pool, without its init. Its padding is not negative.
  PoolSpec spec;
  /// The `arith` op that does what the body does.
  StringRef combiner;
  /// For each dimension of the op, its padding, which may be negative.
  SmallVector<int64_t> before, after;
  /// How many axes of 1 go before and after the op's own.
  unsigned numLeading = 0, numTrailing = 0;
};

/// Fails as unsupported if `op` is no pool, and as invalid if it is malformed.
FailureOr<ReduceWindow> readReduceWindow(Reason &why, Operation *op);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_STABLEHLOTOPOOL_REDUCEWINDOW_H
