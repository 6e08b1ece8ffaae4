//===- Patterns.h - The patterns of `pool-fuse` -----------------*- C++ -*-===//
//
// A pattern that finds a neighbor of its own kind, and must leave it, declines
// with an `unsupported` reason. That text is what `explain` tells the user.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_PATTERNS_H
#define TOSAPOOL_LIB_TRANSFORMS_PATTERNS_H

#include "Support/Explain.h"

namespace mlir::pool {

/// Pads, concats and slices before a pool.
void populateBorderPatterns(RewritePatternSet &patterns, bool explain);
/// Transposes before and after it.
void populatePermutationPatterns(RewritePatternSet &patterns, bool explain);
/// A division after a sum.
void populateScalingPatterns(RewritePatternSet &patterns, bool explain);
/// Reductions that are pools.
void populateReductionPatterns(RewritePatternSet &patterns, bool explain);
/// Elementwise ops before and after it.
void populateElementwisePatterns(RewritePatternSet &patterns, bool explain);
/// A concat after a pool.
void populateConcatPatterns(RewritePatternSet &patterns, bool explain);

/// Above the canonicalizations, which would leave an identity's transposes.
constexpr unsigned kFusionBenefit = 3;

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_PATTERNS_H
