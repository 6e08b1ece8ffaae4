//===- PoolToLinalg.cpp - Pool ops to linalg ------------------------------===//

#include "Conversion/FromPoolCommon/Lowering.h"
#include "Conversion/FromPoolCommon/Scan.h"
#include "Conversion/PoolToLinalg/LinalgPlan.h"
#include "Conversion/PoolToLinalg/NamedForm.h"
#include "Support/Driver.h"
#include "Support/GenericOps.h"
#include "Support/Tensors.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTPOOLTOLINALG
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

static Values emitLoopForm(Emitter &b, const Job &job,
                           ValueRange destinations) {
  return emitElementwise(b, {}, destinations,
                         [&](ArrayRef<Index> position, ValueRange) {
                           return scanWindow(b, job, {Style::Plain}, position);
                         });
}

static Values castAll(Emitter &b, Values tensors, ArrayRef<Index> shape) {
  for (Value &tensor : tensors)
    tensor = castTensor(b, tensor,
                        getTensorType(shape, getElementTypeOrSelf(tensor)));
  return tensors;
}

static Values emitPlan(Emitter &b, const Job &job, const LinalgPlan &plan) {
  auto getDestinations = [&] {
    return castAll(b, getOrCreateDestinations(b, job, job.resultShape),
                   job.resultShape);
  };
  auto emitPool = [&] {
    Values destinations = getDestinations();
    auto emitLoops = [&] { return emitLoopForm(b, job, destinations); };
    if (plan.form == LinalgPlan::Form::Loops)
      return emitLoops();
    auto emitNamed = [&](ArrayRef<AxisGeometry> axes) {
      return Values{
          emitNamedForm(b, job, axes, plan.separates, destinations.front())};
    };
    auto emitClipped = [&] {
      auto axes = clipAxes(job.geometry.axes, plan.clips);
      return emitChoice(
          b, plan.form == LinalgPlan::Form::Named ? true : isPaddingCheap(axes),
          [&] { return emitNamed(axes); }, emitLoops);
    };
    if (!plan.triesUnclipped)
      return emitClipped();
    auto axes = clipAxes(job.geometry.axes, false);
    return emitChoice(
        b, isPaddingCheap(axes), [&] { return emitNamed(axes); }, emitClipped);
  };
  return emitChoice(b, job.isSafe, emitPool, getDestinations);
}

namespace {

/// pool.max %x channels_last <kernel = [3, 3], pad_before = [1, 1]>
///   -> linalg.pooling_nhwc_max ins(tensor.pad %x, ...) outs(linalg.fill ...)
class LinalgLowering : public OpInterfaceRewritePattern<PoolOpInterface> {
public:
  LinalgLowering(MLIRContext *context, ConvertPoolToLinalgOptions options)
      : OpInterfaceRewritePattern(context), options(options) {}

  LogicalResult matchAndRewrite(PoolOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (Reason why; failed(verifyLowerable(why, op, options.runtimeChecks)))
      return why.decline(rewriter, op);
    Job planned = Job::read(op);
    LinalgPlan plan = planLinalg(planned, options.separable);
    if (options.explain)
      emitRemark(op.getLoc()) << "lowered to " << plan.describe(planned);
    lowerPool(
        rewriter, op, options.runtimeChecks,
        [&](Emitter &b, const Job &job) { return emitPlan(b, job, plan); });
    return success();
  }

private:
  ConvertPoolToLinalgOptions options;
};

class ConvertPoolToLinalgPass
    : public pool::impl::ConvertPoolToLinalgBase<ConvertPoolToLinalgPass> {
public:
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    patterns = buildPatterns(context, [&](RewritePatternSet &set) {
      ConvertPoolToLinalgOptions options;
      options.runtimeChecks = runtimeChecks;
      options.separable = separable;
      options.explain = explain;
      populatePoolToLinalgPatterns(set, options);
    });
    return success();
  }
  void runOnOperation() override {
    if (failed(convertPools(
            getOperation(), patterns,
            llvm::IsaPred<PoolOpInterface, AssertOp, MaxUnpoolOp>)))
      signalPassFailure();
  }

private:
  FrozenRewritePatternSet patterns;
};

} // namespace

void pool::populatePoolToLinalgPatterns(
    RewritePatternSet &patterns, const ConvertPoolToLinalgOptions &options) {
  populateSharedPatterns(patterns, options.runtimeChecks);
  patterns.add<LinalgLowering>(patterns.getContext(), options);
}
