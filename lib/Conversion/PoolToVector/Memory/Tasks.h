//===- Tasks.h - Sharing a pool among threads -------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_TASKS_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_TASKS_H

#include "Conversion/PoolToVector/Kernels/Kernel.h"

namespace mlir::pool {

/// Emits `body` for one task that is all of `view`, or with a `grain` in an
/// `scf.forall` for many. `tensors` are the flat results, which it gives back
/// filled.
Values forEachTask(Emitter &b, const View &view, std::optional<Grain> grain,
                   ValueRange tensors,
                   function_ref<void(const Task &, BufferGroup &)> body);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_TASKS_H
