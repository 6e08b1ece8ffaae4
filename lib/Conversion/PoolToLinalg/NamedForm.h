//===- NamedForm.h - A pool as named ops ------------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_NAMEDFORM_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_NAMEDFORM_H

#include "Conversion/FromPoolCommon/Job.h"
#include "Support/Emitter.h"

namespace mlir::pool {

/// Emits `job` as a pad and one named op over the `clipped` axes, or a chain of
/// them if that pays and it `separates`. An elementwise map goes before or
/// after where the named ops alone would not do.
Value emitNamedForm(Emitter &b, const Job &job, ArrayRef<AxisGeometry> clipped,
                    bool separates, Value destination);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_NAMEDFORM_H
