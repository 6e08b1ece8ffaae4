//===- Placing.h - Moving a pool to where its result goes -------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_DIALECT_PLACING_H
#define TOSAPOOL_LIB_DIALECT_PLACING_H

#include "Support/Emitter.h"
#include "TosaPool/Dialect/Pool.h"

namespace mlir::pool {

/// A tensor with the type and the sizes of the result `index` of `op`, and no
/// elements. It is built just before `op`.
Value emitStandIn(RewriterBase &rewriter, PoolOpInterface op,
                  unsigned index = 0);

/// Moves `op` and the casts of its results down to just before `place`. What
/// asks a result for a size asks a stand-in instead.
void sinkPool(RewriterBase &rewriter, PoolOpInterface op, Operation *place);

/// The tensor that `store` overwrites.
Value emitDestination(RewriterBase &rewriter, Emitter &b, Operation *store);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_PLACING_H
