//===- Average.cpp - An average's divisor and integer rounding ------------===//

#include "Conversion/FromPoolCommon/Average.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

// An 8-bit element less its zero point is at most 255 in magnitude. With
// m = 2^p / n + 1, the product overshoots sum / n by at most 255 n / 2^p, and
// rounds as the true quotient does while that is under 1 / 2n. For p = 23 that
// holds up to the count below, which also keeps the sum in 16 bits and the
// product in 32. For p = 15 it holds up to 8, and for 9 because m is then very
// close. test/Integration/rounding.py tries every sum for every count.
static constexpr int64_t kMaxCountIn32Bits = 128;
static constexpr int64_t kMaxCountIn16Bits = 9;

FloatType pool::getWideFloatType(Type element) {
  return element.isF64() ? cast<FloatType>(element)
                         : Float32Type::get(element.getContext());
}

Index pool::getDivisor(AvgOp op, ArrayRef<AxisGeometry> axes,
                       ArrayRef<Index> position) {
  if (IntegerAttr divisor = op.getDivisorAttr())
    return divisor.getInt();
  Index count = 1;
  bool mayBeZero = false;
  for (auto [axis, along] : llvm::enumerate(axes)) {
    if (op.getCountIncludePad()) {
      count = count * along.countTapsWithPadding(position[axis]);
    } else {
      count = count * along.countTapsOnInput(position[axis]);
      mayBeZero |= along.mayMissInput && !along.isAlwaysInside();
    }
  }
  return mayBeZero ? max(count, 1) : count;
}

Value pool::broadcastLike(Emitter &b, Value scalar, Value like) {
  auto vector = dyn_cast<VectorType>(like.getType());
  if (!vector)
    return scalar;
  return b.emit<vector::BroadcastOp>(vector.clone(scalar.getType()), scalar);
}

IntegerType IntegerAverage::getSumType(Type element,
                                       std::optional<int64_t> maxCount) {
  bool isNarrow =
      element.isInteger(8) && maxCount && *maxCount <= kMaxCountIn32Bits;
  return IntegerType::get(element.getContext(), isNarrow ? 16 : 32);
}

IntegerAverage::IntegerAverage(Emitter &b, AvgOp op, Index count,
                               std::optional<int64_t> maxCount)
    : b(b), element(op.getInput().getType().getElementType()),
      isUnsigned(op.getIsUnsigned()) {
  IntegerType sumType = getSumType(element, maxCount);
  if (sumType.getWidth() == 32) {
    // TOSA's own choice: k = ceil(log2 n), p = 30 + k, m = (2^p + 2^k) / n.
    Type i64 = b.getI64Type();
    Value n = b.convert(count, i64);
    Value leadingZeros = b.emit<math::CountLeadingZerosOp>(
        b.emit<arith::SubIOp>(n, b.intConstant(i64, 1)));
    Value k = b.emit<arith::SubIOp>(b.intConstant(i64, 64), leadingZeros);
    multiplier = b.emit<arith::DivUIOp>(
        b.emit<arith::ShLIOp>(b.intConstant(i64, (1 << 30) + 1), k), n);
    shift = b.emit<arith::AddIOp>(k, b.intConstant(i64, 30));
  } else if (maxCount > kMaxCountIn16Bits) {
    multiplier = b.convert(Index(1 << 23) / count + 1, b.getI32Type());
    shift = b.intConstant(b.getI32Type(), 23);
  } else {
    // A count of 1 is exact too with the largest multiplier that fits.
    multiplier =
        b.convert(min(Index(1 << 15) / count + 1, llvm::maxIntN(16)), sumType);
  }

  if (op.getZeroPoints().empty())
    return;
  inputOffset = b.emit<arith::MulIOp>(
      b.convert(count, sumType),
      b.resize(op.getZeroPoints()[0], sumType, isUnsigned));
  outputOffset = b.resize(op.getZeroPoints()[1], sumType, isUnsigned);
}

Value IntegerAverage::scale(Value sum) const {
  Type type = sum.getType();
  Value factor = broadcastLike(b, multiplier, sum);
  if (!shift) {
    // The high half of 4 * sum * m is (sum * m) >> 14; round off one more bit.
    Value one = b.intConstant(type, 1);
    Value quadruple = b.emit<arith::ShLIOp>(sum, b.intConstant(type, 2));
    Value high = arith::MulSIExtendedOp::create(b, quadruple, factor).getHigh();
    return b.emit<arith::ShRSIOp>(b.emit<arith::AddIOp>(high, one), one);
  }
  Type wide = multiplier.getType();
  Value one = b.intConstant(wide, 1);
  Value half = b.emit<arith::ShLIOp>(one, b.emit<arith::SubIOp>(shift, one));
  Value product = b.emit<arith::MulIOp>(b.resize(sum, wide), factor);
  Value rounded = b.emit<arith::AddIOp>(product, broadcastLike(b, half, sum));
  Value quotient =
      b.emit<arith::ShRSIOp>(rounded, broadcastLike(b, shift, sum));
  return b.resize(quotient, getElementTypeOrSelf(type));
}

Value IntegerAverage::divide(Value sum) const {
  if (inputOffset)
    sum = b.emit<arith::SubIOp>(sum, broadcastLike(b, inputOffset, sum));
  Value average = scale(sum);
  if (outputOffset)
    average =
        b.emit<arith::AddIOp>(average, broadcastLike(b, outputOffset, average));

  unsigned width = element.getIntOrFloatBitWidth();
  int64_t lowest = isUnsigned ? 0 : llvm::minIntN(width);
  int64_t highest = lowest + static_cast<int64_t>(llvm::maxUIntN(width));
  Type type = average.getType();
  average = b.emit<arith::MaxSIOp>(average, b.intConstant(type, lowest));
  average = b.emit<arith::MinSIOp>(average, b.intConstant(type, highest));
  return b.resize(average, element);
}
