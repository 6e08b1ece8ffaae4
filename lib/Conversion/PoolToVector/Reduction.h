//===- Reduction.h - The arithmetic of a pool, on vectors -------*- C++ -*-===//
//
// A kernel decides which taps to combine, and in what order. A Reduction
// decides what combining means, and so is all that differs between ops and
// types.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_REDUCTION_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_REDUCTION_H

#include "Dialect/AxisGeometry.h"
#include "Support/Emitter.h"

#include <functional>
#include <memory>

namespace mlir::pool {

class Reduction {
public:
  /// Turns a whole window's reduction into output elements.
  using Finisher = std::function<Value(Value)>;

  virtual ~Reduction() = default;

  /// The type in which to combine up to `taps` taps, or any number of them.
  virtual Type getLaneType(std::optional<int64_t> taps) const = 0;
  /// Turns input elements into lanes of `laneType`.
  virtual Value encode(Value elements, Type laneType) const = 0;
  virtual Value getIdentity(VectorType type) const = 0;
  /// Whether counting a tap twice does no harm.
  virtual bool isIdempotent() const = 0;

  /// Combines one or more vectors of lanes.
  virtual Value combine(ArrayRef<Value> taps) const = 0;

  /// Emits what finishing the window at `position` needs for all channels.
  virtual Finisher getFinisher(ArrayRef<AxisGeometry> axes,
                               ArrayRef<Index> position) const = 0;
};

std::unique_ptr<Reduction> createReduction(Emitter &b, MaxOp op);
std::unique_ptr<Reduction> createReduction(Emitter &b, AvgOp op);

/// Folds `taps` with the binary op `OpT`, pairwise to keep chains short.
template <typename OpT>
Value combineWith(Emitter &b, ArrayRef<Value> taps) {
  if (taps.size() == 1)
    return taps.front();
  Value left = combineWith<OpT>(b, taps.drop_back(taps.size() / 2));
  return b.emit<OpT>(left,
                     combineWith<OpT>(b, taps.take_back(taps.size() / 2)));
}

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_REDUCTION_H
