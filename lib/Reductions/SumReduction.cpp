//===- SumReduction.cpp - Sums and averages -------------------------------===//

#include "Reductions/FloatSum.h"
#include "Reductions/IntegerAverage.h"
#include "Support/Casts.h"
#include "mlir/IR/Matchers.h"
#include <numeric>

using namespace mlir;
using namespace mlir::pool;

/// Whether `count`, which is `divisor` as a float, times its rounded reciprocal
/// is sure to be 1. If not, the mean of ones would not be.
static bool hasExactReciprocal(Divisor divisor, Value count) {
  // It first fails at 41 in `f32`, and at 49 in `f64`.
  constexpr int64_t kFirstInexact = 41;
  APFloat n(0.0);
  if (!matchPattern(count, m_ConstantFloat(&n)))
    return divisor.most < kFirstInexact;
  APFloat one = APFloat::getOne(n.getSemantics());
  return one / n * n == one;
}

namespace {

class FloatMean : public FloatSum {
public:
  using FloatSum::FloatSum;

  /// Gives the count, and then its reciprocal if a product will do.
  Values prepare(Emitter &b, Divisor divisor, TapLimits limits) const override {
    Value count = convert(b, getNonZeroCount(b, divisor), getLaneType(limits));
    if (style == Style::Plain ||
        (getLaneType(limits) == result && !hasExactReciprocal(divisor, count)))
      return {count};
    return {count,
            b.emit<arith::DivFOp>(b.floatConstant(count.getType(), 1), count)};
  }
  Values finish(Emitter &b, const State &state, ValueRange prepared,
                TapLimits /*limits*/) const override {
    Value sum = state[0];
    Value factor = broadcastLike(b, prepared.back(), sum.getType());
    return {round(b, prepared.size() == 2
                         ? b.emit<arith::MulFOp>(sum, factor)
                         : b.emit<arith::DivFOp>(sum, factor))};
  }
  bool finishesAsIs(TapLimits /*limits*/) const override { return false; }
};

/// A float sum on lanes that flush subnormals, beside the OR of its taps' bits.
/// From that a kernel can tell whether the flushing lost anything that counts.
template <typename Sum>
class Tracked final : public Sum {
public:
  using Sum::Sum;

  SmallVector<TypedAttr, 2> getIdentities(TapLimits limits) const override {
    TypedAttr zero = Sum::getIdentities(limits).front();
    return {zero, IntegerAttr::get(IntegerType::get(zero.getContext(), 32), 0)};
  }
  double countInstructions() const override { return 2; }
  bool tracksBits() const override { return true; }
  State encode(Emitter &b, Value elements, Value positions,
               TapLimits limits) const override {
    return {Sum::encode(b, elements, positions, limits).front(),
            bitcast(b, resize(b, elements, b.getF32Type()), b.getI32Type())};
  }
  State combine(Emitter &b, ArrayRef<State> states) const override {
    return {Sum::combine(b, states).front(),
            combineWith<arith::OrIOp>(b, getParts(states, 1))};
  }
};

/// A sum of integers in one type, which wraps.
class IntegerSum : public Reduction {
public:
  explicit IntegerSum(Type result) : result(result) {}

  SmallVector<TypedAttr, 2> getIdentities(TapLimits limits) const final {
    return {IntegerAttr::get(getSumType(limits), 0)};
  }
  State encode(Emitter &b, Value elements, Value /*positions*/,
               TapLimits limits) const override {
    return {resize(b, elements, getSumType(limits))};
  }
  State combine(Emitter &b, ArrayRef<State> states) const final {
    // One after another, each addition can widen its own tap.
    Values terms = getParts(states, 0);
    return {std::accumulate(terms.begin() + 1, terms.end(), terms.front(),
                            [&](Value sum, Value term) {
                              return b.emit<arith::AddIOp>(sum, term);
                            })};
  }
  Values finish(Emitter & /*b*/, const State &state, ValueRange /*prepared*/,
                TapLimits /*limits*/) const override {
    return {state[0]};
  }

  std::optional<Combiner> getCombiner() const final { return Combiner::Sum; }
  bool encodesByExtending() const override { return true; }
  bool finishesAsIs(TapLimits /*limits*/) const override { return true; }

protected:
  virtual Type getSumType(TapLimits /*limits*/) const { return result; }

  Type result;
};

/// The same, in the narrowest lanes that do not wrap.
class NarrowSum final : public IntegerSum {
public:
  NarrowSum(Type element, Type result)
      : IntegerSum(result), elementBits(element.getIntOrFloatBitWidth()) {}

  Values finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                TapLimits /*limits*/) const override {
    return {resize(b, state[0], result)};
  }

private:
  Type getSumType(TapLimits limits) const override {
    // The limit on taps stands for any number of them.
    uint64_t bits =
        llvm::PowerOf2Ceil(elementBits + llvm::Log2_64_Ceil(limits.taps));
    return limits.taps < kMaxWindowValue &&
                   bits < result.getIntOrFloatBitWidth()
               ? IntegerType::get(result.getContext(), bits)
               : result;
  }

  unsigned elementBits;
};

class RoundedMean final : public IntegerSum {
public:
  RoundedMean(const PoolSpec &spec, Type element, Arithmetic arithmetic)
      : IntegerSum(element), average(spec, element, arithmetic),
        isUnsigned(spec.isUnsigned()) {}

  State encode(Emitter &b, Value elements, Value /*positions*/,
               TapLimits limits) const override {
    return {average.encode(b, elements, limits.taps)};
  }
  bool encodesByExtending() const override {
    return !isUnsigned && !average.offsetsEachTap();
  }
  Values prepare(Emitter &b, Divisor divisor, TapLimits limits) const override {
    return average.prepare(b, divisor, limits.taps);
  }
  Values finish(Emitter &b, const State &state, ValueRange prepared,
                TapLimits /*limits*/) const override {
    return {average.divide(b, state[0], prepared)};
  }
  bool finishesAsIs(TapLimits /*limits*/) const override { return false; }

private:
  Type getSumType(TapLimits limits) const override {
    return average.getSumType(limits.taps);
  }

  IntegerAverage average;
  bool isUnsigned;
};

/// The mean of `i64`s, toward zero. Their sum needs more bits than they have.
class TruncatedMean final : public IntegerSum {
public:
  using IntegerSum::IntegerSum;

  Values prepare(Emitter &b, Divisor divisor, TapLimits limits) const override {
    return {convert(b, getNonZeroCount(b, divisor), getSumType(limits))};
  }
  Values finish(Emitter &b, const State &state, ValueRange prepared,
                TapLimits /*limits*/) const override {
    return {resize(b, b.emit<arith::DivSIOp>(state[0], prepared[0]), result)};
  }
  bool finishesAsIs(TapLimits /*limits*/) const override { return false; }

private:
  Type getSumType(TapLimits /*limits*/) const override {
    return IntegerType::get(result.getContext(), 128);
  }
};

} // namespace

template <typename Sum>
static std::unique_ptr<Reduction> createFloat(FloatType least, Type result,
                                              Arithmetic arithmetic) {
  if (arithmetic.flushes() && least.isF32())
    return std::make_unique<Tracked<Sum>>(least, result, arithmetic.style);
  return std::make_unique<Sum>(least, result, arithmetic.style);
}

std::unique_ptr<Reduction> pool::createSum(const PoolSpec &spec, Type element,
                                           Arithmetic arithmetic) {
  Style style = arithmetic.style;
  if (const auto *sum = spec.getIf<SumOptions>()) {
    Type result = sum->accumulator;
    if (result.isInteger() && style == Style::Tuned)
      return std::make_unique<NarrowSum>(element, result);
    if (result.isInteger())
      return std::make_unique<IntegerSum>(result);
    return createFloat<FloatSum>(getWideFloatType(result), result, arithmetic);
  }

  const AverageOptions &average = *spec.getIf<AverageOptions>();
  if (average.truncates)
    return std::make_unique<TruncatedMean>(element);
  if (element.isInteger())
    return std::make_unique<RoundedMean>(spec, element, arithmetic);
  // A 16-bit accumulator could overflow on two taps, so it is always widened.
  FloatType least = getWideFloatType(average.accumulator);
  return createFloat<FloatMean>(least, element, arithmetic);
}
