//===- Canonicalize.h - Simpler ways to say a pool --------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_DIALECT_CANONICALIZE_H
#define TOSAPOOL_LIB_DIALECT_CANONICALIZE_H

#include "Dialect/PoolSpec.h"

namespace mlir {} // namespace mlir

namespace mlir::pool {

/// Makes plain each adaptive axis that is regular on an input of `shape`, and
/// whole each run-time kernel that is the input's size. Says whether any may
/// have changed.
bool simplifyWindow(PoolSpec &spec, ArrayRef<Index> shape);

/// Adds the canonicalization of the pool op `name`.
void populateCanonicalization(RewritePatternSet &patterns, StringRef name);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_CANONICALIZE_H
