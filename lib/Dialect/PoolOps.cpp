//===- PoolOps.cpp - Verification, and the shapes of results --------------===//

#include "Dialect/Canonicalize.h"
#include "Dialect/PoolGeometry.h"
#include "Dialect/Rules.h"
#include "Dialect/Syntax.h"
#include "Dialect/Versions.h"
#include "Support/Tensors.h"
#include "TosaPool/Dialect/Pool.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// The window as its attribute has it. An operand may become a bad constant by
/// folding, and that must not make the op invalid.
static MixedWindow getStatedWindow(WindowAttr window) {
  return MixedWindow::get(window.getAxes(), window.getPadding(),
                          window.getRounding());
}

/// Whether `region` is empty, or ends as that of a map must.
static bool isTerminated(Region &region) {
  return region.empty() ||
         (!region.front().empty() && isa<YieldOp>(region.front().back()) &&
          region.front().back().getNumOperands() == 1);
}

/// Checks what `PoolSpec::read` relies on.
static LogicalResult verifyStructure(PoolOpInterface op) {
  unsigned needed = countValues(op.getWindow());
  if (op.getWindowValues().size() != needed)
    return op.emitOpError()
           << "has " << op.getWindowValues().size() << " index operands, but "
           << "its window has " << needed << " run-time numbers";
  if (op->getNumRegions() == 0 && op.getBeforeInputs().empty() &&
      op.getAfterInputs().empty())
    return success();
  if (op->getNumRegions() != 2 || !llvm::all_of(op->getRegions(), isTerminated))
    return op.emitOpError("takes no region, or two that are each empty or end "
                          "with a pool.yield");
  return success();
}

/// An operand may become a bad constant by folding, so it counts as unknown.
template <typename OpT>
static LogicalResult hideDivisorValue(OpT op, PoolSpec &spec) {
  if (!op.getDivisorValue())
    return success();
  if (op.getDivisorAttr())
    return op.emitOpError("has a divisor both as a constant and as a value");
  spec.getIf<AverageOptions>()->divisor = Index::unknown();
  return success();
}

template <typename OpT>
static LogicalResult verifyOp(OpT op) {
  if (failed(verifyStructure(op)))
    return failure();
  PoolSpec spec = PoolSpec::read(op);
  spec.window = getStatedWindow(op.getWindow());
  if constexpr (llvm::is_one_of<OpT, AvgOp, AvgIntoOp>::value)
    if (failed(hideDivisorValue(op, spec)))
      return failure();

  Reason why;
  if (failed(verifyNoEncoding(why, op->getResultTypes())) ||
      failed(verifyPool(why, spec, op.getInput().getType(),
                        getShape(op.getOutput().getType().getShape()))))
    return op.emitOpError() << why.str();
  if (cast<ShapedType>(op->getResults().back().getType()).getShape() !=
      op.getOutput().getType().getShape())
    return op.emitOpError("has indices of another shape than its values");
  return success();
}

template <typename Adaptor>
static LogicalResult
inferPoolTypes(std::optional<Location> loc, Adaptor adaptor, Type reducedType,
               bool hasIndices, SmallVectorImpl<Type> &types) {
  auto input = dyn_cast<RankedTensorType>(adaptor.getInput().getType());
  if (!input)
    return emitOptionalError(loc, "a pool's input is a ranked tensor");

  PoolSpec spec;
  if (hasIndices)
    spec.options = ArgMaxOptions();
  else if (reducedType)
    spec.options = SumOptions{reducedType};
  spec.layout = adaptor.getLayout();
  spec.window = getStatedWindow(adaptor.getWindow());
  spec.allowsEmpty = adaptor.getAllowEmpty();
  spec.allowsEmptyInput = adaptor.getAllowEmptyInput();
  if (RegionRange maps = adaptor.getRegions(); maps.size() == 2) {
    spec.before = {*maps[0], {}};
    spec.after = {*maps[1], {}};
  }

  Reason why;
  FailureOr<SmallVector<Index>> shape =
      verifyShapes(why, spec, getShape(input.getShape()),
                   SmallVector<Index>(input.getRank(), Index::unknown()));
  if (failed(shape))
    return emitOptionalError(loc, why.str());
  llvm::append_range(types,
                     spec.getResultTypes(*shape, input.getElementType()));
  return success();
}

static bool areCompatible(TypeRange lhs, TypeRange rhs) {
  return llvm::equal(lhs, rhs, [](Type left, Type right) {
    return getElementTypeOrSelf(left) == getElementTypeOrSelf(right) &&
           succeeded(verifyCompatibleShape(left, right));
  });
}

static LogicalResult reifyPoolShapes(PoolOpInterface op, OpBuilder &builder,
                                     ReifiedRankedShapedTypeDims &shapes) {
  Emitter b(builder, op.getLoc());

  // The interface wants an attribute exactly where the type is static.
  SmallVector<OpFoldResult> shape;
  for (auto [size, stated] : llvm::zip_equal(
           emitResultShape(b, op), op.getOutput().getType().getShape())) {
    if (ShapedType::isDynamic(stated))
      shape.push_back(b.materialize(size));
    else
      shape.push_back(b.getIndexAttr(stated));
  }
  shapes.assign(op->getNumResults(), shape);
  return success();
}

LogicalResult YieldOp::verify() {
  if (!isa<PoolOpInterface>((*this)->getParentOp()))
    return emitOpError(
        "must end the region 'before' or 'after' of a pooling op");
  return success();
}

LogicalResult LookupOp::verify() {
  ShapedType table = getTable().getType();
  if (!isa<PoolOpInterface>((*this)->getParentOp()))
    return emitOpError(
        "must stand in the region 'before' or 'after' of a pooling op");
  if (table != RankedTensorType::get(table.getNumElements(), getType()) ||
      !llvm::isPowerOf2_64(table.getNumElements()) ||
      !llvm::is_contained({8U, 16U, 32U}, getType().getWidth()))
    return emitOpError()
           << "needs a table of rank 1 that holds a power of two of "
           << getType() << ", of 8, 16 or 32 bits, but has " << table;
  return success();
}

OpFoldResult LookupOp::fold(FoldAdaptor adaptor) {
  auto index = dyn_cast_or_null<IntegerAttr>(adaptor.getIndex());
  if (!index)
    return nullptr;
  uint64_t size = getTable().size();
  return getTable().getValues<IntegerAttr>()
      [(index.getValue().sextOrTrunc(64).getZExtValue() + (size / 2)) % size];
}

LogicalResult MaxUnpoolOp::verify() {
  if (getNumbering() == Numbering::ColumnMajor)
    return emitOpError("numbers by plane or row_major");
  Reason why;
  if (failed(verifyUnpool(why, getInput().getType(), getIndices().getType(),
                          getType(), getSizes().size())))
    return emitOpError() << why.str();
  return success();
}

#include "TosaPool/Dialect/PoolInterfaces.cpp.inc"

#define GET_OP_CLASSES
#include "TosaPool/Dialect/PoolOps.cpp.inc"
