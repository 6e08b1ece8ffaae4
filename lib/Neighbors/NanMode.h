//===- NanMode.h - TOSA's `nan_mode`, in MLIR 21 and 22 ---------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_NEIGHBORS_NANMODE_H
#define TOSAPOOL_LIB_NEIGHBORS_NANMODE_H

#include "Support/Reason.h"

namespace mlir::pool {

/// Whether the `nan_mode` of `op` is IGNORE. The default is PROPAGATE.
FailureOr<bool> ignoresNaN(Reason &why, Operation *op);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_NEIGHBORS_NANMODE_H
