//===- Monotony.cpp - Whether a map keeps an order ------------------------===//
//
// The elements are cut into a few pieces. On each, every op of the map must be
// monotonic for operands between the values that they have at the piece's ends.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Monotony.h"
#include "Analysis/Constants.h"
#include "Analysis/Evaluator.h"
#include "TosaPool/Dialect/Pool.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pool;

int pool::compareScalars(TypedAttr lhs, TypedAttr rhs, bool isUnsigned) {
  if (auto real = dyn_cast<FloatAttr>(lhs)) {
    APFloat left = real.getValue(), right = cast<FloatAttr>(rhs).getValue();
    return static_cast<int>(left > right) - static_cast<int>(left < right);
  }
  return APSInt::compareValues(
      APSInt(cast<IntegerAttr>(lhs).getValue(), isUnsigned),
      APSInt(cast<IntegerAttr>(rhs).getValue(), isUnsigned));
}

static bool isNaN(TypedAttr scalar) {
  auto real = dyn_cast_or_null<FloatAttr>(scalar);
  return real && real.getValue().isNaN();
}

namespace {
/// The proof for one piece of the elements, from the values at its two ends. It
/// finds the values of the body that are monotonic on the piece, with integers
/// as signed. Such a value lies between its ends.
class Piece {
public:
  Piece(Evaluator &evaluator, int64_t channel, TypedAttr low, TypedAttr high);

  bool isMonotonic(Value value) const { return monotonic.contains(value); }
  bool keepsSign(Value value) const {
    return getInteger(value, 0).isNegative() ==
           getInteger(value, 1).isNegative();
  }

  std::array<Evaluator::Values, 2> ends;

private:
  /// As a number. A zero may still change its sign between the ends.
  bool isConstant(Value value) const {
    return isMonotonic(value) && ends[0].lookup(value) == ends[1].lookup(value);
  }
  int getSlope(Value value) const {
    return std::clamp(
        compareScalars(ends[1].lookup(value), ends[0].lookup(value)), -1, 1);
  }
  APInt getInteger(Value value, unsigned end) const {
    return cast<IntegerAttr>(ends[end].lookup(value)).getValue();
  }
  /// Whether an end of `value` is the infinity of that `sign`.
  bool reachesInfinity(Value value, int sign) const;
  /// Whether the result of the integer `op` is, at both ends, what `exact`
  /// gives in wider integers.
  bool fits(Operation *op,
            function_ref<APInt(const APInt &, const APInt &)> exact) const;
  bool followsComparison(Operation *op) const;
  bool followsSelect(arith::SelectOp op) const;
  bool followsLookup(LookupOp op) const;
  bool follows(Operation *op) const;

  DenseSet<Value> monotonic;
  /// The values that have the same bits all over the piece.
  DenseSet<Value> fixed;
};
} // namespace

Piece::Piece(Evaluator &evaluator, int64_t channel, TypedAttr low,
             TypedAttr high)
    : ends{evaluator.run(low, channel), evaluator.run(high, channel)} {
  Block &body = evaluator.map.getBody();
  auto isNumber = [&](Value value) {
    return llvm::all_of(ends, [&](const auto &end) {
      return end.lookup(value) && !isNaN(end.lookup(value));
    });
  };
  monotonic.insert_range(
      llvm::make_filter_range(body.getArguments(), isNumber));
  for (Value argument : body.getArguments())
    if (isConstant(argument))
      fixed.insert(argument);
  for (Operation &op : body.without_terminator()) {
    Value result = op.getResult(0);
    bool isFixed = llvm::all_of(op.getOperands(), [&](Value operand) {
      return fixed.contains(operand);
    });
    if (!isNumber(result) || !(isFixed || follows(&op)))
      continue;
    monotonic.insert(result);
    if (isFixed || (isConstant(result) &&
                    !matchPattern(ends[0].lookup(result), m_AnyZeroFloat())))
      fixed.insert(result);
  }
}

bool Piece::reachesInfinity(Value value, int sign) const {
  return llvm::any_of(ends, [&](const auto &end) {
    APFloat number = cast<FloatAttr>(end.lookup(value)).getValue();
    return number.isInfinity() && number.isNegative() == (sign < 0);
  });
}

bool Piece::fits(
    Operation *op,
    function_ref<APInt(const APInt &, const APInt &)> exact) const {
  unsigned width = 2 * op->getOperand(0).getType().getIntOrFloatBitWidth();
  return llvm::all_of(llvm::seq(2U), [&](unsigned end) {
    auto widen = [&](Value value) {
      return getInteger(value, end).sext(width);
    };
    return exact(widen(op->getOperand(0)), widen(op->getOperands().back())) ==
           widen(op->getResult(0));
  });
}

/// A comparison counts only if it is constant. It is if the ranges of its sides
/// do not meet, or if one side is constant, the order of the other decides, and
/// the ends agree.
bool Piece::followsComparison(Operation *op) const {
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (ends[0].lookup(op->getResult(0)) != ends[1].lookup(op->getResult(0)))
    return false;
  if (lhs == rhs)
    return true;
  if ((!isConstant(lhs) && !isConstant(rhs)) ||
      (isa<arith::CmpIOp>(op) && (!keepsSign(lhs) || !keepsSign(rhs))))
    return false;
  auto getSide = [&](unsigned end) {
    return compareScalars(ends[end].lookup(lhs), ends[end].lookup(rhs));
  };
  return getSide(0) * getSide(1) >= 0;
}

bool Piece::followsSelect(arith::SelectOp op) const {
  Value condition = op.getCondition(), lhs = op.getTrueValue(),
        rhs = op.getFalseValue();
  if (isConstant(condition))
    return isMonotonic(getInteger(condition, 0).isOne() ? lhs : rhs);
  // Whatever its predicate, a choice between the sides of a signed comparison
  // is one of them, their max or their min.
  Operation *comparison = condition.getDefiningOp();
  auto integers = dyn_cast_or_null<arith::CmpIOp>(comparison);
  return (isa_and_nonnull<arith::CmpFOp>(comparison) ||
          (integers && integers.getPredicate() < arith::CmpIPredicate::ult)) &&
         llvm::is_contained(comparison->getOperands(), lhs) &&
         llvm::is_contained(comparison->getOperands(), rhs) &&
         isMonotonic(lhs) && isMonotonic(rhs) &&
         getSlope(lhs) * getSlope(rhs) >= 0;
}

bool Piece::followsLookup(LookupOp op) const {
  int64_t half = op.getTable().size() / 2;
  auto locate = [&](unsigned end) {
    return getInteger(op.getIndex(), end).trySExtValue().value_or(half);
  };
  auto [first, last] = std::minmax({locate(0), locate(1)});
  if (first < -half || last >= half)
    return false;
  auto begin = op.getTable().begin() + half;
  SmallVector<APInt> entries(begin + first, begin + last + 1);
  return llvm::is_sorted(entries,
                         std::mem_fn<bool(const APInt &) const>(&APInt::slt)) ||
         llvm::is_sorted(entries,
                         std::mem_fn<bool(const APInt &) const>(&APInt::sgt));
}

bool Piece::follows(Operation *op) const {
  using namespace arith;
  if (auto select = dyn_cast<SelectOp>(op))
    return followsSelect(select);
  if (!llvm::all_of(op->getOperands(),
                    [&](Value operand) { return isMonotonic(operand); }))
    return false;
  Value lhs = op->getOperand(0), rhs = op->getOperands().back();
  int sign = isa<SubIOp, SubFOp>(op) ? -1 : 1;
  bool agree = sign * getSlope(lhs) * getSlope(rhs) >= 0;
  auto isFiniteConstant = [&](Value value) {
    return isConstant(value) && !reachesInfinity(value, 1) &&
           !reachesInfinity(value, -1);
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<CmpIOp, CmpFOp>([&](auto) { return followsComparison(op); })
      .Case<NegFOp, ExtFOp, TruncFOp, ExtSIOp, SIToFPOp, FPToSIOp, math::CeilOp,
            math::FloorOp, math::RoundOp, math::RoundEvenOp>(
          [](auto) { return true; })
      .Case<MaximumFOp, MinimumFOp, MaxNumFOp, MinNumFOp, MaxSIOp, MinSIOp>(
          [&](auto) { return agree; })
      .Case<ExtUIOp, UIToFPOp>([&](auto) { return keepsSign(lhs); })
      .Case<AddFOp, SubFOp>([&](auto) {
        return agree &&
               !(reachesInfinity(lhs, 1) && reachesInfinity(rhs, -sign)) &&
               !(reachesInfinity(lhs, -1) && reachesInfinity(rhs, sign));
      })
      .Case([&](MulFOp) {
        return isFiniteConstant(lhs) || isFiniteConstant(rhs);
      })
      .Case([&](DivFOp) {
        return isFiniteConstant(rhs) &&
               !cast<FloatAttr>(ends[0].lookup(rhs)).getValue().isZero();
      })
      .Case([&](AddIOp) { return agree && fits(op, std::plus<>()); })
      .Case([&](SubIOp) { return agree && fits(op, std::minus<>()); })
      .Case([&](MulIOp) {
        return (isConstant(lhs) || isConstant(rhs)) &&
               fits(op, std::multiplies<>());
      })
      .Case([&](TruncIOp) {
        return fits(op,
                    [](const APInt &value, const APInt &) { return value; });
      })
      .Case([&](ShRSIOp) { return isConstant(rhs); })
      .Case([&](LookupOp lookup) { return followsLookup(lookup); })
      .Case([&](AndIOp) {
        // Clearing the low bits rounds down.
        return isConstant(rhs) && (getInteger(rhs, 0).isNegatedPowerOf2() ||
                                   getInteger(rhs, 0).isZero());
      })
      .Case([&](XOrIOp) {
        return isConstant(rhs) &&
               (getInteger(rhs, 0).isAllOnes() || getInteger(rhs, 0).isZero());
      })
      .Default([](Operation *) { return false; });
}

/// The ends of each piece of `type`, from the lowest. An activation changes its
/// formula at zero, and a table of 16-bit integers at every 128th.
static SmallVector<std::pair<TypedAttr, TypedAttr>>
getPieces(Type type, bool isUnsigned, bool hasTable) {
  if (auto real = dyn_cast<FloatType>(type)) {
    APFloat lowest = cast<FloatAttr>(getMaxIdentity(type)).getValue();
    APFloat tiny = APFloat::getSmallest(real.getFloatSemantics()),
            zero = APFloat::getZero(real.getFloatSemantics());
    auto get = [&](const APFloat &value) {
      return FloatAttr::get(type, value);
    };
    return {{get(lowest), get(-tiny)},
            {get(-zero), get(-zero)},
            {get(zero), get(zero)},
            {get(tiny), get(-lowest)}};
  }
  unsigned width = type.getIntOrFloatBitWidth();
  auto get = [&](int64_t value) { return IntegerAttr::get(type, value); };
  SmallVector<std::pair<TypedAttr, TypedAttr>> pieces;
  if (hasTable && width == 16) {
    constexpr int kStep = 128, kCount = 512;
    for (int step : llvm::seq(kCount)) {
      auto low =
          static_cast<int16_t>((step * kStep) + (isUnsigned ? 0 : INT16_MIN));
      pieces.emplace_back(get(low), get(low + kStep - 1));
    }
    return pieces;
  }
  pieces = {{get(0), get(0)}, {get(1), get(llvm::maxIntN(width))}};
  pieces.insert(isUnsigned ? pieces.end() : pieces.begin(),
                {get(llvm::minIntN(width)), get(-1)});
  return pieces;
}

/// Whether the map gives NaN for every NaN of `type`. One NaN stands for all of
/// them, unless an op looks at its bits.
static bool keepsNaN(Evaluator &evaluator, FloatType type, int64_t channel) {
  Evaluator::Values values = evaluator.run(
      FloatAttr::get(type, APFloat::getQNaN(type.getFloatSemantics())),
      channel);
  return isNaN(values.lookup(evaluator.map.getResult())) &&
         llvm::none_of(evaluator.map.getBody(), [&](Operation &op) {
           return isa<arith::BitcastOp, math::CopySignOp>(op) &&
                  isNaN(values.lookup(op.getOperands().back()));
         });
}

std::optional<Monotony> pool::proveMonotonic(const ScalarMap &map,
                                             bool takesUnsigned,
                                             bool givesUnsigned) {
  Evaluator evaluator(map);
  if (!evaluator.hasConstantInputs())
    return std::nullopt;
  Type type = map.getBody().getArgument(0).getType();
  auto real = dyn_cast<FloatType>(type);
  Value result = evaluator.map.getResult();
  Monotony monotony;
  for (int64_t channel : llvm::seq(evaluator.countChannels())) {
    SmallVector<TypedAttr> results;
    for (auto [low, high] : getPieces(
             type, takesUnsigned, !map.getBody().getOps<LookupOp>().empty())) {
      Piece piece(evaluator, channel, low, high);
      if (!piece.isMonotonic(result) ||
          (givesUnsigned && !piece.keepsSign(result)))
        return std::nullopt;
      results.append(
          {piece.ends[0].lookup(result), piece.ends[1].lookup(result)});
    }
    auto isBelow = [&](TypedAttr lhs, TypedAttr rhs) {
      return compareScalars(lhs, rhs, givesUnsigned) < 0;
    };
    bool isRising = llvm::is_sorted(results, isBelow);
    if ((!isRising && !llvm::is_sorted(llvm::reverse(results), isBelow)) ||
        (real && (compareScalars(results[3], results[4]) != 0 ||
                  !keepsNaN(evaluator, real, channel))))
      return std::nullopt;
    monotony.isRising.push_back(isRising);
    monotony.least.push_back(isRising ? results.front() : results.back());
  }
  return monotony;
}
