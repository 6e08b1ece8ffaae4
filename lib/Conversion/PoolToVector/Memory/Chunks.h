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

// No kernel masks the end of a range, as many targets would then store a lane
// at a time. The last step shifts inwards instead, and computes some outputs
// twice.

/// Where a step of `length` starts that would start at `offset`, once it is
/// shifted inwards to end with `range`. It starts no earlier than `range`.
Index shiftInwards(Index offset, Index length, Interval range);

/// What the last step over a range does.
enum class Tail : uint8_t {
  /// It has a copy of the code that takes just what is left.
  Shorter,
  /// It is as long as the others, so that they share their code. A range of
  /// dynamic length still needs copies for when it is shorter than one step.
  Shared
};

/// Covers `range` with chunks whose lengths are powers of two up to `maxLanes`,
/// about `group` of them at a time.
void forEachChunk(Emitter &b, Interval range, int64_t maxLanes, int64_t group,
                  Tail tail, function_ref<void(ArrayRef<Chunk>)> body);

/// Covers `range` one chunk at a time.
void forEachChunk(Emitter &b, Interval range, int64_t maxLanes,
                  function_ref<void(Chunk)> body, Tail tail = Tail::Shorter);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_CHUNKS_H
