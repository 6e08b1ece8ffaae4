//===- ExpandFP8.cpp - Conversions of 8-bit floats, in bits ---------------===//
//
// Both directions go by way of `f32`, and round to the nearest, ties to even.
//
//===----------------------------------------------------------------------===//

#include "Support/Casts.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLEXPANDFP8
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

using Predicate = arith::CmpIPredicate;

static constexpr int kF32Mantissa = 23, kF32Bias = 127;
static constexpr int64_t kF32Infinity = 0x7f800000, kF32NaN = 0x7fc00000;
static constexpr int64_t kFP8Magnitude = 0x7f, kFP8Sign = 0x80,
                         kSignDistance = 24;

namespace {

/// Converts between one fp8 type and `f32`, as scalars or vectors like `shape`.
class Converter {
public:
  Converter(Emitter &b, FloatType fp8, Type shape)
      : b(b), fp8(fp8), integers(withElementType(shape, b.getI32Type())),
        floats(withElementType(shape, b.getF32Type())),
        spareBits(kF32Mantissa + 1 -
                  static_cast<int>(fp8.getFPMantissaWidth())),
        rebias(kF32Bias - 1 +
               APFloat::semanticsMinExponent(fp8.getFloatSemantics())),
        hasInfinity(APFloat::semanticsHasInf(fp8.getFloatSemantics())),
        overflow(APFloat::getLargest(fp8.getFloatSemantics())
                     .bitcastToAPInt()
                     .getSExtValue() +
                 1) {}

  Value extend(Value value) const;
  Value truncate(Value value) const;

private:
  template <typename OpT>
  Value apply(Value bits, int64_t constant) const {
    return b.emit<OpT>(bits, b.intConstant(integers, constant));
  }
  Value selectIf(Value bits, Predicate predicate, int64_t constant,
                 Value chosen, Value otherwise) const {
    return b.emit<arith::SelectOp>(
        b.emit<arith::CmpIOp>(predicate, bits,
                              b.intConstant(integers, constant)),
        chosen, otherwise);
  }
  Value asFloats(Value bits) const {
    return b.emit<arith::BitcastOp>(floats, bits);
  }
  Value asBits(Value value) const {
    return b.emit<arith::BitcastOp>(integers, value);
  }

  Emitter &b;
  FloatType fp8;
  Type integers, floats;
  /// How much longer the mantissa of `f32` is, and how much larger its bias.
  int spareBits, rebias;
  bool hasInfinity;
  /// The magnitude after the largest number's: an infinity, or else the NaN.
  int64_t overflow;
};

} // namespace

Value Converter::extend(Value value) const {
  Value byte =
      b.emit<arith::BitcastOp>(withElementType(integers, b.getI8Type()), value);
  Value bits = resize(b, byte, b.getI32Type(), /*isUnsigned=*/true);
  Value magnitude = apply<arith::AndIOp>(bits, kFP8Magnitude);
  // Scaling mends the exponent of normal and subnormal numbers alike.
  Value number = asBits(b.emit<arith::MulFOp>(
      asFloats(apply<arith::ShLIOp>(magnitude, spareBits)),
      b.floatConstant(floats, std::ldexp(1.0, rebias))));
  number = selectIf(magnitude, Predicate::sge, overflow,
                    b.intConstant(integers, kF32NaN), number);
  if (hasInfinity)
    number = selectIf(magnitude, Predicate::eq, overflow,
                      b.intConstant(integers, kF32Infinity), number);
  Value sign =
      apply<arith::ShLIOp>(apply<arith::AndIOp>(bits, kFP8Sign), kSignDistance);
  return asFloats(b.emit<arith::OrIOp>(number, sign));
}

Value Converter::truncate(Value value) const {
  Value bits = asBits(value);
  Value magnitude = apply<arith::AndIOp>(bits, llvm::maxIntN(32));
  Value isOdd =
      apply<arith::AndIOp>(apply<arith::ShRUIOp>(magnitude, spareBits), 1);
  int64_t bias =
      (int64_t{1} << (spareBits - 1)) - 1 - (int64_t{rebias} << kF32Mantissa);
  Value normal = apply<arith::ShRUIOp>(
      b.emit<arith::AddIOp>(apply<arith::AddIOp>(magnitude, bias), isOdd),
      spareBits);

  // Added to a number whose last place is the subnormals' step, one is rounded.
  int64_t leastNormal = int64_t{rebias + 1} << kF32Mantissa;
  int64_t anchor = leastNormal + (int64_t{spareBits} << kF32Mantissa);
  Value subnormal = apply<arith::SubIOp>(
      asBits(b.emit<arith::AddFOp>(asFloats(magnitude),
                                   asFloats(b.intConstant(integers, anchor)))),
      anchor);

  Value number = selectIf(magnitude, Predicate::slt, leastNormal, subnormal,
                          apply<arith::MinUIOp>(normal, overflow));
  number = selectIf(magnitude, Predicate::sgt, kF32Infinity,
                    b.intConstant(integers, kFP8Magnitude), number);
  Value sign = apply<arith::AndIOp>(apply<arith::ShRUIOp>(bits, kSignDistance),
                                    kFP8Sign);
  return b.emit<arith::BitcastOp>(
      withElementType(integers, fp8),
      resize(b, b.emit<arith::OrIOp>(number, sign), b.getI8Type()));
}

/// `value` as an `f32` that rounds to a narrower type as `value` itself does.
/// An inexact `f64` is cut toward zero and made odd, so that it is never a tie.
static Value narrowToF32(Emitter &b, Value value) {
  Value nearest = resize(b, value, b.getF32Type());
  if (!getElementTypeOrSelf(value).isF64())
    return nearest;
  Value exact = b.emit<math::AbsFOp>(value),
        rounded = b.emit<math::AbsFOp>(resize(b, nearest, b.getF64Type()));
  auto isOne = [&](arith::CmpFPredicate predicate) {
    return resize(b, b.emit<arith::CmpFOp>(predicate, rounded, exact),
                  b.getI32Type(), /*isUnsigned=*/true);
  };
  Value cut = b.emit<arith::SubIOp>(bitcast(b, nearest, b.getI32Type()),
                                    isOne(arith::CmpFPredicate::OGT));
  return bitcast(b, b.emit<arith::OrIOp>(cut, isOne(arith::CmpFPredicate::ONE)),
                 b.getF32Type());
}

static void expand(RewriterBase &rewriter, Operation *op) {
  // The passes that emulate narrow floats let a truncation and the extension
  // after it cancel, which would drop a rounding.
  op->removeAttr("fastmath");
  Value value = op->getOperand(0);
  Type from = getElementTypeOrSelf(value),
       to = getElementTypeOrSelf(op->getResult(0));
  bool extends = isa<arith::ExtFOp>(op);
  auto narrow = cast<FloatType>(extends ? from : to);
  bool isFP8 = isa<Float8E4M3FNType, Float8E5M2Type>(narrow);
  if (!isFP8 && !(from.isF64() && to.isBF16()))
    return;
  rewriter.setInsertionPoint(op);
  Emitter b(rewriter, op->getLoc());
  Converter converter(b, narrow, value.getType());
  if (extends)
    value = converter.extend(value);
  else
    value = isFP8 ? converter.truncate(narrowToF32(b, value))
                  : narrowToF32(b, value);
  b.replace(rewriter, op, resize(b, value, to));
}

namespace {

struct PoolExpandFP8Pass : pool::impl::PoolExpandFP8Base<PoolExpandFP8Pass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](Operation *op) {
      auto truncation = dyn_cast<arith::TruncFOp>(op);
      if (isa<arith::ExtFOp>(op) ||
          (truncation && !truncation.getRoundingmode()))
        expand(rewriter, op);
    });
  }
};

} // namespace
