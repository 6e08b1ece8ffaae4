//===- Scan.h - One output, by loops over its taps --------------*- C++ -*-===//
//
// The loop form: it takes any window, never visits padding, and needs no
// memory.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_SCAN_H
#define TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_SCAN_H

#include "Conversion/FromPoolCommon/Job.h"
#include "Reductions/Reduction.h"

namespace mlir::pool {

/// The taps of the window for `outputs` that are on the input, along each axis.
/// If one axis has none, neither has the first, so that no loop spins for
/// nothing.
SmallVector<Interval, 3> getTapsOnInput(ArrayRef<AxisGeometry> axes,
                                        ArrayRef<Index> outputs);

/// Where the taps `taps` of that window are, along each axis.
SmallVector<Index, 3> getPositions(ArrayRef<AxisGeometry> axes,
                                   ArrayRef<Index> outputs,
                                   ArrayRef<Index> taps);

/// The position in its plane, in row-major order, of the element at `spatial`.
Index getPlanePosition(ArrayRef<AxisGeometry> axes, ArrayRef<Index> spatial);

/// Turns `positions`, which `Reduction::finish` gave, into the indices that
/// `job` asks for. `planes` is `n * C + c`, as an `i64` or one for each lane.
Value numberPositions(Emitter &b, const Job &job, Value positions,
                      Value planes);

/// Applies `map` to the scalar `element`, which belongs to the position
/// `output` of the result.
Value applyAt(Emitter &b, const Job &job, const ScalarMap &map, Value element,
              ArrayRef<Index> output);

/// The results of `job` at the position `output` of its result.
Values scanWindow(Emitter &b, const Job &job, Arithmetic arithmetic,
                  ArrayRef<Index> output);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_SCAN_H
