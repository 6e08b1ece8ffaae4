//===- FuseScaling.cpp - The division after a sum -------------------------===//

#include "Dialect/PoolGeometry.h"
#include "Support/Explain.h"
#include "Support/Tensors.h"
#include "Transforms/FusionRules.h"
#include "Transforms/Patterns.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::pool;

/// How many views may stand between a sum and its division.
static constexpr unsigned kMaxViews = 4;

/// The sum that `value` is, in any arrangement, if nothing else uses it.
static SumOp findSum(Value value) {
  for (unsigned step = 0; step <= kMaxViews && value && hasOneReader(value);
       ++step) {
    Operation *op = value.getDefiningOp();
    if (auto sum = dyn_cast_or_null<SumOp>(op))
      return sum.getMaps().empty() && isa<FloatType>(sum.getAccType()) &&
                     sum.getAccType() ==
                         sum.getInput().getType().getElementType()
                 ? sum
                 : nullptr;
    if (std::optional<Permutation> permutation = readPermutation(op))
      value = permutation->source;
    else
      value = readCast(op) ? readCast(op) : readUnitReshape(op);
  }
  return nullptr;
}

/// The integer that `divisor` is, to within a rounding of its reciprocal.
static std::optional<int64_t> getWholeDivisor(double divisor, Type element) {
  double whole = std::round(divisor);
  double tolerance = std::ldexp(1.0, element.isF64() ? -51 : -23);
  if (!std::isfinite(whole) || whole == 0 ||
      std::abs(whole) > kMaxWindowValue ||
      std::abs(divisor / whole - 1) > tolerance)
    return std::nullopt;
  return static_cast<int64_t>(whole);
}

/// The factors of `count`, which has one for each axis at most.
static void splitProduct(Value count, SmallVectorImpl<Value> &factors,
                         unsigned depth = 3) {
  if (auto cast = count.getDefiningOp<arith::IndexCastOp>();
      cast && cast.getIn().getType().isIndex())
    count = cast.getIn();
  auto product = count.getDefiningOp<arith::MulIOp>();
  if (!product || depth == 0) {
    factors.push_back(count);
    return;
  }
  for (Value factor : product->getOperands())
    splitProduct(factor, factors, depth - 1);
}

/// The position along `dim` in the body of `op`, which divides `sum`.
static Index readPosition(SizeProver &prover, Operation *op, SumOp sum,
                          unsigned dim) {
  if (op->getNumRegions() == 1 &&
      llvm::is_contained(op->getOperands(), sum.getOutput()))
    for (auto index : op->getRegion(0).getOps<linalg::IndexOp>())
      if (index.getDim() == dim)
        return prover.read(index.getResult());
  return prover.createUnknown();
}

/// Whether `op`, which divides by `constant` and any `count`, divides each
/// window of `sum` by the number of its taps.
static bool dividesByTaps(Operation *op, int64_t constant, Value count,
                          SumOp sum, bool countsPadding) {
  SizeProver prover(op->getLoc());
  PoolSpec spec = PoolSpec::read(sum, &prover.getEmitter());
  SmallVector<Index> shape = getShape(prover.getEmitter(), sum.getInput());
  assumeFit(prover, spec, shape);
  SmallVector<Value> factors;
  if (count)
    splitProduct(count, factors);

  Index unmatched = 1;
  PoolGeometry geometry(spec.layout, spec.window, shape);
  for (auto [index, axis] : llvm::enumerate(geometry.axes)) {
    // Where a count may be 0, a division gives NaN and a pool does not.
    if (!countsPadding && axis.mayMissInput && !axis.isAlwaysInside())
      return false;
    Index output =
        readPosition(prover, op, sum, getSpatialDim(spec.layout, index));
    prover.assume(output >= 0);
    prover.assume(output < axis.outputSize);
    Index taps = countTaps(axis, output, countsPadding);
    auto *same = llvm::find_if(factors, [&](Value factor) {
      return prover.proves(taps.equals(prover.read(factor)));
    });
    if (same == factors.end())
      unmatched = unmatched * taps;
    else
      factors.erase(same);
  }
  Index rest = constant;
  for (Value factor : factors)
    rest = rest * prover.read(factor);
  return rest.getConstant() && unmatched.is(*rest.getConstant());
}

namespace {

/// divide(pool.sum(%x), n) -> pool.avg(%x), or with divisor(n)
struct FuseScaling : RewritePattern {
  explicit FuseScaling(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    std::optional<Scaling> scaling = readScaling(op);
    SumOp sum = scaling ? findSum(scaling->source) : nullptr;
    if (!sum)
      return rewriter.notifyMatchFailure(op, "it scales no sum of windows");
    std::optional<int64_t> constant = getWholeDivisor(
        scaling->constant, sum.getInput().getType().getElementType());
    auto dividesBy = [&](bool countsPadding) {
      return constant &&
             dividesByTaps(op, *constant, scaling->count, sum, countsPadding);
    };
    bool isMean = dividesBy(/*countsPadding=*/false);
    bool countsPadding = !isMean && dividesBy(/*countsPadding=*/true);
    if (!isMean && !countsPadding && (!constant || scaling->count))
      return rewriter.notifyMatchFailure(op, "no pool has this divisor");

    AverageOptions average = getAverageOptions(sum.getAccType());
    average.countsPadding = countsPadding;
    if (!isMean && !countsPadding)
      average.divisor = *constant;

    rewriter.replaceOp(op, scaling->source);
    rewriter.setInsertionPoint(sum);
    Emitter b(rewriter, noteFused(sum.getLoc(), "a division"));
    PoolSpec spec = PoolSpec::read(sum, &b);
    spec.options = average;
    b.replace(rewriter, sum,
              spec.create(b, sum.getInput(),
                          getShape(sum.getOutput().getType().getShape()))
                  .getOutput());
    return success();
  }
};

} // namespace

void pool::populateScalingPatterns(RewritePatternSet &patterns) {
  patterns.add<FuseScaling>(patterns.getContext());
}
