//===- Loops.cpp - Loops that update tensors in place ---------------------===//

#include "Conversion/PoolToVector/Loops.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

using ChunksFn = function_ref<void(ArrayRef<Chunk>)>;

/// How much narrower each fallback for a short dynamic range is.
static constexpr int64_t kNarrowing = 4;

static SmallVector<Value> getIndices(Emitter &b, const Buffer &buffer,
                                     ArrayRef<Index> position) {
  SmallVector<Index> local(position);
  for (auto [index, start] : llvm::zip(local, buffer.origin))
    index = index - start;
  return b.materialize(local);
}

Value Buffer::read(Emitter &b, ArrayRef<Index> position, int64_t lanes) const {
  Type element = getElementTypeOrSelf(tensor);
  Value unusedPadding = b.constant(element, b.getZeroAttr(element));
  return vector::TransferReadOp::create(b, VectorType::get(lanes, element),
                                        tensor, getIndices(b, *this, position),
                                        unusedPadding,
                                        /*inBounds=*/ArrayRef(true));
}

void Buffer::write(Emitter &b, ArrayRef<Index> position, Value vector) {
  tensor = vector::TransferWriteOp::create(b, vector, tensor,
                                           getIndices(b, *this, position),
                                           /*inBounds=*/ArrayRef(true))
               .getResult();
}

static SmallVector<Value> getTensors(ArrayRef<Buffer *> buffers) {
  return llvm::map_to_vector(buffers,
                             [](Buffer *buffer) { return buffer->tensor; });
}

static void setTensors(ArrayRef<Buffer *> buffers, ValueRange tensors) {
  for (auto [buffer, tensor] : llvm::zip_equal(buffers, tensors))
    buffer->tensor = tensor;
}

void pool::emitFor(Emitter &b, Interval range, Index step,
                   ArrayRef<Buffer *> buffers, function_ref<void(Index)> body) {
  std::optional<int64_t> length = (range.end - range.begin).getConstant();
  if (length && *length <= 0)
    return;
  if (length && length <= step.getConstant()) {
    body(range.begin);
    return;
  }
  SmallVector<Value> bounds = b.materialize({range.begin, range.end, step});
  auto loop = scf::ForOp::create(
      b, bounds[0], bounds[1], bounds[2], getTensors(buffers),
      [&](OpBuilder &, Location, Value index, ValueRange tensors) {
        setTensors(buffers, tensors);
        body(Index(b, index));
        scf::YieldOp::create(b, getTensors(buffers));
      });
  setTensors(buffers, loop.getResults());
}

void pool::emitForAround(Emitter &b, Index size, Interval gap,
                         ArrayRef<Buffer *> buffers,
                         function_ref<void(Index)> body) {
  // One loop serves both sides, so that `body` is emitted once.
  Index length = gap.end - gap.begin;
  emitFor(b, {0, size - length}, 1, buffers, [&](Index index) {
    Index isAfter = min(max(index - gap.begin + 1, 0), 1);
    body(index + isAfter * length);
  });
}

void pool::emitIf(Emitter &b, Value condition, ArrayRef<Buffer *> buffers,
                  function_ref<void()> thenBody,
                  function_ref<void()> elseBody) {
  if (APInt known; matchPattern(condition, m_ConstantInt(&known))) {
    (known.isZero() ? elseBody : thenBody)();
    return;
  }
  SmallVector<Value> before = getTensors(buffers);
  auto emitBranch = [&](function_ref<void()> body) {
    setTensors(buffers, before);
    body();
    scf::YieldOp::create(b, getTensors(buffers));
  };
  auto branch = scf::IfOp::create(
      b, condition, [&](OpBuilder &, Location) { emitBranch(thenBody); },
      [&](OpBuilder &, Location) { emitBranch(elseBody); });
  setTensors(buffers, branch.getResults());
}

static SmallVector<Chunk> getChunks(Index offset, int64_t lanes,
                                    int64_t count) {
  return llvm::map_to_vector(llvm::seq(count), [&](int64_t index) {
    return Chunk{offset + index * lanes, lanes};
  });
}

/// A loop over whole groups, then one step for the rest.
static void coverStatic(Emitter &b, Index begin, int64_t length,
                        int64_t maxLanes, int64_t group,
                        ArrayRef<Buffer *> buffers, ChunksFn body) {
  auto lanes = static_cast<int64_t>(
      llvm::bit_floor<uint64_t>(std::clamp<int64_t>(length, 1, maxLanes)));
  int64_t step = lanes * group;
  int64_t rest = length % step;
  // A lone chunk is better off in the last group than in one of its own.
  if (group > 1 && rest > 0 && rest <= lanes && length > step)
    rest += step;
  Index tail = begin + (length - rest);
  emitFor(b, {begin, tail}, step, buffers,
          [&](Index offset) { body(getChunks(offset, lanes, group)); });

  SmallVector<Chunk> chunks = getChunks(tail, lanes, rest / lanes);
  if (rest % lanes != 0) {
    auto last = static_cast<int64_t>(llvm::PowerOf2Ceil(rest % lanes));
    chunks.push_back({begin + (length - last), last});
  }
  if (!chunks.empty())
    body(chunks);
}

/// Picks, at run time, the widest step that the range has room for.
static void coverDynamic(Emitter &b, Interval range, int64_t lanes,
                         int64_t group, ArrayRef<Buffer *> buffers,
                         ChunksFn body) {
  int64_t step = lanes * group;
  auto loop = [&] {
    emitFor(b, range, step, buffers, [&](Index offset) {
      if (step > 1)
        offset = min(offset, range.end - step);
      body(getChunks(offset, lanes, group));
    });
  };
  if (step == 1) {
    loop();
    return;
  }
  Value fits =
      b.compare(arith::CmpIPredicate::sge, range.end - range.begin, step);
  emitIf(b, fits, buffers, loop, [&] {
    int64_t narrower =
        group > 1 ? lanes : llvm::divideCeilSigned(lanes, kNarrowing);
    coverDynamic(b, range, narrower, /*group=*/1, buffers, body);
  });
}

void pool::forEachChunk(Emitter &b, Interval range, int64_t maxLanes,
                        int64_t group, ArrayRef<Buffer *> buffers,
                        ChunksFn body) {
  if (std::optional<int64_t> length = (range.end - range.begin).getConstant())
    coverStatic(b, range.begin, *length, maxLanes, group, buffers, body);
  else
    coverDynamic(b, range, maxLanes, group, buffers, body);
}
