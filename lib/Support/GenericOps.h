//===- GenericOps.h - Elementwise linalg.generic ops ------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_GENERICOPS_H
#define TOSAPOOL_LIB_SUPPORT_GENERICOPS_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// Takes a position and an element of each input, and gives one of each output.
using ElementsFn =
    function_ref<SmallVector<Value>(ArrayRef<Index>, ValueRange)>;

/// Emits a `linalg.generic` over tensors of one shape.
SmallVector<Value> emitElementwise(Emitter &b, ValueRange inputs,
                                   ValueRange destinations, ElementsFn body);

/// Emits a new tensor of `elementType` that holds `map` of each of `input`.
Value mapElements(Emitter &b, Value input, Type elementType,
                  function_ref<Value(Value)> map);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_GENERICOPS_H
