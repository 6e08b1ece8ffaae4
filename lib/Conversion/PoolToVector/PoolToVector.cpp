//===- PoolToVector.cpp - Pool ops to vector kernels ----------------------===//

#include "Conversion/FromPoolCommon/Lowering.h"
#include "Conversion/PoolToVector/Common/Tasks.h"
#include "Conversion/PoolToVector/VectorPlan.h"
#include "Diagnostics/Explain.h"
#include "Driver/Driver.h"
#include "Support/Tensors.h"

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

namespace {
/// Emits the kernels of a plan, each under what it needs.
struct PlanEmitter {
  Values emit(ArrayRef<Choice> choices) const;
  Values emitKernel(const Choice &choice) const;

  Emitter &b;
  const Job &job;
  const ConvertPoolToVectorOptions &options;
  View view;
  /// Both are flat.
  Value input;
  Values destinations;
};
} // namespace

Values PlanEmitter::emitKernel(const Choice &choice) const {
  const KernelPlan &plan = *choice.kernel;
  if (options.trace)
    vector::PrintOp::create(b, (plan.name + " " + choice.special + "\n").str());
  std::unique_ptr<Reduction> reduction = createVectorReduction(job);
  View seen = choice.see(view);
  return forEachTask(b, seen, options.parallel ? plan.grain : std::nullopt,
                     destinations, [&](const Task &task, BufferGroup &results) {
                       plan.emit(
                           {{b, *reduction}, job, seen, task, input, results});
                     });
}

Values PlanEmitter::emit(ArrayRef<Choice> choices) const {
  return emitChoice(
      b, choices.size() == 1 ? true : choices.front().kernel->isUsable(view),
      [&] { return emitKernel(choices.front()); },
      [&] { return emit(choices.drop_front()); });
}

static Values emitPlan(Emitter &b, const Job &job, const VectorPlan &plan,
                       const ConvertPoolToVectorOptions &options) {
  ArrayRef<Index> shape = job.geometry.outputShape;
  Value input = mergeDims(b, job.input, 0, shape.size());
  Index size = getProduct(shape);
  Values destinations = llvm::map_to_vector(
      job.spec.getResultTypes(shape, job.getElementType()), [&](Type type) {
        return emptyTensor(b, size, getElementTypeOrSelf(type));
      });

  // With no outputs the input may be too small for the window, or empty.
  Values results = emitChoice(
      b, size > 0,
      [&] {
        return PlanEmitter{b, job, options, View::get(job), input, destinations}
            .emit(plan.choices);
      },
      [&] { return destinations; });
  for (Value &result : results)
    result = splitDim(b, result, 0, shape);
  return results;
}

namespace {

/// pool.max %x ...
///   -> scf.for ... { vector.transfer_read %x ... vector.transfer_write }
class VectorLowering : public OpInterfaceRewritePattern<PoolOpInterface> {
public:
  VectorLowering(MLIRContext *context, ConvertPoolToVectorOptions options)
      : OpInterfaceRewritePattern(context), options(options) {}

  LogicalResult matchAndRewrite(PoolOpInterface op,
                                PatternRewriter &rewriter) const override {
    Reason why;
    FailureOr<Target> target =
        Target::find(why, "portable", options.vectorBits);
    if (failed(target) ||
        failed(verifyLowerable(why, op, options.runtimeChecks)))
      return why.decline(rewriter, op);
    Job known = Job::read(op);
    if (std::optional<StringRef> unsupported = findUnsupported(known)) {
      why.unsupported() << "no vector kernel takes " << *unsupported;
      return why.decline(rewriter, op);
    }

    VectorPlan plan = planVector(known, *target);
    if (options.explain)
      explainPool(op.getLoc(), plan.describe());
    lowerPool(rewriter, op, options.runtimeChecks,
              [&](Emitter &b, const Job &job) {
                return emitPlan(b, job, plan, options);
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
    if (Reason why; failed(Target::find(why, "portable", vectorBits)))
      return emitError(UnknownLoc::get(context), why.str());
    patterns = buildPatterns(context, [&](RewritePatternSet &set) {
      ConvertPoolToVectorOptions options;
      options.runtimeChecks = runtimeChecks;
      options.parallel = parallel;
      options.vectorBits = vectorBits;
      options.explain = explain;
      options.trace = trace;
      populatePoolToVectorPatterns(set, options);
    });
    return success();
  }
  void runOnOperation() override {
    if (failed(convertPools(getOperation(), patterns,
                            llvm::IsaPred<PoolOpInterface, AssertOp>,
                            "left for convert-pool-to-linalg")))
      signalPassFailure();
  }

private:
  FrozenRewritePatternSet patterns;
};

} // namespace

void pool::populatePoolToVectorPatterns(
    RewritePatternSet &patterns, const ConvertPoolToVectorOptions &options) {
  populateAssertPatterns(patterns, options.runtimeChecks);
  patterns.add<VectorLowering>(patterns.getContext(), options);
}
