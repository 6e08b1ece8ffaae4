//===- Rules.h - What makes a pool valid ------------------------*- C++ -*-===//
//
// The verifier's rules, as functions of a PoolSpec and of types, so that a
// pattern can apply them before it builds anything.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_DIALECT_RULES_H
#define TOSAPOOL_LIB_DIALECT_RULES_H

#include "Dialect/PoolSpec.h"
#include "Support/Reason.h"

namespace mlir::pool {

/// Checks the numbers of `window`, as far as they are known.
LogicalResult verifyWindow(Reason &why, MixedWindow window);

/// Checks that the operand or result `role` has the rank that a kernel over
/// `numAxes` axes needs.
LogicalResult verifyRank(Reason &why, StringRef role, size_t rank,
                         size_t numAxes, bool hasBatch = true);

/// Checks the window of `spec`, and that it fits `input` and gives `result`, as
/// far as they are known. Returns `result`, made as static as `input` allows.
FailureOr<SmallVector<Index>> verifyShapes(Reason &why, const PoolSpec &spec,
                                           ArrayRef<Index> input,
                                           ArrayRef<Index> result);

/// Checks that the op of `spec`, with its options, takes `element`s.
LogicalResult verifyElements(Reason &why, const PoolSpec &spec, Type element);

/// An encoding, such as a sparse one, could change what indexing means.
LogicalResult verifyNoEncoding(Reason &why, TypeRange types);

/// All of the above, for a pool from `input` to the sizes that `result` states.
FailureOr<SmallVector<Index>> verifyPool(Reason &why, const PoolSpec &spec,
                                         RankedTensorType input,
                                         ArrayRef<Index> result);

/// Checks the types of an unpool over `numAxes` axes.
LogicalResult verifyUnpool(Reason &why, RankedTensorType input,
                           RankedTensorType indices, RankedTensorType result,
                           size_t numAxes);

constexpr StringLiteral kDestinationRule =
    "the destination must have the shape of the result";
/// The rule that the input is long enough along `axis`.
std::string describeFit(const PoolSpec &spec, unsigned axis);

/// Emits a `pool.assert`, unless `condition` is known to hold.
void requireAtRunTime(Emitter &b, Condition condition, const Twine &message,
                      bool isStrict = false);

// TOSA's rules. The verifier does not apply them, as they hold only for some
// pools with `exact` rounding.

/// Whether the rule on pads holds for `window`. Fusing may give a static window
/// longer pads.
inline bool hasRunTimePadRule(WindowAttr window) {
  return window.getRounding() == Rounding::Exact && countValues(window) > 0;
}
/// Whether each pad of `axis` is below its kernel.
Condition hasPadsBelowKernel(const MixedAxis &axis);
std::string describePadRule(unsigned axis, unsigned numAxes);
LogicalResult verifyPadsBelowKernel(Reason &why, const MixedWindow &window);

std::string describeRemainder(const MixedWindow &window, unsigned axis);
/// Emits the rule on remainders for an `input`, for a pool that is about to
/// lose its exact rounding.
void requireNoRemainder(Emitter &b, const PoolSpec &spec,
                        ArrayRef<Index> input);
/// Checks that no stride leaves a remainder of `input`, where it fits.
LogicalResult verifyNoRemainder(Reason &why, const PoolSpec &spec,
                                ArrayRef<Index> input);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_RULES_H
