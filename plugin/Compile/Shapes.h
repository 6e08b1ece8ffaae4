//===- Shapes.h - The types at a function's edges ---------------*- C++ -*-===//
//-*-===//

#ifndef TOSAPOOL_PLUGIN_COMPILE_SHAPES_H
#define TOSAPOOL_PLUGIN_COMPILE_SHAPES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pool {

/// Gives each function of `module` builtin tensors where Torch's stood, and a
/// builtin return where ONNX's stood.
void useBuiltinEdges(ModuleOp module);

/// Gives each argument of `function` the sizes in one of `shapes`, such as
/// `1x96`.
LogicalResult fixShapes(func::FuncOp function, ArrayRef<std::string> shapes);

/// Makes every tensor in `module`, and each function's results, as static as
/// the arguments imply. Emits an error for an op that those sizes do not suit.
LogicalResult refineShapes(ModuleOp module);

} // namespace mlir::pool

#endif // TOSAPOOL_PLUGIN_COMPILE_SHAPES_H
