//===- Unpools.h - torch-mlir's unpools -------------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_UNPOOLS_H
#define TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_UNPOOLS_H

#include "Conversion/ToPoolCommon/OnnxReader.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::pool {

/// The name of the operator that `op` stands for, if it is a `torch.operator`.
StringRef getWrappedName(Operation *op);
OnnxSpelling getTorchSpellingOfOnnx();

/// Whether `op` is one of Torch's unpools, or ONNX's.
bool isTorchUnpool(Operation *op);

void populateUnpoolPatterns(RewritePatternSet &patterns);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_UNPOOLS_H
