//===- OnnxToPool.cpp - onnx-mlir's pooling to pool ops -------------------===//

#include "Conversion/ToPoolCommon/FrontEndPass.h"
#include "Conversion/ToPoolCommon/OnnxReader.h"
#include "TosaPool/Conversion/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTONNXTOPOOL
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {

/// "onnx.MaxPool"(%x) {kernel_shape = [2]}
///   -> pool.max %x channels_first <kernel = [2]>
class OnnxPoolPattern : public RewritePattern {
public:
  OnnxPoolPattern(MLIRContext *context, const OnnxPool &kind)
      : RewritePattern(kind.name, /*benefit=*/1, context), kind(kind) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Reason why;
    auto isNone = [](Type type) { return isa<NoneType>(type); };
    FailureOr<SourcePool> pool =
        readOnnxPool(why, op, kind, {"", isNone, readBuiltinTensor});
    if (failed(pool))
      return why.decline(rewriter, op);
    FailureOr<PoolBuilder> builder = PoolBuilder::check(why, op, *pool);
    if (failed(builder))
      return why.decline(rewriter, op);

    Emitter b(rewriter, op->getLoc());
    SmallVector<Value> results = builder->buildAndCast(b, pool->spec);
    appendNones(b, op, results, "onnx.NoValue",
                b.getNamedAttr("value", b.getUnitAttr()));
    b.replace(rewriter, op, results);
    return success();
  }

private:
  const OnnxPool &kind;
};

struct ConvertOnnxToPoolPass
    : FrontEndPass<pool::impl::ConvertOnnxToPoolBase<ConvertOnnxToPoolPass>> {
  using FrontEndPass::FrontEndPass;

  LogicalResult initialize(MLIRContext *context) override {
    return setPatterns(context, populateOnnxToPoolPatterns);
  }
  void runOnOperation() override {
    convert("onnx", [](Operation *op) {
      return findOnnxPool(op->getName().getStringRef()) != nullptr;
    });
  }
};

} // namespace

void pool::populateOnnxToPoolPatterns(RewritePatternSet &patterns) {
  for (const OnnxPool &kind : getOnnxPools())
    patterns.add<OnnxPoolPattern>(patterns.getContext(), kind);
}
