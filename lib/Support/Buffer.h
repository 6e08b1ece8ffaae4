//===- Buffer.h - A tensor that is updated in place -------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_BUFFER_H
#define TOSAPOOL_LIB_SUPPORT_BUFFER_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// Reads `lanes` elements of a 1-D tensor, all of which it must have.
Value readLanes(Emitter &b, Value tensor, Index offset, int64_t lanes);

/// A new 1-D tensor. Two `tensor.empty` ops would become one under CSE, and
/// then share a buffer, or at least be analyzed as if they might.
Value allocateTensor(Emitter &b, Index size, Type element);

/// Holds the latest value of a 1-D tensor. The loops and branches of Loops.h
/// carry each buffer that their bodies write, so code that uses one reads as
/// imperative, and bufferizes in place.
class Buffer {
public:
  /// If `tensor` is a slice, `origin` is where it starts in the whole. Offsets
  /// count in the whole.
  Buffer(Emitter &b, Value tensor, Index origin = 0);
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;
  ~Buffer();

  Value getTensor() const { return tensor; }
  Value read(Index offset, int64_t lanes) const;
  /// Writes a scalar or a vector.
  void write(Index offset, Value elements);

private:
  Emitter &b;
  Value tensor;
  Index origin;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_BUFFER_H
