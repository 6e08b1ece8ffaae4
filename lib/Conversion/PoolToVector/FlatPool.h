//===- FlatPool.h - A pool on flat tensors ----------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_FLATPOOL_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_FLATPOOL_H

#include "Conversion/PoolToVector/Plan/VectorPlan.h"
#include "TosaPool/Conversion/Passes.h"

namespace mlir::pool {

/// Flattens the tensors of a job, runs the kernels of a plan on them, and gives
/// the results their shape back.
class FlatPool {
public:
  FlatPool(Emitter &b, PoolOpInterface op, const Job &job);

  Values emit(RewriterBase &rewriter, const VectorPlan &plan,
              const ConvertPoolToVectorOptions &options) const;

  /// Where the input is, and where the results go.
  Placement input, output;

private:
  Emitter &b;
  const Job &job;
  /// If the result is written into the tensor that it is a slice of, the op
  /// that would put it there.
  Operation *insertion = nullptr;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_FLATPOOL_H
