//===- KeepFloatMax.cpp - Float maxima that stay one op -------------------===//

#include "TosaPool/Transforms/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLKEEPFLOATMAX
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {
struct PoolKeepFloatMaxPass
    : pool::impl::PoolKeepFloatMaxBase<PoolKeepFloatMaxPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](arith::MaximumFOp op) {
      auto type = dyn_cast<VectorType>(op.getType());
      if (!type || type.getRank() != 1 ||
          !isa<Float32Type, Float64Type>(type.getElementType()))
        return;
      rewriter.setInsertionPoint(op);
      rewriter.replaceOpWithNewOp<LLVM::MaximumOp>(op, op.getLhs(),
                                                   op.getRhs());
    });
  }
};
} // namespace
