//===- LinalgBody.cpp - What the body of a linalg op reduces by -----------===//

#include "Transforms/LinalgBody.h"

#include "Readers/Constants.h"
#include "Transforms/FusionRules.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::pool;

/// The pool that combines as `combiner` does, from terms of type `element`.
static std::optional<PoolSpec> readCombiner(Operation *combiner, Type element) {
  Type result = combiner->getResult(0).getType();
  if (isa<arith::AddFOp, arith::AddIOp>(combiner))
    return PoolSpec{SumOptions{result}};
  if (element != result ||
      !isa<arith::MaximumFOp, arith::MaxNumFOp, arith::MaxSIOp, arith::MaxUIOp>(
          combiner))
    return std::nullopt;
  return PoolSpec{MaxOptions{isa<arith::MaxUIOp>(combiner),
                             isa<arith::MaxNumFOp>(combiner)}};
}

FailureOr<PoolSpec> pool::readLinalgBody(Reason &why, linalg::LinalgOp op) {
  if (!op.hasPureTensorSemantics() || op.getNumDpsInputs() == 0 ||
      !isa<RankedTensorType>(op.getDpsInputOperand(0)->get().getType()))
    return why.unsupported() << "it does not work on tensors";
  if (!op->getResults().drop_front().use_empty() || !isMemoryEffectFree(op))
    return why.unsupported() << "it does more than reduce";

  Value element = op.getRegionInputArgs().front();
  Value partial = op.getRegionOutputArgs().front();
  Operation *combiner =
      op.getBlock()->getTerminator()->getOperand(0).getDefiningOp();
  std::optional<PoolSpec> spec;
  if (combiner && combiner->getNumOperands() == 2 &&
      llvm::is_contained(combiner->getOperands(), partial)) {
    Value term =
        combiner->getOperand(combiner->getOperand(0) == partial ? 1 : 0);
    if (Operation *extension = term.getDefiningOp();
        isa_and_nonnull<arith::ExtFOp, arith::ExtSIOp>(extension))
      term = extension->getOperand(0);
    if (term == element && element.getType().isIntOrFloat())
      spec = readCombiner(combiner, element.getType());
  }
  if (!spec)
    return why.unsupported() << "it is no sum or max of its input";
  if (!isNeutral(*spec, stripCasts(op.getDpsInitOperand(0)->get())))
    return why.unsupported() << "its init is not filled with the identity";
  return *spec;
}
