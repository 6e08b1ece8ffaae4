//===- LinalgBody.h - What the body of a linalg op reduces by ---*- C++ -*-===//

#ifndef TOSAPOOL_LIB_NEIGHBORS_LINALGBODY_H
#define TOSAPOOL_LIB_NEIGHBORS_LINALGBODY_H

#include "Dialect/PoolSpec.h"
#include "Support/Reason.h"

namespace mlir::linalg {
class LinalgOp;
} // namespace mlir::linalg

namespace mlir::pool {

/// A sum, a max or a min of the first input of a linalg op.
struct LinalgReduction {
  /// Whether taps of `value`, a scalar or a uniform tensor, change no result.
  bool ignores(Value value) const;
  /// The pool that ends by combining each result with the init, if that is not
  /// neutral.
  PoolSpec withInit(Location loc) const;

  /// It has no window, and leaves out the init. A min is a max between two
  /// reversals.
  PoolSpec spec;
  Value init;
  /// The op that does what the body does to a term and a partial result.
  StringRef combiner;
};

/// Any other result of `op` must be unused.
FailureOr<LinalgReduction> readLinalgBody(Reason &why, linalg::LinalgOp op);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_NEIGHBORS_LINALGBODY_H
