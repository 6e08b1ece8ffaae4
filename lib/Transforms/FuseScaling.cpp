//===- FuseScaling.cpp - The division after a sum -------------------------===//

#include "Analysis/Constants.h"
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
      value = readView(op);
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
    if (!countsPadding && axis.mayHaveEmptyWindow())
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

/// Whether `scaling.counts` is the pool `sum` of a tensor of ones, and so holds
/// the number of each window's taps on the input.
static bool countsTaps(const Scaling &scaling, SumOp sum) {
  auto ones = stripViews(scaling.counts).getDefiningOp<SumOp>();
  auto one = dyn_cast_or_null<FloatAttr>(
      ones ? getUniformConstant(stripViews(ones.getInput())) : nullptr);
  if (!one || !one.getValue().isExactlyValue(1) || !ones.getMaps().empty() ||
      ones.getAccType() != sum.getAccType() ||
      ones.getWindow() != sum.getWindow() ||
      !llvm::equal(ones.getWindowValues(), sum.getWindowValues()) ||
      stripViews(scaling.source) != sum.getOutput())
    return false;
  ArrayRef<int64_t> source = getStatedShape(scaling.source),
                    sums = sum.getOutput().getType().getShape(),
                    counts = ones.getOutput().getType().getShape();
  if (!differInUnitDims(source, sums) ||
      !differInUnitDims(getStatedShape(scaling.counts), counts))
    return false;
  // For each dimension of the sums, that of the counts which runs along it.
  SmallVector<int64_t> along(source.size(), -1);
  for (auto [dim, own] :
       llvm::zip_equal(scaling.countDims, getLongDims(counts)))
    along[dim] = own;
  along = alignDims<int64_t>(along, source, sums, -1);

  SizeProver prover(sum.getLoc());
  Emitter &b = prover.getEmitter();
  PoolSpec spec = PoolSpec::read(sum);
  PoolGeometry geometry(spec.layout, spec.window, getShape(b, sum.getInput()));
  return llvm::all_of(
      llvm::seq<unsigned>(geometry.axes.size()), [&](unsigned axis) {
        unsigned dim = getSpatialDim(spec.layout, axis),
                 own = getSpatialDim(ones.getLayout(), axis);
        // An empty window would give NaN, which a pool does not.
        return (sums[dim] == 1 || along[dim] == own) &&
               spec.window.axes[axis].kernel &&
               !geometry.axes[axis].mayHaveEmptyWindow() &&
               prover.proves(geometry.axes[axis].inputSize.equals(
                   getSize(&b, ones.getInput(), own)));
      });
}

/// The map that gives NaN if an axis that `spec` takes whole is empty, as 0 / 0
/// does. An average of no taps is 0.
static ScalarMap keepNaNOfEmptyMean(Emitter &b, const PoolSpec &spec,
                                    Value input, Type element) {
  Condition isEmpty = false;
  for (auto [index, axis] : llvm::enumerate(spec.window.axes))
    if (!axis.kernel && spec.allowsEmpty)
      isEmpty = isEmpty |
                getSize(&b, input, getSpatialDim(spec.layout, index)).equals(0);
  if (isEmpty.isFalse())
    return {};
  Value factor = b.emit<arith::SelectOp>(b.materialize(isEmpty),
                                         b.floatConstant(element, NAN),
                                         b.floatConstant(element, 1));
  return ScalarMap::build(b.getLoc(), element, factor,
                          [](Emitter &inner, Value mean, ValueRange factors) {
                            return inner.emit<arith::MulFOp>(mean,
                                                             factors.front());
                          });
}

namespace {

/// divide(pool.sum(%x), n) -> pool.avg(%x), or with divisor(n)
struct FuseScaling : FusionPattern {
  using FusionPattern::FusionPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    std::optional<Scaling> scaling = readScaling(op);
    SumOp sum = scaling ? findSum(scaling->source) : nullptr;
    if (!sum)
      return rewriter.notifyMatchFailure(op, "it scales no sum of windows");
    std::optional<int64_t> constant = getWholeDivisor(
        scaling->constant, sum.getInput().getType().getElementType());
    auto dividesBy = [&](bool countsPadding) {
      return constant && !scaling->counts &&
             dividesByTaps(op, *constant, scaling->count, sum, countsPadding);
    };
    bool isMean = scaling->counts ? countsTaps(*scaling, sum)
                                  : dividesBy(/*countsPadding=*/false);
    bool countsPadding = !isMean && dividesBy(/*countsPadding=*/true);
    if (!isMean && !countsPadding &&
        (!constant || scaling->count || scaling->counts))
      return rewriter.notifyMatchFailure(op, "no pool has this divisor");

    AverageOptions average = getAverageOptions(sum.getAccType());
    average.countsPadding = countsPadding;
    if (!isMean && !countsPadding)
      average.divisor = *constant;

    Location loc = noteFused(sum, op, "by making the sum an average");
    rewriter.replaceOp(op, scaling->source);
    rewriter.setInsertionPoint(sum);
    Emitter b(rewriter, loc);
    PoolSpec spec = PoolSpec::read(sum, &b);
    spec.options = average;
    if (!average.divisor)
      spec.after =
          keepNaNOfEmptyMean(b, spec, sum.getInput(), sum.getAccType());
    b.replace(rewriter, sum,
              spec.create(b, sum.getInput(),
                          getShape(sum.getOutput().getType().getShape()))
                  .getOutput());
    return success();
  }
};

} // namespace

void pool::populateScalingPatterns(RewritePatternSet &patterns, bool explain) {
  patterns.add<FuseScaling>(patterns.getContext(), explain);
}
