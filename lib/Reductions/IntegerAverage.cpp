//===- IntegerAverage.cpp - TOSA's rounding of a mean ---------------------===//
//
// A multiplier that exceeds 1 / n by a factor of 1 + e moves each tie away from
// zero, and moves no other quotient past a tie while |sum| * e < 1 / 2. Any two
// such multipliers agree. TOSA's has e <= 2^-30.
// test/Integration/Values/rounding.py tries every sum at each limit below.
//
//===----------------------------------------------------------------------===//

#include "Reductions/IntegerAverage.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include "Support/Casts.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// For bytes, 2^15 / n + 1 is close enough up to 8, and happens to be for 9.
static constexpr int64_t kMaxTapsIn16Bits = 9;
/// For a sum of 16 bits, 2^23 / n + 1 is close enough, and the product fits 32.
static constexpr int64_t kShiftIn32Bits = 23;
/// With 4 units in the last place added, and two roundings, e < 6e-7.
static constexpr int64_t kMaxSumInF32 = 800'000;
static constexpr int64_t kMaxSumInF64 = (int64_t{1} << 29) - 1;
/// For a sum of 16-bit elements, 2^30 / n + 1 is close enough up to this.
static constexpr int64_t kMaxTapsInHighHalf = 90;
/// A sum is shifted left this far before the high half of its product is taken,
/// and must still fit 32 bits.
static constexpr int64_t kHeadroom = 3;
static constexpr int64_t kMaxSumInHighHalf =
    (int64_t{1} << (31 - kHeadroom)) - 1;
/// How much of TOSA's shift is the same for every count.
static constexpr int64_t kFixedShift = 29;

IntegerAverage::IntegerAverage(const PoolSpec &spec, Type element,
                               Arithmetic arithmetic)
    : element(element), isUnsigned(spec.isUnsigned()),
      countsPadding(spec.countsPadding()), arithmetic(arithmetic),
      zeroPoints(spec.getIf<AverageOptions>()->zeroPoints) {}

int64_t IntegerAverage::getMaxSum(int64_t maxTaps) const {
  // This saturates, as the count of a run-time window has no useful bound.
  Index largest = llvm::maxIntN(element.getIntOrFloatBitWidth() + 1);
  return (largest * maxTaps).getBounds().high;
}

IntegerType IntegerAverage::getSumType(int64_t maxTaps) const {
  unsigned width = arithmetic.style == Style::Tuned ? 16 : 32;
  while (!llvm::isIntN(width, getMaxSum(maxTaps)))
    width *= 2;
  return IntegerType::get(element.getContext(), width);
}

Value IntegerAverage::getZeroPoint(Emitter &b, unsigned which,
                                   Type type) const {
  return broadcastLike(
      b, resize(b, zeroPoints[which], getElementTypeOrSelf(type), isUnsigned),
      type);
}

Value IntegerAverage::encode(Emitter &b, Value elements,
                             int64_t maxTaps) const {
  Value taps = resize(b, elements, getSumType(maxTaps), isUnsigned);
  if (!offsetsEachTap())
    return taps;
  return b.emit<arith::SubIOp>(taps, getZeroPoint(b, 0, taps.getType()));
}

/// TOSA's: with k = ceil(log2 n), m = (2^30 + 1) * 2^k / n. Gives m and k.
static Values getFixedPointMultiplier(Emitter &b, Value count) {
  Value n = convert(b, count, b.getI64Type());
  Type i64 = n.getType();
  Value leadingZeros = b.emit<math::CountLeadingZerosOp>(
      b.emit<arith::SubIOp>(n, b.intConstant(i64, 1)));
  Value k = b.emit<arith::SubIOp>(b.intConstant(i64, 64), leadingZeros);
  return {b.emit<arith::DivUIOp>(
              b.emit<arith::ShLIOp>(b.intConstant(i64, (1 << 30) + 1), k), n),
          k};
}

/// A multiplier of 16 bits that serves for every sum up to `maxSum`, if there
/// is one, and its shift past the high half of a product. A shift of 1 is
/// cheapest.
static Values findShortMultiplier(Emitter &b, int64_t count, int64_t maxSum) {
  for (int64_t shift = 1; shift + 2 <= llvm::Log2_64_Ceil(count); ++shift) {
    int64_t power = int64_t{1} << (16 + shift),
            multiplier = (power / count) + 1;
    // Under an even count, a sum that is no tie is twice as far from one.
    if (llvm::isInt<16>(multiplier) &&
        maxSum * ((multiplier * count) - power) < power >> (count % 2))
      return {b.intConstant(b.getI16Type(), multiplier),
              b.intConstant(b.getI16Type(), shift)};
  }
  return {};
}

/// 2^15 / `count` + 1. A count of 1 is exact too with the largest multiplier
/// that fits.
static Value getSmallCountMultiplier(Emitter &b, Value count) {
  constexpr int64_t kScale = 1 << 15;
  count = convert(b, count, b.getI32Type());
  Value quotient = resize(
      b, divideLanes(b, b.intConstant(count.getType(), kScale), count, kScale),
      b.getI16Type());
  return b.emit<arith::MinUIOp>(
      b.emit<arith::AddIOp>(quotient, b.intConstant(quotient.getType(), 1)),
      b.intConstant(quotient.getType(), kScale - 1));
}

Values IntegerAverage::getMultiplier(Emitter &b, Divisor divisor,
                                     int64_t maxTaps) const {
  Value count = getNonZeroCount(b, divisor);
  int64_t maxSum = getMaxSum(maxTaps);
  if (arithmetic.style == Style::Plain || maxSum > kMaxSumInF64)
    return getFixedPointMultiplier(b, count);

  const Target::Lanes &lanes = arithmetic.target->lanes;
  int64_t most = std::max(maxTaps, divisor.most);
  bool isShort = getSumType(most).isInteger(16);
  std::optional<int64_t> known = getConstantIntValue(count);
  // Sums of 16 bits pay only where a register holds several.
  if (isShort && arithmetic.target->registers.vectorBits > 16) {
    if (Values found =
            known ? findShortMultiplier(b, *known, maxSum) : Values();
        !found.empty())
      return found;
    if (most <= kMaxTapsIn16Bits && (known || lanes.widensInRegisters))
      return {getSmallCountMultiplier(b, count)};
  }
  auto divideInto = [&](int64_t power) {
    Value divisor = convert(b, count, b.getI32Type());
    Type type = divisor.getType();
    return b.emit<arith::AddIOp>(
        b.emit<arith::DivUIOp>(b.intConstant(type, int64_t{1} << power),
                               divisor),
        b.intConstant(type, 1));
  };
  if (isShort && !lanes.widensInRegisters && count.getType().isIndex())
    return {divideInto(kShiftIn32Bits)};

  FloatType type = maxSum <= kMaxSumInF32 ? b.getF32Type() : b.getF64Type();
  if (type.getWidth() > lanes.floatBits) {
    // A 32-bit division is far cheaper than the one that TOSA's multiplier
    // takes.
    if (most <= kMaxTapsInHighHalf)
      return {divideInto(kFixedShift + 1), b.intConstant(b.getI32Type(), 0)};
    Values fixed = getFixedPointMultiplier(b, count);
    if (maxSum <= kMaxSumInHighHalf && most <= kMaxSumInHighHalf)
      for (Value &part : fixed)
        part = resize(b, part, b.getI32Type());
    return fixed;
  }
  double excess = std::ldexp(8.0, -static_cast<int>(type.getFPMantissaWidth()));
  Value n = convert(b, count, type);
  return {b.emit<arith::DivFOp>(b.floatConstant(n.getType(), 1 + excess), n)};
}

Values IntegerAverage::prepare(Emitter &b, Divisor divisor,
                               int64_t maxTaps) const {
  Values prepared = getMultiplier(b, divisor, maxTaps);
  if (offsetsSum()) {
    // An empty window has nothing to take off, and so gives the output's zero.
    Value count = convert(b, divisor.count, getSumType(maxTaps));
    prepared.push_back(
        b.emit<arith::MulIOp>(count, getZeroPoint(b, 0, count.getType())));
  }
  return prepared;
}

/// Takes the high half of a product, and rounds off `shift` more bits. With no
/// `shift`, the multiplier is scaled by 2^15.
static Value scaleIn16Bits(Emitter &b, Value sum, Value multiplier,
                           Value shift) {
  Value one = b.intConstant(sum.getType(), 1);
  if (!shift) {
    // LLVM misses a short product if it can widen a factor ahead of the loop,
    // or as unsigned. So both are negated, and the multiplier, which is then
    // below every sum, is made to depend on the sum.
    if (!matchPattern(multiplier, m_Constant())) {
      Value zero = b.intConstant(sum.getType(), 0);
      multiplier =
          b.emit<arith::MinSIOp>(b.emit<arith::SubIOp>(zero, multiplier), sum);
      sum = b.emit<arith::SubIOp>(zero, sum);
    }
    return scaleIn16Bits(
        b, b.emit<arith::ShLIOp>(sum, b.intConstant(sum.getType(), 2)),
        multiplier, one);
  }
  Value high = arith::MulSIExtendedOp::create(b, sum, multiplier).getHigh();
  Value half = b.emit<arith::ShLIOp>(one, b.emit<arith::SubIOp>(shift, one));
  return b.emit<arith::ShRSIOp>(b.emit<arith::AddIOp>(high, half), shift);
}

/// Each lane of 32 bits holds two sums, which are scaled in turn, so that no
/// vector is widened.
static Value scaleInPairs(Emitter &b, Value sum, Value multiplier) {
  auto scale = [&](Value wide) {
    Type type = wide.getType();
    Value product =
        b.emit<arith::MulIOp>(wide, broadcastLike(b, multiplier, type));
    Value rounded = b.emit<arith::AddIOp>(
        product, b.intConstant(type, int64_t{1} << (kShiftIn32Bits - 1)));
    return b.emit<arith::ShRSIOp>(rounded, b.intConstant(type, kShiftIn32Bits));
  };
  auto vector = dyn_cast<VectorType>(sum.getType());
  if (!vector || vector.getNumElements() % 8 != 0)
    return scale(resize(b, sum, b.getI32Type()));
  auto type = VectorType::get(vector.getNumElements() / 2, b.getI32Type());
  Value pairs = b.emit<vector::BitCastOp>(type, sum),
        half = b.intConstant(type, 16);
  Value low =
      scale(b.emit<arith::ShRSIOp>(b.emit<arith::ShLIOp>(pairs, half), half));
  Value high = scale(b.emit<arith::ShRSIOp>(pairs, half));
  pairs = b.emit<arith::OrIOp>(
      b.emit<arith::AndIOp>(low, b.intConstant(type, 0xffff)),
      b.emit<arith::ShLIOp>(high, half));
  return b.emit<vector::BitCastOp>(vector, pairs);
}

/// (sum * m + 2^(29 + k)) >> (30 + k), from the high half of a 32-bit product.
static Value scaleInHighHalf(Emitter &b, Value sum, Value multiplier, Value k) {
  Value one = b.intConstant(sum.getType(), 1);
  Value shifted =
      b.emit<arith::ShLIOp>(sum, b.intConstant(sum.getType(), kHeadroom));
  Value high = arith::MulSIExtendedOp::create(b, shifted, multiplier).getHigh();
  return b.emit<arith::ShRSIOp>(
      b.emit<arith::AddIOp>(high, b.emit<arith::ShLIOp>(one, k)),
      b.emit<arith::AddIOp>(k, one));
}

/// Adding 1.5 * 2^(mantissa bits) rounds to an integer, and leaves that in the
/// low bits.
static Value scaleInFloats(Emitter &b, Value sum, Value multiplier) {
  Type type = multiplier.getType();
  auto scalar = cast<FloatType>(getElementTypeOrSelf(type));
  Type bitsType = withElementType(type, b.getIntegerType(scalar.getWidth()));
  Value bias = b.floatConstant(
      type, std::ldexp(1.5, static_cast<int>(scalar.getFPMantissaWidth()) - 1));
  Value product = b.emit<arith::MulFOp>(convert(b, sum, scalar), multiplier);
  Value biased = b.emit<arith::AddFOp>(product, bias);
  return resize(
      b,
      b.emit<arith::SubIOp>(b.emit<arith::BitcastOp>(bitsType, biased),
                            b.emit<arith::BitcastOp>(bitsType, bias)),
      b.getI32Type());
}

/// (sum * m + 2^(29 + k)) >> (30 + k).
static Value scaleInFixedPoint(Emitter &b, Value sum, Value multiplier,
                               Value k) {
  Type type = multiplier.getType();
  auto add = [&](Value value, int64_t constant) {
    return b.emit<arith::AddIOp>(value, b.intConstant(type, constant));
  };
  Value product;
  if (sum.getType() != type) {
    // CPUs multiply 32-bit lanes faster. Only a count of 2^30 + 1 has a larger
    // multiplier, and the one below it serves as well.
    Value narrow =
        resize(b,
               b.emit<arith::MinSIOp>(multiplier,
                                      b.intConstant(type, llvm::maxIntN(32))),
               b.getI32Type());
    product = b.emit<arith::MulIOp>(resize(b, sum, b.getI64Type()),
                                    resize(b, narrow, b.getI64Type()));
    k = add(k, kFixedShift);
  } else {
    // The product of a 64-bit sum fits only once the fixed shift is done.
    Value shift = b.intConstant(type, kFixedShift);
    Value high = b.emit<arith::ShRSIOp>(sum, shift);
    Value low = b.emit<arith::AndIOp>(
        sum, b.intConstant(type, (int64_t{1} << kFixedShift) - 1));
    Value carry =
        b.emit<arith::ShRUIOp>(b.emit<arith::MulIOp>(low, multiplier), shift);
    product =
        b.emit<arith::AddIOp>(b.emit<arith::MulIOp>(high, multiplier), carry);
  }
  Value half = b.emit<arith::ShLIOp>(b.intConstant(type, 1), k);
  Value rounded = b.emit<arith::AddIOp>(product, half);
  return resize(b, b.emit<arith::ShRSIOp>(rounded, add(k, 1)), b.getI32Type());
}

Value IntegerAverage::divide(Emitter &b, Value sum, ValueRange prepared) const {
  auto get = [&](Value value) {
    return broadcastLike(b, value, sum.getType());
  };
  if (offsetsSum()) {
    sum = b.emit<arith::SubIOp>(sum, get(prepared.back()));
    prepared = prepared.drop_back();
  }

  Value multiplier = get(prepared[0]), average;
  Value shift = prepared.size() > 1 ? get(prepared[1]) : nullptr;
  Type scalar = getElementTypeOrSelf(multiplier);
  if (isa<FloatType>(scalar))
    average = scaleInFloats(b, sum, multiplier);
  else if (scalar.isInteger(32) && shift)
    average = scaleInHighHalf(b, resize(b, sum, scalar), multiplier, shift);
  else if (scalar.isInteger(32))
    average = scaleInPairs(b, sum, prepared[0]);
  else if (scalar.isInteger(16))
    average = scaleIn16Bits(b, sum, multiplier, shift);
  else
    average = scaleInFixedPoint(b, sum, multiplier, shift);

  Type type = average.getType();
  if (!zeroPoints.empty())
    average = b.emit<arith::AddIOp>(average, getZeroPoint(b, 1, type));
  // A mean lies among its taps, unless the zero points move it.
  if (arithmetic.style == Style::Tuned &&
      !arithmetic.target->lanes.narrowsBySaturating &&
      (zeroPoints.empty() ||
       getAsOpFoldResult(zeroPoints[0]) == getAsOpFoldResult(zeroPoints[1])))
    return resize(b, average, element);
  unsigned width = element.getIntOrFloatBitWidth();
  int64_t lowest = isUnsigned ? 0 : llvm::minIntN(width);
  int64_t highest = lowest + static_cast<int64_t>(llvm::maxUIntN(width));
  average = b.emit<arith::MaxSIOp>(average, b.intConstant(type, lowest));
  average = b.emit<arith::MinSIOp>(average, b.intConstant(type, highest));
  return resize(b, average, element);
}
