//===- KeepFloatMax.cpp - Float maxima and minima, with signed zeros ------===//

#include "Support/Casts.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Conversion/ArithCommon/AttrToLLVMConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLKEEPFLOATMAX
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// `a < b ? a : b` and `b < a ? b : a` differ only where one is a NaN, or where
/// they are two zeros. The OR of their bits is then a NaN, or -0.
static Value emitMinimum(Emitter &b, Value lhs, Value rhs) {
  auto element = cast<FloatType>(getElementTypeOrSelf(lhs));
  auto choose = [&](Value first, Value second) {
    Value isLess =
        b.emit<arith::CmpFOp>(arith::CmpFPredicate::OLT, first, second);
    return bitcast(b, b.emit<arith::SelectOp>(isLess, first, second),
                   b.getIntegerType(element.getWidth()));
  };
  Value one = choose(lhs, rhs);
  return bitcast(b, b.emit<arith::OrIOp>(one, choose(rhs, lhs)), element);
}

template <typename ArithOp, typename IntrinsicOp>
static void replaceAll(Operation *root, bool usesIntrinsics) {
  root->walk([&](ArithOp op) {
    bool isEitherZero =
        bitEnumContainsAll(op.getFastmath(), arith::FastMathFlags::nsz);
    // LLVM's `maxnum` may give a NaN for a signaling one. The kernels' max,
    // which has this flag, watches for NaNs itself.
    if (std::is_same_v<ArithOp, arith::MaxNumFOp> && !isEitherZero)
      return;
    IRRewriter rewriter(op);
    auto type = dyn_cast<VectorType>(op.getType());
    if (usesIntrinsics && (!type || type.getRank() == 1) &&
        isa<Float32Type, Float64Type>(getElementTypeOrSelf(op.getType()))) {
      rewriter.replaceOpWithNewOp<IntrinsicOp>(
          op, op.getLhs(), op.getRhs(),
          arith::convertArithFastMathAttrToLLVM(op.getFastmathAttr()));
      return;
    }
    // Where either zero will do, the stock expansion is right.
    if (isEitherZero)
      return;
    Emitter b(rewriter, op.getLoc());
    auto orient = [&](Value value) {
      return std::is_same_v<ArithOp, arith::MaximumFOp>
                 ? b.emit<arith::NegFOp>(value)
                 : value;
    };
    Value lhs = orient(op.getLhs());
    b.replace(rewriter, op, orient(emitMinimum(b, lhs, orient(op.getRhs()))));
  });
}

namespace {
struct PoolKeepFloatMaxPass
    : pool::impl::PoolKeepFloatMaxBase<PoolKeepFloatMaxPass> {
  using Base::Base;

  void runOnOperation() override {
    replaceAll<arith::MaximumFOp, LLVM::MaximumOp>(getOperation(), intrinsics);
    replaceAll<arith::MaxNumFOp, LLVM::MaxNumOp>(getOperation(), intrinsics);
    replaceAll<arith::MinimumFOp, LLVM::MinimumOp>(getOperation(), intrinsics);
  }
};
} // namespace
