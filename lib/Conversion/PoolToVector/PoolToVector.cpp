//===- PoolToVector.cpp - Pool ops to vector kernels ----------------------===//

#include "Conversion/FromPoolCommon/Lowering.h"
#include "Conversion/PoolToVector/Common/Tasks.h"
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
  Values emit(ArrayRef<KernelPlan> kernels) const;
  Values emitKernel(const KernelPlan &plan) const;

  Emitter &b;
  const Job &job;
  bool isParallel;
  View view;
  /// Both are flat.
  Value input;
  Values destinations;
};

} // namespace

Values PlanEmitter::emitKernel(const KernelPlan &plan) const {
  if (plan.kind == KernelKind::Scalar) {
    BufferGroup results(b, destinations);
    emitScalarKernel(b, job, results);
    return results.getTensors();
  }
  // By `KernelKind`.
  static constexpr void (*kKernels[])(const Kernel &) = {
      emitTileKernel, emitStripKernel, emitLoopKernel, emitRollKernel,
      emitLineKernel, emitSweepKernel, emitFoldKernel};
  std::unique_ptr<Reduction> reduction = createVectorReduction(job);
  View seen = plan.needs.coversPlanes ? view.mergePlanes() : view;
  return forEachTask(
      b, seen, plan, isParallel, destinations,
      [&](const Task &task, BufferGroup &results) {
        kKernels[llvm::to_underlying(plan.kind)](
            {{b, *reduction}, job, plan, seen, task, input, results});
      });
}

Values PlanEmitter::emit(ArrayRef<KernelPlan> kernels) const {
  return emitChoice(
      b, kernels.size() == 1 ? true : kernels.front().needs.areMet(view),
      [&] { return emitKernel(kernels.front()); },
      [&] { return emit(kernels.drop_front()); });
}

static Values emitPlan(Emitter &b, const Job &job, const VectorPlan &plan,
                       bool isParallel) {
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
        return PlanEmitter{b,     job,         isParallel, View::get(job),
                           input, destinations}
            .emit(plan.kernels);
      },
      [&] { return destinations; });
  for (Value &result : results)
    result = splitDim(b, result, 0, shape);
  return results;
}

static LogicalResult verifyVectorBits(Reason &why, unsigned bits) {
  if (llvm::isPowerOf2_32(bits) && bits >= 64 && bits <= 2048)
    return success();
  return why.invalid() << "vector-bits is " << bits
                       << ", but must be a power of two from 64 to 2048";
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
    if (failed(verifyVectorBits(why, options.vectorBits)) ||
        failed(verifyLowerable(why, op, options.runtimeChecks)))
      return why.decline(rewriter, op);
    Job known = Job::read(op);
    if (std::optional<StringRef> unsupported = findUnsupported(known)) {
      why.unsupported() << "no vector kernel takes " << *unsupported;
      return why.decline(rewriter, op);
    }

    VectorPlan plan = planVector(known, options.vectorBits);
    if (options.explain)
      explainPool(op.getLoc(), plan.describe());
    lowerPool(rewriter, op, options.runtimeChecks,
              [&](Emitter &b, const Job &job) {
                return emitPlan(b, job, plan, options.parallel);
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
    if (Reason why; failed(verifyVectorBits(why, vectorBits)))
      return emitError(UnknownLoc::get(context), why.str());
    patterns = buildPatterns(context, [&](RewritePatternSet &set) {
      populatePoolToVectorPatterns(
          set, {runtimeChecks, parallel, vectorBits, explain});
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
