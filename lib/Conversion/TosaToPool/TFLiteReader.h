//===- TFLiteReader.h - Reading a pool of TFLite ----------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOSATOPOOL_TFLITEREADER_H
#define TOSAPOOL_LIB_CONVERSION_TOSATOPOOL_TFLITEREADER_H

#include "Conversion/ToPoolCommon/PoolBuilder.h"

namespace mlir::pool {

/// Reads `tfl.max_pool_2d`, `tfl.average_pool_2d` or `tfl.l2_pool_2d`, with its
/// activation.
FailureOr<SourcePool> readTFLitePool(Reason &why, Operation *op);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOSATOPOOL_TFLITEREADER_H
