//===- ExpandCopies.cpp - Strided copies as loops -------------------------===//

#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLEXPANDCOPIES
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;

namespace {

struct PoolExpandCopiesPass
    : pool::impl::PoolExpandCopiesBase<PoolExpandCopiesPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](memref::CopyOp op) {
      auto from = dyn_cast<MemRefType>(op.getSource().getType());
      auto to = dyn_cast<MemRefType>(op.getTarget().getType());
      if (!from || !to ||
          (from.getLayout().isIdentity() && to.getLayout().isIdentity()))
        return;
      rewriter.setInsertionPoint(op);
      rewriter.replaceOpWithNewOp<linalg::CopyOp>(op, op.getSource(),
                                                  op.getTarget());
    });
  }
};

} // namespace
