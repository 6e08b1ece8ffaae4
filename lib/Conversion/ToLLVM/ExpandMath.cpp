//===- ExpandMath.cpp - Float functions without the C library -------------===//
//
// Each gives the bits that the library's would, but for a root other than the
// square one, which is within some units in the last place. All work on scalars
// and on vectors.
//
//===----------------------------------------------------------------------===//

#include "Support/Casts.h"
#include "Support/Loops.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"
#include <cmath>

namespace mlir::pool {
#define GEN_PASS_DEF_POOLEXPANDMATH
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

using namespace mlir::arith;
using Order = CmpFPredicate;

namespace {
/// Builds functions of floats like `type`, which has elements of `f32` or
/// `f64`.
class Expander {
public:
  Expander(Emitter &b, Type type)
      : b(b), type(type), element(cast<FloatType>(getElementTypeOrSelf(type))),
        integer(b.getIntegerType(element.getWidth())),
        fractionBits(static_cast<int>(element.getFPMantissaWidth()) - 1),
        bias(APFloat::semanticsMaxExponent(element.getFloatSemantics())) {}

  Value roundEven(Value x) const;
  Value floor(Value x) const;
  Value round(Value x) const;
  Value sqrt(Value x) const;
  Value remainder(Value x, Value y) const;
  /// `x` to a power between 0 and a half.
  Value root(Value x, double power) const;

private:
  Value real(double value) const { return b.floatConstant(type, value); }
  Value whole(int64_t value) const {
    return b.intConstant(withElementType(type, integer), value);
  }
  Value choose(Value lhs, Order order, Value rhs, Value chosen,
               Value otherwise) const {
    return b.emit<SelectOp>(b.emit<CmpFOp>(order, lhs, rhs), chosen, otherwise);
  }
  /// The exponent of the positive, finite `x`, and `x` scaled into [1, 2).
  std::pair<Value, Value> split(Value x) const;
  /// Two to the power of an integer, which is in the range of normal numbers.
  Value exp2(Value exponent) const {
    return bitcast(b,
                   b.emit<ShLIOp>(b.emit<AddIOp>(exponent, whole(bias)),
                                  whole(fractionBits)),
                   element);
  }
  /// `result` where `x` is positive and finite, `x` at a zero or at infinity,
  /// and else NaN.
  Value keepSpecials(Value x, Value result) const {
    result = choose(x, Order::OEQ, real(0), x,
                    choose(x, Order::OEQ, real(INFINITY), x, result));
    return choose(x, Order::OGE, real(0), result, real(NAN));
  }

  Emitter &b;
  Type type;
  FloatType element;
  IntegerType integer;
  int fractionBits, bias;
};
} // namespace

Value Expander::roundEven(Value x) const {
  // From this number up every float is an integer, so adding it rounds.
  Value large = real(std::ldexp(1.0, fractionBits)),
        size = b.emit<math::AbsFOp>(x);
  Value rounded = b.emit<SubFOp>(b.emit<AddFOp>(size, large), large);
  return b.emit<math::CopySignOp>(
      choose(size, Order::OLT, large, rounded, size), x);
}

Value Expander::floor(Value x) const {
  Value nearest = roundEven(x);
  return choose(nearest, Order::OGT, x, b.emit<SubFOp>(nearest, real(1)),
                nearest);
}

Value Expander::round(Value x) const {
  Value size = b.emit<math::AbsFOp>(x), below = floor(size);
  return b.emit<math::CopySignOp>(choose(b.emit<SubFOp>(size, below),
                                         Order::OGE, real(0.5),
                                         b.emit<AddFOp>(below, real(1)), below),
                                  x);
}

std::pair<Value, Value> Expander::split(Value x) const {
  // Scaling makes a subnormal number normal.
  Value isTiny = b.emit<CmpFOp>(Order::OLT, x, real(1));
  x = b.emit<SelectOp>(
      isTiny, b.emit<MulFOp>(x, real(std::ldexp(1.0, fractionBits))), x);
  Value bits = bitcast(b, x, integer);
  Value fraction =
      b.emit<AndIOp>(bits, whole((int64_t{1} << fractionBits) - 1));
  return {b.emit<SubIOp>(b.emit<ShRUIOp>(bits, whole(fractionBits)),
                         b.emit<SelectOp>(isTiny, whole(bias + fractionBits),
                                          whole(bias))),
          bitcast(b, b.emit<OrIOp>(fraction, bitcast(b, real(1), integer)),
                  element)};
}

Value Expander::sqrt(Value x) const {
  auto [exponent, scaled] = split(x);
  // The root is found a bit at a time, in integers with one place more than the
  // result has. That place rounds it, as no root is a tie.
  int64_t one = int64_t{1} << fractionBits;
  Value digits =
      b.emit<SubIOp>(bitcast(b, scaled, integer), whole((bias - 1) * one));
  digits = b.emit<ShLIOp>(
      digits, b.emit<AddIOp>(b.emit<AndIOp>(exponent, whole(1)), whole(1)));
  Values found = emitFold(
      b, {0, fractionBits + 2}, 1, {digits, whole(0), whole(2 * one)},
      [&](Index, ValueRange state) -> Values {
        Value rest = state[0], root = state[1], bit = state[2];
        Value trial = b.emit<AddIOp>(b.emit<ShLIOp>(root, whole(1)), bit);
        Value fits = b.emit<CmpIOp>(CmpIPredicate::ule, trial, rest);
        rest = b.emit<SelectOp>(fits, b.emit<SubIOp>(rest, trial), rest);
        return {b.emit<ShLIOp>(rest, whole(1)),
                b.emit<SelectOp>(fits, b.emit<AddIOp>(root, bit), root),
                b.emit<ShRUIOp>(bit, whole(1))};
      });
  Value rounded = b.emit<ShRUIOp>(b.emit<AddIOp>(found[1], whole(1)), whole(1));
  Value half =
      exp2(b.emit<SubIOp>(b.emit<ShRSIOp>(exponent, whole(1)), whole(1)));
  return keepSpecials(
      x,
      bitcast(b, b.emit<AddIOp>(bitcast(b, half, integer), rounded), element));
}

Value Expander::remainder(Value x, Value y) const {
  // Each step takes off the largest multiple of `y` by a power of two that
  // fits, which is exact.
  Value size = b.emit<math::AbsFOp>(x), unit = b.emit<math::AbsFOp>(y);
  Value isValid =
      b.emit<AndIOp>(b.emit<CmpFOp>(Order::OLT, size, real(INFINITY)),
                     b.emit<CmpFOp>(Order::OGT, unit, real(0)));
  auto holdsAnywhere = [&](Value truths) {
    return isa<VectorType>(type)
               ? b.emit<vector::ReductionOp>(vector::CombiningKind::OR, truths)
               : truths;
  };
  auto loop =
      scf::WhileOp::create(b, type, b.emit<SelectOp>(isValid, size, real(NAN)),
                           /*beforeBuilder=*/nullptr, /*afterBuilder=*/nullptr);
  b.emitIn(loop.getBeforeBody(), [&] {
    Value rest = loop.getBeforeArguments().front();
    scf::ConditionOp::create(
        b, holdsAnywhere(b.emit<CmpFOp>(Order::OGE, rest, unit)), rest);
  });
  b.emitIn(loop.getAfterBody(), [&] {
    Value rest = loop.getAfterArguments().front();
    // From a subnormal number to the largest takes three powers of two.
    Value distance = b.emit<SubIOp>(split(rest).first, split(unit).first);
    Value part = unit;
    for (int factor = 0; factor < 3; ++factor) {
      Value step = b.emit<MinSIOp>(distance, whole(bias));
      part = b.emit<MulFOp>(part, exp2(step));
      distance = b.emit<SubIOp>(distance, step);
    }
    part =
        choose(part, Order::OGT, rest, b.emit<MulFOp>(part, real(0.5)), part);
    scf::YieldOp::create(
        b, choose(rest, Order::OGE, unit, b.emit<SubFOp>(rest, part), rest));
  });
  return b.emit<math::CopySignOp>(loop.getResult(0), x);
}

Value Expander::root(Value x, double power) const {
  // x^p = 2^(p * log2 x), with a series for each of the two functions.
  constexpr int kTerms = 16;
  auto sumSeries = [&](function_ref<Value(Value sum, Value number)> addTerm) {
    return emitFold(b, {0, kTerms}, 1, real(1),
                    [&](Index step, ValueRange sum) -> Values {
                      return {addTerm(
                          sum.front(),
                          broadcastLike(b, convert(b, kTerms - step, element),
                                        type))};
                    })
        .front();
  };
  auto [exponent, scaled] = split(x);
  // ln m = 2 z (1 + z^2 / 3 + z^4 / 5 + ...), where z = (m - 1) / (m + 1).
  Value z = b.emit<DivFOp>(b.emit<SubFOp>(scaled, real(1)),
                           b.emit<AddFOp>(scaled, real(1)));
  Value odd = sumSeries([&](Value sum, Value number) {
    Value first = b.emit<DivFOp>(real(0.5), b.emit<SubFOp>(number, real(0.5)));
    return b.emit<AddFOp>(first, b.emit<MulFOp>(sum, b.emit<MulFOp>(z, z)));
  });
  Value high = b.emit<MulFOp>(convert(b, exponent, element), real(power)),
        steps = roundEven(high);
  Value rest = b.emit<AddFOp>(
      b.emit<MulFOp>(b.emit<SubFOp>(high, steps), real(llvm::numbers::ln2)),
      b.emit<MulFOp>(b.emit<MulFOp>(z, odd), real(2 * power)));
  Value growth = sumSeries([&](Value sum, Value number) {
    return b.emit<AddFOp>(real(1),
                          b.emit<MulFOp>(sum, b.emit<DivFOp>(rest, number)));
  });
  Value scale = exp2(b.emit<FPToSIOp>(withElementType(type, integer), steps));
  return keepSpecials(x, b.emit<MulFOp>(growth, scale));
}

/// What `op` computes, of `operands`, or null if that is not spelled here.
static Value expand(Emitter &b, Operation *op, ValueRange operands,
                    unsigned rootBits) {
  Value x = operands.front();
  Expander expander(b, x.getType());
  auto sqrt = [&] {
    return getElementTypeOrSelf(x).getIntOrFloatBitWidth() <= rootBits
               ? b.emit<math::SqrtOp>(x)
               : expander.sqrt(x);
  };
  auto negate = [&](Value value) { return b.emit<NegFOp>(value); };
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case([&](math::RoundEvenOp) { return expander.roundEven(x); })
      .Case([&](math::RoundOp) { return expander.round(x); })
      .Case([&](math::FloorOp) { return expander.floor(x); })
      .Case([&](math::CeilOp) { return negate(expander.floor(negate(x))); })
      .Case([&](math::TruncOp) {
        return b.emit<math::CopySignOp>(expander.floor(b.emit<math::AbsFOp>(x)),
                                        x);
      })
      .Case([&](math::SqrtOp) { return sqrt(); })
      .Case([&](math::RsqrtOp) {
        return b.emit<DivFOp>(b.floatConstant(x.getType(), 1), sqrt());
      })
      .Case([&](RemFOp) { return expander.remainder(x, operands[1]); })
      .Case([&](math::PowFOp pow) -> Value {
        APFloat power(0.0);
        return matchPattern(pow.getRhs(), m_ConstantFloat(&power)) &&
                       power.convertToDouble() > 0 &&
                       power.convertToDouble() < 0.5
                   ? expander.root(x, power.convertToDouble())
                   : nullptr;
      })
      .Default([](Operation *) { return nullptr; });
}

static bool mayCallLibrary(Operation *op) {
  return isa<RemFOp>(op) ||
         (isa_and_nonnull<math::MathDialect>(op->getDialect()) &&
          isa<FloatType>(getElementTypeOrSelf(op->getResult(0))) &&
          !isa<math::AbsFOp, math::CopySignOp>(op));
}

namespace {
struct PoolExpandMathPass : pool::impl::PoolExpandMathBase<PoolExpandMathPass> {
  using Base::Base;

  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      if (!mayCallLibrary(op))
        return;
      IRRewriter rewriter(op);
      Emitter b(rewriter, op->getLoc());
      Type element = getElementTypeOrSelf(op->getResult(0));
      Value result;
      if (isa<Float16Type, Float32Type, Float64Type>(element) &&
          llvm::all_equal(op->getOperandTypes()))
        result = expand(b, op,
                        llvm::map_to_vector(op->getOperands(),
                                            [&](Value operand) {
                                              return resize(
                                                  b, operand,
                                                  getWideFloatType(element));
                                            }),
                        rootBits);
      if (result) {
        b.replace(rewriter, op, resize(b, result, element));
      } else if (!allowLibrary && !isa<math::FmaOp>(op)) {
        op->emitOpError("needs a function that bare-metal code does not have; "
                        "do that step outside, "
                        "lower without bare-metal, or use tosa-pool-compile, "
                        "whose header names the function");
        signalPassFailure();
      }
    });
  }
};
} // namespace
