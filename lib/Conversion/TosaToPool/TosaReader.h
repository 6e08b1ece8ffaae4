//===- TosaReader.h - Reading and verifying a TOSA pool ---------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOSATOPOOL_TOSAREADER_H
#define TOSAPOOL_LIB_CONVERSION_TOSATOPOOL_TOSAREADER_H

#include "Conversion/ToPoolCommon/PoolBuilder.h"

namespace mlir::pool {

/// The names of the pools of TOSA 1.0 and 1.1, and of those that TFLite's
/// converter leaves among them.
ArrayRef<StringLiteral> getTosaPoolNames();

/// Reads `op`, which has one of those names. With no emitter it leaves out the
/// zero points, and run-time numbers are unknown.
FailureOr<SourcePool> readTosaPool(Reason &why, Operation *op, Emitter *b);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOSATOPOOL_TOSAREADER_H
