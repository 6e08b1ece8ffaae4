//===- Lowering.h - What each back end's pattern does -----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_LOWERING_H
#define TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_LOWERING_H

#include "Conversion/FromPoolCommon/Checks.h"
#include "Support/Loops.h"

namespace mlir::pool {

/// Replaces `op`, which is lowerable, by its checks and what `emitResults`
/// emits. Those may be more or less static than the results of `op`.
void lowerPool(RewriterBase &rewriter, PoolOpInterface op, RuntimeChecks checks,
               function_ref<Values(Emitter &, const Job &)> emitResults);

/// For each result of `job`, its destination or else a new tensor of `shape`.
Values getOrCreateDestinations(Emitter &b, const Job &job,
                               ArrayRef<Index> shape);

/// Adds the patterns that both back ends have: for `pool.assert` and
/// `pool.max_unpool`.
void populateSharedPatterns(RewritePatternSet &patterns, RuntimeChecks checks);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_LOWERING_H
