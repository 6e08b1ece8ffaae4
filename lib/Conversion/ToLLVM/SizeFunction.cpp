//===- SizeFunction.cpp - The sizes of a function's results ---------------===//

#include "Conversion/ToLLVM/SizeFunction.h"
#include "Support/Emitter.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace mlir::pool;

using Dim = std::pair<Value, int64_t>;

static SmallVector<Dim> getDynamicDims(ValueRange values) {
  SmallVector<Dim> dims;
  for (Value value : values)
    if (isa<RankedTensorType, MemRefType>(value.getType()))
      for (auto [dim, size] :
           llvm::enumerate(cast<ShapedType>(value.getType()).getShape()))
        if (ShapedType::isDynamic(size))
          dims.emplace_back(value, dim);
  return dims;
}

namespace {
/// Copies into another function the arithmetic that gives sizes. Each method
/// gives null for what depends on more than the known sizes.
struct SizeCopier {
  explicit SizeCopier(ImplicitLocOpBuilder &b) : b(b) {}

  Value copySize(Value shaped, int64_t dim);
  Value copySizeOfResult(OpResult result, int64_t dim);
  Value copy(OpFoldResult number);

  ImplicitLocOpBuilder &b;
  DenseMap<Dim, Value> sizes;
  IRMapping copies;
  /// For what an op builds to state its sizes.
  Block scratch;
};
} // namespace

Value SizeCopier::copySize(Value shaped, int64_t dim) {
  auto type = cast<ShapedType>(shaped.getType());
  if (type.hasRank() && !type.isDynamicDim(dim))
    return copy(b.getIndexAttr(type.getDimSize(dim)));
  if (auto result = dyn_cast<OpResult>(shaped);
      result && !sizes.contains({shaped, dim}))
    sizes[{shaped, dim}] = copySizeOfResult(result, dim);
  return sizes.lookup({shaped, dim});
}

Value SizeCopier::copySizeOfResult(OpResult result, int64_t dim) {
  Operation *op = result.getOwner();
  if (isa<tensor::CastOp>(op))
    return copySize(op->getOperand(0), dim);
  if (auto writer = dyn_cast<DestinationStyleOpInterface>(op))
    return copySize(writer.getTiedOpOperand(result)->get(), dim);
  // A loop that bufferizes in place keeps the sizes of what it carries.
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return copySize(loop.getTiedLoopInit(result)->get(), dim);
  if (auto branch = dyn_cast<scf::IfOp>(op)) {
    Value size =
        copySize(branch.thenYield().getOperand(result.getResultNumber()), dim);
    return size == copySize(
                       branch.elseYield().getOperand(result.getResultNumber()),
                       dim)
               ? size
               : nullptr;
  }
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
    return copy(expand.getMixedOutputShape()[dim]);
  if (auto reshape = dyn_cast<tensor::ReshapeOp>(op)) {
    auto shape = reshape.getShape().getDefiningOp<tensor::FromElementsOp>();
    Value size = shape ? copy(shape.getElements()[dim]) : nullptr;
    return size && !size.getType().isIndex()
               ? arith::IndexCastOp::create(b, b.getIndexType(), size)
               : size;
  }
  if (auto alloc = dyn_cast<memref::AllocOp>(op))
    return copy(
        alloc.getDynamicSizes()[alloc.getType().getDynamicDimIndex(dim)]);
  OpBuilder aside = buildIn(scratch, op->getLoc());
  ReifiedRankedShapedTypeDims shapes;
  return succeeded(reifyResultShapes(aside, op, shapes))
             ? copy(shapes[result.getResultNumber()][dim])
             : nullptr;
}

Value SizeCopier::copy(OpFoldResult number) {
  if (auto constant = dyn_cast<Attribute>(number))
    return arith::ConstantOp::create(b, cast<TypedAttr>(constant));
  auto value = cast<Value>(number);
  Operation *op = value.getDefiningOp();
  if (!op || copies.contains(value))
    return copies.lookupOrNull(value);
  if (isa<tensor::DimOp, memref::DimOp>(op)) {
    std::optional<int64_t> dim = getConstantIntValue(op->getOperand(1));
    copies.map(value, dim ? copySize(op->getOperand(0), *dim) : nullptr);
  } else if (isMemoryEffectFree(op) && op->getNumRegions() == 0 &&
             llvm::all_of(op->getOperands(),
                          [&](Value operand) { return copy(operand); })) {
    b.clone(*op, copies);
  }
  return copies.lookupOrNull(value);
}

LogicalResult pool::addSizeFunction(func::FuncOp function,
                                    SymbolTable &symbols) {
  auto exits = function.getOps<func::ReturnOp>();
  SmallVector<Dim> inputs = getDynamicDims(function.getArguments()), results;
  if (!exits.empty())
    results = getDynamicDims((*exits.begin()).getOperands());
  if (inputs.empty() && results.empty())
    return success();
  std::string name = (function.getName() + "_sizes").str();
  if (symbols.lookup(name))
    return emitError(function.getLoc())
           << "'" << function.getName()
           << "' has dynamic sizes, and so needs the name '" << name
           << "', which is taken";

  ImplicitLocOpBuilder b(function.getLoc(), function);
  SmallVector<Type> types(inputs.size(), b.getIndexType());
  types.push_back(MemRefType::get(llvm::size(results), b.getIndexType()));
  auto sizes = func::FuncOp::create(b, name, b.getFunctionType(types, {}));
  b.setInsertionPointToStart(sizes.addEntryBlock());
  SizeCopier copier(b);
  for (auto [dim, argument] : llvm::zip(inputs, sizes.getArguments()))
    copier.sizes[dim] = argument;
  for (auto [index, dim] : llvm::enumerate(results)) {
    Value size = llvm::hasSingleElement(exits)
                     ? copier.copySize(dim.first, dim.second)
                     : nullptr;
    if (!size) {
      sizes.erase();
      return emitError(dim.first.getLoc())
             << "size " << dim.second << " of a result of '"
             << function.getName()
             << "' does not follow from the sizes of the arguments alone, so a "
                "caller could not "
                "provide its buffer; state the sizes, as tosa-pool-compile's "
                "--shape does";
    }
    memref::StoreOp::create(b, size, sizes.getArguments().back(),
                            copier.copy(b.getIndexAttr(index)));
  }
  func::ReturnOp::create(b);
  return success();
}
