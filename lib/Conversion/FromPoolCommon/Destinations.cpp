//===- Destinations.cpp - Results that are only stored --------------------===//

#include "Conversion/FromPoolCommon/Destinations.h"
#include "Readers/Stores.h"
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

void pool::adoptDestinations(RewriterBase &rewriter, Emitter &b,
                             PoolOpInterface op, Job &job) {
  SmallVector<Operation *, 2> stores =
      llvm::map_to_vector<2>(op->getResults(), findStore);
  Operation *place =
      llvm::any_of(stores, [](Operation *store) { return store != nullptr; })
          ? findLatestPlace(op)
          : nullptr;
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
