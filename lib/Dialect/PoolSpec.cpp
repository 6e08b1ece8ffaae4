//===- PoolSpec.cpp - A pool op, before or apart from the IR --------------===//

#include "Dialect/PoolSpec.h"

#include "Dialect/AxisGeometry.h"
#include "Support/Casts.h"
#include "Support/Tensors.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pool;

template <typename OpT>
static AverageOptions readAverage(OpT op, Emitter *b) {
  AverageOptions options = {op.getAccType(), op.getIsUnsigned(),
                            op.getCountIncludePad(), op.getTruncate(),
                            op.getZeroPoints()};
  if (IntegerAttr constant = op.getDivisorAttr())
    options.divisor = constant.getInt();
  if (Value value = op.getDivisorValue())
    options.divisor = Index(b, value);
  return options;
}

PoolSpec PoolSpec::read(PoolOpInterface op, Emitter *b) {
  PoolSpec spec;
  llvm::TypeSwitch<Operation *>(op)
      .Case<MaxOp, MaxIntoOp>([&](auto max) {
        spec.options = MaxOptions{max.getIsUnsigned(), max.getIgnoreNan()};
      })
      .Case<MaxWithIndicesOp, MaxWithIndicesIntoOp>([&](auto max) {
        spec.options = ArgMaxOptions{max.getNumbering(), max.getIsUnsigned()};
      })
      .Case<AvgOp, AvgIntoOp>(
          [&](auto average) { spec.options = readAverage(average, b); })
      .Case<LpOp, LpIntoOp>([&](auto norm) {
        spec.options = NormOptions{norm.getPAttr().getInt()};
      })
      .Case<SumOp, SumIntoOp>(
          [&](auto sum) { spec.options = SumOptions{sum.getAccType()}; });

  WindowAttr window = op.getWindow();
  spec.layout = op.getLayout();
  spec.window = MixedWindow::get(window.getAxes(), window.getPadding(),
                                 window.getRounding(), op.getWindowValues(), b);
  spec.allowsEmpty = op.getAllowEmpty();
  spec.allowsEmptyInput = op.getAllowEmptyInput();
  if (op->getNumRegions() == 2) {
    spec.before = {op->getRegion(0), op.getBeforeInputs()};
    spec.after = {op->getRegion(1), op.getAfterInputs()};
  }
  if (auto writer = dyn_cast<DestinationStyleOpInterface>(*op))
    spec.destinations = writer.getDpsInits();
  return spec;
}

/// The flag for unsigned elements, or null if the op has none.
template <typename SpecT>
static auto findUnsignedFlag(SpecT &spec) {
  if (auto *max = spec.template getIf<MaxOptions>())
    return &max->isUnsigned;
  if (auto *max = spec.template getIf<ArgMaxOptions>())
    return &max->isUnsigned;
  auto *average = spec.template getIf<AverageOptions>();
  return average ? &average->isUnsigned : nullptr;
}

bool PoolSpec::isUnsigned() const {
  const bool *flag = findUnsignedFlag(*this);
  return flag && *flag;
}

void PoolSpec::setUnsigned(bool isSet) {
  if (bool *flag = findUnsignedFlag(*this))
    *flag = isSet;
}

bool PoolSpec::countsPadding() const {
  const auto *average = getIf<AverageOptions>();
  return average && average->countsPadding;
}

std::optional<Index> PoolSpec::getDivisor() const {
  const auto *average = getIf<AverageOptions>();
  return average ? average->divisor : std::nullopt;
}

void PoolSpec::dropIndices() {
  if (!getIf<ArgMaxOptions>())
    return;
  options = MaxOptions{isUnsigned()};
  destinations.truncate(destinations.empty() ? 0 : 1);
}

Index PoolSpec::getLeastInput(unsigned axis) const {
  bool mayBeEmpty =
      allowsEmpty || (allowsEmptyInput && window.axes[axis].kernel);
  MixedWindow alone = {
      {window.axes[axis].getClamped()}, window.padding, window.rounding};
  return max(getMinInputSize(alone, 0), mayBeEmpty ? 0 : 1);
}

Type PoolSpec::getReducedType(Type inputElement) const {
  const auto *sum = getIf<SumOptions>();
  return sum ? sum->accumulator : before.getResultType(inputElement);
}

SmallVector<Type, 2> PoolSpec::getResultTypes(ArrayRef<Index> shape,
                                              Type inputElement) const {
  SmallVector<Type, 2> types = {
      getTensorType(shape, after.getResultType(getReducedType(inputElement)))};
  if (getIf<ArgMaxOptions>())
    types.push_back(
        getTensorType(shape, IntegerType::get(inputElement.getContext(), 64)));
  return types;
}

namespace {

/// Creates the op for each kind of options.
class Creator {
public:
  Creator(Emitter &b, const PoolSpec &spec, Value input, TypeRange types)
      : b(b), spec(spec), input(input), types(types) {}

  Operation *operator()(const MaxOptions &options) const {
    return create<MaxOp, MaxIntoOp>({}, [&](auto &properties) {
      properties.is_unsigned = getFlag(options.isUnsigned);
      properties.ignore_nan = getFlag(options.ignoresNaN);
    });
  }

  Operation *operator()(const ArgMaxOptions &options) const {
    return create<MaxWithIndicesOp, MaxWithIndicesIntoOp>(
        {}, [&](auto &properties) {
          properties.numbering = b.getAttr<NumberingAttr>(options.numbering);
          properties.is_unsigned = getFlag(options.isUnsigned);
        });
  }

  Operation *operator()(const AverageOptions &options) const {
    IntegerAttr constant;
    SmallVector<Value, 1> divisor;
    if (options.divisor && options.divisor->getConstant())
      constant = b.getI64IntegerAttr(*options.divisor->getConstant());
    else if (options.divisor)
      divisor.push_back(b.materialize(*options.divisor));
    return create<AvgOp, AvgIntoOp>(
        {options.zeroPoints, divisor}, [&](auto &properties) {
          properties.acc_type = TypeAttr::get(options.accumulator);
          properties.is_unsigned = getFlag(options.isUnsigned);
          properties.count_include_pad = getFlag(options.countsPadding);
          properties.truncate = getFlag(options.truncates);
          properties.divisor = constant;
        });
  }

  Operation *operator()(const NormOptions &options) const {
    return create<LpOp, LpIntoOp>({}, [&](auto &properties) {
      properties.p = b.getI64IntegerAttr(options.p);
    });
  }

  Operation *operator()(const SumOptions &options) const {
    return create<SumOp, SumIntoOp>({}, [&](auto &properties) {
      properties.acc_type = TypeAttr::get(options.accumulator);
    });
  }

private:
  UnitAttr getFlag(bool isSet) const {
    return isSet ? b.getUnitAttr() : nullptr;
  }

  template <typename ValueOp, typename IntoOp, typename SetOptions>
  Operation *create(ArrayRef<ValueRange> own, SetOptions setOptions) const {
    return spec.destinations.empty() ? createAs<ValueOp>(own, setOptions)
                                     : createAs<IntoOp>(own, setOptions);
  }

  template <typename OpT, typename SetOptions>
  Operation *createAs(ArrayRef<ValueRange> own, SetOptions setOptions) const {
    SmallVector<Value> windowValues = spec.window.getValues(b);
    SmallVector<ValueRange, 7> segments = {input, windowValues};
    llvm::append_range(segments, own);
    segments.append({spec.before.inputs, spec.after.inputs, spec.destinations});

    OperationState state(b.getLoc(), OpT::getOperationName());
    auto &properties = state.getOrAddProperties<typename OpT::Properties>();
    for (auto [size, segment] :
         llvm::zip(properties.operandSegmentSizes, segments)) {
      size = segment.size();
      state.addOperands(segment);
    }
    properties.layout = b.getAttr<LayoutAttr>(spec.layout);
    properties.window = spec.window.getAttribute(b.getContext());
    properties.allow_empty = getFlag(spec.allowsEmpty);
    properties.allow_empty_input = getFlag(spec.allowsEmptyInput);
    setOptions(properties);
    if (spec.before || spec.after) {
      spec.before.cloneInto(*state.addRegion());
      spec.after.cloneInto(*state.addRegion());
    }
    state.addTypes(types);
    return b.OpBuilder::create(state);
  }

  Emitter &b;
  const PoolSpec &spec;
  Value input;
  TypeRange types;
};

} // namespace

PoolOpInterface PoolSpec::create(Emitter &b, Value input,
                                 ArrayRef<Index> shape) const {
  SmallVector<Type, 2> types(ValueRange(destinations).getTypes());
  if (types.empty())
    types = getResultTypes(shape, getElementTypeOrSelf(input));
  return cast<PoolOpInterface>(
      std::visit(Creator(b, *this, input, types), options));
}

AverageOptions pool::getAverageOptions(Type element) {
  return {getWideFloatType(element)};
}
