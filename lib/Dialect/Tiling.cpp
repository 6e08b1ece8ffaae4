//===- Tiling.cpp - A tile of a pool is a pool ----------------------------===//
//
// A tile has run-time padding, and reads a slice of the input. Its indices
// count within that slice, so an elementwise op renumbers them.
//
//===----------------------------------------------------------------------===//

#include "Analysis/SizeProver.h"
#include "Dialect/AxisTile.h"
#include "Dialect/Interfaces.h"
#include "Dialect/Numbering.h"
#include "Dialect/PoolGeometry.h"
#include "Dialect/Rules.h"
#include "Support/Casts.h"
#include "Support/GenericOps.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/TilingInterface.h"

using namespace mlir;
using namespace mlir::pool;

using Sizes = ArrayRef<OpFoldResult>;

/// The sizes that the loops run over. An input that is too small for the window
/// has one tile, whose check fails.
static SmallVector<Index> getDomain(Emitter &b, PoolOpInterface op) {
  PoolSpec spec = PoolSpec::read(op, &b);
  SmallVector<Index> input = getShape(b, op.getInput());
  SmallVector<Index> domain =
      PoolGeometry(spec.layout, spec.window, input).outputShape;
  for (auto [axis, size] :
       llvm::enumerate(getSpatial<Index>(spec.layout, input))) {
    Index &outputs = domain[getSpatialDim(spec.layout, axis)];
    if (spec.window.axes[axis].kernel)
      outputs = outputs.onlyIf(size >= spec.getLeastInput(axis),
                               spec.allowsEmpty ? 0 : 1);
  }
  for (auto [size, stated] :
       llvm::zip_equal(domain, getShape(op.getOutput().getType().getShape())))
    if (stated.getConstant())
      size = stated;
  return domain;
}

/// For each dimension of the result, whether the tile is known to be all of it.
static SmallVector<bool> findWholeDims(PoolOpInterface op, Sizes offsets,
                                       Sizes sizes) {
  SizeProver prover(op.getLoc());
  SmallVector<bool> isWhole;
  for (auto [all, offset, size] :
       llvm::zip_equal(getDomain(prover.getEmitter(), op), offsets, sizes))
    isWhole.push_back(isZeroInteger(offset) &&
                      prover.provesAtOnce(prover.read(size).equals(all)));
  return isWhole;
}

namespace {
/// A slice along one dimension. Drivers expect the very sizes that they asked
/// for, so it has no end.
struct Extent {
  Index begin, length;
};

/// Builds one tile.
class Tiler {
public:
  Tiler(OpBuilder &builder, PoolOpInterface op, Sizes offsets, Sizes sizes)
      : b(builder, op.getLoc()), whole(PoolSpec::read(op, &b)), spec(whole),
        op(op),
        geometry(whole.layout, whole.window, getShape(b, op.getInput())),
        offsets(offsets), sizes(sizes) {}

  TilingResult run();

private:
  void tileAxis(unsigned axis, bool isWhole);
  void keepRemainderRule();
  Value slice(Value tensor, ArrayRef<Extent> box);
  void sliceInputs(ScalarMap &map);
  Value renumber(Value indices, Numbering numbering);

  Emitter b;
  PoolSpec whole, spec;
  PoolOpInterface op;
  PoolGeometry geometry;
  Sizes offsets, sizes;
  /// What the tile's pool reads and gives, along each dimension.
  SmallVector<Extent> inputs, outputs;
  /// Whether it gives more than the tile.
  bool isWider = false;
  TilingResult result;
};
} // namespace

void Tiler::tileAxis(unsigned axis, bool isWhole) {
  unsigned dim = getSpatialDim(spec.layout, axis);
  const AxisGeometry &along = geometry.axes[axis];
  AxisTile tile(whole.window, axis, along);
  if (!isWhole && tile.window.kernel) {
    tile.narrow(spec.window.rounding, along,
                {outputs[dim].begin, outputs[dim].begin + outputs[dim].length});
    spec.allowsEmptyInput |= tile.mayBeEmpty &&
                             whole.window.padding == Padding::Explicit &&
                             !hasRunTimePadRule(op.getWindow());
  } else if (!isWhole && along.isAdaptive) {
    // No pool has just some of the adaptive windows, so the tile is cut from
    // all of them.
    outputs[dim] = {0, along.outputSize};
    isWider = true;
  }
  spec.window.axes[axis] = tile.window;
  inputs[dim] = {tile.input.begin, tile.input.getLength()};
}

void Tiler::keepRemainderRule() {
  // With run-time pads, exact rounding would add the rule that they are below
  // the kernel.
  if (spec.window.rounding != Rounding::Exact ||
      hasRunTimePadRule(op.getWindow()) ||
      llvm::all_of(spec.window.axes, [](const MixedAxis &axis) {
        return hasPadsBelowKernel(axis).isTrue();
      }))
    return;
  spec.window.rounding = Rounding::Floor;
  requireNoRemainder(b, whole, geometry.inputShape);
}

Value Tiler::slice(Value tensor, ArrayRef<Extent> box) {
  auto begins =
      llvm::map_to_vector(box, [](Extent range) { return range.begin; });
  auto lengths =
      llvm::map_to_vector(box, [](Extent range) { return range.length; });
  auto part = tensor::ExtractSliceOp::create(
      b, tensor, b.getMixed(begins), b.getMixed(lengths),
      SmallVector<OpFoldResult>(box.size(), b.getIndexAttr(1)));
  result.generatedSlices.push_back(part);
  return part;
}

void Tiler::sliceInputs(ScalarMap &map) {
  for (Value &input : map.inputs) {
    if (getReach(input) == Reach::Channel)
      input = slice(input,
                    outputs[getChannelDim(spec.layout, geometry.axes.size())]);
    else if (getReach(input) == Reach::Element)
      input = slice(input, outputs);
  }
}

Value Tiler::renumber(Value indices, Numbering numbering) {
  ArrayRef<Extent> box = getSpatial<Extent>(spec.layout, inputs);
  auto lengths =
      llvm::map_to_vector(box, [](Extent range) { return range.length; });
  auto fix = [&](ArrayRef<Index> at, ValueRange elements) {
    Value local = elements.front();
    SmallVector<Value, 3> coordinates = splitPositions(b, lengths, local);
    for (auto [along, range] : llvm::zip_equal(coordinates, box))
      along =
          b.emit<arith::AddIOp>(along, convert(b, range.begin, b.getI64Type()));
    Value position =
        joinPositions(b, geometry.getSpatial(geometry.inputShape), coordinates);
    unsigned channel = getChannelDim(spec.layout, box.size());
    Index plane = (outputs[0].begin + at[0]) * geometry.getChannels() +
                  outputs[channel].begin + at[channel];
    Value index = numberPositions(b, numbering, geometry.axes, position,
                                  convert(b, plane, b.getI64Type()));
    Value isEmpty = b.emit<arith::CmpIOp>(arith::CmpIPredicate::slt, local,
                                          b.intConstant(local.getType(), 0));
    return SmallVector<Value>{b.emit<arith::SelectOp>(isEmpty, local, index)};
  };
  return emitElementwise(b, {}, indices, fix).front();
}

TilingResult Tiler::run() {
  for (auto [offset, size] : llvm::zip_equal(offsets, sizes)) {
    Index begin = readIndex(b, offset);
    outputs.push_back({begin, readIndex(b, size)});
  }
  inputs = outputs;
  SmallVector<bool> isWhole = findWholeDims(op, offsets, sizes);
  bool hasWholePlanes =
      !llvm::is_contained(getSpatial<bool>(spec.layout, isWhole), false);
  for (unsigned axis : llvm::seq<unsigned>(geometry.axes.size()))
    tileAxis(axis, isWhole[getSpatialDim(spec.layout, axis)]);
  if (hasWholePlanes)
    spec.window = whole.window;
  else if (std::exchange(spec.window.padding, Padding::Explicit) !=
           Padding::Explicit)
    spec.window.rounding = Rounding::Floor;
  keepRemainderRule();

  Value input = slice(op.getInput(), inputs);
  sliceInputs(spec.before);
  sliceInputs(spec.after);
  if (isWider)
    spec.destinations.clear();
  for (Value &destination : spec.destinations)
    destination = slice(destination, outputs);
  auto *max = spec.getIf<ArgMaxOptions>();
  Numbering numbering =
      max ? std::exchange(max->numbering, Numbering::Plane) : Numbering::Plane;
  auto shape =
      llvm::map_to_vector(outputs, [](Extent range) { return range.length; });
  Operation *tile = spec.create(b, input, shape);

  result.tiledOps = {tile};
  result.tiledValues = tile->getResults();
  if (max && (!hasWholePlanes || numbering != Numbering::Plane))
    result.tiledValues[1] = renumber(result.tiledValues[1], numbering);
  if (!isWider)
    return result;
  SmallVector<Index> starts;
  for (auto [offset, range] : llvm::zip_equal(offsets, outputs))
    starts.push_back(readIndex(b, offset) - range.begin);
  for (Value &value : result.tiledValues)
    value = tensor::ExtractSliceOp::create(
        b, value, b.getMixed(starts), sizes,
        SmallVector<OpFoldResult>(sizes.size(), b.getIndexAttr(1)));
  return result;
}

namespace {
/// The loops are the dimensions of the result.
template <typename OpT>
struct TilingModel : TilingInterface::ExternalModel<TilingModel<OpT>, OpT> {
  SmallVector<utils::IteratorType> getLoopIteratorTypes(Operation *op) const {
    return SmallVector<utils::IteratorType>(
        cast<OpT>(op).getOutput().getType().getRank(),
        utils::IteratorType::parallel);
  }

  SmallVector<Range> getIterationDomain(Operation *op,
                                        OpBuilder &builder) const {
    Emitter b(builder, op->getLoc());
    return llvm::map_to_vector(
        b.getMixed(getDomain(b, cast<PoolOpInterface>(op))),
        [&](OpFoldResult size) {
          return Range{b.getIndexAttr(0), size, b.getIndexAttr(1)};
        });
  }

  FailureOr<TilingResult> getTiledImplementation(Operation *op, OpBuilder &b,
                                                 Sizes offsets,
                                                 Sizes sizes) const {
    return Tiler(b, cast<PoolOpInterface>(op), offsets, sizes).run();
  }

  LogicalResult
  getResultTilePosition(Operation * /*op*/, OpBuilder & /*b*/,
                        unsigned /*result*/, Sizes offsets, Sizes sizes,
                        SmallVector<OpFoldResult> &resultOffsets,
                        SmallVector<OpFoldResult> &resultSizes) const {
    resultOffsets.assign(offsets.begin(), offsets.end());
    resultSizes.assign(sizes.begin(), sizes.end());
    return success();
  }

  LogicalResult getIterationDomainTileFromResultTile(
      Operation * /*op*/, OpBuilder & /*b*/, unsigned /*result*/, Sizes offsets,
      Sizes sizes, SmallVectorImpl<OpFoldResult> &loopOffsets,
      SmallVectorImpl<OpFoldResult> &loopSizes) const {
    loopOffsets.assign(offsets.begin(), offsets.end());
    loopSizes.assign(sizes.begin(), sizes.end());
    return success();
  }

  FailureOr<TilingResult> generateResultTileValue(Operation *op, OpBuilder &b,
                                                  unsigned index, Sizes offsets,
                                                  Sizes sizes) const {
    TilingResult tile =
        Tiler(b, cast<PoolOpInterface>(op), offsets, sizes).run();
    tile.tiledValues = {tile.tiledValues[index]};
    return tile;
  }
};
} // namespace

void pool::attachTilingInterface(MLIRContext &context) {
  attachToPools<TilingModel>(context);
}
