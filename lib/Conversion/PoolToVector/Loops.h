//===- Loops.h - Loops that update tensors in place -------------*- C++ -*-===//
//
// A Buffer holds the latest value of a tensor, and the loops here thread it
// through their regions. Kernels read as imperative code, and bufferize in
// place.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_LOOPS_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_LOOPS_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// A run of `lanes` elements along the innermost axis.
struct Chunk {
  Index offset;
  int64_t lanes;
};

struct Buffer {
  Value read(Emitter &b, ArrayRef<Index> position, int64_t lanes) const;
  void write(Emitter &b, ArrayRef<Index> position, Value vector);

  /// Null for a buffer that a kernel has no use for.
  Value tensor;
  /// If `tensor` is a slice, where it starts in the whole.
  SmallVector<Index> origin = {};
};

/// Emits `body` for each `step` in `range`. It may write to `buffers`.
void emitFor(Emitter &b, Interval range, Index step, ArrayRef<Buffer *> buffers,
             function_ref<void(Index)> body);

/// Emits `body` for each position below `size` that is not in `gap`.
void emitForAround(Emitter &b, Index size, Interval gap,
                   ArrayRef<Buffer *> buffers, function_ref<void(Index)> body);

void emitIf(Emitter &b, Value condition, ArrayRef<Buffer *> buffers,
            function_ref<void()> thenBody, function_ref<void()> elseBody);

/// Covers `range` with chunks whose lengths are powers of two up to `maxLanes`,
/// about `group` of them at a time. There are no masks, which many targets
/// would scalarize: the last chunk moves back to overlap the one before, and a
/// short range takes shorter chunks.
void forEachChunk(Emitter &b, Interval range, int64_t maxLanes, int64_t group,
                  ArrayRef<Buffer *> buffers,
                  function_ref<void(ArrayRef<Chunk>)> body);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_LOOPS_H
