//===- Passes.h - Passes that are no conversion -----------------*- C++ -*-===//

#ifndef TOSAPOOL_TRANSFORMS_PASSES_H
#define TOSAPOOL_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pool {

#define GEN_PASS_DECL
#include "TosaPool/Transforms/Passes.h.inc"

} // namespace mlir::pool

#endif // TOSAPOOL_TRANSFORMS_PASSES_H
