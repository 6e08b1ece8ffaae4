//===- Stores.h - Ops that put a tensor in its place ------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_ANALYSIS_STORES_H
#define TOSAPOOL_LIB_ANALYSIS_STORES_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// The op that stores `result` into a slice of a tensor or into the caller's
/// buffer, and is all that reads it. Null if there is none, or if an op in
/// between might touch a buffer.
Operation *findStore(Value result);

/// The tensor that `store` overwrites.
Value emitDestination(RewriterBase &rewriter, Emitter &b, Operation *store);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_ANALYSIS_STORES_H
