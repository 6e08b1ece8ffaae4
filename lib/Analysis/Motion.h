//===- Motion.h - Whether a read or a write may move ------------*- C++ -*-===//
//
// A tensor may be a view of a buffer, and bufferization does not follow what
// is done to a buffer directly. So every rewrite that reads a tensor later, or
// writes a buffer earlier, than the program did asks here first.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_ANALYSIS_MOTION_H
#define TOSAPOOL_LIB_ANALYSIS_MOTION_H

#include "mlir/IR/Operation.h"

namespace mlir::pool {

/// Whether the tensors that `reader` takes still hold the same elements at
/// `place`, which follows it in its block or is nested in an op that does.
bool canDelayReads(Operation *reader, Operation *place);
bool canDelayReads(ArrayRef<Operation *> readers, Operation *place);

/// Whether the ops from `place` on may write straight into the destination of
/// `store`: the destination is known there, and no op before `store` looks at
/// it or changes it.
bool canStoreEarly(Operation *store, Operation *place);

/// The tensor whose buffer `tensor` takes over whole if all goes in place, or
/// null.
Value findEarlierValue(Value tensor);

/// Where `store` takes effect, which for a parallel one is its terminator.
Operation *getPlaceOfStore(Operation *store);

/// The op that stores `result` into a slice of a tensor or into the caller's
/// buffer, if it is in the same block and nothing else reads `result`.
Operation *findStore(Value result);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_ANALYSIS_MOTION_H
