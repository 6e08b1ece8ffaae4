//===- Reducer.h - A reduction on several vectors ---------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_REDUCER_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_REDUCER_H

#include "Conversion/PoolToVector/VectorPlan.h"

namespace mlir::pool {

/// The states of vectors that are reduced side by side, one after another.
using Bundle = Values;

/// Applies a `Reduction` to each state of a bundle.
class Reducer {
public:
  Reducer(Emitter &b, const Reduction &reduction)
      : b(b), reduction(reduction), parts(reduction.getIdentities({}).size()) {}

  size_t countStates(ArrayRef<Value> bundle) const {
    return bundle.size() / parts;
  }
  State getState(ArrayRef<Value> bundle, size_t index) const {
    return State(bundle.slice(index * parts, parts));
  }

  /// An empty state for each of `lanes`.
  Bundle getIdentity(ArrayRef<int64_t> lanes, Tally tally) const;
  Bundle combine(ArrayRef<Bundle> bundles) const;
  Bundle widen(ArrayRef<Value> bundle, Tally tally) const;
  /// `bundle` where `keep` holds, and empty elsewhere. `keep` is an `i1`, or
  /// one for each lane, or null to keep all.
  Bundle keepIf(Value keep, ArrayRef<Value> bundle, Tally tally) const;
  /// Picks `lanes` of each value of `first` followed by that of `second`.
  Bundle shuffle(ArrayRef<Value> first, ArrayRef<Value> second,
                 ArrayRef<int64_t> lanes) const;

  /// Reduces the taps in `ranges` a block of `chains` at a time. `reduceBlock`
  /// gives a bundle of `lanes` for one, in any types.
  Bundle
  reduceInChains(const Chains &chains, ArrayRef<Interval> ranges,
                 ArrayRef<int64_t> lanes,
                 function_ref<Bundle(ArrayRef<Interval>)> reduceBlock) const;

  Emitter &b;
  const Reduction &reduction;

private:
  size_t parts;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_REDUCER_H
