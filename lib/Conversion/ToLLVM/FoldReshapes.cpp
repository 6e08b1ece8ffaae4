//===- FoldReshapes.cpp - A flat view, and the way back -------------------===//

#include "Conversion/ToLLVM/Buffers.h"
#include "TosaPool/Transforms/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLFOLDRESHAPES
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// Whether `reshape` gives `buffer` the shape that it has. The sizes are what
/// was stored in the shape operand.
static bool restoresShape(memref::ReshapeOp reshape, Value buffer) {
  auto type = dyn_cast<MemRefType>(reshape.getType());
  if (buffer.getType() != type ||
      !reshape.getShape().getDefiningOp<memref::AllocOp>())
    return false;
  return llvm::all_of(reshape.getShape().getUsers(), [&](Operation *user) {
    auto store = dyn_cast<memref::StoreOp>(user);
    std::optional<int64_t> dim =
        store ? getConstantIntValue(store.getIndices().front()) : std::nullopt;
    if (!dim || *dim < 0 || *dim >= type.getRank())
      return isa<memref::ReshapeOp, memref::LoadOp>(user);
    auto size = store.getValue().getDefiningOp<arith::IndexCastOp>();
    return !type.isDynamicDim(*dim) ||
           (size &&
            ValueBoundsConstraintSet::areEqual(size.getIn(), {buffer, *dim})
                .value_or(false));
  });
}

namespace {
struct PoolFoldReshapesPass
    : pool::impl::PoolFoldReshapesBase<PoolFoldReshapesPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](Operation *op) {
      if (auto copy = dyn_cast<memref::CopyOp>(op);
          copy &&
          skipReshapes(copy.getSource()) == skipReshapes(copy.getTarget()))
        rewriter.eraseOp(copy);
      else if (auto reshape = dyn_cast<memref::ReshapeOp>(op);
               reshape && restoresShape(reshape, skipReshapes(reshape)))
        rewriter.replaceOp(reshape, skipReshapes(reshape));
    });
  }
};
} // namespace
