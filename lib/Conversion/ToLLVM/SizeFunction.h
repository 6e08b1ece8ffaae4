//===- SizeFunction.h - The sizes of a function's results -------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOLLVM_SIZEFUNCTION_H
#define TOSAPOOL_LIB_CONVERSION_TOLLVM_SIZEFUNCTION_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pool {

/// If `function`, called `f`, has a dynamic size, adds `f_sizes`. That takes
/// the dynamic sizes of the arguments, and a buffer for those of the results.
/// Emits an error if the former do not determine the latter.
LogicalResult addSizeFunction(func::FuncOp function, SymbolTable &symbols);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOLLVM_SIZEFUNCTION_H
