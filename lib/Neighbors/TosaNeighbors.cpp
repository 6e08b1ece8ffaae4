//===- TosaNeighbors.cpp - A pool's neighbors, in TOSA --------------------===//

#include "Neighbors/Neighbors.h"

#include "Analysis/Constants.h"
#include "Neighbors/NanMode.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

std::optional<Permutation> tosa_neighbors::readPermutation(Operation *op) {
  auto transpose = dyn_cast<tosa::TransposeOp>(op);
  if (!transpose)
    return std::nullopt;
  return Permutation{transpose.getInput1(),
                     llvm::to_vector_of<int64_t>(transpose.getPerms())};
}

std::optional<Border> tosa_neighbors::readPad(Operation *op) {
  auto pad = dyn_cast<tosa::PadOp>(op);
  auto amounts = pad ? getConstantIntegers(pad.getPadding()) : std::nullopt;
  if (!amounts)
    return std::nullopt;
  Border border = {pad.getInput1(), {}, {}, pad.getPadConst()};
  for (auto [index, amount] : llvm::enumerate(*amounts))
    (index % 2 == 0 ? border.before : border.after).push_back(amount);
  return border;
}

std::optional<unsigned> tosa_neighbors::readConcatAxis(Operation *op) {
  auto concat = dyn_cast<tosa::ConcatOp>(op);
  return concat ? std::optional(concat.getAxis()) : std::nullopt;
}

std::optional<Trim> tosa_neighbors::readTrim(Operation *op) {
  auto slice = dyn_cast<tosa::SliceOp>(op);
  if (!slice)
    return std::nullopt;
  auto starts = getConstantIntegers(slice.getStart());
  auto sizes = getConstantIntegers(slice.getSize());
  if (!starts || !sizes ||
      llvm::any_of(*starts, [](int64_t start) { return start != 0; }))
    return std::nullopt;
  Builder b(op->getContext());
  // A size of -1 takes the rest.
  return Trim{slice.getInput1(), llvm::map_to_vector(*sizes, [&](int64_t size) {
                return size == -1 ? OpFoldResult() : b.getIndexAttr(size);
              })};
}

std::optional<Scaling> tosa_neighbors::readScaling(Operation *op) {
  if (!isa<tosa::MulOp>(op))
    return std::nullopt;
  for (unsigned side : {0, 1}) {
    Value source = op->getOperand(side), factor = op->getOperand(1 - side);
    auto constant = dyn_cast_or_null<FloatAttr>(getUniformConstant(factor));
    // A dynamic size of the source might be broadcast to the factor's.
    if (constant && source.getType() == op->getResult(0).getType() &&
        (cast<ShapedType>(source.getType()).hasStaticShape() ||
         llvm::all_of(cast<ShapedType>(factor.getType()).getShape(),
                      [](int64_t size) { return size == 1; })))
      return Scaling{source, 1 / constant.getValueAsDouble()};
  }
  return std::nullopt;
}

std::optional<AxisReduction> tosa_neighbors::readAxisReduction(Operation *op) {
  Value source = op->getOperand(0);
  Type element = getElementTypeOrSelf(source);
  if (getElementTypeOrSelf(op->getResult(0)) != element)
    return std::nullopt;
  auto reduce = [&](unsigned axis, const PoolSpec &spec) {
    SmallVector<int64_t> shape(cast<ShapedType>(source.getType()).getShape());
    std::optional<AxisReduction> reduction;
    if (axis < shape.size()) {
      shape[axis] = 1;
      reduction = {source, {axis}, spec, shape};
    }
    return reduction;
  };
  if (auto sum = dyn_cast<tosa::ReduceSumOp>(op))
    return reduce(sum.getAxis(), {SumOptions{element}});

  auto max = dyn_cast<tosa::ReduceMaxOp>(op);
  if (!max)
    return std::nullopt;
  Reason why;
  MaxOptions options;
  options.ignoresNaN =
      isa<FloatType>(element) && ignoresNaN(why, op).value_or(false);
  return reduce(max.getAxis(), {options});
}

bool tosa_neighbors::isReshape(Operation *op) {
  // With two dynamic sizes, the types do not say that each stays as it is.
  return isa<tosa::ReshapeOp>(op) &&
         cast<ShapedType>(op->getResult(0).getType()).getNumDynamicDims() < 2;
}
