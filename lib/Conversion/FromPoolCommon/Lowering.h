//===- Lowering.h - What each back end's pattern does -----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_LOWERING_H
#define TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_LOWERING_H

#include "Conversion/FromPoolCommon/Checks.h"
#include "Support/Loops.h"

namespace mlir::pool {

/// Replaces `op`, which is lowerable, by its checks and what `emitResults`
/// emits. That is not called for a pool that is known to be empty.
void lowerPool(RewriterBase &rewriter, PoolOpInterface op, RuntimeChecks checks,
               function_ref<Values(Emitter &, const Job &)> emitResults);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_LOWERING_H
