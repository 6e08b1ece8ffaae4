//===- Scan.cpp - One output, by loops over its taps ----------------------===//

#include "Conversion/FromPoolCommon/Scan.h"
#include "Dialect/Numbering.h"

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
    if (taps.size() > 1 && axis.mayHaveEmptyWindow())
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

Value pool::numberPositions(Emitter &b, const Job &job, Value positions,
                            Value planes) {
  return numberPositions(b, job.spec.getIf<ArgMaxOptions>()->numbering,
                         job.geometry.axes, positions, planes);
}

Value pool::applyAt(Emitter &b, const Job &job, const ScalarMap &map,
                    Value element, ArrayRef<Index> output) {
  const PoolGeometry &geometry = job.geometry;
  return map.apply(
      b, element, llvm::map_to_vector(map.inputs, [&](Value input) -> Value {
        if (getReach(input) == Reach::Everything)
          return input;
        ArrayRef<Index> at =
            getReach(input) == Reach::Element
                ? output
                : output.slice(
                      getChannelDim(geometry.layout, geometry.axes.size()), 1);
        return tensor::ExtractOp::create(b, input, b.materialize(at));
      }));
}

Values pool::scanWindow(Emitter &b, const Job &job, Arithmetic arithmetic,
                        ArrayRef<Index> output) {
  const PoolGeometry &geometry = job.geometry;
  ArrayRef<AxisGeometry> axes = geometry.axes;
  ArrayRef<Index> outputs = geometry.getSpatial(output);
  std::unique_ptr<Reduction> reduction = job.createReduction(arithmetic);
  TapLimits limits = TapLimits::of(axes).inOneChain();

  Values state = emitFoldNest(
      b, getTapsOnInput(axes, outputs), reduction->getIdentity(b, limits),
      [&](ArrayRef<Index> taps, ValueRange partial) -> Values {
        SmallVector<Index> at(output);
        llvm::copy(getPositions(axes, outputs, taps),
                   at.begin() + getSpatialDim(geometry.layout, 0));
        Value element = applyAt(
            b, job, job.spec.before,
            tensor::ExtractOp::create(b, job.input, b.materialize(at)), output);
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
  results[0] = applyAt(b, job, job.spec.after, results[0], output);
  if (results.size() == 2) {
    Index plane = output[0] * geometry.getChannels() +
                  output[getChannelDim(geometry.layout, axes.size())];
    results[1] =
        numberPositions(b, job, results[1], convert(b, plane, b.getI64Type()));
  }
  return results;
}
