//===- RowLanes.h - A vector of outputs along a row -------------*- C++ -*-===//
//
// With few channels, a row is one run of W * C elements, and each lane is an
// output with a window of its own. Offsets here count elements of a row.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_ROWLANES_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_ROWLANES_H

#include "Conversion/PoolToVector/Axis/Span.h"
#include "Conversion/PoolToVector/Kernels/Kernel.h"

namespace mlir::pool {

class RowLanes {
public:
  /// Past this stride along a row, too many of the lanes would be thrown away.
  static constexpr int64_t kMaxStride = 4;

  /// Whether lanes may run along the rows of `problem`.
  static bool suits(const Problem &problem);

  /// The `lanes` outputs from `first` on. Under a stride, they are whole
  /// pixels.
  RowLanes(const Kernel &kernel, Index first, int64_t lanes);

  /// Where the tap `tap` of the first lane is. It may be outside the row.
  Index getTapOffset(Index tap) const;
  /// The elements that one tap of all the lanes spans.
  int64_t getWideLanes() const {
    return channels.is(lanes) && stride > kMaxStride ? lanes : lanes * stride;
  }
  /// Picks the lanes out of such a run.
  StateList pick(ArrayRef<Value> wide) const;

  /// Combines the taps of each lane's window. `read` gives a run, whose
  /// offset counts from the first tap. `masks` are those of `getMasks`, or
  /// null. If it `isReadCostly`, taps are shuffled out of two runs at any
  /// stride.
  StateList reduceAcross(ArrayRef<Value> masks, bool isReadCostly,
                         function_ref<StateList(Chunk)> read) const;
  /// Its first step, which gives each tap with its lanes in the order in which
  /// it is cheapest to pick them, and its last, which undoes that order.
  SmallVector<StateList> readTaps(bool isReadCostly,
                                  function_ref<StateList(Chunk)> read) const;
  StateList sortLanes(ArrayRef<Value> list) const;
  /// The positions of such a tap, as integers of `type`, if that of the first
  /// lane is `start`.
  Value getPositions(Index start, Type type) const;
  /// The elements that it reads.
  Interval getReach() const;
  /// Whether those are all on the row.
  Condition isInside() const;
  Values getMasks() const;

  /// Which lanes have the tap `tap` on the input. Null if all do.
  Value getMask(Index tap) const { return getMask(tap, getNaturalOrder()); }

  /// The number of taps along the row that an average counts, as an `i32` for
  /// each of `getCarriedLanes`. Null if that is the kernel's for every window,
  /// or not needed.
  Value countTaps() const;
  /// What `finish` needs, for windows whose other taps are those of `outputs`
  /// along `axes`. `counts` is what `countTaps` gave, or null.
  Values prepare(ArrayRef<AxisGeometry> axes, ArrayRef<Index> outputs,
                 Value counts) const;
  /// Folds `body` over the output rows `band` of the slice `depth`. It takes
  /// what `finish` needs, which may cost a division for each lane, and so is
  /// prepared once for all the rows whose windows are whole.
  void foldRows(const Span &depth, const AxisGeometry &rows, Interval band,
                Value counts, ValueRange initial,
                function_ref<Values(Index y, ValueRange prepared, ValueRange)>
                    body) const;

  Index first;
  int64_t lanes;

private:
  unsigned getLaneBits() const;
  /// The lanes, in the order in which a vector holds them.
  using Order = SmallVector<int64_t>;
  Order getNaturalOrder() const { return llvm::to_vector(llvm::seq(lanes)); }
  /// The order in which it is cheapest to pick them.
  Order getPickingOrder() const;
  /// How far a tap of each lane is from that of the first.
  SmallVector<int64_t> getLaneOffsets(const Order &order) const;
  /// How much further than one run the windows reach.
  Index getExcess() const;
  /// The length of the run that covers that excess.
  int64_t getRestLanes() const;

  Value getMask(Index tap, const Order &order) const;

  const Kernel &kernel;
  const AxisGeometry &columns;
  /// It is static under a stride.
  Index channels;
  int64_t stride;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_ROWLANES_H
