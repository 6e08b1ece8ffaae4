//===- NamedPooling.cpp - Reducing with linalg's named pooling ops --------===//

#include "Conversion/FromPoolCommon/Layouts.h"
#include "Conversion/FromPoolCommon/OrderKey.h"
#include "Conversion/PoolToLinalg/Lowerings.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

template <typename OpT>
static Value createNamedOp(Emitter &b, ArrayRef<AxisGeometry> axes, Value input,
                           Value init) {
  SmallVector<Index, 3> kernel;
  SmallVector<int64_t, 3> strides, dilations;
  for (const AxisGeometry &axis : axes) {
    kernel.push_back(axis.kernel);
    strides.push_back(axis.stride);
    dilations.push_back(axis.dilation);
  }
  Value window = b.emptyTensor(kernel, getElementTypeOrSelf(init));
  return OpT::create(b, init.getType(), ValueRange{input, window}, init,
                     b.getI64VectorAttr(strides), b.getI64VectorAttr(dilations))
      ->getResult(0);
}

using CreateFn = Value (*)(Emitter &, ArrayRef<AxisGeometry>, Value, Value);

/// The builder of the named op for the job, or null if linalg has none.
static CreateFn findNamedOp(Layout layout, size_t numAxes,
                            NamedReduction reduction) {
  using namespace linalg;
  // By number of axes, then by `NamedReduction`.
  static constexpr CreateFn kChannelsLast[3][3] = {
      {createNamedOp<PoolingNwcSumOp>, createNamedOp<PoolingNwcMaxOp>,
       createNamedOp<PoolingNwcMaxUnsignedOp>},
      {createNamedOp<PoolingNhwcSumOp>, createNamedOp<PoolingNhwcMaxOp>,
       createNamedOp<PoolingNhwcMaxUnsignedOp>},
      {createNamedOp<PoolingNdhwcSumOp>, createNamedOp<PoolingNdhwcMaxOp>}};
  static constexpr CreateFn kChannelsFirst[3][3] = {
      {createNamedOp<PoolingNcwSumOp>, createNamedOp<PoolingNcwMaxOp>},
      {createNamedOp<PoolingNchwSumOp>, createNamedOp<PoolingNchwMaxOp>}};
  const auto &table =
      layout == Layout::ChannelsLast ? kChannelsLast : kChannelsFirst;
  return table[numAxes - 1][llvm::to_underlying(reduction)];
}

bool pool::hasNamedUnsignedMax(const PoolGeometry &geometry) {
  return findNamedOp(Layout::ChannelsLast, geometry.axes.size(),
                     NamedReduction::MaxUnsigned) != nullptr;
}

static Value getIdentity(Emitter &b, NamedReduction reduction, Type type) {
  if (reduction == NamedReduction::Sum)
    return b.constant(type, b.getZeroAttr(type));
  return b.constant(
      type, getMaxIdentity(b, type, reduction == NamedReduction::MaxUnsigned));
}

static Value pad(Emitter &b, const PoolGeometry &geometry,
                 NamedReduction reduction, Value input) {
  if (llvm::all_of(geometry.axes, std::mem_fn(&AxisGeometry::isAlwaysInside)))
    return input;
  SmallVector<Index> before(geometry.inputShape.size()), after(before);
  for (auto [axis, along] : llvm::enumerate(geometry.axes)) {
    before[getSpatialDim(geometry.layout, axis)] = along.padBefore;
    after[getSpatialDim(geometry.layout, axis)] = along.overhang;
  }
  SmallVector<OpFoldResult> low = b.getMixed(before), high = b.getMixed(after);
  return tensor::PadOp::create(
      b, /*resultType=*/Type(), input, low, high,
      getIdentity(b, reduction, getElementTypeOrSelf(input)));
}

Value pool::emitNamedPooling(Emitter &b, const PoolGeometry &geometry,
                             NamedReduction reduction, Value input,
                             Type accumulator) {
  auto reduce = [&](CreateFn create, Value source, ArrayRef<Index> shape) {
    Value identity = getIdentity(b, reduction, accumulator);
    Value init =
        linalg::FillOp::create(b, identity, b.emptyTensor(shape, accumulator))
            .getResult(0);
    return create(b, geometry.axes, source, init);
  };

  Value padded = pad(b, geometry, reduction, input);
  size_t numAxes = geometry.axes.size();
  if (CreateFn create = findNamedOp(geometry.layout, numAxes, reduction))
    return reduce(create, padded, geometry.outputShape);

  Value images = viewChannelsAsImages(
      b, padded, padded == input ? geometry.inputShape : b.getShape(padded));
  Value pooled = reduce(findNamedOp(Layout::ChannelsLast, numAxes, reduction),
                        images, getShapeAsImages(geometry.outputShape));
  return viewImagesAsChannels(b, pooled, geometry.outputShape);
}
