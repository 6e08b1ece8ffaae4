//===- Kernel.h - What the vector kernels share -----------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_KERNEL_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_KERNEL_H

#include "Conversion/PoolToVector/Axis/StateBuilder.h"
#include "Conversion/PoolToVector/Memory/Chunks.h"
#include "Conversion/PoolToVector/Plan/KernelPlan.h"
#include "Support/Buffer.h"

#include <deque>

namespace mlir::pool {

class FlushWatch;

/// A buffer for each value of a state, or for each result of a pool.
class BufferGroup {
public:
  BufferGroup(Emitter &b, ValueRange tensors, Index origin = 0);

  const Buffer &front() const { return buffers.front(); }
  Values getTensors() const;
  Values read(Index offset, int64_t lanes) const;
  void write(Index offset, ValueRange values);

private:
  std::deque<Buffer> buffers;
};

/// The outputs that one thread computes. They are one run of the results.
struct Task {
  /// The outputs along the last axis, and the two before it.
  Interval getColumns() const { return outputs.back(); }
  Interval getRows() const { return getFromEnd(1); }
  Interval getDepth() const { return getFromEnd(2); }
  /// Where lanes run along a row, the images of one axis stand in for rows.
  bool hasRows() const { return outputs.size() > 1; }
  Interval getRowsOrImages() const { return hasRows() ? getRows() : images; }
  Interval getFromEnd(size_t back) const {
    return back < outputs.size() ? outputs[outputs.size() - 1 - back]
                                 : Interval{0, 1};
  }

  Interval images;
  SmallVector<Interval, 3> outputs;
  Interval channels;
  /// Where that run ends.
  Index end;
};

/// One kernel's share of one pool.
struct Kernel : StateBuilder {
  /// Reads a run of the input: `run.lanes` elements that start `run.offset`
  /// after the pixel `spatial` of `image`. They are channels of that pixel, or
  /// else, with few channels, elements of its row.
  Tap readTap(Index image, ArrayRef<Index> spatial, Chunk run) const;
  /// The same for such a run that has been loaded.
  Tap getTap(Value elements, Index image, ArrayRef<Index> spatial,
             Index along) const;
  /// Reads and encodes such a run.
  StateList read(Index image, ArrayRef<Index> spatial, Chunk run,
                 TapLimits limits) const {
    return reduction.reduceInOrder(b, readTap(image, spatial, run), limits);
  }
  /// Reads `chunks` of the channels of one pixel.
  StateList readPixel(Index image, ArrayRef<Index> spatial,
                      ArrayRef<Chunk> chunks, TapLimits limits) const;

  /// Room for `size` states, or for as many elements of each of `types`.
  Values createScratch(Index size, ArrayRef<Type> types) const;
  Values createScratch(Index size, TapLimits limits) const;

  /// What `finish` needs for the window of `outputs` along `axes`.
  Values prepare(ArrayRef<AxisGeometry> axes, ArrayRef<Index> outputs,
                 TapLimits limits) const;
  /// Gives the results for the `state` of whole windows. `plane` is `n * C + c`
  /// for the first lane, and goes up by `planeStep` with each.
  Values finish(const State &state, ValueRange prepared, TapLimits limits,
                Index plane, int64_t planeStep) const;
  /// Applies `after` to the `results` for a run that starts `along` after the
  /// pixel `outputs` of `image`, and stores them.
  void write(Index image, ArrayRef<Index> outputs, Index along,
             Values results) const;
  /// Applies `map` to `elements`. `readChannels` and `readElements` give the
  /// values of an input of each reach.
  Value apply(const ScalarMap &map, Value elements,
              function_ref<Value(Value)> readChannels,
              function_ref<Value(Value)> readElements) const;
  /// The values of `tensor` for the channels of such a run, as a vector or as
  /// one scalar.
  Value readChannels(Value tensor, Index image, Chunk run) const;
  /// Finishes and stores `chunks` of the channels of one pixel.
  void writePixel(Index image, ArrayRef<Index> outputs, ArrayRef<Chunk> chunks,
                  ArrayRef<Value> list, ValueRange prepared,
                  TapLimits limits) const;

  const Job &job;
  const Target &target;
  const View &view;
  const Task &task;
  const Placement &output;
  /// Both are flat.
  const Buffer &input;
  BufferGroup &results;
  /// The flat form of each tensor that `after` reads an element of.
  const DenseMap<Value, Value> &flat;
  /// Set if the reduction `tracksBits`.
  FlushWatch *watch;
};

/// A kernel together with a plan of its own type.
template <typename Plan>
struct Planned : Kernel {
  const Plan &plan;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_KERNEL_H
