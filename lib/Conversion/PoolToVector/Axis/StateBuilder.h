//===- StateBuilder.h - A reduction on several vectors ----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_STATEBUILDER_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_STATEBUILDER_H

#include "Reductions/Reduction.h"

namespace mlir::pool {

/// The states of vectors that are reduced side by side, one after another.
using StateList = Values;

/// The length for a vector of `lanes` that goes from one block to another. LLVM
/// moves one of any other length a lane at a time.
inline int64_t getCarriedLanes(int64_t lanes) {
  return static_cast<int64_t>(llvm::PowerOf2Ceil(lanes));
}

/// Applies a `Reduction` to each state of a list.
class StateBuilder {
public:
  StateBuilder(Emitter &b, const Reduction &reduction)
      : b(b), reduction(reduction), parts(reduction.getIdentities({}).size()) {}

  size_t countStates(ArrayRef<Value> list) const { return list.size() / parts; }
  State getState(ArrayRef<Value> list, size_t index) const {
    return State(list.slice(index * parts, parts));
  }

  /// An empty state for each of `lanes`.
  StateList getIdentity(ArrayRef<int64_t> lanes, TapLimits limits) const;
  StateList combine(ArrayRef<StateList> lists) const;
  StateList widen(ArrayRef<Value> list, TapLimits limits) const;
  /// `list` where `keep` holds, and empty elsewhere. `keep` is an `i1`, or
  /// one for each lane, or null to keep all.
  StateList keepIf(Value keep, ArrayRef<Value> list, TapLimits limits) const;
  /// Picks `lanes` of each value of `first` followed by that of `second`.
  StateList shuffle(ArrayRef<Value> first, ArrayRef<Value> second,
                    ArrayRef<int64_t> lanes) const;
  /// The first `lanes` of each vector, with poison for any that it lacks.
  StateList fit(ArrayRef<Value> list, int64_t lanes) const;

  Emitter &b;
  const Reduction &reduction;

private:
  size_t parts;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_STATEBUILDER_H
