//===- NamedOps.cpp - Picking one of linalg's pooling ops -----------------===//

#include "Conversion/PoolToLinalg/NamedOps.h"

#include "Support/GenericOps.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// Those of a named op, whose loops are the result's and then the window's.
static ArrayAttr getIndexingMaps(Builder &b, Layout layout,
                                 ArrayRef<int64_t> strides,
                                 ArrayRef<int64_t> dilations) {
  unsigned numAxes = strides.size(), rank = numAxes + 2;
  AffineMap loops = b.getMultiDimIdentityMap(rank + numAxes);
  SmallVector<AffineExpr> input(loops.getResults().take_front(rank));
  for (unsigned axis : llvm::seq(numAxes)) {
    AffineExpr &position = input[getSpatialDim(layout, axis)];
    position = position * strides[axis] +
               loops.getResult(rank + axis) * dilations[axis];
  }
  return b.getAffineMapArrayAttr(
      {AffineMap::get(rank + numAxes, 0, input, b.getContext()),
       loops.getMinorSubMap(numAxes), loops.getMajorSubMap(rank)});
}

template <typename OpT>
static Value create(Emitter &b, Layout layout, ArrayRef<AxisGeometry> axes,
                    Value input, Value init) {
  SmallVector<Index, 3> kernel;
  SmallVector<int64_t, 3> strides, dilations;
  for (const AxisGeometry &axis : axes) {
    kernel.push_back(axis.kernel);
    strides.push_back(*axis.stride.getConstant());
    dilations.push_back(*axis.dilation.getConstant());
  }
  Value window = emptyTensor(b, kernel, getElementTypeOrSelf(init));
  Operation *op =
      OpT::create(b, init.getType(), ValueRange{input, window}, init,
                  b.getI64VectorAttr(strides), b.getI64VectorAttr(dilations));
  // Each op would parse its maps from text, for a sixth of the pass's time.
  op->setDiscardableAttr(linalg::LinalgDialect::kMemoizedIndexingMapsAttrName,
                         getIndexingMaps(b, layout, strides, dilations));
  return op->getResult(0);
}

using CreateFn = Value (*)(Emitter &, Layout, ArrayRef<AxisGeometry>, Value,
                           Value);

/// The builder of the named op for the job, or null if linalg has none.
static CreateFn findNamedOp(Combiner combiner, Layout layout, size_t numAxes) {
  using namespace linalg;
  // By number of axes, then by `Combiner`.
  static constexpr CreateFn kChannelsLast[3][3] = {
      {create<PoolingNwcSumOp>, create<PoolingNwcMaxOp>,
       create<PoolingNwcMaxUnsignedOp>},
      {create<PoolingNhwcSumOp>, create<PoolingNhwcMaxOp>,
       create<PoolingNhwcMaxUnsignedOp>},
      {create<PoolingNdhwcSumOp>, create<PoolingNdhwcMaxOp>}};
  static constexpr CreateFn kChannelsFirst[3][3] = {
      {create<PoolingNcwSumOp>, create<PoolingNcwMaxOp>},
      {create<PoolingNchwSumOp>, create<PoolingNchwMaxOp>}};
  const auto &table =
      layout == Layout::ChannelsLast ? kChannelsLast : kChannelsFirst;
  return table[numAxes - 1][llvm::to_underlying(combiner)];
}

/// N x C x (spatial axes) holds the same elements in the same order as
/// (N * C) x (spatial axes) x 1, so reshapes get there without a transpose.
static SmallVector<Index> getShapeAsImages(ArrayRef<Index> channelsFirst) {
  SmallVector<Index> shape(channelsFirst.drop_front());
  shape.front() = channelsFirst[0] * channelsFirst[1];
  shape.push_back(1);
  return shape;
}

/// Flipping the sign bit turns the unsigned order into the signed one.
static Value flipSigns(Emitter &b, Value tensor) {
  Type element = getElementTypeOrSelf(tensor);
  return mapElements(b, tensor, element, [&](Value value) {
    return b.emit<arith::XOrIOp>(value,
                                 b.constant(element, getMaxIdentity(element)));
  });
}

Value pool::emitNamedOp(Emitter &b, Combiner combiner, Layout layout,
                        ArrayRef<AxisGeometry> axes, Value input,
                        Value destination, ArrayRef<Index> shape,
                        TypedAttr identity) {
  Type type = identity.getType();
  if (CreateFn create = findNamedOp(combiner, layout, axes.size())) {
    Value init =
        linalg::FillOp::create(b, b.constant(type, identity), destination)
            .getResult(0);
    return create(b, layout, axes, input, init);
  }
  if (!findNamedOp(combiner, Layout::ChannelsLast, axes.size()))
    return flipSigns(b, emitNamedOp(b, Combiner::Max, layout, axes,
                                    flipSigns(b, input), destination, shape,
                                    getMaxIdentity(type)));

  unsigned lastAxis = axes.size();
  auto asImages = [&](Value tensor, ArrayRef<Index> sizes) {
    return splitDim(b, mergeDims(b, tensor, 0, 2), lastAxis,
                    getShapeAsImages(sizes));
  };
  Value images = asImages(input, getShape(b, input));
  Value pooled = emitNamedOp(b, combiner, Layout::ChannelsLast, axes, images,
                             asImages(destination, shape),
                             getShapeAsImages(shape), identity);
  return splitDim(b, mergeDims(b, pooled, lastAxis, 2), 0, shape);
}
