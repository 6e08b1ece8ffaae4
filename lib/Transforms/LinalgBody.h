//===- LinalgBody.h - What the body of a linalg op reduces by ---*- C++ -*-===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_LINALGBODY_H
#define TOSAPOOL_LIB_TRANSFORMS_LINALGBODY_H

#include "Diagnostics/Reason.h"
#include "Dialect/PoolSpec.h"

namespace mlir::linalg {
class LinalgOp;
} // namespace mlir::linalg

namespace mlir::pool {

/// Reads `op` as a sum or a max of its first input alone, which starts from the
/// identity. Any other result must be unused. Gives that pool, with no window.
FailureOr<PoolSpec> readLinalgBody(Reason &why, linalg::LinalgOp op);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_LINALGBODY_H
