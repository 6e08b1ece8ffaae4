//===- Roll.h - A strip of outputs, rolled down a slice ---------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_ROLL_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_ROLL_H

#include "Conversion/PoolToVector/Axis/Span.h"
#include "Conversion/PoolToVector/Kernels/RowLanes.h"

namespace mlir::pool {

/// The axis that strips roll down. With only one axis, its rows are the planes.
AxisGeometry getRollAxis(const View &view);

/// Whether the rows that windows share stay in registers.
bool carriesRows(const AxisGeometry &rows);

/// One strip of one slice, which is a plane or one depth of a volume.
class Roll {
public:
  /// `slice` counts within the kernel's task. With `isInRow`, the strip is
  /// known to end within its row.
  Roll(const Kernel &kernel, const RowLanes &strip, Index slice,
       bool isInRow = false);

  /// Whether whole vectors for the output row `y` would start before the input,
  /// and whether they would end past it or past the task's results.
  Condition underruns(Index y) const;
  Condition overruns(Index y) const;

  /// Computes the output rows in `band`, which must not be empty. No row in it
  /// may underrun or overrun. `masks` has one for each tap along the row, and
  /// `counts` is the strip's `countTaps`.
  void emit(Interval band, ArrayRef<Value> masks, Value counts) const;
  /// The same for one row. If its divisor is not `prepared`, each lane counts
  /// every tap along the row.
  void emitRow(Index y, ArrayRef<Value> masks,
               std::optional<ValueRange> prepared = std::nullopt) const;
  /// Computes any one row, slowly.
  void emitCarefully(Index y) const;

private:
  /// An input row that the windows of one output row hold.
  struct InputRow {
    Index z, y;
    /// Null if it surely counts.
    Value isOnInput;
  };

  void emitCarrying(Interval band, ArrayRef<Value> masks, Value counts) const;

  SmallVector<InputRow> getInputRows(ArrayRef<ClampedTap> rowTaps) const;
  /// Combines `inputRows` as one run, whose offset counts from the first tap.
  StateList reduceDown(ArrayRef<InputRow> inputRows, Chunk chunk) const;
  /// Reduces all their taps in row-major order, which settles ties for free.
  /// One of `masks` must be null.
  StateList reduceInOrder(ArrayRef<InputRow> inputRows,
                          ArrayRef<Value> masks) const;
  StateList reduceRows(ArrayRef<ClampedTap> rowTaps,
                       ArrayRef<Value> masks) const;
  /// `known` is the axis of the rows, with whatever is known of the row `y`.
  Values prepare(const AxisGeometry &known, Index y, Value counts) const;
  Values finish(Index y, const StateList &windows, ValueRange prepared) const;

  Index getInputOffset(Index z, Index y) const;
  /// Stores the results of the row `y`. What runs past its end is dropped,
  /// unless it `maySpill` onto later results.
  void write(Index y, const Values &results, bool maySpill = true) const;
  Index getImage(Index y) const { return kernel.task.hasRows() ? image : y; }

  const Kernel &kernel;
  Emitter &b;
  const View &view;
  const RowLanes &strip;
  Index image;
  Span depth;
  AxisGeometry rows;
  const AxisGeometry &columns;
  TapLimits limits;
  bool isInRow;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_ROLL_H
