//===- NamedOps.cpp - Picking one of linalg's pooling ops -----------------===//

#include "Conversion/PoolToLinalg/NamedOps.h"

#include "Support/GenericOps.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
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
static Value create(Emitter &b, Layout layout, ArrayRef<Taps> axes, Value input,
                    Value init) {
  SmallVector<Index, 3> kernel;
  SmallVector<int64_t, 3> strides, dilations;
  for (const Taps &taps : axes) {
    kernel.push_back(taps.count);
    strides.push_back(taps.stride);
    dilations.push_back(taps.dilation);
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

using CreateFn = Value (*)(Emitter &, Layout, ArrayRef<Taps>, Value, Value);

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

/// The part of `source` that `term` reads for a stage of `shape`. It is all of
/// `source` if more would do no harm, and a slice would be no more static.
static Value sliceFor(Emitter &b, Layout layout, const Term &term, bool isAlone,
                      Value source, ArrayRef<Index> shape) {
  bool needsSlice = !isAlone;
  for (auto [taps, size, stated] :
       llvm::zip_equal(term.axes, getSpatial(layout, shape),
                       getSpatial(layout, getStatedShape(source))))
    needsSlice |= size.getConstant() && taps.count.getConstant() &&
                  ShapedType::isDynamic(stated);
  if (!needsSlice)
    return source;
  SmallVector<Index> offsets(shape.size()), sizes(shape);
  for (auto [axis, taps] : llvm::enumerate(term.axes)) {
    unsigned dim = getSpatialDim(layout, axis);
    offsets[dim] = taps.first;
    sizes[dim] = taps.getReach(shape[dim]);
  }
  return tensor::ExtractSliceOp::create(
      b, source, b.getMixed(offsets), b.getMixed(sizes),
      b.getMixed(SmallVector<Index>(shape.size(), 1)));
}

static Value emitStages(Emitter &b, CreateFn create, Layout layout,
                        const Chain &chain, Value input, Value destination,
                        SmallVector<Index> shape, TypedAttr identity) {
  Values tensors = {input};
  // Sums of bytes take twice the lanes for as long as they fit 16 bits.
  bool sumsBytes = getElementTypeOrSelf(input).isInteger(8) &&
                   identity.getType().isInteger(32);
  Index numBytes = 1;
  for (const Stage &stage : chain) {
    bool isLast = &stage == &chain.back();
    if (sumsBytes && !isLast)
      numBytes = numBytes * stage.countTaps();
    TypedAttr start = sumsBytes && !isLast && numBytes.isAtMost(256)
                          ? b.getI16IntegerAttr(0)
                          : identity;
    Type type = start.getType();
    for (auto [axis, size] : llvm::enumerate(stage.sizes))
      shape[getSpatialDim(layout, axis)] = size;
    Value into = isLast ? destination : emptyTensor(b, shape, type);
    into =
        linalg::FillOp::create(b, b.constant(type, start), into).getResult(0);
    for (const Term &term : stage.terms) {
      Value source = sliceFor(b, layout, term, stage.terms.size() == 1,
                              tensors[term.source], shape);
      into = create(b, layout, term.axes, source, into);
    }
    tensors.push_back(into);
  }
  return tensors.back();
}

Value pool::emitChain(Emitter &b, Combiner combiner, Layout layout,
                      const Chain &chain, Value input, Value destination,
                      ArrayRef<Index> shape, TypedAttr identity) {
  unsigned lastAxis = shape.size() - 2;
  if (CreateFn create = findNamedOp(combiner, layout, lastAxis))
    return emitStages(b, create, layout, chain, input, destination,
                      llvm::to_vector(shape), identity);
  if (!findNamedOp(combiner, Layout::ChannelsLast, lastAxis))
    return flipSigns(b, emitChain(b, Combiner::Max, layout, chain,
                                  flipSigns(b, input), destination, shape,
                                  getMaxIdentity(identity.getType())));
  auto asImages = [&](Value tensor, ArrayRef<Index> sizes) {
    return splitDim(b, mergeDims(b, tensor, 0, 2), lastAxis,
                    getShapeAsImages(sizes));
  };
  Value images = asImages(input, getShape(b, input));
  Value pooled = emitChain(b, combiner, Layout::ChannelsLast, chain, images,
                           asImages(destination, shape),
                           getShapeAsImages(shape), identity);
  return splitDim(b, mergeDims(b, pooled, lastAxis, 2), 0, shape);
}
