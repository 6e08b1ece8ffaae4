//===- Stores.cpp - Ops that put a tensor in its place --------------------===//

#include "Analysis/Stores.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::pool;

using bufferization::MaterializeInDestinationOp;

/// The only op that needs the elements of `result`, from behind any cast, or
/// null.
static Operation *findOnlyReader(Value result) {
  if (!hasOneReader(result))
    return nullptr;
  Operation *reader = getReaders(result).front();
  while (isa<tensor::CastOp>(reader) && reader->hasOneUse())
    reader = *reader->user_begin();
  return reader;
}

/// Whether `last` follows `first` in its block, and the ops between leave
/// buffers alone. Bufferization does not follow what is done to a buffer
/// directly.
static bool keepsBuffersUntil(Operation *first, Operation *last) {
  auto visit = [](Operation *op) {
    bool isKnown = isa<bufferization::ToTensorOp, MaterializeInDestinationOp,
                       memref::DimOp>(op);
    bool takesBuffer =
        llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
    return isa<CallOpInterface>(op) || (takesBuffer && !isKnown)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  for (Operation *op = first->getNextNode(); op != last; op = op->getNextNode())
    if (!op || op->walk(visit).wasInterrupted())
      return false;
  return true;
}

Operation *pool::findStore(Value result) {
  Operation *store = findOnlyReader(result), *producer = result.getDefiningOp();
  if (!isa_and_nonnull<MaterializeInDestinationOp, tensor::InsertSliceOp,
                       tensor::ParallelInsertSliceOp>(store) ||
      skipCast(store->getOperand(0)) != result)
    return nullptr;
  // Without `restrict`, another tensor might be reading the same buffer.
  if (auto materialize = dyn_cast<MaterializeInDestinationOp>(store);
      materialize && isa<BaseMemRefType>(materialize.getDest().getType()) &&
      !materialize.getRestrict())
    return nullptr;
  Operation *place =
      isa<tensor::ParallelInsertSliceOp>(store) ? store->getParentOp() : store;
  return keepsBuffersUntil(producer, place) ? store : nullptr;
}

Value pool::emitDestination(RewriterBase &rewriter, Emitter &b,
                            Operation *store) {
  auto type = cast<TensorType>(store->getOperand(0).getType());
  Value whole = store->getOperand(1);
  if (auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(store))
    return tensor::ExtractSliceOp::create(
        b, cast<RankedTensorType>(type), whole, slice.getMixedOffsets(),
        slice.getMixedSizes(), slice.getMixedStrides());
  if (isa<TensorType>(whole.getType()))
    return whole;
  // One buffer may have only one op that calls it restricted.
  rewriter.modifyOpInPlace(store, [&] {
    cast<MaterializeInDestinationOp>(store).setRestrict(false);
  });
  return bufferization::ToTensorOp::create(
      b, memref::getTensorTypeFromMemRefType(whole.getType()), whole,
      /*restrict=*/true, /*writeable=*/true);
}
