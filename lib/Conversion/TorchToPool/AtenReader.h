//===- AtenReader.h - Reading a torch.aten pool -----------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_ATENREADER_H
#define TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_ATENREADER_H

#include "Conversion/ToPoolCommon/PoolBuilder.h"
#include "Conversion/TorchToPool/Parameters.h"

namespace mlir::pool {

/// One of the pooling ops in `torch.aten`, whose name says all about it.
struct AtenPool {
  bool isAverage() const { return name.contains("avg"); }
  bool isAdaptive() const { return name.contains("adaptive"); }
  bool hasIndices() const {
    return name.ends_with("indices") || (isAdaptive() && !isAverage());
  }
  unsigned getNumAxes() const { return name.split("pool").second[0] - '0'; }

  StringLiteral name;
};

ArrayRef<AtenPool> getAtenPools();
/// Null if `name` is no pool's.
const AtenPool *findAtenPool(StringRef name);

/// Reads `op` as `pool`. `lists` is `findListChanger`'s, and may be null.
FailureOr<SourcePool> readAtenPool(Reason &why, Operation *op,
                                   const AtenPool &pool,
                                   const TorchIntReader &ints,
                                   ListChangers *lists);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_ATENREADER_H
