//===- AtenReader.h - Reading and verifying a torch.aten pool ---*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_ATENREADER_H
#define TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_ATENREADER_H

#include "Conversion/ToPoolCommon/PoolBuilder.h"

namespace mlir::pool {

/// One of the pooling ops in `torch.aten`.
struct AtenPool {
  StringLiteral name;
  PoolKind kind;
  unsigned numAxes;
  bool hasIndices = false;

  bool isAdaptive() const { return name.contains("adaptive"); }
};

ArrayRef<AtenPool> getAtenPools();
/// Null if `name` is no pool's.
const AtenPool *findAtenPool(StringRef name);

/// Reads `op` as `pool`, or emits one error.
FailureOr<PoolSpec> readAtenPool(Operation *op, const AtenPool &pool);

/// Whether `op` is a Torch constant or list, which a pool's parameters are.
bool isTorchParameter(Operation *op);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_ATENREADER_H
