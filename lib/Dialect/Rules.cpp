//===- Rules.cpp - What makes a pool valid --------------------------------===//

#include "Dialect/Rules.h"

#include "Dialect/PoolGeometry.h"
#include "Support/Tensors.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// Each of `sizes`, or 1 where it is dynamic or 0.
static SmallVector<int64_t> getStaticFactors(ArrayRef<Index> sizes) {
  return llvm::map_to_vector(sizes, [](Index size) {
    return std::max<int64_t>(size.getConstant().value_or(1), 1);
  });
}

/// Whether the product of the static ones of `sizes` is at most `limit`.
static bool isStaticallyWithin(ArrayRef<Index> sizes, int64_t limit) {
  int64_t product = 1;
  for (int64_t factor : getStaticFactors(sizes))
    if (llvm::MulOverflow(product, factor, product))
      return false;
  return product <= limit;
}

static LogicalResult verifyTapCount(Reason &why, ArrayRef<Index> kernel) {
  if (isStaticallyWithin(kernel, kMaxWindowValue))
    return success();
  return why.unsupported() << "kernel [" << getStaticFactors(kernel)
                           << "] has more than " << kMaxWindowValue
                           << " elements";
}

static LogicalResult verifyAxis(Reason &why, const MixedAxis &axis,
                                StringRef name, Padding padding) {
  if (!axis.kernel &&
      (!axis.stride.is(1) || !axis.dilation.is(1) || axis.isPadded()))
    return why.invalid() << "a kernel over the whole " << name
                         << " takes no stride, dilation or padding";
  if (axis.kernel && !axis.outputs.is(1))
    return why.invalid() << "outputs applies to a whole axis, but the " << name
                         << " has a kernel";
  if (padding != Padding::Explicit && axis.isPadded())
    return why.invalid() << stringifyPadding(padding)
                         << " padding excludes explicit padding, but the "
                         << name << " has some";
  return success();
}

static LogicalResult verifyNumber(Reason &why, WindowNumber number) {
  std::optional<int64_t> value = number.value.getConstant();
  if (!value || (*value >= number.least && *value <= kMaxWindowValue))
    return success();
  return (*value < number.least ? why.invalid() : why.unsupported())
         << number.getName() << " is " << *value << ", but must be from "
         << number.least << " to " << kMaxWindowValue;
}

LogicalResult pool::verifyWindow(Reason &why, MixedWindow window) {
  size_t numAxes = window.axes.size();
  if (numAxes < 1 || numAxes > 3)
    return why.invalid()
           << "a kernel has 1 to 3 spatial axes, but this one has " << numAxes;
  bool isValid = true;
  window.forEachNumber([&](WindowNumber number) {
    isValid = isValid && succeeded(verifyNumber(why, number));
  });
  SmallVector<Index, 3> kernel;
  for (auto [index, axis] : llvm::enumerate(window.axes)) {
    isValid =
        isValid && succeeded(verifyAxis(why, axis, getAxisName(index, numAxes),
                                        window.padding));
    kernel.push_back(axis.kernel.value_or(1));
  }
  return isValid ? verifyTapCount(why, kernel) : failure();
}

LogicalResult pool::verifyRank(Reason &why, StringRef role, size_t rank,
                               size_t numAxes, bool hasBatch) {
  size_t needed = numAxes + (hasBatch ? 2 : 1);
  if (rank == needed)
    return success();
  return why.invalid() << role << " has rank " << rank << ", but a " << numAxes
                       << "-D kernel needs rank " << needed;
}

static LogicalResult verifyFit(Reason &why, const PoolSpec &spec, unsigned axis,
                               int64_t size) {
  StringRef name = getAxisName(axis, spec.window.axes.size());
  int64_t least = spec.getLeastInput(axis).getBounds().low;
  if (size < least)
    return why.invalid() << "input " << name << " " << size
                         << " is too small for the kernel: the window needs at "
                            "least "
                         << least;
  // Added to the longest window, the limit still fits 64 bits.
  if (size > kMaxSize)
    return why.unsupported() << "input " << name << " " << size
                             << " is past the limit of " << kMaxSize;
  return success();
}

FailureOr<SmallVector<Index>> pool::verifyShapes(Reason &why,
                                                 const PoolSpec &spec,
                                                 ArrayRef<Index> input,
                                                 ArrayRef<Index> result) {
  unsigned numAxes = spec.window.axes.size();
  if (failed(verifyWindow(why, spec.window)) ||
      failed(verifyRank(why, "input", input.size(), numAxes)) ||
      failed(verifyRank(why, "result", result.size(), numAxes)))
    return failure();
  MixedWindow window = spec.window.getClamped();
  for (auto [axis, size] : llvm::enumerate(getSpatial(spec.layout, input)))
    if (size.getConstant() &&
        failed(verifyFit(why, spec, axis, *size.getConstant())))
      return failure();

  PoolGeometry geometry(spec.layout, window, input);
  if (failed(verifyTapCount(
          why, llvm::map_to_vector(geometry.axes, [](const AxisGeometry &axis) {
            return axis.kernel;
          }))))
    return failure();

  auto hasKernel = [&](size_t dim) {
    size_t axis = dim - getSpatialDim(spec.layout, 0);
    return axis < numAxes && window.axes[axis].kernel;
  };
  SmallVector<Index> shape = geometry.outputShape;
  for (auto [dim, size, statedSize] : llvm::enumerate(shape, result)) {
    std::optional<int64_t> stated = statedSize.getConstant();
    if (!stated)
      continue;
    StringRef name = getDimName(spec.layout, dim, numAxes);
    if (size.getConstant() && !size.is(*stated))
      return why.invalid() << "result " << name << " is " << *stated
                           << ", but the input gives " << *size.getConstant();
    if (*stated == 0 && hasKernel(dim))
      return why.invalid() << "result " << name
                           << " is 0, but must be at least 1";
    size = *stated;
  }
  if (!isStaticallyWithin(input, Bounds().high) ||
      !isStaticallyWithin(shape, Bounds().high))
    return why.unsupported() << "the element count of the input or of the "
                                "result overflows 64 bits";
  return shape;
}

LogicalResult pool::verifyNoEncoding(Reason &why, TypeRange types) {
  for (Type type : types)
    if (auto tensor = dyn_cast<RankedTensorType>(type);
        tensor && tensor.getEncoding())
      return why.unsupported()
             << "a tensor with an encoding is not supported: " << type;
  return success();
}

static LogicalResult verifyElement(Reason &why, Type element) {
  if (isa<Float8E4M3FNType, Float8E5M2Type, Float16Type, BFloat16Type,
          Float32Type, Float64Type>(element) ||
      llvm::any_of(ArrayRef<unsigned>{8, 16, 32, 64}, [&](unsigned width) {
        return element.isSignlessInteger(width);
      }))
    return success();
  return why.unsupported()
         << "element type " << element
         << " is not supported: use an integer of 8, 16, 32 or 64 bits, "
            "f8E4M3FN, f8E5M2, f16, bf16, f32 or f64";
}

static LogicalResult verifyMax(Reason &why, Type element, bool isUnsigned,
                               bool ignoresNaN) {
  if (element.isInteger() ? ignoresNaN : isUnsigned)
    return why.invalid() << (element.isInteger() ? "ignore_nan" : "unsigned")
                         << " does not apply to " << element;
  return success();
}

/// Whether every value of the float `element` is one of `accumulator`.
static bool holdsFloats(Type accumulator, Type element) {
  return accumulator == element
             ? element.getIntOrFloatBitWidth() >= 16
             : isa<Float16Type, Float32Type, Float64Type>(accumulator) &&
                   accumulator.getIntOrFloatBitWidth() >
                       element.getIntOrFloatBitWidth();
}

static LogicalResult refuseAccumulator(Reason &why, Type accumulator,
                                       Type element) {
  return why.invalid() << "accumulator type " << accumulator
                       << " does not suit element type " << element;
}

static LogicalResult verifyAvg(Reason &why, const AverageOptions &options,
                               Type element) {
  Type accumulator = options.accumulator;
  bool isFixedPoint = element.isInteger() && !options.truncates;
  if (!options.zeroPoints.empty() &&
      (!isFixedPoint || !llvm::equal(ValueRange(options.zeroPoints).getTypes(),
                                     std::array{element, element})))
    return why.invalid() << "takes two zero points of the element type, and "
                            "only for a rounded integer average";
  if (options.truncates && !element.isInteger(64))
    return why.invalid() << "truncate applies to 'i64', not to " << element;
  if (isFixedPoint && element.getIntOrFloatBitWidth() > 16)
    return why.unsupported() << "a rounded integer average takes elements of 8 "
                                "or 16 bits, not "
                             << element;
  if (element.isInteger()
          ? !accumulator.isSignlessInteger(isFixedPoint ? 32 : 64)
          : !holdsFloats(accumulator, element))
    return refuseAccumulator(why, accumulator, element);
  if (options.isUnsigned && !isFixedPoint)
    return why.invalid() << "unsigned does not apply to an average of "
                         << element;
  if (isFixedPoint && options.divisor)
    return why.invalid() << "a rounded integer average takes no divisor";
  if (options.divisor && options.divisor->is(0))
    return why.invalid() << "the divisor must not be 0";
  return success();
}

static LogicalResult verifyLp(Reason &why, Type element, int64_t p) {
  if (element.isInteger())
    return why.invalid() << "a norm needs a float element type, not "
                         << element;
  if (p < 1)
    return why.invalid() << "p is " << p << ", but must be at least 1";
  return success();
}

static LogicalResult verifySum(Reason &why, Type element, Type accumulator) {
  if (failed(verifyElement(why, accumulator)))
    return failure();
  if (element.isInteger()
          ? !accumulator.isInteger() || accumulator.getIntOrFloatBitWidth() <
                                            element.getIntOrFloatBitWidth()
          : accumulator != element && !holdsFloats(accumulator, element))
    return refuseAccumulator(why, accumulator, element);
  return success();
}

LogicalResult pool::verifyElements(Reason &why, const PoolSpec &spec,
                                   Type element) {
  if (failed(verifyElement(why, element)))
    return failure();
  if (const auto *average = spec.getIf<AverageOptions>())
    return verifyAvg(why, *average, element);
  if (const auto *norm = spec.getIf<NormOptions>())
    return verifyLp(why, element, norm->p);
  if (const auto *sum = spec.getIf<SumOptions>())
    return verifySum(why, element, sum->accumulator);
  const auto *max = spec.getIf<MaxOptions>();
  return verifyMax(why, element, spec.isUnsigned(), max && max->ignoresNaN);
}

/// Checks the region `name`, which takes `element`s of a tensor of `shape`.
static LogicalResult verifyMap(Reason &why, StringRef name,
                               const ScalarMap &map, Type element,
                               Layout layout, ArrayRef<Index> shape) {
  if (!map && map.inputs.empty())
    return success();
  SmallVector<Type> arguments = {element};
  for (Value input : map.inputs) {
    arguments.push_back(getElementTypeOrSelf(input));
    Reach reach = getReach(input);
    if (reach == Reach::Everything)
      continue;
    ArrayRef<Index> needed =
        reach == Reach::Channel || name == "before"
            ? shape.slice(getChannelDim(layout, shape.size() - 2), 1)
            : shape;
    Type type = getTensorType(needed, arguments.back());
    if (failed(verifyCompatibleShape(input.getType(), type)))
      return why.invalid() << name << " reads " << input.getType()
                           << ", where it needs a scalar or " << type;
    if (failed(verifyNoEncoding(why, input.getType())) ||
        failed(verifyElement(why, arguments.back())))
      return failure();
  }
  if (!map || !llvm::equal(map.getBody().getArgumentTypes(), arguments))
    return why.invalid() << name << " must take a " << element
                         << ", and then a scalar for each of its inputs";
  for (Operation &op : map.getBody().without_terminator())
    if (!ScalarMap::canHold(&op))
      return why.invalid() << name << " holds '" << op.getName()
                           << "', which is no pure arith or math op on scalars";
  // TOSA's 16-bit convolutions accumulate in 48 bits, which a map may convert.
  return success((element.isSignlessInteger(48) ||
                  succeeded(verifyElement(why, element))) &&
                 succeeded(verifyElement(why, map.getResultType(element))));
}

FailureOr<SmallVector<Index>> pool::verifyPool(Reason &why,
                                               const PoolSpec &spec,
                                               RankedTensorType input,
                                               ArrayRef<Index> result) {
  Type element = input.getElementType();
  if (failed(verifyNoEncoding(why, input)) ||
      failed(verifyElements(why, spec, spec.before.getResultType(element))))
    return failure();
  FailureOr<SmallVector<Index>> shape =
      verifyShapes(why, spec, getShape(input.getShape()), result);
  if (failed(shape) ||
      failed(verifyMap(why, "before", spec.before, element, spec.layout,
                       *shape)) ||
      failed(verifyMap(why, "after", spec.after, spec.getReducedType(element),
                       spec.layout, *shape)))
    return failure();
  return shape;
}

LogicalResult pool::verifyUnpool(Reason &why, RankedTensorType input,
                                 RankedTensorType indices,
                                 RankedTensorType result, size_t numAxes) {
  if (failed(verifyWindow(why, {SmallVector<MixedAxis, 3>(numAxes)})) ||
      failed(verifyNoEncoding(why, {input, indices, result})) ||
      failed(verifyRank(why, "input", input.getRank(), numAxes)) ||
      failed(verifyRank(why, "result", result.getRank(), numAxes)) ||
      failed(verifyElement(why, input.getElementType())))
    return failure();
  if (!indices.getElementType().isInteger(64) ||
      failed(verifyCompatibleShape(input, indices)))
    return why.invalid() << "indices have type " << indices
                         << ", but must be 'i64' in the shape of " << input;
  if (input.getElementType() != result.getElementType() ||
      failed(verifyCompatibleShape(input.getShape().take_front(2),
                                   result.getShape().take_front(2))))
    return why.invalid()
           << "result has type " << result
           << ", but must have the batch, the channels and the elements of "
           << input;
  return success();
}

std::string pool::describeFit(const PoolSpec &spec, unsigned axis) {
  std::string rule = ("input " + getAxisName(axis, spec.window.axes.size()) +
                      " is too small for the kernel")
                         .str();
  if (std::optional<int64_t> least = spec.getLeastInput(axis).getConstant())
    rule += ": the window needs at least " + std::to_string(*least);
  return rule;
}

void pool::requireAtRunTime(Emitter &b, Condition condition,
                            const Twine &message, bool isStrict) {
  if (!condition.isTrue())
    AssertOp::create(b, b.materialize(condition), message.str(), isStrict);
}

Condition pool::hasPadsBelowKernel(const MixedAxis &axis) {
  if (!axis.kernel)
    return true;
  return (axis.padBefore < *axis.kernel) & (axis.padAfter < *axis.kernel);
}

std::string pool::describePadRule(unsigned axis, unsigned numAxes) {
  return ("each pad along the " + getAxisName(axis, numAxes) +
          " must be less than the kernel")
      .str();
}

LogicalResult pool::verifyPadsBelowKernel(Reason &why,
                                          const MixedWindow &window) {
  for (auto [index, axis] : llvm::enumerate(window.axes))
    if (hasPadsBelowKernel(axis).isFalse())
      return why.invalid() << describePadRule(index, window.axes.size())
                           << ", but one is "
                           << max(axis.padBefore, axis.padAfter).getBounds().low
                           << " and the kernel "
                           << axis.kernel->getBounds().high;
  return success();
}

std::string pool::describeRemainder(const MixedWindow &window, unsigned axis) {
  std::optional<int64_t> stride = window.axes[axis].stride.getConstant();
  return (Twine(stride ? "stride " + std::to_string(*stride) : "the stride") +
          " does not divide the padded input " +
          getAxisName(axis, window.axes.size()) + " less the kernel")
      .str();
}

LogicalResult pool::verifyNoRemainder(Reason &why, const PoolSpec &spec,
                                      ArrayRef<Index> input) {
  PoolGeometry geometry(spec.layout, spec.window, input);
  for (auto [index, axis] : llvm::enumerate(geometry.axes))
    if (axis.getRemainder().isAtLeast(1))
      return why.invalid() << describeRemainder(spec.window, index)
                           << ", at an input size of "
                           << axis.inputSize.getBounds().low;
  return success();
}

void pool::requireNoRemainder(Emitter &b, const PoolSpec &spec,
                              ArrayRef<Index> input) {
  PoolGeometry geometry(spec.layout, spec.window, input);
  for (auto [index, axis] : llvm::enumerate(geometry.axes))
    requireAtRunTime(b, axis.getRemainder().equals(0),
                     describeRemainder(spec.window, index), /*isStrict=*/true);
}
