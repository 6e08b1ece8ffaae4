//===- StablehloNeighbors.cpp - A pool's neighbors, in StableHLO ----------===//

#include "Analysis/Constants.h"
#include "Neighbors/Neighbors.h"
#include "Support/ByName.h"
#include "Support/Tensors.h"
#include <cmath>

using namespace mlir;
using namespace mlir::pool;

/// Takes the broadcast off `scaling.counts`, if there is one that is in order.
static bool skipBroadcast(Scaling &scaling) {
  Operation *op = scaling.counts.getDefiningOp();
  if (!hasName(op, "stablehlo.broadcast_in_dim") || op->getNumOperands() != 1 ||
      !isa<RankedTensorType>(op->getOperand(0).getType()))
    return false;
  auto dims = dyn_cast_or_null<DenseI64ArrayAttr>(
      findAttribute(op, "broadcast_dimensions"));
  ArrayRef<int64_t> from = getStatedShape(op->getOperand(0));
  if (!dims || dims.size() != llvm::size(from))
    return false;
  SmallVector<unsigned> own = getLongDims(getStatedShape(scaling.counts)),
                        along;
  for (unsigned dim : getLongDims(from)) {
    auto *found = llvm::find(own, dims[dim]);
    if (found == own.end())
      return false;
    along.push_back(scaling.countDims[found - own.begin()]);
  }
  scaling.counts = op->getOperand(0);
  scaling.countDims = along;
  return true;
}

std::optional<Scaling> stablehlo_neighbors::readScaling(Operation *op) {
  bool divides = hasName(op, "stablehlo.divide");
  if ((!divides && !hasName(op, "stablehlo.multiply")) ||
      op->getNumOperands() != 2 || op->getNumResults() != 1 ||
      !llvm::all_of(op->getOperandTypes(), [&](Type type) {
        return type == op->getResult(0).getType();
      }))
    return std::nullopt;
  Value source = op->getOperand(0), factor = op->getOperand(1);
  if (!divides && getUniformConstant(source))
    std::swap(source, factor);
  if (auto constant = dyn_cast_or_null<FloatAttr>(getUniformConstant(factor)))
    return Scaling{source,
                   std::pow(constant.getValueAsDouble(), divides ? 1 : -1)};
  Scaling scaling = {source, 1, nullptr, factor,
                     getLongDims(getStatedShape(factor))};
  // JAX raises the rank in one broadcast, and stretches in another.
  if (skipBroadcast(scaling))
    skipBroadcast(scaling);
  return divides ? std::optional(scaling) : std::nullopt;
}
