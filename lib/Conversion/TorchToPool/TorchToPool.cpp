//===- TorchToPool.cpp - torch-mlir's pooling to pool ops -----------------===//

#include "Conversion/ToPoolCommon/FrontEndPass.h"
#include "Conversion/ToPoolCommon/OnnxReader.h"
#include "Conversion/TorchToPool/AtenReader.h"
#include "Conversion/TorchToPool/Bridges.h"
#include "Conversion/TorchToPool/Unpools.h"
#include "Conversion/TorchToPool/ValueTensor.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "TosaPool/Conversion/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Support/ThreadLocalCache.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTTORCHTOPOOL
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// The copies of a pass share their patterns, and each runs on its own thread.
using SharedListChangers = std::shared_ptr<ThreadLocalCache<ListChangers>>;

/// The ONNX pool that `op` names, if it is a `torch.operator`.
static const OnnxPool *findWrappedOnnxPool(Operation *op) {
  return findOnnxPool(getWrappedName(op));
}

namespace {
/// "torch.aten.max_pool1d"(%x, ...)
///   -> from_builtin_tensor(pool.max to_builtin_tensor(%x) ...)
class TorchPoolPattern : public RewritePattern {
public:
  TorchPoolPattern(MLIRContext *context, StringRef name,
                   SharedListChangers lists)
      : RewritePattern(name, /*benefit=*/1, context), lists(std::move(lists)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (isTorchUnpool(op))
      return failure();
    Reason why;
    FailureOr<SourcePool> pool = read(why, op, {nullptr, nullptr, nullptr});
    if (failed(pool))
      return why.decline(rewriter, op);
    FailureOr<PoolBuilder> builder = PoolBuilder::check(why, op, *pool);
    if (failed(builder))
      return why.decline(rewriter, op);

    Emitter b(rewriter, op->getLoc());
    const PoolEdges &edges = pool->edges;
    Value input =
        toBuiltin(b, op->getOperand(0), getStorageTensor(edges.input));
    SmallVector<Value> results = builder->build(
        b, input, read(why, op, {&b, op->getOperand(0), input})->spec);
    for (auto [result, original, type] :
         llvm::zip(results, op->getResults(),
                   std::array{edges.output, edges.indices}))
      result =
          original.use_empty()
              ? Value()
              : createByName(b, kFromBuiltinTensor, original.getType(),
                             castTensor(b, result, getStorageTensor(type)));
    appendNones(b, op, results, "torch.constant.none");
    b.replace(rewriter, op, results);
    return success();
  }

private:
  FailureOr<SourcePool> read(Reason &why, Operation *op,
                             const TorchIntReader &ints) const {
    if (const AtenPool *aten = findAtenPool(op->getName().getStringRef()))
      return readAtenPool(why, op, *aten, ints,
                          lists ? &lists->get() : nullptr);
    const OnnxPool *onnx = findWrappedOnnxPool(op);
    if (!onnx)
      return why.unsupported() << "names no pool";
    return readOnnxPool(why, op, *onnx, getTorchSpellingOfOnnx());
  }

  SharedListChangers lists;
};

/// to_builtin_tensor(from_builtin_tensor(%x)) -> %x
struct CancelBridges : RewritePattern {
  explicit CancelBridges(MLIRContext *context)
      : RewritePattern(kToBuiltinTensor, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Value builtin =
        isBridge(op, kToBuiltinTensor)
            ? findBuiltin(op->getOperand(0), op->getResult(0).getType())
            : nullptr;
    if (!builtin || builtin == op->getResult(0))
      return rewriter.notifyMatchFailure(op, "it undoes no bridge");
    rewriter.replaceOp(op, builtin);
    return success();
  }
};

} // namespace

static void populatePatterns(RewritePatternSet &patterns,
                             const SharedListChangers &lists) {
  MLIRContext *context = patterns.getContext();
  patterns.add<CancelBridges>(context);
  populateUnpoolPatterns(patterns);
  patterns.add<TorchPoolPattern>(context, "torch.operator", lists);
  for (const AtenPool &pool : getAtenPools())
    patterns.add<TorchPoolPattern>(context, pool.name, lists);
}

void pool::populateTorchToPoolPatterns(RewritePatternSet &patterns) {
  // Only a pass knows when the IR may have changed, and so may remember lists.
  populatePatterns(patterns, nullptr);
}

namespace {

class ConvertTorchToPoolPass
    : public FrontEndPass<
          pool::impl::ConvertTorchToPoolBase<ConvertTorchToPoolPass>> {
public:
  using FrontEndPass::FrontEndPass;

  LogicalResult initialize(MLIRContext *context) override {
    return setPatterns(context, [&](RewritePatternSet &patterns) {
      populatePatterns(patterns, lists);
    });
  }
  void runOnOperation() override {
    auto isPool = [](Operation *op) {
      return findWrappedOnnxPool(op) || isTorchUnpool(op) ||
             findAtenPool(op->getName().getStringRef());
    };
    // No stock pass would remove a dead op of an unknown dialect.
    auto isErasable = [](Operation *op) {
      return isTorchParameter(op) || isBridge(op, kFromBuiltinTensor);
    };
    convert("torch", isPool, isErasable);
    lists->get().clear();
  }

private:
  SharedListChangers lists = std::make_shared<ThreadLocalCache<ListChangers>>();
};

} // namespace
