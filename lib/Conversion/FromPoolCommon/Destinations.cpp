//===- Destinations.cpp - Results that are only stored --------------------===//

#include "Conversion/FromPoolCommon/Destinations.h"
#include "Analysis/Stores.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// The first op after `op` that needs the elements of a result.
static Operation *findLatestPlace(Operation *op) {
  Operation *place = nullptr;
  for (Value result : op->getResults())
    for (Operation *reader : getReaders(result)) {
      reader = op->getBlock()->findAncestorOpInBlock(*reader);
      if (!reader || !op->isBeforeInBlock(reader))
        return nullptr;
      if (!place || reader->isBeforeInBlock(place))
        place = reader;
    }
  return place;
}

/// Moves the casts on the way to `store` down to it, past what it may need.
static void sinkCasts(RewriterBase &rewriter, Block *block, Operation *store) {
  Operation *place = block->findAncestorOpInBlock(*store);
  while (auto cast = store->getOperand(0).getDefiningOp<tensor::CastOp>()) {
    rewriter.moveOpBefore(cast, place);
    store = place = cast;
  }
}

void pool::adoptDestinations(RewriterBase &rewriter, Emitter &b,
                             PoolOpInterface op, Job &job) {
  SmallVector<Operation *, 2> stores =
      llvm::map_to_vector<2>(op->getResults(), findStore);
  Operation *place = nullptr;
  for (Operation *store : stores)
    if (store) {
      sinkCasts(rewriter, op->getBlock(), store);
      place = findLatestPlace(op);
    }
  if (!place)
    return;

  // The sizes of the results may be needed on the way there.
  for (Value result : op->getResults())
    redirectSizes(
        rewriter, result,
        emptyTensor(b, job.resultShape, getElementTypeOrSelf(result)));
  b.setInsertionPoint(place);

  DominanceInfo dominance;
  auto isKnown = [&](Value value) {
    return dominance.properlyDominates(value, place);
  };
  for (auto [result, store] : llvm::zip_equal(op->getResults(), stores)) {
    bool canAdopt =
        store && llvm::all_of(store->getOperands().drop_front(), isKnown);
    job.spec.destinations.push_back(
        canAdopt ? castTensor(b, emitDestination(rewriter, b, store),
                              result.getType())
                 : nullptr);
  }
}
