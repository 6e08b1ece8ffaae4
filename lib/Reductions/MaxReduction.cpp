//===- MaxReduction.cpp - The arithmetic of a max -------------------------===//

#include "Reductions/OrderKey.h"
#include "Reductions/Reduction.h"
#include <numeric>

using namespace mlir;
using namespace mlir::pool;

/// The greatest of floats, as `a > b ? a : b`. That is one x86 instruction,
/// where `arith.maximumf` is up to six. It gives a NaN in the last of three or
/// more values, and after any other NaN its result must not be used.
static Value selectGreatest(Emitter &b, ArrayRef<Value> values) {
  auto select = [&](Value max, Value next) {
    // Between two bitcasts, LLVM would select the integers, and see no max.
    if (max.getDefiningOp<arith::BitcastOp>())
      return b.emit<arith::MaximumFOp>(
          max, next, arith::FastMathFlags::nnan | arith::FastMathFlags::nsz);
    return b.emit<arith::SelectOp>(
        b.emit<arith::CmpFOp>(arith::CmpFPredicate::OGT, max, next), max, next);
  };
  return std::accumulate(values.begin() + 1, values.end(), values.front(),
                         select);
}

namespace {

/// A max of the elements as they are.
class Max : public Reduction {
public:
  Max(Type laneType, bool isUnsigned = false)
      : laneType(laneType), isUnsigned(isUnsigned) {}

  SmallVector<TypedAttr, 2> getIdentities(TapLimits /*limits*/) const final {
    return {getMaxIdentity(laneType, isUnsigned)};
  }
  bool isIdempotent() const final { return true; }
  State encode(Emitter & /*b*/, Value elements, Value /*positions*/,
               TapLimits /*limits*/) const override {
    return {elements};
  }
  State combine(Emitter &b, ArrayRef<State> states) const override {
    Values taps = getParts(states, 0);
    if (isa<FloatType>(laneType))
      return {combineWith<arith::MaximumFOp>(b, taps)};
    return {isUnsigned ? combineWith<arith::MaxUIOp>(b, taps)
                       : combineWith<arith::MaxSIOp>(b, taps)};
  }
  Values finish(Emitter & /*b*/, const State &state, ValueRange /*prepared*/,
                TapLimits /*limits*/) const override {
    return {state[0]};
  }

  std::optional<Combiner> getCombiner() const final {
    return isUnsigned ? Combiner::MaxUnsigned : Combiner::Max;
  }
  bool encodesByExtending() const override { return true; }
  bool finishesAsIs(TapLimits /*limits*/) const override { return true; }

protected:
  Type laneType;
  bool isUnsigned;
};

/// Few CPUs can compare half floats, and no named op ignores NaN. All can
/// compare order keys.
class KeyMax final : public Max {
public:
  explicit KeyMax(OrderKey key) : Max(key.getKeyType()), key(key) {}

  State encode(Emitter &b, Value elements, Value /*positions*/,
               TapLimits /*limits*/) const override {
    return {key.encode(b, elements)};
  }
  Values finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                TapLimits /*limits*/) const override {
    return {key.decode(b, state[0])};
  }
  double countInstructions() const override { return 2; }
  bool encodesByExtending() const override { return false; }
  bool finishesAsIs(TapLimits /*limits*/) const override { return false; }

private:
  OrderKey key;
};

/// `selectGreatest`, with the NaNs that it loses put back.
class SelectingMax final : public Max {
public:
  using Max::Max;

  bool checksForNaN() const override { return true; }
  double countInstructions() const override { return 2; }
  State combine(Emitter &b, ArrayRef<State> states) const override {
    if (states.size() > kMaxTaps) {
      auto parts = llvm::to_vector(states.take_back(kMaxTaps - 1));
      parts.push_back(combine(b, states.drop_back(kMaxTaps - 1)));
      return combine(b, parts);
    }
    Values taps = getParts(states, 0);
    Value max = selectGreatest(b, taps);
    if (taps.size() == 1)
      return {max};
    // A comparison checks two taps, and a NaN in the last is already in `max`.
    Values checks;
    for (size_t tap = 0; tap + 1 < taps.size(); tap += 2)
      checks.push_back(b.emit<arith::CmpFOp>(arith::CmpFPredicate::ORD,
                                             taps[tap], taps[tap + 1]));
    return {b.emit<arith::SelectOp>(combineWith<arith::AndIOp>(b, checks), max,
                                    getNaN(b, max.getType()))};
  }

private:
  /// With more than two checks in a mask, LLVM packs it and unpacks it again.
  static constexpr size_t kMaxTaps = 5;

  /// LLVM would make one with every bit set anew each time, and wait for the
  /// register that it is made in.
  Value getNaN(Emitter &b, Type type) const {
    APFloat nan =
        APFloat::getQNaN(cast<FloatType>(laneType).getFloatSemantics());
    return b.constant(type, b.getFloatAttr(laneType, nan));
  }
};

/// A max that drops NaNs, beside a sum of squares that keeps them. Squares are
/// never negative, so no two infinities make a NaN of their own.
class WatchedMax final : public Reduction {
public:
  explicit WatchedMax(Type element) : element(element) {}

  SmallVector<TypedAttr, 2> getIdentities(TapLimits /*limits*/) const override {
    return {getMaxIdentity(element), FloatAttr::get(element, 0.0)};
  }
  bool isIdempotent() const override { return true; }
  double countInstructions() const override { return 2; }
  State encode(Emitter &b, Value elements, Value /*positions*/,
               TapLimits /*limits*/) const override {
    return {elements, b.emit<arith::MulFOp>(elements, elements, kMayFuse)};
  }
  State combine(Emitter &b, ArrayRef<State> states) const override {
    // One after another, each square and its addition are one instruction.
    Value sum = states.front()[1];
    for (const State &state : states.drop_front())
      sum = b.emit<arith::AddFOp>(sum, state[1], kMayFuse);
    return {combineWith<arith::MaxNumFOp>(b, getParts(states, 0),
                                          arith::FastMathFlags::nsz),
            sum};
  }
  Values finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                TapLimits /*limits*/) const override {
    Value isNaN =
        b.emit<arith::CmpFOp>(arith::CmpFPredicate::UNO, state[1], state[1]);
    return {b.emit<arith::SelectOp>(isNaN, state[1], state[0])};
  }

private:
  static constexpr auto kMayFuse = arith::FastMathFlags::contract;

  Type element;
};

} // namespace

std::unique_ptr<Reduction> pool::createMax(const PoolSpec &spec, Type element,
                                           Arithmetic arithmetic) {
  bool ignoresNaN = spec.getIf<MaxOptions>()->ignoresNaN;
  if (element.isInteger() || (arithmetic.style == Style::Plain && !ignoresNaN))
    return std::make_unique<Max>(element, spec.isUnsigned());
  unsigned bits = element.getIntOrFloatBitWidth();
  if (bits <= 16 || ignoresNaN || arithmetic.flushes() ||
      bits > arithmetic.target->lanes.floatBits)
    return std::make_unique<KeyMax>(
        OrderKey(cast<FloatType>(element), ignoresNaN));
  FloatMax instruction = arithmetic.hasVectors
                             ? arithmetic.target->lanes.floatMax
                             : FloatMax::GivesSecond;
  if (instruction == FloatMax::KeepsNaN)
    return std::make_unique<Max>(element);
  if (instruction == FloatMax::DropsNaN)
    return std::make_unique<WatchedMax>(element);
  return std::make_unique<SelectingMax>(element);
}
