//===- NamedForm.cpp - A pool as named ops --------------------------------===//

#include "Conversion/PoolToLinalg/NamedForm.h"
#include "Conversion/FromPoolCommon/Scan.h"

#include "Conversion/PoolToLinalg/ChainCost.h"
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

Value pool::emitNamedForm(Emitter &b, const Job &job,
                          ArrayRef<AxisGeometry> clipped, bool separates,
                          Value destination) {
  const PoolGeometry &geometry = job.geometry;
  std::unique_ptr<Reduction> reduction = job.createReduction({Style::Plain});
  // A size that the result's type states is a constant to the named ops, even
  // if the input's is dynamic.
  SmallVector<AxisGeometry, 3> axes(clipped);
  for (auto [axis, size] :
       llvm::zip_equal(axes, geometry.getSpatial(job.resultShape)))
    axis.outputSize = size;
  WindowSplit split =
      separates ? chooseSplit(axes, geometry.getChannels(), *reduction)
                : WindowSplit();
  Chain chain = buildChain(axes, split, reduction->isIdempotent());
  TapLimits limits = getLimits(axes, chain);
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
  AxisGeometry &width = axes.back();
  if (split.isJoint && chain.size() > 1 && width.outputSize.getConstant()) {
    Index reach = chain[0].terms[0].axes.back().getReach(chain[0].sizes.back());
    width.overhang = max(reach - width.padBefore - width.inputSize, 0);
  }
  input = pad(b, geometry.layout, axes, input, identity);

  bool isInPlace = identity.getType() == getElementTypeOrSelf(destination);
  Value pooled = isInPlace
                     ? destination
                     : emptyTensor(b, job.resultShape, identity.getType());
  pooled = emitChain(b, combiner, geometry.layout, chain, input, pooled,
                     job.resultShape, identity);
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
