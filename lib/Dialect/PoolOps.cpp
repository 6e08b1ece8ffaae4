//===- PoolOps.cpp - Verification, and the shapes of results --------------===//

#include "Dialect/Canonicalize.h"
#include "Dialect/PoolGeometry.h"
#include "Dialect/Rules.h"
#include "Dialect/Syntax.h"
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

static LogicalResult verifyOp(PoolOpInterface op) {
  unsigned needed = countValues(op.getWindow());
  auto scalars = op->getOperands().drop_front().getTypes();
  size_t given =
      llvm::find_if_not(scalars, llvm::IsaPred<IndexType>) - scalars.begin();
  if (given < needed || (given > needed && !isa<AvgOp>(op)))
    return op.emitOpError() << "has " << given << " index operands, but its "
                            << "window has " << needed << " run-time numbers";

  PoolSpec spec = PoolSpec::read(op);
  spec.window = getStatedWindow(op.getWindow());
  if (spec.divisor && !cast<AvgOp>(*op).getDivisorAttr())
    spec.divisor = Index::unknown();
  Reason why;
  if (failed(verifyNoEncoding(why, op->getResultTypes())) ||
      failed(verifyPool(why, spec, op.getInput().getType(),
                        getShape(op.getOutput().getType().getShape()))))
    return op.emitOpError() << why.str();
  return success();
}

template <typename Adaptor>
static LogicalResult inferPoolTypes(std::optional<Location> loc,
                                    Adaptor adaptor,
                                    SmallVectorImpl<Type> &types) {
  auto input = dyn_cast<RankedTensorType>(adaptor.getInput().getType());
  if (!input)
    return emitOptionalError(loc, "a pool's input is a ranked tensor");
  PoolSpec spec = {adaptor.getProperties(), adaptor.getLayout(),
                   getStatedWindow(adaptor.getWindow())};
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
  PoolSpec spec = PoolSpec::read(op, &b);
  SmallVector<Index> input = getShape(b, op.getInput());
  SmallVector<Condition, 3> fits;
  if (spec.allowsEmpty)
    for (auto [axis, size] :
         llvm::enumerate(getSpatial<Index>(spec.layout, input)))
      fits.push_back(size >= getMinInputSize(spec.window, axis));
  PoolGeometry geometry(spec.layout, spec.window, input, fits);

  // The interface wants an attribute exactly where the type is static.
  SmallVector<OpFoldResult> shape;
  for (auto [size, stated] : llvm::zip_equal(
           geometry.outputShape, op.getOutput().getType().getShape())) {
    if (ShapedType::isDynamic(stated))
      shape.push_back(b.materialize(size));
    else
      shape.push_back(b.getIndexAttr(stated));
  }
  shapes.assign(op->getNumResults(), shape);
  return success();
}

#include "TosaPool/Dialect/PoolInterfaces.cpp.inc"

#define GET_OP_CLASSES
#include "TosaPool/Dialect/PoolOps.cpp.inc"
