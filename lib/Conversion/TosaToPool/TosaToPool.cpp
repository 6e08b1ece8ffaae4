//===- TosaToPool.cpp - TOSA pooling to pool ops --------------------------===//

#include "Conversion/ToPoolCommon/FrontEndPass.h"
#include "Conversion/TosaToPool/TosaReader.h"
#include "TosaPool/Conversion/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTTOSATOPOOL
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {

/// tosa.max_pool2d %x {kernel = array<i64: 2, 2>, ...}
///   -> pool.max %x channels_last <kernel = [2, 2], rounding = exact>
struct TosaPoolPattern : RewritePattern {
  TosaPoolPattern(MLIRContext *context, StringRef name)
      : RewritePattern(name, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Reason why;
    FailureOr<SourcePool> pool = readTosaPool(why, op, nullptr);
    if (failed(pool))
      return why.decline(rewriter, op);
    FailureOr<PoolBuilder> builder = PoolBuilder::check(why, op, *pool);
    if (failed(builder))
      return why.decline(rewriter, op);

    Emitter b(rewriter, op->getLoc());
    PoolSpec spec = readTosaPool(why, op, &b)->spec;
    b.replace(rewriter, op, builder->buildAndCast(b, spec));
    return success();
  }
};

struct ConvertTosaToPoolPass
    : FrontEndPass<pool::impl::ConvertTosaToPoolBase<ConvertTosaToPoolPass>> {
  using FrontEndPass::FrontEndPass;

  LogicalResult initialize(MLIRContext *context) override {
    return setPatterns(context, populateTosaToPoolPatterns);
  }
  void runOnOperation() override {
    convert("tosa", [](Operation *op) {
      return llvm::is_contained(getTosaPoolNames(),
                                op->getName().getStringRef());
    });
  }
};

} // namespace

void pool::populateTosaToPoolPatterns(RewritePatternSet &patterns) {
  for (StringRef name : getTosaPoolNames())
    patterns.add<TosaPoolPattern>(patterns.getContext(), name);
}
