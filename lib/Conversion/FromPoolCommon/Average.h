//===- Average.h - An average's divisor and integer rounding ----*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_AVERAGE_H
#define TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_AVERAGE_H

#include "Dialect/AxisGeometry.h"
#include "Support/Emitter.h"

namespace mlir::pool {

/// `f32`, or `f64` for `f64`. Narrower floats cannot hold a large count.
FloatType getWideFloatType(Type element);

/// What `op` divides the window at the spatial `position` of the output by.
/// It is never zero, and is constant where every window is whole.
Index getDivisor(AvgOp op, ArrayRef<AxisGeometry> axes,
                 ArrayRef<Index> position);

/// Stretches a scalar to the shape of `like`, if that is a vector.
Value broadcastLike(Emitter &b, Value scalar, Value like);

/// Turns sums of `count` integers into averages:
///
///   clamp(((sum - count * input_zp) * m + 2^(p - 1) >> p) + output_zp)
///
/// where `m` is a little over `2^p / count`, so that halves round away from 0.
class IntegerAverage {
public:
  /// Emits the part that depends on `count` alone. Given `maxCount`, a bound on
  /// `count`, it uses the narrowest arithmetic that has the same results.
  IntegerAverage(Emitter &b, AvgOp op, Index count,
                 std::optional<int64_t> maxCount = std::nullopt);

  /// `sum` is a scalar or a vector, of `getSumType(element, maxCount)`.
  Value divide(Value sum) const;

  /// The narrowest type that holds a sum of `maxCount` elements, each less a
  /// zero point.
  static IntegerType getSumType(Type element, std::optional<int64_t> maxCount);

private:
  Value scale(Value sum) const;

  Emitter &b;
  Type element;
  bool isUnsigned;
  Value inputOffset, outputOffset;
  Value multiplier, shift;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_AVERAGE_H
