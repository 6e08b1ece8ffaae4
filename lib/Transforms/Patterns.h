//===- Patterns.h - The patterns of `pool-fuse` -----------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_PATTERNS_H
#define TOSAPOOL_LIB_TRANSFORMS_PATTERNS_H

#include "TosaPool/Dialect/Pool.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::pool {

/// Pads, concats and slices before a pool.
void populateBorderPatterns(RewritePatternSet &patterns);
/// Transposes before and after it.
void populatePermutationPatterns(RewritePatternSet &patterns);
/// A division after a sum.
void populateScalingPatterns(RewritePatternSet &patterns);
/// Reductions that are global pools.
void populateReductionPatterns(RewritePatternSet &patterns);

/// Elementwise ops before and after it.
void populateElementwisePatterns(RewritePatternSet &patterns);
/// Records for `explain` why each such op that is left beside `pool` is.
void noteUnfusedNeighbors(PoolOpInterface pool);
/// A concat after a pool.
void populateConcatPatterns(RewritePatternSet &patterns);

/// Above the canonicalizations, which would leave an identity's transposes.
constexpr unsigned kFusionBenefit = 2;

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_PATTERNS_H
