//===- FloatSum.h - Sums of floats ------------------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_REDUCTIONS_FLOATSUM_H
#define TOSAPOOL_LIB_REDUCTIONS_FLOATSUM_H

#include "Reductions/Reduction.h"

namespace mlir::pool {

/// What averages and norms of floats share: a sum in a type that is wide enough
/// for its length, and one rounding at the end.
class FloatSum : public Reduction {
public:
  /// Sums in at least `least`, which is `f32` or `f64`, and gives `result`s.
  FloatSum(FloatType least, Type result, Style style)
      : style(style), result(result), least(least) {}

  SmallVector<TypedAttr, 2> getIdentities(TapLimits limits) const override;
  State encode(Emitter &b, Value elements, Value positions,
               TapLimits limits) const override;
  State combine(Emitter &b, ArrayRef<State> states) const override;
  Values finish(Emitter &b, const State &state, ValueRange prepared,
                TapLimits limits) const override;

  std::optional<Combiner> getCombiner() const override { return Combiner::Sum; }
  bool encodesByExtending() const override { return true; }
  bool finishesAsIs(TapLimits limits) const override {
    return getLaneType(limits) == result;
  }

protected:
  /// Rounds an `f32` or `f64` scalar or vector to the result's type.
  Value round(Emitter &b, Value value) const;

  Style style;
  Type result;

private:
  FloatType least;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_REDUCTIONS_FLOATSUM_H
