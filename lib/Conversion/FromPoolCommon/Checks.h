//===- Checks.h - The rules that a back end enforces ------------*- C++ -*-===//
//
// What would be an error at compile time is an assertion where it is dynamic.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_CHECKS_H
#define TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_CHECKS_H

#include "Conversion/FromPoolCommon/Job.h"
#include "Support/Reason.h"
#include "TosaPool/Conversion/Passes.h"

namespace mlir::pool {

/// With elements of up to 8 bytes, the size in bytes then fits 63 bits.
constexpr int64_t kMaxElements = (int64_t{1} << 60) - 1;

/// Asserts `condition`, unless `checks` are off, and gives it back.
Condition require(Emitter &b, RuntimeChecks checks, Condition condition,
                  const Twine &message);

/// Checks what the verifier does not: operands that have turned out constant,
/// sizes in bytes, and what only `checks` forbids.
LogicalResult verifyLowerable(Reason &why, PoolOpInterface op,
                              RuntimeChecks checks);

/// Emits the assertions of `op`, and gives its job.
///
/// Code motion may hoist the pool and leave them behind. So where one would
/// fail, the job has no outputs, or harmless ones.
Job emitChecks(Emitter &b, PoolOpInterface op, RuntimeChecks checks);

/// Adds the pattern that lowers `pool.assert`.
void populateAssertPatterns(RewritePatternSet &patterns, RuntimeChecks checks);

/// Asserts that the destinations of `job`, and what its maps read, have the
/// sizes that it needs.
void emitOperandChecks(Emitter &b, Job &job, RuntimeChecks checks);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_CHECKS_H
