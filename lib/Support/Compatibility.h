//===- Compatibility.h - What differs between MLIR 21 and 22 ----*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_COMPATIBILITY_H
#define TOSAPOOL_LIB_SUPPORT_COMPATIBILITY_H

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/Config/llvm-config.h"

namespace mlir::pool {

inline bool ignoresNaN(tosa::MaxPool2dOp op) {
#if LLVM_VERSION_MAJOR >= 22
  return op.getNanMode() == tosa::NanPropagationMode::IGNORE;
#else
  return op.getNanMode() == "IGNORE";
#endif
}

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_COMPATIBILITY_H
