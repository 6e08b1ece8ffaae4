//===- Lowering.cpp - What each back end's pattern does -------------------===//

#include "Conversion/FromPoolCommon/Lowering.h"
#include "Conversion/FromPoolCommon/Destinations.h"

#include "Support/Tensors.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

void pool::lowerPool(RewriterBase &rewriter, PoolOpInterface op,
                     RuntimeChecks checks,
                     function_ref<Values(Emitter &, const Job &)> emitResults) {
  Emitter b(rewriter, op.getLoc());
  Job job = emitChecks(b, op, checks);
  // A slice or a pad of a statically empty tensor would not bufferize.
  if (llvm::is_contained(op.getInput().getType().getShape(), 0) ||
      llvm::is_contained(op.getOutput().getType().getShape(), 0))
    job.isSafe = false;
  else if (job.spec.destinations.empty())
    adoptDestinations(rewriter, b, op, job);
  emitOperandChecks(b, job, checks);

  Values results = emitResults(b, job);
  for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
    result = castTensor(b, result, type);
  b.replace(rewriter, op, results);
}

Values pool::getOrCreateDestinations(Emitter &b, const Job &job,
                                     ArrayRef<Index> shape) {
  Values destinations;
  for (auto [index, element] : llvm::enumerate(job.getResultElements())) {
    Value given = job.getDestination(index);
    destinations.push_back(given ? given : emptyTensor(b, shape, element));
  }
  return destinations;
}
