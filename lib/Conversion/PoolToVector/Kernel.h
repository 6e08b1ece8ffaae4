//===- Kernel.h - What the vector kernels have in common --------*- C++ -*-===//
//
// Every kernel pools N x H x W x C images a block of output rows at a time, and
// reduces one axis of the window and then the other.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNEL_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNEL_H

#include "Conversion/PoolToVector/Span.h"

namespace mlir::pool {

/// How a kernel wants its output cut up.
struct Blocking {
  /// The rows in a block.
  int64_t height = 1;
  /// The blocks of one thread share a tensor of this shape, if there is one,
  /// for results along the rows.
  SmallVector<Index, 3> scratchShape = {};
  /// Unless 0, parallel tasks also split the channels, into slabs this deep.
  Index taskDepth = 0;
};

/// The part of one image that a kernel is at, and where it writes.
struct RowBlock {
  Index image;
  Span rows;
  Interval channels;
  Buffer &output;
  Buffer &scratch;
};

/// One pool, as the kernels see it.
struct Kernel {
  /// Lanes for sums or maxima along `axis` alone.
  Type getLaneType(const AxisGeometry &axis) const;
  /// How many of those fill a vector.
  int64_t getLanes(const AxisGeometry &axis) const;
  /// Lanes for whole windows.
  Type getWindowLaneType() const;

  /// Reads `chunks` at `prefix`, a position in all but the innermost axis, and
  /// encodes them as `laneType`.
  Bundle readInput(const Buffer &source, ArrayRef<Index> prefix,
                   ArrayRef<Chunk> chunks, Type laneType) const;
  /// Widens the results along one axis for reducing along the other.
  Value widen(Value lanes) const;

  /// Emits `body` for each block of `output`.
  void forEachRowBlock(Buffer &output, const Blocking &blocking,
                       function_ref<void(RowBlock)> body) const;

  Emitter &b;
  const Reduction &reduction;
  Buffer input;
  Index batch;
  AxisGeometry rows, columns;
  Index channels;
  int64_t vectorBits;
  bool parallel;
};

/// A vector of `laneType` for each of `chunks`.
SmallVector<VectorType> getVectorTypes(ArrayRef<Chunk> chunks, Type laneType);

/// The rows of `block` that exist, counted from its first.
Interval getRowsOf(const RowBlock &block);

// Each kernel fills `output`, an N x H x W x C tensor.

void emitDirectKernel(const Kernel &kernel, Buffer &output);
void emitSeparableKernel(const Kernel &kernel, Buffer &output);
/// Takes a static channel count.
void emitPackedKernel(const Kernel &kernel, Buffer &output);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNEL_H
