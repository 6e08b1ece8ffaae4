//===- NamedForm.cpp - A pool as named ops --------------------------------===//

#include "Conversion/PoolToLinalg/NamedForm.h"
#include "Conversion/FromPoolCommon/Scan.h"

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
                          Value destination, TypedAttr identity) {
  SmallVector<Index> shape = geometry.inputShape;
  for (auto [axis, along] : llvm::enumerate(axes))
    shape[getSpatialDim(geometry.layout, axis)] =
        along.padBefore + along.inputSize + along.overhang;
  auto reduced =
      llvm::filter_to_vector(llvm::seq(axes.size()), [&](size_t axis) {
        return !axes[axis].kernel.is(1) ||
               !(shape[getSpatialDim(geometry.layout, axis)] -
                 axes[axis].outputSize)
                    .is(0);
      });
  for (size_t axis : reduced) {
    shape[getSpatialDim(geometry.layout, axis)] = axes[axis].outputSize;
    SmallVector<AxisGeometry, 3> alone(axes.size());
    alone[axis] = axes[axis];
    Value into = axis == reduced.back()
                     ? castTensor(b, destination,
                                  getTensorType(shape, identity.getType()))
                     : emptyTensor(b, shape, identity.getType());
    padded = emitNamedOp(b, combiner, geometry.layout, alone, padded, into,
                         shape, identity);
  }
  return padded;
}

Value pool::emitNamedForm(Emitter &b, const Job &job,
                          ArrayRef<AxisGeometry> clipped, bool separates,
                          Value destination) {
  const PoolGeometry &geometry = job.geometry;
  std::unique_ptr<Reduction> reduction = job.createReduction({Style::Plain});
  TapLimits limits =
      separates ? TapLimits::of(clipped) : TapLimits::of(clipped).inOneChain();
  TypedAttr identity = reduction->getIdentities(limits).front();
  Combiner combiner = *reduction->getCombiner();

  Value input = job.input;
  const PoolSpec &spec = job.spec;
  bool encodes = !reduction->encodesByExtending();
  if (encodes || spec.before) {
    Value taps = emptyTensor(b, geometry.inputShape,
                             encodes ? reduction->getLaneType({})
                                     : job.getElementType());
    auto encode = [&](ArrayRef<Index> position, ValueRange elements) {
      Value tap = applyAt(b, job, spec.before, elements.front(), position);
      return Values{encodes ? reduction->encode(b, tap, nullptr, {}).front()
                            : tap};
    };
    input = emitElementwise(b, input, taps, encode).front();
  }
  input = pad(b, geometry.layout, clipped, input, identity);

  bool isInPlace = identity.getType() == getElementTypeOrSelf(destination);
  Value pooled = isInPlace
                     ? destination
                     : emptyTensor(b, geometry.outputShape, identity.getType());
  pooled = separates ? reduceByAxes(b, combiner, geometry, clipped, input,
                                    pooled, identity)
                     : emitNamedOp(b, combiner, geometry.layout, clipped, input,
                                   pooled, geometry.outputShape, identity);
  if (reduction->finishesAsIs(limits) && !spec.after)
    return pooled;

  auto finish = [&](ArrayRef<Index> position, ValueRange state) {
    Divisor divisor =
        getDivisor(b, spec, geometry.axes, geometry.getSpatial(position));
    Value result = reduction
                       ->finish(b, {state.front()},
                                reduction->prepare(b, divisor, limits), limits)
                       .front();
    return Values{applyAt(b, job, spec.after, result, position)};
  };
  return emitElementwise(b, pooled, isInPlace ? pooled : destination, finish)
      .front();
}
