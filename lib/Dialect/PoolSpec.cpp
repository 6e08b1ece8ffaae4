//===- PoolSpec.cpp - A pool op, before or apart from the IR --------------===//

#include "Dialect/PoolSpec.h"

#include "Support/Casts.h"
#include "Support/Tensors.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pool;

static auto getAllowEmptyHelper(Operation *op) {
  return cast<PoolDialect>(op->getDialect())->getAllowEmptyAttrHelper();
}

PoolSpec PoolSpec::read(PoolOpInterface op, Emitter *b) {
  PoolSpec spec;
  llvm::TypeSwitch<Operation *>(op)
      .Case<MaxOp, MaxWithIndicesOp, AvgOp, LpOp, SumOp>(
          [&](auto concrete) { spec.options = concrete.getProperties(); });
  spec.layout = op.getLayout();
  spec.allowsEmpty = getAllowEmptyHelper(op).isAttrPresent(op);

  WindowAttr window = op.getWindow();
  ValueRange scalars = op->getOperands().drop_front();
  spec.window = MixedWindow::get(window.getAxes(), window.getPadding(),
                                 window.getRounding(), scalars, b);
  if (const AvgOp::Properties *average = spec.getIf<AvgOp>()) {
    scalars = scalars.drop_front(countValues(window));
    if (average->divisor)
      spec.divisor = average->divisor.getInt();
    if (scalars.size() == 1 && scalars.front().getType().isIndex() &&
        !spec.divisor)
      spec.divisor = Index(b, scalars.front());
    else
      llvm::append_range(spec.zeroPoints, scalars);
  }
  return spec;
}

/// The flag for unsigned elements, or null if the op has none.
template <typename SpecT>
static auto findUnsignedFlag(SpecT &spec) {
  if (auto *max = spec.template getIf<MaxOp>())
    return &max->is_unsigned;
  if (auto *max = spec.template getIf<MaxWithIndicesOp>())
    return &max->is_unsigned;
  auto *average = spec.template getIf<AvgOp>();
  return average ? &average->is_unsigned : nullptr;
}

bool PoolSpec::isUnsigned() const {
  const UnitAttr *flag = findUnsignedFlag(*this);
  return flag && *flag;
}

void PoolSpec::setUnsigned(UnitAttr isSet) {
  if (UnitAttr *flag = findUnsignedFlag(*this))
    *flag = isSet;
}

void PoolSpec::dropIndices() {
  if (const MaxWithIndicesOp::Properties *max = getIf<MaxWithIndicesOp>()) {
    MaxOp::Properties plain;
    plain.is_unsigned = max->is_unsigned;
    options = plain;
  }
}

SmallVector<Type, 2> PoolSpec::getResultTypes(ArrayRef<Index> shape,
                                              Type inputElement) const {
  const SumOp::Properties *sum = getIf<SumOp>();
  SmallVector<Type, 2> types = {
      getTensorType(shape, sum ? sum->acc_type.getValue() : inputElement)};
  if (getIf<MaxWithIndicesOp>())
    types.push_back(
        getTensorType(shape, IntegerType::get(inputElement.getContext(), 64)));
  return types;
}

template <typename OpT>
static Operation *createIf(Emitter &b, const PoolSpec &spec, TypeRange types,
                           ValueRange operands) {
  if (!spec.getIf<OpT>())
    return nullptr;
  typename OpT::Properties properties = *spec.getIf<OpT>();
  properties.layout = LayoutAttr::get(b.getContext(), spec.layout);
  properties.window = spec.window.getAttribute(b.getContext());
  return OpT::create(b, types, operands, properties);
}

template <typename... OpTs>
static Operation *createOneOf(Emitter &b, const PoolSpec &spec, TypeRange types,
                              ValueRange operands) {
  Operation *op = nullptr;
  ((op = op ? op : createIf<OpTs>(b, spec, types, operands)), ...);
  return op;
}

PoolOpInterface PoolSpec::create(Emitter &b, Value input,
                                 ArrayRef<Index> shape) const {
  SmallVector<Value> operands = {input};
  llvm::append_range(operands, window.getValues(b));
  llvm::append_range(operands, zeroPoints);
  std::optional<int64_t> constant =
      divisor ? divisor->getConstant() : std::nullopt;
  if (divisor && !constant)
    operands.push_back(b.materialize(*divisor));

  Operation *op = createOneOf<MaxOp, MaxWithIndicesOp, AvgOp, LpOp, SumOp>(
      b, *this, getResultTypes(shape, getElementTypeOrSelf(input)), operands);
  if (auto average = dyn_cast<AvgOp>(op))
    average.setDivisorAttr(constant ? b.getI64IntegerAttr(*constant) : nullptr);
  if (allowsEmpty)
    getAllowEmptyHelper(op).setAttr(op, b.getUnitAttr());
  return cast<PoolOpInterface>(op);
}

UnitAttr pool::getFlag(MLIRContext *context, bool isSet) {
  return isSet ? UnitAttr::get(context) : nullptr;
}

AvgOp::Properties pool::getAverageOptions(Type element) {
  AvgOp::Properties options;
  options.acc_type = TypeAttr::get(getWideFloatType(element));
  return options;
}

TypedAttr pool::getMaxIdentity(Type type, bool isUnsigned) {
  auto floatType = dyn_cast<FloatType>(type);
  if (!floatType)
    return IntegerAttr::get(
        type, isUnsigned ? 0 : llvm::minIntN(type.getIntOrFloatBitWidth()));
  const llvm::fltSemantics &semantics = floatType.getFloatSemantics();
  return FloatAttr::get(
      type, APFloat::semanticsHasInf(semantics)
                ? APFloat::getInf(semantics, /*Negative=*/true)
                : APFloat::getLargest(semantics, /*Negative=*/true));
}
