//===- TosaReader.cpp - Reading and verifying a TOSA pool -----------------===//
//
// TOSA 1.1's `_adaptive` pools are those of 1.0 with the kernel, stride and pad
// as their last operands, rather than as attributes.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TosaToPool/TosaReader.h"
#include "Conversion/TosaToPool/TFLiteReader.h"

#include "Analysis/Constants.h"
#include "Conversion/ToPoolCommon/Unregistered.h"
#include "Conversion/TosaToPool/ShapeReader.h"
#include "Dialect/AxisGeometry.h"
#include "Dialect/Layout.h"
#include "Dialect/Rules.h"
#include "Neighbors/NanMode.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr unsigned kNumAxes = 2;

ArrayRef<StringLiteral> pool::getTosaPoolNames() {
  static constexpr StringLiteral kNames[] = {"tosa.max_pool2d",
                                             "tosa.avg_pool2d",
                                             "tosa.max_pool2d_adaptive",
                                             "tosa.avg_pool2d_adaptive",
                                             "tfl.max_pool_2d",
                                             "tfl.average_pool_2d",
                                             "tfl.l2_pool_2d"};
  return kNames;
}

namespace {

class TosaReader {
public:
  TosaReader(Reason &why, Operation *op, Emitter *b)
      : why(why), op(op), b(b), shapes(why, b),
        isAverage(op->getName().stripDialect().starts_with("avg")),
        hasShapeOperands(op->getName().stripDialect().ends_with("adaptive")),
        nextShape(isAverage ? 3 : 1) {}

  FailureOr<SourcePool> read();

private:
  LogicalResult readList(StringRef name, size_t length,
                         ShapeReader::Shape &list);
  LogicalResult readWindow();
  /// What TOSA's own verifier does for the pools of 1.0.
  LogicalResult verifyConstantRules() const;
  LogicalResult readMax();
  LogicalResult readAverage();

  Reason &why;
  Operation *op;
  Emitter *b;
  ShapeReader shapes;
  bool isAverage, hasShapeOperands;
  unsigned nextShape;
  PoolSpec spec;
  PoolEdges edges;
};

} // namespace

LogicalResult TosaReader::readList(StringRef name, size_t length,
                                   ShapeReader::Shape &list) {
  if (hasShapeOperands) {
    FailureOr<ShapeReader::Shape> shape =
        shapes.read(op->getOperand(nextShape++), name);
    if (failed(shape))
      return failure();
    list = *shape;
  } else {
    llvm::append_range(
        list, cast<DenseI64ArrayAttr>(findAttribute(op, name)).asArrayRef());
  }
  if (list.size() != length)
    return why.invalid() << "'" << name << "' has length " << list.size()
                         << ", but must have " << length;
  return success();
}

LogicalResult TosaReader::readWindow() {
  ShapeReader::Shape kernel, stride, pad;
  if (failed(readList("kernel", kNumAxes, kernel)) ||
      failed(readList("stride", kNumAxes, stride)) ||
      failed(readList("pad", size_t{2} * kNumAxes, pad)))
    return failure();
  spec.layout = Layout::ChannelsLast;
  spec.window.rounding = Rounding::Exact;
  for (size_t axis : llvm::seq(kNumAxes))
    spec.window.axes.push_back({kernel[axis], stride[axis], /*dilation=*/1,
                                pad[2 * axis], pad[(2 * axis) + 1]});
  return hasShapeOperands ? verifyConstantRules() : success();
}

LogicalResult TosaReader::verifyConstantRules() const {
  if (failed(verifyWindow(why, spec.window)) ||
      failed(verifyPadsBelowKernel(why, spec.window)))
    return failure();
  if (!edges.input.hasRank() || edges.input.getRank() != kNumAxes + 2)
    return success();
  return verifyNoRemainder(why, spec, getShape(edges.input.getShape()));
}

LogicalResult TosaReader::readMax() {
  FailureOr<bool> ignores = ignoresNaN(why, op);
  if (failed(ignores))
    return failure();
  spec.getIf<MaxOptions>()->ignoresNaN =
      *ignores && isa<FloatType>(edges.input.getElementType());
  return success();
}

static Value emitZeroPoint(Emitter &b, Value zeroPoint, Type storage) {
  if (auto constant =
          dyn_cast_or_null<IntegerAttr>(getUniformConstant(zeroPoint)))
    return b.intConstant(storage, constant.getValue().getSExtValue());
  if (auto type = cast<TensorType>(zeroPoint.getType()); !type.hasRank())
    zeroPoint = castTensor(b, zeroPoint, type.clone({1}));
  Value scalar =
      tensor::ExtractOp::create(b, zeroPoint, b.materialize(Index(0)));
  return castSignedness(b, scalar, storage);
}

static Condition isScalarZero(Emitter &b, Value scalar) {
  Value zero = b.constant(scalar.getType(), b.getZeroAttr(scalar.getType()));
  if (scalar.getType().isInteger())
    return {&b, b.emit<arith::CmpIOp>(arith::CmpIPredicate::eq, scalar, zero)};
  return {&b, b.emit<arith::CmpFOp>(arith::CmpFPredicate::OEQ, scalar, zero)};
}

/// Whether `type` is a tensor of one element, stored as `storage`.
static bool isZeroPointType(Type type, Type storage) {
  auto tensor = dyn_cast<TensorType>(type);
  return tensor && getStorageType(tensor.getElementType()) == storage &&
         (!tensor.hasRank() ||
          succeeded(verifyCompatibleShape(tensor.getShape(), {1})));
}

LogicalResult TosaReader::readAverage() {
  auto accumulator = dyn_cast_or_null<TypeAttr>(findAttribute(op, "acc_type"));
  if (!accumulator)
    return why.invalid() << "needs a type as its attribute 'acc_type'";
  spec.options = AverageOptions{accumulator.getValue()};

  Type storage = getStorageType(edges.input.getElementType());
  ValueRange zeroPoints = op->getOperands().slice(1, 2);
  bool areZero = true;
  for (auto [zeroPoint, role] :
       llvm::zip_equal(zeroPoints, std::array{"input", "output"})) {
    if (!isZeroPointType(zeroPoint.getType(), storage))
      return why.invalid() << role << " zero point has type "
                           << zeroPoint.getType()
                           << ", but the elements are stored as " << storage
                           << " and it must hold one";
    TypedAttr constant = getUniformConstant(zeroPoint);
    if (constant && !isZero(constant) && !storage.isInteger(8))
      return why.invalid() << role << " zero point must be 0 for element type "
                           << storage;
    if (b && !constant && !storage.isInteger(8))
      requireAtRunTime(*b,
                       isScalarZero(*b, emitZeroPoint(*b, zeroPoint, storage)),
                       Twine(role) + " zero point must be 0 unless the "
                                     "elements are 8-bit integers");
    areZero &= isZero(constant);
  }
  if (b && storage.isInteger(8) && !areZero)
    for (Value zeroPoint : zeroPoints)
      spec.getIf<AverageOptions>()->zeroPoints.push_back(
          emitZeroPoint(*b, zeroPoint, storage));
  return success();
}

FailureOr<SourcePool> TosaReader::read() {
  if (failed(verifyStructure(why, op, nextShape + (hasShapeOperands ? 3 : 0),
                             /*minResults=*/1, /*maxResults=*/1)) ||
      failed(readTensorTypes(why, op, readBuiltinTensor, /*hasIndices=*/false,
                             edges)) ||
      failed(readWindow()) || failed(isAverage ? readAverage() : readMax()))
    return failure();
  return SourcePool{spec, edges};
}

FailureOr<SourcePool> pool::readTosaPool(Reason &why, Operation *op,
                                         Emitter *b) {
  if (op->getName().getDialectNamespace() == "tfl")
    return readTFLitePool(why, op);
  return TosaReader(why, op, b).read();
}
