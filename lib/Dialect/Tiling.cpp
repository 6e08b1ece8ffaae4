//===- Tiling.cpp - The pools' TilingInterface ----------------------------===//

#include "Analysis/SizeProver.h"
#include "Dialect/Interfaces.h"
#include "Dialect/PoolSpec.h"
#include "Dialect/Tiler.h"
#include "Support/GenericOps.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

using Sizes = ArrayRef<OpFoldResult>;
using SizeLists = ArrayRef<SmallVector<OpFoldResult>>;

/// Makes the first op of `tile` give all its values. The drivers take a fused
/// producer's other results from that op.
static void giveValuesFromFirstOp(OpBuilder &builder, TilingResult &tile,
                                  Sizes sizes) {
  Operation *pool = tile.tiledOps.front();
  if (llvm::equal(pool->getResults(), tile.tiledValues))
    return;
  Emitter b(builder, pool->getLoc());
  auto destinations =
      llvm::map_to_vector(tile.tiledValues, [&](Value value) -> Value {
        return tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(value));
      });
  tile.tiledValues = emitElementwise(
      b, tile.tiledValues, destinations,
      [&](ArrayRef<Index>, ValueRange elements) {
        return SmallVector<Value>(elements.take_front(destinations.size()));
      });
  tile.tiledOps.insert(tile.tiledOps.begin(),
                       tile.tiledValues.front().getDefiningOp());
}

namespace {
/// A `Box` that owns its numbers.
struct OwnBox {
  operator Box() const { return {offsets, sizes}; }

  SmallVector<OpFoldResult> offsets, sizes;
};
} // namespace

/// The windows of `op` that lie in the part `input` of its input. None unless
/// each window is known to lie in one such part, which `prover` shows.
static std::optional<OwnBox> findWindowsIn(Emitter &b, SizeProver &prover,
                                           PoolOpInterface op, Box input) {
  PoolSpec spec = PoolSpec::read(op, &b);
  SmallVector<Index> outputs = emitResultShape(b, op);
  OwnBox windows = {llvm::to_vector(input.offsets),
                    llvm::to_vector(input.sizes)};
  for (auto [axis, window] : llvm::enumerate(spec.window.axes)) {
    unsigned dim = getSpatialDim(spec.layout, axis);
    Index begin = prover.read(input.offsets[dim]),
          length = prover.read(input.sizes[dim]),
          all = getSize(&prover.getEmitter(), op.getInput(), dim);
    if (begin.is(0) && prover.proves(length.equals(all))) {
      windows.sizes[dim] = b.getMixed(outputs[dim]).front();
      continue;
    }
    Index own = readIndex(b, input.sizes[dim]);
    AxisGeometry part(spec.window.getClamped(), axis, own,
                      own >= spec.getLeastInput(axis));
    std::optional<int64_t> stride = part.stride.getConstant();
    if (!window.kernel || !stride || !part.getExtent().isAtMost(*stride) ||
        window.isPadded() || spec.window.padding != Padding::Explicit ||
        part.outputSize.is(0) || !prover.proves((begin % *stride).equals(0)) ||
        !prover.proves((length % *stride).equals(0) |
                       (begin + length).equals(all)))
      return std::nullopt;
    windows.offsets[dim] =
        b.getMixed(readIndex(b, input.offsets[dim]) / *stride).front();
    windows.sizes[dim] = b.getMixed(part.outputSize).front();
  }
  return windows;
}

/// The tile of `op` that reads exactly the given parts of its `operands`, if
/// there is one. With no `builder` this only asks, and the tile has no numbers.
static std::optional<OwnBox> findConsumerTile(OpBuilder *builder,
                                              PoolOpInterface op,
                                              ArrayRef<unsigned> operands,
                                              SizeLists offsets,
                                              SizeLists sizes) {
  if (builder && !findConsumerTile(nullptr, op, operands, offsets, sizes))
    return std::nullopt;
  SizeProver prover(op.getLoc());
  Emitter b(builder ? *builder : prover.getEmitter(), op.getLoc());
  auto isSame = [&](OpFoldResult lhs, OpFoldResult rhs) {
    return prover.proves(prover.read(lhs).equals(prover.read(rhs)));
  };
  std::optional<OwnBox> tile;
  for (auto [operand, begins, lengths] :
       llvm::zip_equal(operands, offsets, sizes)) {
    // Any other operand of this rank has the shape of the result.
    std::optional<OwnBox> own = OwnBox{begins, lengths};
    if (operand == 0)
      own = findWindowsIn(b, prover, op, *own);
    if (!own || llvm::size(begins) != op.getInput().getType().getRank() ||
        (tile && !(llvm::equal(tile->offsets, own->offsets, isSame) &&
                   llvm::equal(tile->sizes, own->sizes, isSame))))
      return std::nullopt;
    tile = own;
  }
  if (builder)
    return tile;
  // The driver replaces the operands of the op whose results it takes.
  return tile && isBareTile(op, *tile) ? std::optional(OwnBox()) : std::nullopt;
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
        b.getMixed(
            emitResultShape(b, cast<PoolOpInterface>(op), /*forTiling=*/true)),
        [&](OpFoldResult size) {
          return Range{b.getIndexAttr(0), size, b.getIndexAttr(1)};
        });
  }

  FailureOr<TilingResult> getTiledImplementation(Operation *op, OpBuilder &b,
                                                 Sizes offsets,
                                                 Sizes sizes) const {
    return emitTile(b, cast<PoolOpInterface>(op), {offsets, sizes});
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
        emitTile(b, cast<PoolOpInterface>(op), {offsets, sizes});
    giveValuesFromFirstOp(b, tile, sizes);
    tile.tiledValues = {tile.tiledValues[index]};
    return tile;
  }

  LogicalResult getIterationDomainTileFromOperandTiles(
      Operation *op, OpBuilder &b, ArrayRef<unsigned> operands,
      SizeLists offsets, SizeLists sizes,
      SmallVectorImpl<OpFoldResult> &loopOffsets,
      SmallVectorImpl<OpFoldResult> &loopSizes) const {
    std::optional<OwnBox> tile = findConsumerTile(&b, cast<PoolOpInterface>(op),
                                                  operands, offsets, sizes);
    if (!tile)
      return failure();
    loopOffsets = tile->offsets;
    loopSizes = tile->sizes;
    return success();
  }

  FailureOr<TilingResult> getTiledImplementationFromOperandTiles(
      Operation *op, OpBuilder &b, ArrayRef<unsigned> operands,
      SizeLists offsets, SizeLists sizes) const {
    std::optional<OwnBox> tile = findConsumerTile(&b, cast<PoolOpInterface>(op),
                                                  operands, offsets, sizes);
    if (!tile)
      return failure();
    std::optional<Box> input;
    for (auto [operand, begins, lengths] :
         llvm::zip_equal(operands, offsets, sizes))
      if (operand == 0)
        input = {begins, lengths};
    return emitTile(b, cast<PoolOpInterface>(op), *tile, input);
  }
};
} // namespace

void pool::attachTilingInterface(MLIRContext &context) {
  attachToPools<TilingModel>(context);
}
