//===- FloatSum.cpp - Sums of floats --------------------------------------===//

#include "Reductions/FloatSum.h"

#include "Support/Casts.h"

using namespace mlir;
using namespace mlir::pool;

SmallVector<TypedAttr, 2> FloatSum::getIdentities(TapLimits limits) const {
  FloatType type = least;
  if (limits.steps > kMaxStepsInF32)
    type = Float64Type::get(least.getContext());
  return {FloatAttr::get(type, 0.0)};
}

State FloatSum::encode(Emitter &b, Value elements, Value /*positions*/,
                       TapLimits limits) const {
  return {resize(b, elements, getLaneType(limits))};
}

State FloatSum::combine(Emitter &b, ArrayRef<State> states) const {
  // If the sum may be either zero, adding to an empty state is no work.
  return {combineWith<arith::AddFOp>(b, getParts(states, 0),
                                     style == Style::Tuned
                                         ? arith::FastMathFlags::nsz
                                         : arith::FastMathFlags::none)};
}

Values FloatSum::finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                        TapLimits /*limits*/) const {
  return {round(b, state[0])};
}

/// Rounds `f32` lanes to the nearest `bf16`, ties to even. LLVM would call a
/// library for each lane of an `arith.truncf`. A NaN that comes from `bf16`s
/// has no low bits set, so it cannot carry over and stays a NaN.
static Value roundToBF16(Emitter &b, Value lanes) {
  Type type = withElementType(lanes.getType(), b.getI32Type());
  Value half = b.intConstant(type, 16);
  Value bits = b.emit<arith::BitcastOp>(type, lanes);
  Value isOdd = b.emit<arith::AndIOp>(b.emit<arith::ShRUIOp>(bits, half),
                                      b.intConstant(type, 1));
  Value bias = b.emit<arith::AddIOp>(isOdd, b.intConstant(type, 0x7fff));
  Value high = b.emit<arith::ShRUIOp>(b.emit<arith::AddIOp>(bits, bias), half);
  return b.emit<arith::BitcastOp>(withElementType(type, b.getBF16Type()),
                                  resize(b, high, b.getI16Type()));
}

Value FloatSum::round(Emitter &b, Value value) const {
  // CPUs get from `f64` to a narrow float only by way of `f32`.
  value = resize(b, value, getWideFloatType(result));
  return result.isBF16() && style == Style::Tuned ? roundToBF16(b, value)
                                                  : resize(b, value, result);
}
