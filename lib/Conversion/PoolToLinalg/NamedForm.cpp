//===- NamedForm.cpp - A pool as named ops --------------------------------===//

#include "Conversion/PoolToLinalg/NamedForm.h"

#include "Conversion/PoolToLinalg/NamedOps.h"
#include "Support/GenericOps.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

static Value pad(Emitter &b, Layout layout, ArrayRef<AxisGeometry> axes,
                 Value input, TypedAttr identity) {
  if (llvm::all_of(axes, std::mem_fn(&AxisGeometry::isAlwaysInside)))
    return input;
  SmallVector<Index> before(axes.size() + 2), after(before);
  for (auto [axis, along] : llvm::enumerate(axes)) {
    before[getSpatialDim(layout, axis)] = along.padBefore;
    after[getSpatialDim(layout, axis)] = along.overhang;
  }
  // Only a sum is wider than its input, and its identity is zero.
  Type element = getElementTypeOrSelf(input);
  if (element != identity.getType())
    identity = b.getZeroAttr(element);
  SmallVector<OpFoldResult> low = b.getMixed(before), high = b.getMixed(after);
  return tensor::PadOp::create(b, /*resultType=*/Type(), input, low, high,
                               b.constant(element, identity));
}

/// Reduces the axes of `padded` from the first to the last.
static Value reduceByAxes(Emitter &b, Combiner combiner,
                          const PoolGeometry &geometry,
                          ArrayRef<AxisGeometry> axes, Value padded,
                          TypedAttr identity) {
  SmallVector<Index> shape = geometry.inputShape;
  for (auto [axis, along] : llvm::enumerate(axes))
    shape[getSpatialDim(geometry.layout, axis)] =
        along.padBefore + along.inputSize + along.overhang;
  for (auto [axis, along] : llvm::enumerate(axes)) {
    Index &size = shape[getSpatialDim(geometry.layout, axis)];
    if (along.kernel.is(1) && (size - along.outputSize).is(0))
      continue;
    size = along.outputSize;
    SmallVector<AxisGeometry, 3> alone(axes.size());
    alone[axis] = along;
    padded = emitNamedOp(b, combiner, geometry.layout, alone, padded, shape,
                         identity);
  }
  return padded;
}

Value pool::emitNamedForm(Emitter &b, const Job &job,
                          ArrayRef<AxisGeometry> clipped, bool separates) {
  const PoolGeometry &geometry = job.geometry;
  std::unique_ptr<Reduction> reduction = Reduction::create(job, Style::Plain);
  TapLimits limits =
      separates ? TapLimits::of(clipped) : TapLimits::of(clipped).inOneChain();
  TypedAttr identity = reduction->getIdentities(limits).front();
  Combiner combiner = *reduction->getCombiner();

  Value input = job.input;
  if (!reduction->encodesByExtending())
    input =
        mapElements(b, input, reduction->getLaneType({}), [&](Value element) {
          return reduction->encode(b, element, nullptr, {}).front();
        });
  input = pad(b, geometry.layout, clipped, input, identity);
  Value pooled =
      separates ? reduceByAxes(b, combiner, geometry, clipped, input, identity)
                : emitNamedOp(b, combiner, geometry.layout, clipped, input,
                              geometry.outputShape, identity);
  if (reduction->finishesAsIs(limits))
    return pooled;

  Type element = getElementTypeOrSelf(
      job.spec.getResultTypes(geometry.outputShape, job.getElementType())
          .front());
  Value destination = identity.getType() == element
                          ? pooled
                          : emptyTensor(b, geometry.outputShape, element);
  auto finish = [&](ArrayRef<Index> position, ValueRange state) {
    Divisor divisor =
        getDivisor(b, job.spec, geometry.axes, geometry.getSpatial(position));
    return reduction->finish(b, {state.front()},
                             reduction->prepare(b, divisor, limits), limits);
  };
  return emitElementwise(b, pooled, destination, finish).front();
}
