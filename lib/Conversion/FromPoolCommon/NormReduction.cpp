//===- NormReduction.cpp - The arithmetic of a norm -----------------------===//

#include "Conversion/FromPoolCommon/FloatSum.h"
#include "Support/Casts.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// `base` to the power `p`, by squaring.
static Value raise(Emitter &b, Value base, uint64_t p) {
  if (p == 1)
    return base;
  Value even = raise(b, b.emit<arith::MulFOp>(base, base), p / 2);
  return p % 2 == 0 ? even : b.emit<arith::MulFOp>(even, base);
}

/// The cube or fifth root of `power`, which is not subnormal, to about nine
/// digits. `math.powf` would call a library for each lane.
static Value approximateRoot(Emitter &b, Value power, uint64_t p) {
  // The high bits of a float are close to its logarithm, plus those of 1.
  Type type = power.getType();
  auto scalar = cast<FloatType>(getElementTypeOrSelf(type));
  Type bits = withElementType(type, b.getIntegerType(scalar.getWidth()));
  Type word = withElementType(type, b.getI32Type());
  unsigned low = scalar.getWidth() - 32;
  auto one = static_cast<int64_t>(APFloat::getOne(scalar.getFloatSemantics())
                                      .bitcastToAPInt()
                                      .lshr(low)
                                      .getZExtValue());
  auto degree = static_cast<int64_t>(p);
  Value high =
      resize(b,
             b.emit<arith::ShRUIOp>(b.emit<arith::BitcastOp>(bits, power),
                                    b.intConstant(bits, low)),
             b.getI32Type());
  high = b.emit<arith::AddIOp>(
      b.emit<arith::DivUIOp>(high, b.intConstant(word, degree)),
      b.intConstant(word, one - (one / degree)));
  Value root = b.emit<arith::BitcastOp>(
      type, b.emit<arith::ShLIOp>(resize(b, high, getElementTypeOrSelf(bits),
                                         /*isUnsigned=*/true),
                                  b.intConstant(bits, low)));

  // That is within 7%, and each of Newton's steps about squares the error.
  Value share = b.floatConstant(type, 1.0 / static_cast<double>(p));
  for ([[maybe_unused]] int step : llvm::seq(3)) {
    Value quotient = b.emit<arith::DivFOp>(power, raise(b, root, p - 1));
    root = b.emit<arith::AddFOp>(
        root,
        b.emit<arith::MulFOp>(b.emit<arith::SubFOp>(quotient, root), share));
  }
  // Zero and infinity are their own doubles, and their own roots.
  return b.emit<arith::SelectOp>(
      b.emit<arith::CmpFOp>(arith::CmpFPredicate::OEQ, power,
                            b.emit<arith::AddFOp>(power, power)),
      power, root);
}

/// With `mayApproximate`, the root is for a narrower type than that of `power`.
static Value takeRoot(Emitter &b, Value power, uint64_t p,
                      bool mayApproximate = false) {
  if (p == 1)
    return power;
  if (p == 2 || (mayApproximate && p % 2 == 0))
    return takeRoot(b, b.emit<math::SqrtOp>(power), p / 2, mayApproximate);
  if (mayApproximate && p <= 5)
    return approximateRoot(b, power, p);
  return b.emit<math::PowFOp>(
      power, b.floatConstant(power.getType(), 1.0 / static_cast<double>(p)));
}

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
  Values finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                TapLimits limits) const override {
    bool isRounded = getLaneType(limits) != result;
    return {
        round(b, takeRoot(b, state[0], p, isRounded && style == Style::Tuned))};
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
                                            Style style) {
  uint64_t p = spec.getIf<NormOptions>()->p;
  // The magnitudes of f16 and fp8 span 2^-24 to 2^16, and those of bf16 and f32
  // span 2^-149 to 2^128. No type has room for the square of every f64.
  bool hasSmallRange = element.isF16() || element.isFloat(8);
  uint64_t maxPInF32 = hasSmallRange ? 4 : 1;
  uint64_t maxPInF64 = hasSmallRange ? 40 : (element.isF64() ? 1 : 7);
  if (p > maxPInF64)
    return std::make_unique<ScaledPowerSum>(element, style, p);
  FloatType least = p <= maxPInF32 ? getWideFloatType(element)
                                   : Float64Type::get(element.getContext());
  return std::make_unique<PowerSum>(least, element, style, p);
}
