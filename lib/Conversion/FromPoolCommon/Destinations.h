//===- Destinations.h - Results that are only stored ------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_DESTINATIONS_H
#define TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_DESTINATIONS_H

#include "Conversion/FromPoolCommon/Job.h"

namespace mlir::pool {

/// Gives `job` a destination for each result of `op` that is only stored: into
/// a slice of a tensor, or into the caller's buffer. `b` may move down the
/// block, to where those are known.
void adoptDestinations(RewriterBase &rewriter, Emitter &b, PoolOpInterface op,
                       Job &job);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_DESTINATIONS_H
