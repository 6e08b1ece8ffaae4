//===- Tiler.cpp - A tile of a pool is a pool -----------------------------===//

#include "Dialect/Tiler.h"
#include "Analysis/SizeProver.h"
#include "Dialect/AxisTile.h"
#include "Dialect/Numbering.h"
#include "Dialect/Rules.h"
#include "Support/Casts.h"
#include "Support/GenericOps.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pool;

/// For each dimension of the result of `op`, whether `box` is known to span it.
static SmallVector<bool> findWholeDims(PoolOpInterface op, Box box) {
  SizeProver prover(op.getLoc());
  SmallVector<bool> isWhole;
  Emitter &b = prover.getEmitter();
  for (auto [all, domain, offset, size] : llvm::zip_equal(
           emitResultShape(b, op), emitResultShape(b, op, /*forTiling=*/true),
           box.offsets, box.sizes))
    isWhole.push_back((isZeroInteger(offset) || all.is(1)) &&
                      (prover.provesAtOnce(prover.read(size).equals(all)) ||
                       prover.provesAtOnce(prover.read(size).equals(domain))));
  return isWhole;
}

/// Whether the indices of a tile of `spec`, which `isWhole` along some
/// dimensions, differ from those of the whole pool.
static bool needsRenumbering(const PoolSpec &spec, ArrayRef<bool> isWhole) {
  const auto *max = spec.getIf<ArgMaxOptions>();
  return max && llvm::is_contained(max->numbering == Numbering::Plane
                                       ? getSpatial(spec.layout, isWhole)
                                       : isWhole,
                                   false);
}

bool pool::isBareTile(PoolOpInterface op, Box box) {
  PoolSpec spec = PoolSpec::read(op);
  SmallVector<bool> isWhole = findWholeDims(op, box);
  return !needsRenumbering(spec, isWhole) &&
         llvm::equal(spec.window.axes, getSpatial<bool>(spec.layout, isWhole),
                     [](const MixedAxis &axis, bool isAll) {
                       return isAll || axis.kernel;
                     });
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
  Tiler(OpBuilder &builder, PoolOpInterface op, Box box,
        std::optional<Box> givenInput)
      : b(builder, op.getLoc()), whole(PoolSpec::read(op, &b)), spec(whole),
        op(op),
        geometry(whole.layout, whole.window, getShape(b, op.getInput())),
        box(box), givenInput(givenInput) {}

  TilingResult run();

private:
  void tileAxis(unsigned axis, bool isWhole);
  void keepRules();
  Value slice(Value tensor, ArrayRef<Extent> part);
  void sliceInputs(ScalarMap &map);
  Value renumber(Value indices, Numbering numbering);

  Emitter b;
  PoolSpec whole, spec;
  PoolOpInterface op;
  PoolGeometry geometry;
  Box box;
  std::optional<Box> givenInput;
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
  // With more threads than outputs, some tiles have none.
  SizeProver prover(op.getLoc());
  bool mayBeEmpty = !isWhole && tile.window.kernel &&
                    !prover.proves(prover.read(box.sizes[dim]) >= 1);
  spec.allowsEmpty |= mayBeEmpty;
  if (givenInput) {
    inputs[dim] = {readIndex(b, givenInput->offsets[dim]),
                   readIndex(b, givenInput->sizes[dim])};
    spec.window.axes[axis] = tile.window;
    return;
  }
  if (!isWhole && tile.window.kernel) {
    auto [begin, length] = outputs[dim];
    tile.narrow(spec.window.rounding, along, {begin, begin + length},
                mayBeEmpty ? length.equals(0) : false);
    spec.allowsEmptyInput |= tile.mayBeEmpty &&
                             whole.window.padding == Padding::Explicit &&
                             !hasRunTimePadRule(op.getWindow());
  } else if (!isWhole) {
    // No pool has just some of the windows that share out an axis, so the tile
    // is cut from all of them.
    outputs[dim] = {0, along.outputSize};
    isWider = true;
  }
  spec.window.axes[axis] = tile.window;
  inputs[dim] = {tile.input.begin, tile.input.getLength()};
}

/// Asserts, of the whole pool, the rules that the tile's own would not check.
void Tiler::keepRules() {
  bool hasPadRule = hasRunTimePadRule(op.getWindow());
  bool isLenient = spec.allowsEmpty && !whole.allowsEmpty;
  if (isLenient)
    for (auto [axis, along] : llvm::enumerate(geometry.axes)) {
      requireAtRunTime(b, along.inputSize >= whole.getLeastInput(axis),
                       describeFit(whole, axis));
      if (hasPadRule)
        requireAtRunTime(b, hasPadsBelowKernel(whole.window.axes[axis]),
                         describePadRule(axis, geometry.axes.size()));
    }
  // With run-time pads, exact rounding would add the rule that they are below
  // the kernel.
  bool keepsPadRule =
      hasPadRule || llvm::all_of(spec.window.axes, [](const MixedAxis &axis) {
        return hasPadsBelowKernel(axis).isTrue();
      });
  if (spec.window.rounding != Rounding::Exact || (keepsPadRule && !isLenient))
    return;
  spec.window.rounding = Rounding::Floor;
  requireNoRemainder(b, whole, geometry.inputShape);
}

/// A part of `tensor`. MLIR allows no slice along a static size of 0.
static Value takePart(Emitter &b, Value tensor, ArrayRef<OpFoldResult> offsets,
                      ArrayRef<OpFoldResult> sizes) {
  auto type = cast<RankedTensorType>(tensor.getType());
  if (llvm::is_contained(type.getShape(), 0))
    return tensor::EmptyOp::create(b, sizes, type.getElementType());
  return tensor::ExtractSliceOp::create(
      b, tensor, offsets, sizes,
      SmallVector<OpFoldResult>(sizes.size(), b.getIndexAttr(1)));
}

Value Tiler::slice(Value tensor, ArrayRef<Extent> part) {
  Value taken = takePart(
      b, tensor,
      b.getMixed(llvm::map_to_vector(part, std::mem_fn(&Extent::begin))),
      b.getMixed(llvm::map_to_vector(part, std::mem_fn(&Extent::length))));
  if (auto slice = taken.getDefiningOp<tensor::ExtractSliceOp>())
    result.generatedSlices.push_back(slice);
  return taken;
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
  ArrayRef<Extent> part = getSpatial<Extent>(spec.layout, inputs);
  auto lengths = llvm::map_to_vector(part, std::mem_fn(&Extent::length));
  auto fix = [&](ArrayRef<Index> at, ValueRange elements) {
    Value local = elements.front();
    SmallVector<Value, 3> coordinates = splitPositions(b, lengths, local);
    for (auto [along, range] : llvm::zip_equal(coordinates, part))
      along =
          b.emit<arith::AddIOp>(along, convert(b, range.begin, b.getI64Type()));
    Value position =
        joinPositions(b, geometry.getSpatial(geometry.inputShape), coordinates);
    unsigned channel = getChannelDim(spec.layout, part.size());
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
  for (auto [offset, size] : llvm::zip_equal(box.offsets, box.sizes)) {
    Index begin = readIndex(b, offset);
    outputs.push_back({begin, readIndex(b, size)});
  }
  inputs = outputs;
  SmallVector<bool> isWhole = findWholeDims(op, box);
  bool hasWholePlanes =
      !llvm::is_contained(getSpatial<bool>(spec.layout, isWhole), false);
  for (unsigned axis : llvm::seq<unsigned>(geometry.axes.size()))
    tileAxis(axis, isWhole[getSpatialDim(spec.layout, axis)]);
  if (hasWholePlanes)
    spec.window = whole.window;
  else if (std::exchange(spec.window.padding, Padding::Explicit) !=
           Padding::Explicit)
    spec.window.rounding = Rounding::Floor;
  keepRules();

  Value input = slice(op.getInput(), inputs);
  sliceInputs(spec.before);
  sliceInputs(spec.after);
  if (isWider)
    spec.destinations.clear();
  for (Value &destination : spec.destinations)
    destination = slice(destination, outputs);
  bool renumbers = needsRenumbering(whole, isWhole);
  if (renumbers)
    spec.getIf<ArgMaxOptions>()->numbering = Numbering::Plane;
  Operation *tile = spec.create(
      b, input, llvm::map_to_vector(outputs, std::mem_fn(&Extent::length)));

  result.tiledOps = {tile};
  result.tiledValues = tile->getResults();
  if (renumbers)
    result.tiledValues[1] = renumber(result.tiledValues[1],
                                     whole.getIf<ArgMaxOptions>()->numbering);
  if (!isWider)
    return result;
  SmallVector<Index> starts;
  for (auto [offset, range] : llvm::zip_equal(box.offsets, outputs))
    starts.push_back(readIndex(b, offset) - range.begin);
  for (Value &value : result.tiledValues)
    value = takePart(b, value, b.getMixed(starts), box.sizes);
  return result;
}

TilingResult pool::emitTile(OpBuilder &builder, PoolOpInterface op, Box box,
                            std::optional<Box> input) {
  return Tiler(builder, op, box, input).run();
}
