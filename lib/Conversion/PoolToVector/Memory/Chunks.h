//===- Chunks.h - Covering a run with whole vectors -------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_CHUNKS_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_CHUNKS_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// Vectors of fewer lanes are slower than scalars.
inline constexpr int64_t kMinLanes = 4;

/// A run of `lanes` elements.
struct Chunk {
  Index offset;
  int64_t lanes;
};

SmallVector<int64_t> getLanes(ArrayRef<Chunk> chunks);

/// Covers `range` with chunks whose lengths are powers of two up to `maxLanes`,
/// about `group` of them at a time. There are no masks, which many targets
/// would scalarize: the last chunk moves back to overlap the one before, and a
/// short range takes shorter chunks.
void forEachChunk(Emitter &b, Interval range, int64_t maxLanes, int64_t group,
                  function_ref<void(ArrayRef<Chunk>)> body);

/// The same for a static `range`, with one copy of `body`. Every step is
/// equally long, and the last overlaps the one before.
void coverInOneLoop(Emitter &b, Interval range, int64_t maxLanes,
                    int64_t maxGroup, function_ref<void(ArrayRef<Chunk>)> body);

/// Covers `range` one chunk at a time.
void forEachChunk(Emitter &b, Interval range, int64_t maxLanes,
                  function_ref<void(Chunk)> body);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_CHUNKS_H
