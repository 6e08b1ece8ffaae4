//===- Job.h - One pool, as a back end sees it ------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_JOB_H
#define TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_JOB_H

#include "Dialect/PoolGeometry.h"
#include "Dialect/PoolSpec.h"
#include "Reductions/Reduction.h"

namespace mlir::pool {

/// A pool and its sizes. A planner gets one in which whatever is dynamic is
/// unknown, and an emitter one in which that is a value.
struct Job {
  Job(PoolSpec spec, TypedValue<RankedTensorType> input, PoolGeometry geometry);

  /// For planning.
  static Job read(PoolOpInterface op);

  /// The type of the taps, which is what `before` gives.
  Type getElementType() const {
    return spec.before.getResultType(input.getType().getElementType());
  }
  std::unique_ptr<Reduction> createReduction(Arithmetic arithmetic) const {
    return Reduction::create(spec, getElementType(), arithmetic);
  }
  /// Whether `before` or `after` has an input of that `reach`.
  bool reads(Reach reach) const {
    return spec.before.reads(reach) || spec.after.reads(reach);
  }
  /// The destination of the result `index`, or null.
  Value getDestination(unsigned index) const {
    return spec.destinations.empty() ? nullptr : spec.destinations[index];
  }
  /// The element type of each result.
  SmallVector<Type, 2> getResultElements() const;

  /// Whether the input might be empty along an axis that still has windows.
  bool mayBeEmpty = false;
  PoolSpec spec;
  TypedValue<RankedTensorType> input;
  PoolGeometry geometry;

  // The rest is for emitting.

  /// The shape of the results, which is what their types and destinations
  /// state.
  SmallVector<Index> resultShape;
  /// Whether the geometry gives that shape. Code motion may take the pool away
  /// from its assertions, so it must not touch memory unless this holds.
  Condition isSafe = true;
};

/// The window of `spec`, which was read from `op`, with its numbers forced to
/// keep the rules. The assertions say if they did not.
MixedWindow getLegalWindow(PoolOpInterface op, const PoolSpec &spec);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_JOB_H
