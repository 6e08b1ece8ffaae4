//===- Driver.h - Applying patterns to pools alone --------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_DRIVER_DRIVER_H
#define TOSAPOOL_LIB_DRIVER_DRIVER_H

#include "mlir/Support/LLVM.h"

namespace mlir {
class Operation;
class RewritePatternSet;
class RewriterBase;
class ValueRange;
} // namespace mlir

namespace mlir::pool {

/// Applies `patterns` once to each op under `root` that `isPool` accepts, in
/// order. If any of them is not rewritten, fails after trying them all.
///
/// MLIR's own drivers do more than that: they fold, erase unreachable blocks,
/// or stop at the first failure with a message of their own.
LogicalResult rewritePools(Operation *root, RewritePatternSet &&patterns,
                           function_ref<bool(Operation *)> isPool);

/// Erases the ops that define `values`, if they are now unused and
/// `isErasable`, then those that define their operands, and so on.
void eraseUnusedProducers(RewriterBase &rewriter, ValueRange values,
                          function_ref<bool(Operation *)> isErasable);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DRIVER_DRIVER_H
