//===- FreeEarly.cpp - Buffers that are freed after their last use --------===//

#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLFREEEARLY
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// The last op in the block of `alloc` that touches its buffer. Null if the
/// buffer may go anywhere but to ops that read or write its elements.
static Operation *findLastUse(memref::AllocOp alloc) {
  Operation *last = alloc;
  SmallVector<Value> views = {alloc};
  while (!views.empty()) {
    Value view = views.pop_back_val();
    for (Operation *user : view.getUsers()) {
      Operation *outer = alloc->getBlock()->findAncestorOpInBlock(*user);
      auto store = dyn_cast<memref::StoreOp>(user);
      bool isAccess = hasEffect<MemoryEffects::Read>(user, view) ||
                      hasEffect<MemoryEffects::Write>(user, view) ||
                      isa<memref::DimOp>(user);
      if (isa<ViewLikeOpInterface>(user))
        views.push_back(user->getResult(0));
      else if (!isAccess || (store && store.getValue() == view) ||
               llvm::any_of(user->getResultTypes(),
                            llvm::IsaPred<BaseMemRefType, TensorType>))
        return nullptr;
      if (!outer)
        return nullptr;
      if (last->isBeforeInBlock(outer))
        last = outer;
    }
  }
  return last;
}

namespace {
struct PoolFreeEarlyPass : pool::impl::PoolFreeEarlyBase<PoolFreeEarlyPass> {
  void runOnOperation() override {
    StringRef manual = bufferization::BufferizationDialect::kManualDeallocation;
    SmallVector<std::pair<memref::AllocOp, Operation *>> lives;
    getOperation()->walk([&](memref::AllocOp alloc) {
      if (Operation *last =
              alloc->hasAttr(manual) ? nullptr : findLastUse(alloc))
        lives.emplace_back(alloc, last);
    });
    OpBuilder b(&getContext());
    for (auto [alloc, last] : lives) {
      b.setInsertionPointAfter(last);
      alloc->setAttr(manual, b.getUnitAttr());
      memref::DeallocOp::create(b, alloc.getLoc(), alloc)
          ->setAttr(manual, b.getUnitAttr());
    }
  }
};
} // namespace
