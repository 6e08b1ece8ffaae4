//===- TensorNeighbors.cpp - A pool's neighbors, in tensor and linalg -----===//

#include "Neighbors/Neighbors.h"

#include "Analysis/Constants.h"
#include "Neighbors/LinalgBody.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::pool;

/// `op`, if it is a linalg op that computes each element of one tensor apart.
static linalg::LinalgOp asElementwise(Operation *op) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  bool is = linalgOp && linalgOp.hasPureTensorSemantics() &&
            op->getNumResults() == 1 && linalgOp.getNumReductionLoops() == 0 &&
            isMemoryEffectFree(op);
  return is ? linalgOp : nullptr;
}

static Value getYielded(linalg::LinalgOp op) {
  return op.getBlock()->getTerminator()->getOperand(0);
}

/// The input that `value` is an element of in the body of `op`, or null.
static OpOperand *findInput(linalg::LinalgOp op, Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || argument.getOwner() != op.getBlock() ||
      argument.getArgNumber() >= op.getNumDpsInputs())
    return nullptr;
  return op.getDpsInputOperand(argument.getArgNumber());
}

std::optional<Permutation> tensor_neighbors::readPermutation(Operation *op) {
  linalg::LinalgOp copy = asElementwise(op);
  OpOperand *input = copy ? findInput(copy, getYielded(copy)) : nullptr;
  if (!input)
    return std::nullopt;
  AffineMap from = copy.getMatchingIndexingMap(input),
            to = copy.getIndexingMapsArray().back();
  if (!from.isPermutation() || !to.isPermutation())
    return std::nullopt;
  return Permutation{
      input->get(), llvm::map_to_vector(to.getResults(), [&](AffineExpr loop) {
        return static_cast<int64_t>(*from.getResultPosition(loop));
      })};
}

std::optional<Border> tensor_neighbors::readPad(Operation *op) {
  auto pad = dyn_cast<tensor::PadOp>(op);
  if (!pad || pad.getNofold())
    return std::nullopt;
  auto before = getConstantIntValues(pad.getMixedLowPad());
  auto after = getConstantIntValues(pad.getMixedHighPad());
  Value value = pad.getConstantPaddingValue();
  if (!before || !after || !value)
    return std::nullopt;
  return Border{pad.getSource(), *before, *after, value};
}

std::optional<unsigned> tensor_neighbors::readConcatAxis(Operation *op) {
  auto concat = dyn_cast<tensor::ConcatOp>(op);
  return concat ? std::optional<unsigned>(concat.getDim()) : std::nullopt;
}

std::optional<Trim> tensor_neighbors::readTrim(Operation *op) {
  auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
  if (!slice || slice.getSourceType().getRank() != slice.getType().getRank() ||
      !areAllConstantIntValue(slice.getMixedOffsets(), 0) ||
      !areAllConstantIntValue(slice.getMixedStrides(), 1))
    return std::nullopt;
  return Trim{slice.getSource(), slice.getMixedSizes()};
}

/// The dimensions of `operand` that are longer than 1, as the loops that index
/// them. None if anything else does, or if a loop stands twice.
static std::optional<SmallVector<unsigned>> getLongLoops(linalg::LinalgOp op,
                                                         OpOperand *operand) {
  AffineMap map = op.getMatchingIndexingMap(operand);
  if (!map.isProjectedPermutation(/*allowZeroInResults=*/true))
    return std::nullopt;
  SmallVector<unsigned> loops;
  for (auto [index, size] :
       llvm::zip_equal(map.getResults(), op.getShape(operand))) {
    if (size == 1)
      continue;
    auto loop = dyn_cast<AffineDimExpr>(index);
    if (!loop)
      return std::nullopt;
    loops.push_back(loop.getPosition());
  }
  return loops;
}

std::optional<Scaling> tensor_neighbors::readScaling(Operation *op) {
  linalg::LinalgOp map = asElementwise(op);
  Operation *step = map ? getYielded(map).getDefiningOp() : nullptr;
  if (!isa_and_nonnull<arith::DivFOp, arith::MulFOp>(step) ||
      !map.getIndexingMapsArray().back().isIdentity())
    return std::nullopt;
  auto getConstant = [&](Value value) {
    OpOperand *input = findInput(map, value);
    return dyn_cast_or_null<FloatAttr>(
        getUniformConstant(input ? input->get() : value));
  };
  bool divides = isa<arith::DivFOp>(step);
  Value element = step->getOperand(0), factor = step->getOperand(1);
  if (!divides && getConstant(element))
    std::swap(element, factor);
  OpOperand *input = findInput(map, element);
  if (!input || input->get().getType() != op->getResult(0).getType() ||
      getLongLoops(map, input) != getLongLoops(map, map.getDpsInitOperand(0)))
    return std::nullopt;

  if (FloatAttr constant = getConstant(factor)) {
    double value = constant.getValueAsDouble();
    return Scaling{input->get(), divides ? value : 1 / value};
  }
  OpOperand *counts = divides ? findInput(map, factor) : nullptr;
  if (auto loops = counts && isa<RankedTensorType>(counts->get().getType())
                       ? getLongLoops(map, counts)
                       : std::nullopt)
    return Scaling{input->get(), 1, nullptr, counts->get(), *loops};
  // A narrower float would round the count.
  auto count = factor.getDefiningOp<arith::SIToFPOp>();
  if (!divides || !count || !count.getIn().getType().isInteger(64) ||
      factor.getType().getIntOrFloatBitWidth() < 32)
    return std::nullopt;
  return Scaling{input->get(), 1, count.getIn()};
}

std::optional<AxisReduction>
tensor_neighbors::readAxisReduction(Operation *op) {
  auto reduce = dyn_cast<linalg::LinalgOp>(op);
  if (!reduce || reduce.getNumDpsInputs() != 1 ||
      reduce.getNumReductionLoops() == 0)
    return std::nullopt;
  Reason why;
  FailureOr<LinalgReduction> body = readLinalgBody(why, reduce);
  OpOperand *input = reduce.getDpsInputOperand(0);
  AffineMap loops = reduce.getMatchingIndexingMap(input);
  if (failed(body) || body->spec.before || !isNeutral(body->spec, body->init) ||
      !loops.isPermutation())
    return std::nullopt;

  AxisReduction reduction = {
      input->get(),
      {},
      body->spec,
      llvm::to_vector(reduce.getShape(reduce.getDpsInitOperand(0)))};
  auto isReduced = [&](unsigned loop) {
    return reduce.getIteratorTypesArray()[loop] ==
           utils::IteratorType::reduction;
  };
  for (unsigned dim : llvm::seq(loops.getNumResults()))
    if (isReduced(loops.getDimPosition(dim)))
      reduction.dims.push_back(dim);
  SmallVector<unsigned> kept = *getLongLoops(reduce, input);
  llvm::erase_if(kept, isReduced);
  if (getLongLoops(reduce, reduce.getDpsInitOperand(0)) != kept)
    return std::nullopt;
  return reduction;
}

bool tensor_neighbors::isReshape(Operation *op) {
  return isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(op);
}
