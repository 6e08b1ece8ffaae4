//===- Chunks.cpp - Covering a run with whole vectors ---------------------===//

#include "Conversion/PoolToVector/Memory/Chunks.h"

#include "Support/Loops.h"

using namespace mlir;
using namespace mlir::pool;

using ChunksFn = function_ref<void(ArrayRef<Chunk>)>;

/// The fallback for a dynamic range that is shorter than `lanes`. Each is a
/// copy of the code, so only the most useful lengths have one.
static int64_t getNarrower(int64_t lanes) {
  return lanes == 16 || lanes == 8 ? lanes / 2
                                   : llvm::divideCeilSigned(lanes, 4);
}

SmallVector<int64_t> pool::getLanes(ArrayRef<Chunk> chunks) {
  return llvm::map_to_vector(chunks, [](Chunk chunk) { return chunk.lanes; });
}

Index pool::shiftInwards(Index offset, Index length, Interval range) {
  return max(min(offset, range.end - length), range.begin);
}

static SmallVector<Chunk> getChunks(Index offset, int64_t lanes,
                                    int64_t count) {
  return llvm::map_to_vector(llvm::seq(count), [&](int64_t index) {
    return Chunk{offset + index * lanes, lanes};
  });
}

/// A loop over whole groups, then one step for the rest.
static void coverStatic(Emitter &b, Index begin, int64_t length,
                        int64_t maxLanes, int64_t group, ChunksFn body) {
  auto lanes = static_cast<int64_t>(
      llvm::bit_floor<uint64_t>(std::clamp<int64_t>(length, 1, maxLanes)));
  int64_t step = lanes * group;
  int64_t rest = length % step;
  // A lone chunk is better off in the last group than in one of its own.
  if (group > 1 && rest > 0 && rest <= lanes && length > step)
    rest += step;
  Index tail = begin + (length - rest);
  emitFor(b, {begin, tail}, step,
          [&](Index offset) { body(getChunks(offset, lanes, group)); });

  SmallVector<Chunk> chunks = getChunks(tail, lanes, rest / lanes);
  if (rest % lanes != 0) {
    int64_t last = std::max<int64_t>(llvm::PowerOf2Ceil(rest % lanes),
                                     std::min(lanes, kMinLanes));
    chunks.push_back({begin + (length - last), last});
  }
  if (group == 1)
    for (Chunk chunk : chunks)
      body(chunk);
  else if (!chunks.empty())
    body(chunks);
}

/// Picks, at run time, the widest step that the range has room for.
static void coverDynamic(Emitter &b, Interval range, int64_t lanes,
                         int64_t group, ChunksFn body) {
  int64_t step = lanes * group;
  auto loop = [&] {
    emitFor(b, range, step, [&](Index offset) {
      if (step > 1)
        offset = min(offset, range.end - step);
      body(getChunks(offset, lanes, group));
    });
  };
  emitIf(b, Condition(step == 1) | (range.getLength() >= step), loop, [&] {
    coverDynamic(b, range, group > 1 ? lanes : getNarrower(lanes), /*group=*/1,
                 body);
  });
}

/// Steps that are all equally long, over a range of static `length`.
static void coverInOneLoop(Emitter &b, Interval range, int64_t length,
                           int64_t maxLanes, int64_t maxGroup, ChunksFn body) {
  auto lanes = static_cast<int64_t>(llvm::bit_floor<uint64_t>(
      length < std::min(kMinLanes, maxLanes) ? 1 : std::min(length, maxLanes)));
  // A step costs its chunks, and about one and a half more.
  int64_t count = llvm::divideCeilSigned(length, lanes);
  auto getCost = [&](int64_t group) {
    return llvm::divideCeilSigned(count, group) * (2 * group + 3);
  };
  int64_t group = 1;
  for (int64_t other : llvm::seq_inclusive<int64_t>(1, maxGroup))
    if (getCost(other) < getCost(group))
      group = other;
  int64_t step = std::clamp<int64_t>(length, 1, lanes * group);
  emitFor(b, range, step, [&](Index offset) {
    SmallVector<Chunk> chunks =
        getChunks(min(offset, range.end - step), lanes, group);
    chunks.back().offset = chunks.front().offset + (step - lanes);
    body(chunks);
  });
}

void pool::forEachChunk(Emitter &b, Interval range, int64_t maxLanes,
                        int64_t group, Tail tail, ChunksFn body) {
  std::optional<int64_t> length = range.getLength().getConstant();
  if (!length)
    coverDynamic(b, range, maxLanes, group, body);
  else if (tail == Tail::Shared)
    coverInOneLoop(b, range, *length, maxLanes, group, body);
  else
    coverStatic(b, range.begin, std::max<int64_t>(*length, 0), maxLanes, group,
                body);
}

void pool::forEachChunk(Emitter &b, Interval range, int64_t maxLanes,
                        function_ref<void(Chunk)> body, Tail tail) {
  forEachChunk(b, range, maxLanes, /*group=*/1, tail,
               [&](ArrayRef<Chunk> chunks) { body(chunks.front()); });
}
