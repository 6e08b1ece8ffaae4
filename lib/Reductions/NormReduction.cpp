//===- NormReduction.cpp - The arithmetic of a norm -----------------------===//

#include "Reductions/FloatSum.h"
#include "Reductions/Powers.h"
#include "Support/Casts.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

/// sum(|x|^p)^(1/p), in a type that has room for the powers.
class PowerSum final : public FloatSum {
public:
  PowerSum(FloatType least, Type element, Style style, uint64_t p)
      : FloatSum(least, element, style), p(p) {}

  State encode(Emitter &b, Value elements, Value /*positions*/,
               TapLimits limits) const override {
    Value base = resize(b, elements, getLaneType(limits));
    return {raise(b, p % 2 == 0 ? base : b.emit<math::AbsFOp>(base), p)};
  }
  State combine(Emitter &b, ArrayRef<State> states) const override {
    Value sum = states.front()[0];
    for (const State &state : states.drop_front())
      sum = b.emit<arith::AddFOp>(sum, state[0], kMayFuse);
    return {sum};
  }
  Values finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                TapLimits limits) const override {
    bool isNarrow = getLaneType(limits) != result && style == Style::Tuned;
    return {round(b, (isNarrow ? takeNarrowRoot : takeRoot)(b, state[0], p))};
  }
  bool encodesByExtending() const override { return false; }
  bool finishesAsIs(TapLimits limits) const override {
    return p == 1 && FloatSum::finishesAsIs(limits);
  }

private:
  uint64_t p;
};

/// Where no type has: the state is m = max(|x|) and s = sum((|x| / m)^p), whose
/// terms are at most 1, and the norm is m * s^(1/p).
class ScaledPowerSum final : public FloatSum {
public:
  ScaledPowerSum(Type element, Style style, uint64_t p)
      : FloatSum(Float64Type::get(element.getContext()), element, style), p(p) {
  }

  SmallVector<TypedAttr, 2> getIdentities(TapLimits limits) const override {
    return SmallVector<TypedAttr, 2>(2,
                                     FloatSum::getIdentities(limits).front());
  }
  State encode(Emitter &b, Value elements, Value /*positions*/,
               TapLimits limits) const override {
    Value max = b.emit<math::AbsFOp>(resize(b, elements, getLaneType(limits)));
    return {max, b.floatConstant(max.getType(), 1)};
  }
  State combine(Emitter &b, ArrayRef<State> states) const override {
    Value max = combineWith<arith::MaximumFOp>(b, getParts(states, 0));
    Values sums = llvm::map_to_vector(states, [&](const State &state) {
      // The largest is taken as it is, as it may be 0 or infinite.
      Value ratio = b.emit<arith::SelectOp>(
          b.emit<arith::CmpFOp>(arith::CmpFPredicate::OEQ, state[0], max),
          b.floatConstant(max.getType(), 1),
          b.emit<arith::DivFOp>(state[0], max));
      return b.emit<arith::MulFOp>(state[1], raise(b, ratio, p));
    });
    return {max, combineWith<arith::AddFOp>(b, sums)};
  }
  Values finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                TapLimits /*limits*/) const override {
    return {
        round(b, b.emit<arith::MulFOp>(state[0], takeRoot(b, state[1], p)))};
  }
  std::optional<Combiner> getCombiner() const override { return std::nullopt; }

private:
  uint64_t p;
};

} // namespace

std::unique_ptr<Reduction> pool::createNorm(const PoolSpec &spec, Type element,
                                            Arithmetic arithmetic) {
  Style style = arithmetic.style;
  uint64_t p = spec.getIf<NormOptions>()->p;
  // The magnitudes of f16 and fp8 span 2^-24 to 2^16, and those of bf16 and f32
  // span 2^-149 to 2^128. No type has room for the square of every f64.
  bool hasSmallRange = element.isF16() || element.isFloat(8);
  uint64_t maxPInF32 = hasSmallRange ? 4 : 1;
  uint64_t maxPInF64 = hasSmallRange ? 40 : (element.isF64() ? 1 : 7);
  if (p > maxPInF64)
    return std::make_unique<ScaledPowerSum>(element, style, p);
  FloatType least = p <= maxPInF32 || arithmetic.isModerate
                        ? getWideFloatType(element)
                        : Float64Type::get(element.getContext());
  return std::make_unique<PowerSum>(least, element, style, p);
}
