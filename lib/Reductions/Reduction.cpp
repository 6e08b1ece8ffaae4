//===- Reduction.cpp - The arithmetic of a pool ---------------------------===//

#include "Reductions/Reduction.h"

#include "Support/Casts.h"

using namespace mlir;
using namespace mlir::pool;

TapLimits TapLimits::of(const AxisGeometry &axis) {
  return TapLimits().times(
      std::min(axis.kernel.getBounds().high, axis.inputSize.getBounds().high));
}

TapLimits TapLimits::of(ArrayRef<AxisGeometry> axes) {
  TapLimits limits;
  for (const AxisGeometry &axis : axes)
    limits = limits.times(of(axis).taps);
  return limits;
}

TapLimits TapLimits::times(int64_t count) const {
  count = std::clamp<int64_t>(count, 1, kMaxWindowValue);
  return {std::min(taps * count, kMaxWindowValue), steps + count - 1};
}

std::unique_ptr<Reduction> Reduction::create(const PoolSpec &spec, Type element,
                                             Arithmetic arithmetic) {
  if (spec.getIf<MaxOptions>())
    return createMax(spec, element, arithmetic);
  if (spec.getIf<ArgMaxOptions>())
    return createArgMax(spec, element, arithmetic.positionBits);
  if (spec.getIf<NormOptions>())
    return createNorm(spec, element, arithmetic);
  return createSum(spec, element, arithmetic);
}

Type Reduction::getLaneType(TapLimits limits) const {
  return getIdentities(limits).front().getType();
}

State Reduction::getIdentity(Emitter &b, TapLimits limits,
                             std::optional<int64_t> lanes) const {
  return llvm::map_to_vector<2>(getIdentities(limits), [&](TypedAttr scalar) {
    Type type = scalar.getType();
    return b.constant(lanes ? VectorType::get(*lanes, type) : type, scalar);
  });
}

State Reduction::widen(Emitter &b, const State &state, TapLimits limits) const {
  State wide;
  for (auto [value, identity] : llvm::zip_equal(state, getIdentities(limits)))
    wide.push_back(resize(b, value, identity.getType()));
  return wide;
}

State Reduction::reduceInOrder(Emitter &b, ArrayRef<Tap> taps,
                               TapLimits limits) const {
  return combine(b, llvm::map_to_vector(taps, [&](Tap tap) {
                   return encode(b, tap.elements, tap.positions, limits);
                 }));
}

Divisor pool::getDivisor(Emitter &b, const PoolSpec &spec,
                         ArrayRef<AxisGeometry> axes, ArrayRef<Index> outputs) {
  if (spec.getDivisor() || !spec.getIf<AverageOptions>())
    return {b.materialize(spec.getDivisor().value_or(1))};
  bool mayBeZero = llvm::any_of(axes, [&](const AxisGeometry &axis) {
    // Only a window that slides has padding to count.
    return spec.countsPadding() ? axis.mayBeEmpty : axis.mayHaveEmptyWindow();
  });
  Index most = 1;
  for (const AxisGeometry &axis : axes)
    most = most * axis.kernel.getBounds().high;
  return {b.materialize(countTaps(axes, outputs, spec.countsPadding())),
          mayBeZero, most.getBounds().high};
}

Value pool::getNonZeroCount(Emitter &b, Divisor divisor) {
  if (!divisor.mayBeZero)
    return divisor.count;
  return b.emit<arith::MaxSIOp>(divisor.count,
                                b.intConstant(divisor.count.getType(), 1));
}

Values pool::getParts(ArrayRef<State> states, unsigned part) {
  return llvm::map_to_vector(states,
                             [&](const State &state) { return state[part]; });
}
