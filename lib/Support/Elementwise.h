//===- Elementwise.h - Elementwise maps over tensors ------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_ELEMENTWISE_H
#define TOSAPOOL_LIB_SUPPORT_ELEMENTWISE_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// Emits a `linalg.generic` over tensors of one shape. `body` takes an element
/// of each input and gives one of each destination.
SmallVector<Value>
emitParallelGeneric(Emitter &b, ValueRange inputs, ValueRange destinations,
                    function_ref<SmallVector<Value>(ValueRange)> body);

/// Emits a `linalg.generic` that writes `map` of each element of `input` to
/// `destination`, which may be `input` itself.
Value mapElements(Emitter &b, Value input, Value destination,
                  function_ref<Value(Value)> map);

/// Inside a `linalg.generic`, the position in the first `rank` loops.
SmallVector<Index> getLoopPosition(Emitter &b, unsigned rank);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_ELEMENTWISE_H
