//===- Header.h - The C declarations of a module's functions ----*- C++ -*-===//

#ifndef TOSAPOOL_PLUGIN_COMPILE_HEADER_H
#define TOSAPOOL_PLUGIN_COMPILE_HEADER_H

#include "CodeGen.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pool {

/// The functions that a caller gets.
SmallVector<func::FuncOp> getPublicFunctions(ModuleOp module);

/// Emits an error unless C can spell the name and the types of each public
/// function. Has each extend a narrow scalar result, as a C caller expects.
LogicalResult prepareForC(ModuleOp module);

/// The header for the `object` that was made of `module`. Nothing from the
/// input gets into it but names that `prepareForC` passed, and numbers.
std::string writeHeader(ModuleOp module, const Object &object);

} // namespace mlir::pool

#endif // TOSAPOOL_PLUGIN_COMPILE_HEADER_H
