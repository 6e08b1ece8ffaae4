//===- IntegerAverage.h - TOSA's rounding of a mean -------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_REDUCTIONS_INTEGERAVERAGE_H
#define TOSAPOOL_LIB_REDUCTIONS_INTEGERAVERAGE_H

#include "Reductions/Reduction.h"

namespace mlir::pool {

/// Turns sums of `count` integers into averages:
///
///   clamp(round((sum - count * input_zp) * m) + output_zp)
///
/// where `m` is a little over `1 / count`, so that halves round away from 0.
/// The plain style uses TOSA's own `m`. The tuned one uses the narrowest
/// arithmetic that gives the same results for windows of up to `maxTaps` taps.
class IntegerAverage {
public:
  IntegerAverage(const PoolSpec &spec, Type element, Arithmetic arithmetic);

  /// The narrowest type that holds a sum of `maxTaps` elements, each less a
  /// zero point.
  IntegerType getSumType(int64_t maxTaps) const;
  /// Padding that is counted is the input's zero, not 0. So the zero point then
  /// comes off each tap, where otherwise it comes off their sum.
  bool offsetsEachTap() const { return countsPadding && !zeroPoints.empty(); }
  Value encode(Emitter &b, Value elements, int64_t maxTaps) const;
  /// The part that depends on the divisor alone.
  Values prepare(Emitter &b, Divisor divisor, int64_t maxTaps) const;
  Value divide(Emitter &b, Value sum, ValueRange prepared) const;

private:
  /// A bound on the magnitude of such a sum.
  int64_t getMaxSum(int64_t maxTaps) const;
  bool offsetsSum() const { return !countsPadding && !zeroPoints.empty(); }
  /// The zero point `which`, as elements of `type`.
  Value getZeroPoint(Emitter &b, unsigned which, Type type) const;
  Values getMultiplier(Emitter &b, Divisor divisor, int64_t maxTaps) const;

  Type element;
  bool isUnsigned, countsPadding;
  Arithmetic arithmetic;
  SmallVector<Value, 2> zeroPoints;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_REDUCTIONS_INTEGERAVERAGE_H
