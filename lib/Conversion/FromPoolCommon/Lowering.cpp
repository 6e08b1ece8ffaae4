//===- Lowering.cpp - What each back end's pattern does -------------------===//

#include "Conversion/FromPoolCommon/Lowering.h"

#include "Analysis/Motion.h"
#include "Dialect/Placing.h"
#include "Support/Tensors.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// The first op that needs the elements of a result of `op`. Null if one is in
/// another block, or comes before `op`, as it can in a graph region.
static Operation *findFirstReader(Operation *op) {
  Operation *first = nullptr;
  for (Value result : op->getResults())
    for (OpOperand *read : Uses(result).reads) {
      Operation *reader =
          op->getBlock()->findAncestorOpInBlock(*read->getOwner());
      if (!reader || !op->isBeforeInBlock(reader))
        return nullptr;
      if (!first || reader->isBeforeInBlock(first))
        first = reader;
    }
  return first;
}

/// Moves `op` down to the stores of its results, where their destinations are
/// known. Gives the store that each result may bypass, or null. Gives none if
/// no result may.
static SmallVector<Operation *, 2> sinkToStores(RewriterBase &rewriter,
                                                PoolOpInterface op) {
  auto stores = llvm::map_to_vector<2>(op->getResults(), findStore);
  auto hasStore = [&] {
    return llvm::count(stores, nullptr) < llvm::size(stores);
  };
  if (isa<DestinationStyleOpInterface>(*op) || !hasStore())
    return {};
  Operation *place = findFirstReader(op);
  if (!place || !canDelayReads(op, place))
    return {};
  for (Operation *&store : stores)
    if (store && !canStoreEarly(store, place))
      store = nullptr;
  if (!hasStore())
    return {};
  sinkPool(rewriter, op, place);
  return stores;
}

void pool::lowerPool(RewriterBase &rewriter, PoolOpInterface op,
                     RuntimeChecks checks,
                     function_ref<Values(Emitter &, const Job &)> emitResults) {
  // A slice of a statically empty tensor would not bufferize.
  bool isEmpty = llvm::is_contained(op.getOutput().getType().getShape(), 0);
  SmallVector<Operation *, 2> stores;
  if (!isEmpty)
    stores = sinkToStores(rewriter, op);
  rewriter.setInsertionPoint(op);
  Emitter b(rewriter, op.getLoc());
  Job job = emitChecks(b, op, checks);
  if (isEmpty ||
      llvm::any_of(job.resultShape, [](Index size) { return size.is(0); }))
    job.isSafe = false;
  for (auto [store, type] : llvm::zip(stores, op->getResultTypes()))
    job.spec.destinations.push_back(
        store ? castTensor(b, emitDestination(rewriter, b, store), type)
              : nullptr);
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
