//===- Checks.cpp - The rules that a back end enforces --------------------===//

#include "Conversion/FromPoolCommon/Checks.h"

#include "Dialect/Rules.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pool;

/// An input that is in memory may grow by this much and stay within that.
static constexpr int64_t kSafeGrowth = 1 << 12;

llvm::cl::ValuesClass pool::detail::getRuntimeChecksValues() {
  return llvm::cl::values(
      clEnumValN(RuntimeChecks::On, "on",
                 "The window fits and stated result sizes are right"),
      clEnumValN(RuntimeChecks::Off, "off", "No assertions"),
      clEnumValN(RuntimeChecks::Strict, "strict",
                 "Also TOSA's rule that the stride leaves no remainder"));
}

static bool forbidsRemainder(const PoolSpec &spec, RuntimeChecks checks) {
  return checks == RuntimeChecks::Strict &&
         spec.window.rounding == Rounding::Exact;
}

LogicalResult pool::verifyLowerable(Reason &why, PoolOpInterface op,
                                    RuntimeChecks checks) {
  PoolSpec spec = PoolSpec::read(op);
  SmallVector<Index> input = getShape(op.getInput().getType().getShape());
  FailureOr<SmallVector<Index>> output =
      verifyPool(why, spec, op.getInput().getType(),
                 getShape(op.getOutput().getType().getShape()));
  if (failed(output) ||
      (hasRunTimePadRule(op.getWindow()) &&
       failed(verifyPadsBelowKernel(why, spec.window))) ||
      (forbidsRemainder(spec, checks) &&
       failed(verifyNoRemainder(why, spec, input))))
    return failure();
  if (isProductWithin(input, kMaxElements).isFalse() ||
      isProductWithin(*output, kMaxElements).isFalse())
    return why.invalid() << "the size in bytes of the input or of the result "
                            "overflows: it has more than "
                         << kMaxElements << " elements";
  return success();
}

Condition pool::require(Emitter &b, RuntimeChecks checks, Condition condition,
                        const Twine &message) {
  if (checks != RuntimeChecks::Off && !condition.isTrue())
    cf::AssertOp::create(b, b.materialize(condition),
                         ("pool: " + message).str());
  return condition;
}

namespace {

/// pool.assert %holds, "..." -> cf.assert %holds, "pool: ..."
struct AssertLowering : OpRewritePattern<AssertOp> {
  AssertLowering(MLIRContext *context, RuntimeChecks checks)
      : OpRewritePattern(context), checks(checks) {}

  LogicalResult matchAndRewrite(AssertOp op,
                                PatternRewriter &rewriter) const override {
    Emitter b(rewriter, op.getLoc());
    if (!op.getStrict() || checks == RuntimeChecks::Strict)
      require(b, checks, {&b, op.getCondition()}, op.getMessage());
    rewriter.eraseOp(op);
    return success();
  }

  RuntimeChecks checks;
};

class Checker {
public:
  Checker(Emitter &b, PoolOpInterface op, RuntimeChecks checks)
      : b(b), op(op), checks(checks), spec(PoolSpec::read(op, &b)),
        inputShape(getShape(b, op.getInput())),
        numAxes(spec.window.axes.size()) {}

  Job run();

private:
  Condition require(Condition condition, const Twine &message) const {
    return pool::require(b, checks, condition, message);
  }
  Condition requireLegalNumbers();
  Condition requireFit(unsigned axis) const;
  Condition requireSizes(const PoolGeometry &geometry);

  Emitter &b;
  PoolOpInterface op;
  RuntimeChecks checks;
  PoolSpec spec;
  SmallVector<Index> inputShape;
  unsigned numAxes;
};

} // namespace

Condition Checker::requireLegalNumbers() {
  Condition areLegal = true;
  spec.window.forEachNumber([&](WindowNumber number) {
    // A constant is verified already.
    if (number.value.getConstant())
      return;
    Condition isLow = number.value <= kMaxWindowValue;
    areLegal = areLegal & require((number.value >= number.least) & isLow,
                                  number.getName() + " must be from " +
                                      Twine(number.least) + " to " +
                                      Twine(kMaxWindowValue));
  });
  if (hasRunTimePadRule(op.getWindow()))
    for (auto [index, axis] : llvm::enumerate(spec.window.axes))
      areLegal = areLegal & require(hasPadsBelowKernel(axis),
                                    describePadRule(index, numAxes));
  if (std::optional<Index> divisor = spec.getDivisor())
    spec.getIf<AverageOptions>()->divisor = divisor->onlyIf(
        require(!divisor->equals(0), "the divisor must not be 0"), 1);
  return areLegal;
}

Condition Checker::requireFit(unsigned axis) const {
  Index least = spec.getLeastInput(axis);
  Condition fits = inputShape[getSpatialDim(spec.layout, axis)] >= least;
  return spec.allowsEmpty || fits.isTrue()
             ? fits
             : require(fits, describeFit(spec, axis));
}

Condition Checker::requireSizes(const PoolGeometry &geometry) {
  SmallVector<Index, 3> kernel, growth;
  for (auto [axis, stated] : llvm::zip_equal(geometry.axes, spec.window.axes)) {
    kernel.push_back(axis.kernel);
    Index excess = stated.padBefore + stated.padAfter + 1 - axis.getExtent();
    growth.push_back(stated.outputs + max(excess, 0) / axis.stride);
  }
  // The divisor of an integer average has no room for more.
  const auto *average = spec.getIf<AverageOptions>();
  if (countValues(op.getWindow()) > 0 ||
      (average && average->accumulator.isInteger(32)))
    require(isProductWithin(kernel, kMaxWindowValue),
            "the window has more than " + Twine(kMaxWindowValue) + " taps");
  if (getProduct(growth).isAtMost(kSafeGrowth))
    return true;
  return require(isProductWithin(geometry.outputShape, kMaxElements),
                 "the size in bytes of the result overflows");
}

Job Checker::run() {
  Condition isLegal = requireLegalNumbers();
  const MixedWindow &window = spec.window = getLegalWindow(op, spec);
  SmallVector<Condition, 3> validAxes;
  for (unsigned axis : llvm::seq(numAxes)) {
    validAxes.push_back(requireFit(axis));
    Index size = inputShape[getSpatialDim(spec.layout, axis)];
    if (forbidsRemainder(spec, checks))
      require(AxisGeometry(window, axis, size).getRemainder().equals(0),
              describeRemainder(window, axis));
  }

  PoolGeometry geometry(spec.layout, window, inputShape, validAxes);
  for (auto [dim, size, stated] : llvm::enumerate(
           geometry.outputShape, getShape(op.getOutput().getType().getShape())))
    if (stated.getConstant())
      require(size.equals(stated), "the input does not give the " +
                                       getDimName(spec.layout, dim, numAxes) +
                                       " of " + Twine(*stated.getConstant()) +
                                       " that the result type states");

  isLegal = isLegal & requireSizes(geometry);
  if (!isLegal.isTrue()) {
    for (auto [isValid, axis] : llvm::zip_equal(validAxes, geometry.axes))
      if (!axis.outputSize.getConstant())
        isValid = isValid & isLegal;
    geometry = PoolGeometry(spec.layout, window, inputShape, validAxes);
  }
  Job job(spec, op.getInput(), std::move(geometry));
  job.resultShape = getShape(op.getOutput().getType().getShape());
  for (auto [stated, size] :
       llvm::zip_equal(job.resultShape, job.geometry.outputShape)) {
    if (stated.getConstant())
      job.isSafe = job.isSafe & size.equals(stated);
    else
      stated = size;
  }
  return job;
}

Job pool::emitChecks(Emitter &b, PoolOpInterface op, RuntimeChecks checks) {
  return Checker(b, op, checks).run();
}

void pool::emitOperandChecks(Emitter &b, Job &job, RuntimeChecks checks) {
  auto requireShape = [&](Value tensor, ArrayRef<Index> shape,
                          StringRef message) {
    job.isSafe =
        job.isSafe & require(b, checks, hasShape(b, tensor, shape), message);
  };
  for (Value destination : job.spec.destinations)
    if (destination)
      requireShape(destination, job.resultShape, kDestinationRule);
  for (Value input :
       llvm::concat<Value>(job.spec.before.inputs, job.spec.after.inputs)) {
    if (getReach(input) == Reach::Channel)
      requireShape(input, job.geometry.getChannels(),
                   "an input of rank 1 must have a value for each channel");
    if (getReach(input) == Reach::Element)
      requireShape(input, job.resultShape,
                   "an input of 'after' must have the shape of the result");
  }
}

void pool::populateAssertPatterns(RewritePatternSet &patterns,
                                  RuntimeChecks checks) {
  patterns.add<AssertLowering>(patterns.getContext(), checks);
}
