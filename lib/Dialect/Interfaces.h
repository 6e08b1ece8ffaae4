//===- Interfaces.h - What other passes ask of a pool -----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_DIALECT_INTERFACES_H
#define TOSAPOOL_LIB_DIALECT_INTERFACES_H

#include "TosaPool/Dialect/Pool.h"

namespace mlir::pool {

/// Attaches `Model<Op>` to every pooling op.
template <template <typename> class Model>
void attachToPools(MLIRContext &context) {
  auto attach = [&](auto... ops) {
    (decltype(ops)::template attachInterface<Model<decltype(ops)>>(context),
     ...);
  };
  attach(MaxOp(), MaxIntoOp(), MaxWithIndicesOp(), MaxWithIndicesIntoOp(),
         AvgOp(), AvgIntoOp(), LpOp(), LpIntoOp(), SumOp(), SumIntoOp());
}

void attachTilingInterface(MLIRContext &context);
void attachValueBoundsInterface(MLIRContext &context);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_INTERFACES_H
