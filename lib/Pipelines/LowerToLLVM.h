//===- LowerToLLVM.h - From tensors to the LLVM dialect ---------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_PIPELINES_LOWERTOLLVM_H
#define TOSAPOOL_LIB_PIPELINES_LOWERTOLLVM_H

#include "TosaPool/Pipelines.h"
#include <string>

namespace mlir::pool {

/// What is wrong with `options`, or nothing.
std::string findFault(const LLVMPipelineOptions &options);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_PIPELINES_LOWERTOLLVM_H
