//===- Reductions.h - onnx-mlir's global pools ------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_ONNXTOPOOL_REDUCTIONS_H
#define TOSAPOOL_LIB_CONVERSION_ONNXTOPOOL_REDUCTIONS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::pool {

/// Whether `op` is a mean or a max over exactly the spatial axes, which is what
/// onnx-mlir rewrites a global pool into.
bool isGlobalReduction(Operation *op);

void populateGlobalReductionPatterns(RewritePatternSet &patterns);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_ONNXTOPOOL_REDUCTIONS_H
