//===- Placing.cpp - Moving a pool to where its result goes ---------------===//

#include "Dialect/Placing.h"
#include "Dialect/PoolGeometry.h"
#include "Support/Tensors.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

Value pool::emitStandIn(RewriterBase &rewriter, PoolOpInterface op,
                        unsigned index) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  Emitter b(rewriter, op.getLoc());
  Type type = op->getResult(index).getType();
  Value standIn = castTensor(
      b, emptyTensor(b, emitResultShape(b, op), getElementTypeOrSelf(type)),
      type);
  b.eraseUnused(rewriter, standIn);
  return standIn;
}

void pool::sinkPool(RewriterBase &rewriter, PoolOpInterface op,
                    Operation *place) {
  SmallVector<Operation *> moved = {op};
  for (OpResult result : op->getResults()) {
    Uses uses(result);
    if (!uses.sizes.empty())
      redirectSizes(rewriter, result,
                    emitStandIn(rewriter, op, result.getResultNumber()));
    llvm::append_range(moved, uses.casts);
  }
  for (Operation *each : moved)
    rewriter.moveOpBefore(each, place);
}

Value pool::emitDestination(RewriterBase &rewriter, Emitter &b,
                            Operation *store) {
  auto type = cast<RankedTensorType>(store->getOperand(0).getType());
  Value whole = store->getOperand(1);
  if (auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(store))
    return tensor::ExtractSliceOp::create(
        b, type, whole, slice.getMixedOffsets(), slice.getMixedSizes(),
        slice.getMixedStrides());
  if (isa<TensorType>(whole.getType()))
    return whole;
  // One buffer may have only one op that calls it restricted.
  rewriter.modifyOpInPlace(store, [&] {
    cast<bufferization::MaterializeInDestinationOp>(store).setRestrict(false);
  });
  return bufferization::ToTensorOp::create(
      b, memref::getTensorTypeFromMemRefType(whole.getType()), whole,
      /*restrict=*/true, /*writeable=*/true);
}
