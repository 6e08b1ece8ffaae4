//===- TorchToPool.cpp - torch-mlir's pooling to pool ops -----------------===//
//
// The readers say what a pool means. This file carries values between Torch's
// tensors and builtin ones, and clears away what only the pool needed.
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToPoolCommon/OnnxReader.h"
#include "Conversion/TorchToPool/AtenReader.h"
#include "Conversion/TorchToPool/ValueTensor.h"
#include "Driver/Driver.h"
#include "Support/Storage.h"
#include "TosaPool/Conversion/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTTORCHTOPOOL
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

static constexpr StringLiteral kOperator = "torch.operator";
static constexpr StringLiteral kToBuiltin = "torch_c.to_builtin_tensor";
static constexpr StringLiteral kFromBuiltin = "torch_c.from_builtin_tensor";

/// The ONNX pool that `op` names, if it is a `torch.operator`.
static const OnnxPool *findWrappedOnnxPool(Operation *op) {
  if (op->getName().getStringRef() != kOperator)
    return nullptr;
  auto name = op->getAttrOfType<StringAttr>("name");
  return name ? findOnnxPool(name.getValue()) : nullptr;
}

static bool isTorchPool(Operation *op) {
  return findWrappedOnnxPool(op) || findAtenPool(op->getName().getStringRef());
}

/// Whether `op` is a well-formed bridge called `name`.
static bool isBridge(Operation *op, StringRef name) {
  return op && op->getName().getStringRef() == name &&
         op->getNumOperands() == 1 && op->getNumResults() == 1 &&
         op->getNumRegions() == 0 && op->getNextNode();
}

static Value toBuiltin(Emitter &b, Value tensor, Type type) {
  Operation *producer = tensor.getDefiningOp();
  if (isBridge(producer, kFromBuiltin) &&
      producer->getOperand(0).getType() == type)
    return producer->getOperand(0);
  return createByName(b, kToBuiltin, type, tensor);
}

/// Gives `builtin` to the users that would only bridge `result` back, and
/// returns what stands for `result` with the other users, if there are any.
static Value fromBuiltin(Emitter &b, RewriterBase &rewriter, Value result,
                         Value builtin) {
  for (Operation *user : llvm::to_vector(result.getUsers()))
    if (isBridge(user, kToBuiltin) &&
        user->getResult(0).getType() == builtin.getType())
      rewriter.replaceOp(user, builtin);
  if (result.use_empty())
    return nullptr;
  return createByName(b, kFromBuiltin, result.getType(), builtin);
}

namespace {

struct TorchPoolPattern : RewritePattern {
  TorchPoolPattern(MLIRContext *context, StringRef name)
      : RewritePattern(name, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    FailureOr<PoolSpec> spec;
    if (const OnnxPool *onnx = findWrappedOnnxPool(op))
      spec = readOnnxPool(op, *onnx,
                          {"torch.onnx.", isTorchNone, readValueTensor});
    else if (const AtenPool *aten = findAtenPool(op->getName().getStringRef()))
      spec = readAtenPool(op, *aten);
    if (failed(spec))
      return failure();
    spec->wantsStorage = true;
    FailureOr<PoolBuilder> builder = PoolBuilder::check(op, *spec);
    if (failed(builder))
      return failure();

    Emitter b(rewriter, op->getLoc());
    SmallVector<Value> operands = op->getOperands();
    SmallVector<Value> results = builder->build(
        b, toBuiltin(b, operands.front(), getStorageTensor(spec->input)));
    for (auto [result, original] : llvm::zip(results, op->getResults()))
      result = fromBuiltin(b, rewriter, original, result);
    appendNones(b, op, results, "torch.constant.none");
    b.replace(rewriter, op, results);
    // No stock pass would remove a dead op of an unknown dialect.
    eraseUnusedProducers(rewriter, operands, [](Operation *producer) {
      return isTorchParameter(producer) || isBridge(producer, kFromBuiltin);
    });
    return success();
  }
};

struct ConvertTorchToPoolPass
    : pool::impl::ConvertTorchToPoolBase<ConvertTorchToPoolPass> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateTorchToPoolPatterns(patterns);
    if (failed(rewritePools(getOperation(), std::move(patterns), isTorchPool)))
      signalPassFailure();
  }
};

} // namespace

void pool::populateTorchToPoolPatterns(RewritePatternSet &patterns) {
  patterns.add<TorchPoolPattern>(patterns.getContext(), kOperator);
  for (const AtenPool &pool : getAtenPools())
    patterns.add<TorchPoolPattern>(patterns.getContext(), pool.name);
}
