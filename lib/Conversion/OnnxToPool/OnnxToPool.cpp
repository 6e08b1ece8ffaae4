//===- OnnxToPool.cpp - onnx-mlir's pooling to pool ops -------------------===//

#include "Conversion/ToPoolCommon/OnnxReader.h"
#include "Conversion/ToPoolCommon/Unregistered.h"
#include "Driver/Driver.h"
#include "TosaPool/Conversion/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTONNXTOPOOL
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

static FailureOr<TensorType> readBuiltinTensor(Operation *op, Type type,
                                               StringRef role) {
  if (auto tensor = dyn_cast<TensorType>(type))
    return tensor;
  return op->emitOpError() << role << " must be a tensor, not " << type;
}

namespace {

class OnnxPoolPattern : public RewritePattern {
public:
  OnnxPoolPattern(MLIRContext *context, const OnnxPool &pool)
      : RewritePattern(pool.name, /*benefit=*/1, context), pool(pool) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    auto isNone = [](Type type) { return isa<NoneType>(type); };
    FailureOr<PoolSpec> spec =
        readOnnxPool(op, pool, {"", isNone, readBuiltinTensor});
    if (failed(spec))
      return failure();
    FailureOr<PoolBuilder> builder = PoolBuilder::check(op, *spec);
    if (failed(builder))
      return failure();

    Emitter b(rewriter, op->getLoc());
    SmallVector<Value> results = builder->build(b, op->getOperand(0));
    appendNones(b, op, results, "onnx.NoValue",
                b.getNamedAttr("value", b.getUnitAttr()));
    b.replace(rewriter, op, results);
    return success();
  }

private:
  const OnnxPool &pool;
};

struct ConvertOnnxToPoolPass
    : pool::impl::ConvertOnnxToPoolBase<ConvertOnnxToPoolPass> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateOnnxToPoolPatterns(patterns);
    auto isPool = [](Operation *op) {
      return findOnnxPool(op->getName().getStringRef()) != nullptr;
    };
    if (failed(rewritePools(getOperation(), std::move(patterns), isPool)))
      signalPassFailure();
  }
};

} // namespace

void pool::populateOnnxToPoolPatterns(RewritePatternSet &patterns) {
  for (const OnnxPool &pool : getOnnxPools())
    patterns.add<OnnxPoolPattern>(patterns.getContext(), pool);
}
