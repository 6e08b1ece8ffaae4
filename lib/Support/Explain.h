//===- Explain.h - What the option `explain` says of a pool -----*- C++ -*-===//
//
// What was fused into a pool is kept in its location, so that it reaches the
// back end and changes nothing in the IR.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_SUPPORT_EXPLAIN_H
#define TOSAPOOL_LIB_SUPPORT_EXPLAIN_H

#include "mlir/IR/Location.h"

namespace mlir::pool {

/// The location of a pool at `loc` that has taken in `what`, such as "a pad".
Location noteFused(Location loc, StringRef what);

/// The same for a neighbor that stays, with the reason.
Location noteUnfused(Location loc, StringRef what);

/// Emits a remark that says what the pool at `loc` took in, and any `plan`.
void explainPool(Location loc, StringRef plan = "");

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_EXPLAIN_H
