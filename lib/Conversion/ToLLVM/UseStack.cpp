//===- UseStack.cpp - Functions with no heap ------------------------------===//
//
// Each buffer is live from the first op that touches it to the last. From the
// largest down, each takes the lowest place that is free for all that time.
//
//===----------------------------------------------------------------------===//

#include "Analysis/SizeProver.h"
#include "Conversion/ToLLVM/Buffers.h"
#include "Support/Tensors.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLUSESTACK
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// This suits any element, and a vector register of a small CPU.
static constexpr int64_t kAlignment = 16;
/// A dynamic size with no bound below this has none that is of use.
static constexpr int64_t kMaxBound = 1 << 24;

namespace {
/// The ops from `first` to `last`, numbered in the order of the text.
struct Period {
  bool meets(Period other) const {
    return first <= other.last && other.first <= last;
  }

  int64_t first, last;
};

struct Slot {
  /// An `alloc` or an `alloca`, whose first operands are its dynamic sizes.
  Operation *allocation;
  int64_t bytes;
  Period live;
  int64_t offset = 0;
};

class Frame {
public:
  explicit Frame(func::FuncOp function);

  LogicalResult add(Operation *allocation);
  /// Gives each slot its offset, and fails if one ends past `limit`.
  LogicalResult layOut(int64_t limit);
  void rewrite() const;

private:
  FailureOr<Period> findLife(Operation *allocation) const;

  func::FuncOp function;
  BufferViewFlowAnalysis views;
  /// For each op, itself and the ops nested in it.
  DenseMap<Operation *, Period> periods;
  SmallVector<Slot> slots;
  int64_t bytes = 0;
};
} // namespace

/// The least constant that `size` is proved not to exceed. The buffer of a tile
/// has a dynamic size with such a bound.
static std::optional<int64_t> findBound(Value size) {
  SizeProver prover(size.getLoc());
  auto mayExceed = [&](int64_t bound) {
    return !prover.proves(prover.read(size) <= bound);
  };
  if (mayExceed(kMaxBound))
    return std::nullopt;
  return *llvm::partition_point(llvm::seq(kMaxBound + 1), mayExceed);
}

Frame::Frame(func::FuncOp function) : function(function), views(function) {
  int64_t count = 0;
  function->walk([&](Operation *op, const WalkStage &stage) {
    if (stage.isBeforeAllRegions())
      periods[op].first = count++;
    periods[op].last = count - 1;
  });
}

FailureOr<Period> Frame::findLife(Operation *allocation) const {
  // Branches between blocks can run them in any order.
  if (!func::FuncOp(function).getBody().hasOneBlock())
    return periods.at(function);
  SmallVector<Operation *> users;
  Block *scope = allocation->getBlock();
  for (Value view : views.resolve(allocation->getResult(0))) {
    Operation *owner = view.getParentBlock()->getParentOp();
    if (isa<BlockArgument>(view) && owner->isAncestor(allocation))
      return emitError(allocation->getLoc())
             << "a buffer is made in a loop and carried to its next step, "
                "which needs a heap; "
                "make it ahead of the loop, or lower without bare-metal";
    for (Operation *user : view.getUsers()) {
      if (isa<ViewLikeOpInterface>(user))
        continue;
      users.push_back(user);
      while (!scope->findAncestorOpInBlock(*user))
        scope = scope->getParentOp()->getBlock();
    }
  }
  // A buffer is live for all of each loop or branch within its scope that
  // touches it.
  Period life = {Bounds().high, Bounds().low};
  for (Operation *user : users) {
    Period own = periods.at(scope->findAncestorOpInBlock(*user));
    life = {std::min(life.first, own.first), std::max(life.last, own.last)};
  }
  return life;
}

LogicalResult Frame::add(Operation *allocation) {
  auto type = cast<MemRefType>(allocation->getResult(0).getType());
  Index size = getElementBytes(type.getElementType());
  auto next = allocation->operand_begin();
  for (int64_t stated : type.getShape()) {
    std::optional<int64_t> bound =
        ShapedType::isDynamic(stated) ? findBound(*next++) : stated;
    if (!bound || !type.getLayout().isIdentity())
      return emitError(allocation->getLoc())
             << "a buffer of the type " << type
             << " has no static bound on its size, which bare-metal needs; "
                "state the sizes, as "
                "tosa-pool-compile's --shape does, or lower without bare-metal";
    size = size * *bound;
  }
  FailureOr<Period> life = findLife(allocation);
  if (succeeded(life))
    slots.push_back({allocation, size.getBounds().high, *life});
  return life;
}

LogicalResult Frame::layOut(int64_t limit) {
  llvm::sort(slots, [&](const Slot &lhs, const Slot &rhs) {
    return std::pair(-lhs.bytes, periods.at(lhs.allocation).first) <
           std::pair(-rhs.bytes, periods.at(rhs.allocation).first);
  });
  for (auto [index, slot] : llvm::enumerate(slots)) {
    Period live = slot.live;
    auto neighbors = llvm::filter_to_vector(
        ArrayRef(slots).take_front(index),
        [&](const Slot &other) { return other.live.meets(live); });
    llvm::sort(neighbors, [](const Slot &lhs, const Slot &rhs) {
      return lhs.offset < rhs.offset;
    });
    for (const Slot &other : neighbors)
      if (slot.bytes > other.offset - slot.offset)
        slot.offset = std::max<int64_t>(
            slot.offset, llvm::alignTo(other.offset + other.bytes, kAlignment));
    if (slot.bytes > limit - slot.offset)
      return emitError(slot.allocation->getLoc())
             << "a buffer of " << slot.bytes << " bytes, "
             << slot.allocation->getResult(0).getType() << ", takes '"
             << function.getName() << "' past stack-bytes=" << limit
             << "; fuse or tile the ops around it, split the function there, "
                "or raise stack-bytes to at least "
             << slot.offset + slot.bytes
             << ". If it is a kernel's scratch, lower the kernels' "
                "scratch-bytes";
    bytes = std::max(bytes, slot.offset + slot.bytes);
  }
  return success();
}

void Frame::rewrite() const {
  if (slots.empty())
    return;
  func::FuncOp owner = function;
  auto b = ImplicitLocOpBuilder::atBlockBegin(owner.getLoc(), &owner.front());
  Value memory =
      memref::AllocaOp::create(b, MemRefType::get(bytes, b.getI8Type()),
                               b.getI64IntegerAttr(kAlignment));
  for (const Slot &slot : slots) {
    Operation *op = slot.allocation;
    b.setInsertionPoint(op);
    op->replaceAllUsesWith(memref::ViewOp::create(
        b, op->getResult(0).getType(), memory,
        arith::ConstantOp::create(b, b.getIndexAttr(slot.offset)),
        op->getOperands()));
    op->erase();
  }
}

/// Erases each `dealloc`. A buffer of the caller's cannot be freed without a
/// heap.
static LogicalResult dropDeallocations(func::FuncOp function) {
  WalkResult walked = function.walk([&](memref::DeallocOp op) -> WalkResult {
    if (llvm::is_contained(function.getArguments(),
                           skipReshapes(op.getMemref())))
      return op.emitOpError(
          "frees an argument, but bare-metal code has no heap");
    op.erase();
    return WalkResult::advance();
  });
  return failure(walked.wasInterrupted());
}

static LogicalResult useStack(func::FuncOp function, int64_t limit) {
  if (failed(dropDeallocations(function)))
    return failure();
  Frame frame(function);
  WalkResult walked = function.walk([&](Operation *op) -> WalkResult {
    return isa<memref::AllocOp, memref::AllocaOp>(op) ? frame.add(op)
                                                      : success();
  });
  if (walked.wasInterrupted() || failed(frame.layOut(limit)))
    return failure();
  frame.rewrite();
  return success();
}

namespace {
struct PoolUseStackPass : pool::impl::PoolUseStackBase<PoolUseStackPass> {
  using Base::Base;

  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (!function.isExternal() && failed(useStack(function, bytes)))
        signalPassFailure();
  }
};
} // namespace
