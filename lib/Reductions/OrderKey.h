//===- OrderKey.h - Integers that sort as floats do -------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_REDUCTIONS_ORDERKEY_H
#define TOSAPOOL_LIB_REDUCTIONS_ORDERKEY_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// A map from the bits of a float to a signed integer of its width that keeps
/// the order of numbers, and puts every NaN at one end. An integer max of keys
/// is then a float max that ignores or propagates NaN.
class OrderKey {
public:
  OrderKey(FloatType type, bool ignoresNaN);

  IntegerType getKeyType() const;
  /// Both take a scalar or a vector.
  Value encode(Emitter &b, Value value) const;
  Value decode(Emitter &b, Value key) const;

private:
  /// Reverses the order of the negative numbers, with the lowest on the lowest
  /// integer. Negative NaNs wrap around onto the positive ones, at the top. On
  /// its own results, it is its own inverse.
  Value reflectNegatives(Emitter &b, Value bits) const;

  FloatType type;
  int64_t highest;
  /// Wraps the NaNs on to the bottom, if they are to be ignored.
  int64_t rotation;
};

/// The bits of the highest number of `type`. Every magnitude above it is a NaN.
int64_t getHighestBits(FloatType type);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_REDUCTIONS_ORDERKEY_H
