//===- Scan.cpp - One output, by loops over its taps ----------------------===//

#include "Conversion/FromPoolCommon/Scan.h"

#include "Support/Casts.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pool;

SmallVector<Interval, 3> pool::getTapsOnInput(ArrayRef<AxisGeometry> axes,
                                              ArrayRef<Index> outputs) {
  SmallVector<Interval, 3> taps;
  Condition hasAny = true;
  for (auto [axis, output] : llvm::zip_equal(axes, outputs)) {
    taps.push_back(axis.getTapsOnInput(output));
    if (taps.size() > 1 && axis.mayMissInput && !axis.isAlwaysInside())
      hasAny = hasAny & (taps.back().begin < taps.back().end);
  }
  if (!taps.empty())
    taps.front().end = taps.front().end.onlyIf(hasAny, 0);
  return taps;
}

SmallVector<Index, 3> pool::getPositions(ArrayRef<AxisGeometry> axes,
                                         ArrayRef<Index> outputs,
                                         ArrayRef<Index> taps) {
  SmallVector<Index, 3> positions;
  for (auto [axis, output, tap] : llvm::zip_equal(axes, outputs, taps))
    positions.push_back(axis.getPosition(output, tap));
  return positions;
}

Index pool::getPlanePosition(ArrayRef<AxisGeometry> axes,
                             ArrayRef<Index> spatial) {
  Index position;
  for (auto [axis, along] : llvm::zip_equal(axes, spatial))
    position = position * axis.inputSize + along;
  return position;
}

/// A row-major position as a column-major one.
static Value transposePositions(Emitter &b, ArrayRef<AxisGeometry> axes,
                                Value positions) {
  Type type = positions.getType();
  Value transposed = b.intConstant(type, 0);
  for (const AxisGeometry &axis : llvm::reverse(axes)) {
    Value size = broadcastLike(
        b, convert(b, max(axis.inputSize, 1), b.getI64Type()), type);
    Value along = positions;
    if (&axis != axes.begin()) {
      along = b.emit<arith::RemUIOp>(positions, size);
      positions = b.emit<arith::DivUIOp>(positions, size);
    }
    transposed =
        b.emit<arith::AddIOp>(b.emit<arith::MulIOp>(transposed, size), along);
  }
  return transposed;
}

Value pool::numberPositions(Emitter &b, const Job &job, Value positions,
                            Value planes) {
  Numbering numbering = job.spec.getIf<ArgMaxOptions>()->numbering;
  positions = resize(b, positions, b.getI64Type());
  if (numbering == Numbering::Plane)
    return positions;

  const PoolGeometry &geometry = job.geometry;
  Type type = positions.getType();
  Value planeSize = convert(
      b, getProduct(geometry.getSpatial(geometry.inputShape)), b.getI64Type());
  Value starts = b.emit<arith::MulIOp>(
      planes, broadcastLike(b, planeSize, planes.getType()));
  Value indices = b.emit<arith::AddIOp>(
      broadcastLike(b, starts, type),
      numbering == Numbering::RowMajor
          ? positions
          : transposePositions(b, geometry.axes, positions));
  if (llvm::none_of(geometry.axes, std::mem_fn(&AxisGeometry::mayMissInput)))
    return indices;
  Value isEmpty = b.emit<arith::CmpIOp>(arith::CmpIPredicate::slt, positions,
                                        b.intConstant(type, 0));
  return b.emit<arith::SelectOp>(isEmpty, positions, indices);
}

Values pool::scanWindow(Emitter &b, const Job &job, Style style,
                        ArrayRef<Index> output) {
  const PoolGeometry &geometry = job.geometry;
  ArrayRef<AxisGeometry> axes = geometry.axes;
  ArrayRef<Index> outputs = geometry.getSpatial(output);
  std::unique_ptr<Reduction> reduction = Reduction::create(job, style);
  TapLimits limits = TapLimits::of(axes).inOneChain();

  Values state = emitFoldNest(
      b, getTapsOnInput(axes, outputs), reduction->getIdentity(b, limits),
      [&](ArrayRef<Index> taps, ValueRange partial) -> Values {
        SmallVector<Index> at(output);
        llvm::copy(getPositions(axes, outputs, taps),
                   at.begin() + getSpatialDim(geometry.layout, 0));
        Value element =
            tensor::ExtractOp::create(b, job.input, b.materialize(at));
        Value position;
        if (Type type = reduction->getPositionType())
          position =
              convert(b, getPlanePosition(axes, geometry.getSpatial(at)), type);
        return reduction->combine(
            b,
            {State(partial), reduction->encode(b, element, position, limits)});
      });

  Values results = reduction->finish(
      b, State(ValueRange(state)),
      reduction->prepare(b, getDivisor(b, job.spec, axes, outputs), limits),
      limits);
  if (results.size() == 2) {
    Index plane = output[0] * geometry.getChannels() +
                  output[getChannelDim(geometry.layout, axes.size())];
    results[1] =
        numberPositions(b, job, results[1], convert(b, plane, b.getI64Type()));
  }
  return results;
}
