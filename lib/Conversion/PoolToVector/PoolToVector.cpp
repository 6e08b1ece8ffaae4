//===- PoolToVector.cpp - Pool ops to vector kernels ----------------------===//

#include "Conversion/FromPoolCommon/Lowering.h"
#include "Conversion/PoolToVector/FlatPool.h"
#include "Conversion/PoolToVector/Kernels/Flushing.h"
#include "Conversion/PoolToVector/Plan/VectorPlan.h"
#include "Support/Driver.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTPOOLTOVECTOR
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// The target that `options` ask for, if they are valid.
static FailureOr<Target> findTarget(Reason &why,
                                    const ConvertPoolToVectorOptions &options) {
  if (!options.kernel.empty() && !isKernelName(options.kernel))
    return why.invalid() << "no kernel is called '" << options.kernel << "'";
  FailureOr<Target> target =
      Target::find(why, options.target, options.vectorBits);
  if (succeeded(target) && options.scratchBytes >= 0) {
    Target::Budgets &budgets = target->budgets;
    budgets.maxScratchBytes = options.scratchBytes;
    budgets.scratchBytes =
        std::min(budgets.scratchBytes, options.scratchBytes / 2);
  }
  return target;
}

namespace {

/// pool.max %x ...
///   -> scf.for ... { vector.transfer_read %x ... vector.transfer_write }
class VectorLowering : public OpInterfaceRewritePattern<PoolOpInterface> {
public:
  VectorLowering(MLIRContext *context, ConvertPoolToVectorOptions options)
      : OpInterfaceRewritePattern(context), options(std::move(options)) {}

  LogicalResult matchAndRewrite(PoolOpInterface op,
                                PatternRewriter &rewriter) const override {
    Reason why;
    FailureOr<Target> target = findTarget(why, options);
    if (failed(target) ||
        failed(verifyLowerable(why, op, options.runtimeChecks)))
      return why.decline(rewriter, op);
    Job known = Job::read(op);
    if (std::optional<StringRef> unsupported = findUnsupported(known)) {
      why.unsupported() << "no vector kernel takes " << *unsupported;
      return why.decline(rewriter, op);
    }

    lowerPool(rewriter, op, options.runtimeChecks, [&](Emitter &b, Job job) {
      if (target->lanes.floatBits == 0 || target->lanes.flushesSubnormals)
        for (ScalarMap *map : {&job.spec.before, &job.spec.after})
          *map = tabulateFloats(*map);
      FlatPool pool(b, op, job);
      VectorPlan plan =
          planVector(known, View::getKnown(known, pool.input, pool.output),
                     *target, {options.parallel, options.kernel});
      if (options.explain)
        emitRemark(op.getLoc()) << "lowered to " << plan.describe();
      return pool.emit(rewriter, plan, options);
    });
    return success();
  }

private:
  ConvertPoolToVectorOptions options;
};

class ConvertPoolToVectorPass
    : public pool::impl::ConvertPoolToVectorBase<ConvertPoolToVectorPass> {
public:
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    ConvertPoolToVectorOptions options = {runtimeChecks, parallel, vectorBits,
                                          explain,       trace,    target,
                                          scratchBytes,  kernel};
    if (Reason why; failed(findTarget(why, options)))
      return emitError(UnknownLoc::get(context), why.str());
    patterns = buildPatterns(context, [&](RewritePatternSet &set) {
      populatePoolToVectorPatterns(set, options);
    });
    return success();
  }
  void runOnOperation() override {
    if (failed(
            convertPools(getOperation(), patterns,
                         llvm::IsaPred<PoolOpInterface, AssertOp, MaxUnpoolOp>,
                         "left for convert-pool-to-linalg")))
      signalPassFailure();
  }

private:
  FrozenRewritePatternSet patterns;
};

} // namespace

void pool::populatePoolToVectorPatterns(
    RewritePatternSet &patterns, const ConvertPoolToVectorOptions &options) {
  populateSharedPatterns(patterns, options.runtimeChecks);
  patterns.add<VectorLowering>(patterns.getContext(), options);
}
