//===- KeepFloatMax.cpp - Float maxima and minima that stay one op --------===//

#include "TosaPool/Transforms/Passes.h"
#include "mlir/Conversion/ArithCommon/AttrToLLVMConverter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLKEEPFLOATMAX
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

template <typename ArithOp, typename IntrinsicOp>
static void replaceAll(Operation *root) {
  IRRewriter rewriter(root->getContext());
  root->walk([&](ArithOp op) {
    auto type = dyn_cast<VectorType>(op.getType());
    if (!type || type.getRank() != 1 ||
        !isa<Float32Type, Float64Type>(type.getElementType()))
      return;
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<IntrinsicOp>(
        op, op.getLhs(), op.getRhs(),
        arith::convertArithFastMathAttrToLLVM(op.getFastmathAttr()));
  });
}

namespace {
struct PoolKeepFloatMaxPass
    : pool::impl::PoolKeepFloatMaxBase<PoolKeepFloatMaxPass> {
  void runOnOperation() override {
    replaceAll<arith::MaximumFOp, LLVM::MaximumOp>(getOperation());
    replaceAll<arith::MinimumFOp, LLVM::MinimumOp>(getOperation());
  }
};
} // namespace
