//===- OnnxToPool.cpp - onnx-mlir's pooling to pool ops -------------------===//

#include "Conversion/OnnxToPool/Reductions.h"
#include "Conversion/ToPoolCommon/FrontEndPass.h"
#include "Conversion/ToPoolCommon/OnnxReader.h"
#include "Support/Storage.h"
#include "TosaPool/Conversion/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTONNXTOPOOL
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

static constexpr OnnxSpelling kOnnxMlir = {
    "", [](Type type) { return isa<NoneType>(type); }, readBuiltinTensor};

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
    FailureOr<SourcePool> pool = readOnnxPool(why, op, kind, kOnnxMlir);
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

/// "onnx.MaxUnpool"(%x, %at) -> pool.max_unpool %x, %at numbering(row_major)
struct OnnxUnpoolPattern : RewritePattern {
  explicit OnnxUnpoolPattern(MLIRContext *context)
      : RewritePattern(kOnnxUnpool, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Reason why;
    FailureOr<OnnxUnpool> unpool = readOnnxUnpool(why, op, kOnnxMlir);
    if (failed(unpool))
      return why.decline(rewriter, op);
    Emitter b(rewriter, op->getLoc());
    SmallVector<Value> operands = llvm::map_to_vector(
        op->getOperands().take_front(unpool->shape ? 3 : 2),
        [&](Value operand) {
          return castToStorage(b, operand,
                               cast<ShapedType>(operand.getType()).getShape());
        });
    b.replace(rewriter, op,
              castFromStorage(b, unpool->build(b, operands), unpool->output));
    return success();
  }
};

struct ConvertOnnxToPoolPass
    : FrontEndPass<pool::impl::ConvertOnnxToPoolBase<ConvertOnnxToPoolPass>> {
  using FrontEndPass::FrontEndPass;

  LogicalResult initialize(MLIRContext *context) override {
    return setPatterns(context, populateOnnxToPoolPatterns);
  }
  void runOnOperation() override {
    auto isPool = [](Operation *op) {
      return findOnnxPool(op->getName().getStringRef()) ||
             hasName(op, kOnnxUnpool) || isGlobalReduction(op);
    };
    convert("onnx", isPool, [](Operation *op) {
      return hasName(op, "onnx.Constant") || hasName(op, "onnx.NoValue");
    });
  }
};

} // namespace

void pool::populateOnnxToPoolPatterns(RewritePatternSet &patterns) {
  patterns.add<OnnxUnpoolPattern>(patterns.getContext());
  populateGlobalReductionPatterns(patterns);
  for (const OnnxPool &kind : getOnnxPools())
    patterns.add<OnnxPoolPattern>(patterns.getContext(), kind);
}
