//===- Motion.cpp - Whether a read or a write may move --------------------===//

#include "Analysis/Motion.h"
#include "Support/Tensors.h"
#include "TosaPool/Dialect/Pool.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::pool;

using bufferization::MaterializeInDestinationOp;
using bufferization::ToTensorOp;

/// A move past more ops than this is refused, so that a pass takes linear time.
static constexpr unsigned kMaxOpsCrossed = 20'000;

namespace {
/// Looks through ops, in their order, for one that a move must not cross.
class Crossing {
public:
  /// A write that moves is also stopped by a read.
  explicit Crossing(bool isWrite) : isWrite(isWrite) {}

  /// Whether the ops from `first` up to, and without, `end` may be crossed.
  bool isClear(Operation *first, Operation *end);

private:
  bool isInTheWay(Operation *op);

  bool isWrite;
  unsigned numCrossed = 0;
  /// The buffers that became `restrict` tensors on the way. No earlier tensor
  /// is a view of them.
  DenseSet<Value> claimed;
};
} // namespace

bool Crossing::isInTheWay(Operation *op) {
  if (auto view = dyn_cast<ToTensorOp>(op); view && view.getRestrict()) {
    claimed.insert(view.getBuffer());
    return false;
  }
  // Even into a tensor, this op must write in place.
  if (auto store = dyn_cast<MaterializeInDestinationOp>(op))
    return !store.getRestrict() && !claimed.contains(store.getDest());
  // These hide that they touch no buffer only so that they are not erased or
  // merged.
  if (isa<cf::AssertOp, AssertOp, bufferization::AllocTensorOp>(op))
    return false;
  if (auto declared = dyn_cast<MemoryEffectOpInterface>(op))
    return declared.hasEffect<MemoryEffects::Write>() ||
           declared.hasEffect<MemoryEffects::Free>() ||
           (isWrite && declared.hasEffect<MemoryEffects::Read>());
  // The ops of an exporter, which we know only by name, work on values.
  if (!op->isRegistered())
    return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
  return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
}

bool Crossing::isClear(Operation *first, Operation *end) {
  auto visit = [&](Operation *op) {
    return ++numCrossed > kMaxOpsCrossed || isInTheWay(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  for (Operation *op = first; op != end; op = op->getNextNode())
    if (!op || op->walk<WalkOrder::PreOrder>(visit).wasInterrupted())
      return false;
  return true;
}

bool pool::canDelayReads(Operation *reader, Operation *place) {
  Operation *outer = reader->getBlock()->findAncestorOpInBlock(*place);
  // A loop around `place` may run all of its body before `place` runs again.
  return outer && (reader == place ||
                   Crossing(/*isWrite=*/false)
                       .isClear(reader->getNextNode(),
                                outer == place ? place : outer->getNextNode()));
}

bool pool::canDelayReads(ArrayRef<Operation *> readers, Operation *place) {
  return llvm::all_of(
      readers, [&](Operation *reader) { return canDelayReads(reader, place); });
}

Value pool::findEarlierValue(Value tensor) {
  if (auto argument = dyn_cast<BlockArgument>(tensor)) {
    auto loop =
        dyn_cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp());
    OpOperand *init = loop ? loop.getTiedLoopInit(argument) : nullptr;
    return init ? init->get() : nullptr;
  }
  auto result = cast<OpResult>(tensor);
  Operation *op = result.getOwner();
  if (auto writer = dyn_cast<DestinationStyleOpInterface>(op))
    return writer.getTiedOpOperand(result)->get();
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return loop.getTiedLoopInit(result)->get();
  // A pool that may have nothing to do gives back its destination in this way.
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return branch.elseYield().getOperand(result.getResultNumber());
  return isa<tensor::CastOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp,
             tensor::ReshapeOp>(op)
             ? op->getOperand(0)
             : nullptr;
}

Operation *pool::getPlaceOfStore(Operation *store) {
  return isa<tensor::ParallelInsertSliceOp>(store) ? store->getParentOp()
                                                   : store;
}

bool pool::canStoreEarly(Operation *store, Operation *place) {
  // Unless the buffer is `restrict`, a tensor might be a view of it.
  if (auto materialize = dyn_cast<MaterializeInDestinationOp>(store);
      materialize && isa<BaseMemRefType>(materialize.getDest().getType()) &&
      (!materialize.getRestrict() ||
       llvm::any_of(materialize.getDest().getUsers(),
                    llvm::IsaPred<ToTensorOp>)))
    return false;
  Operation *end = getPlaceOfStore(store);
  Operation *first = end->getBlock()->findAncestorOpInBlock(*place);
  DominanceInfo dominance;
  return first && Crossing(/*isWrite=*/true).isClear(first, end) &&
         (place == end ||
          llvm::all_of(store->getOperands().drop_front(), [&](Value operand) {
            return dominance.properlyDominates(operand, place);
          }));
}

Operation *pool::findStore(Value result) {
  SmallVector<OpOperand *> reads = Uses(result).reads;
  if (reads.size() != 1 || reads.front()->getOperandNumber() != 0)
    return nullptr;
  Operation *store = reads.front()->getOwner();
  return isa<MaterializeInDestinationOp, tensor::InsertSliceOp,
             tensor::ParallelInsertSliceOp>(store) &&
                 isa<RankedTensorType>(store->getOperand(0).getType()) &&
                 getPlaceOfStore(store)->getBlock() == result.getParentBlock()
             ? store
             : nullptr;
}
