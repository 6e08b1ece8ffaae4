//===- Rules.cpp - What makes a pool valid --------------------------------===//

#include "Dialect/Rules.h"

#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::pool;

/// The limit on a static size. Added to the longest window, it fits 64 bits.
static constexpr int64_t kMaxStaticSize = int64_t{1} << 62;

/// The product of the static, non-zero `sizes`, or none if it overflows.
static std::optional<int64_t> getCheckedProduct(ArrayRef<int64_t> sizes) {
  std::optional<int64_t> product = 1;
  for (int64_t size : sizes)
    if (product && size > 0)
      product = llvm::checkedMul(*product, size);
  return product;
}

LogicalResult pool::verifyTapCount(EmitErrorFn emitError,
                                   ArrayRef<int64_t> kernel) {
  std::optional<int64_t> taps = getCheckedProduct(kernel);
  if (taps && *taps <= kMaxWindowValue)
    return success();
  return emitError() << "kernel [" << kernel << "] has more than "
                     << kMaxWindowValue << " elements";
}

LogicalResult pool::verifyRank(EmitErrorFn emitError, StringRef role,
                               size_t rank, size_t numAxes, bool hasBatch) {
  size_t needed = numAxes + (hasBatch ? 2 : 1);
  if (rank == needed)
    return success();
  return emitError() << role << " has rank " << rank << ", but a " << numAxes
                     << "-D kernel needs rank " << needed;
}

FailureOr<AxisGeometry> pool::verifyFit(EmitErrorFn emitError,
                                        WindowAttr window, unsigned axis,
                                        int64_t size) {
  StringRef name = getAxisName(axis, window.getAxes().size());
  int64_t minSize = getMinInputSize(window, axis);
  if (size < minSize)
    return emitError() << "input " << name << " " << size
                       << " is too small for the kernel: the window needs at "
                          "least "
                       << minSize;
  if (size > kMaxStaticSize)
    return emitError() << "input " << name << " " << size
                       << " is past the limit of " << kMaxStaticSize;
  return AxisGeometry(window, axis, size);
}

FailureOr<SmallVector<int64_t>>
pool::verifyShapes(EmitErrorFn emitError, WindowAttr window, Layout layout,
                   ArrayRef<int64_t> input, ArrayRef<int64_t> result) {
  unsigned numAxes = window.getAxes().size();
  if (failed(verifyRank(emitError, "input", input.size(), numAxes)) ||
      failed(verifyRank(emitError, "result", result.size(), numAxes)))
    return failure();

  SmallVector<int64_t> shape(input), padded(input), kernel;
  for (auto [axis, along] : llvm::enumerate(window.getAxes())) {
    unsigned dim = getSpatialDim(layout, axis);
    if (ShapedType::isDynamic(input[dim])) {
      shape[dim] = along.kernel ? ShapedType::kDynamic : 1;
      kernel.push_back(along.kernel.value_or(1));
      continue;
    }
    FailureOr<AxisGeometry> fit =
        verifyFit(emitError, window, axis, input[dim]);
    if (failed(fit))
      return failure();
    shape[dim] = fit->outputSize.getExtent();
    padded[dim] = (fit->padBefore + fit->inputSize + fit->overhang).getExtent();
    kernel.push_back(fit->kernel.getExtent());
  }
  if (failed(verifyTapCount(emitError, kernel)))
    return failure();

  for (auto [dim, size, stated] : llvm::enumerate(shape, result)) {
    if (ShapedType::isDynamic(stated))
      continue;
    StringRef name = getDimName(layout, dim, numAxes);
    if (!ShapedType::isDynamic(size) && size != stated)
      return emitError() << "result " << name << " is " << stated
                         << ", but the input gives " << size;
    if (stated == 0 && dim != 0 && dim != getChannelDim(layout, numAxes))
      return emitError() << "result " << name
                         << " is 0, but must be at least 1";
    size = stated;
  }
  if (!getCheckedProduct(padded) || !getCheckedProduct(shape))
    return emitError() << "the element count of the padded input or of the "
                          "result overflows 64 bits";
  return shape;
}

LogicalResult pool::verifyNoEncoding(EmitErrorFn emitError, TypeRange types) {
  for (Type type : types)
    if (auto tensor = dyn_cast<RankedTensorType>(type);
        tensor && tensor.getEncoding())
      return emitError() << "a tensor with an encoding is not supported: "
                         << type;
  return success();
}

static LogicalResult verifyElement(EmitErrorFn emitError, Type element) {
  if (isa<Float8E4M3FNType, Float8E5M2Type, Float16Type, BFloat16Type,
          Float32Type, Float64Type>(element) ||
      llvm::any_of(ArrayRef<unsigned>{8, 16, 32, 64},
                   [&](unsigned width) { return element.isInteger(width); }))
    return success();
  return emitError() << "element type " << element
                     << " is not supported: use an integer of 8, 16, 32 or 64 "
                        "bits, f8E4M3FN, f8E5M2, f16, bf16, f32 or f64";
}

LogicalResult pool::verifyMax(EmitErrorFn emitError, Type element,
                              bool isUnsigned, bool ignoresNaN) {
  if (failed(verifyElement(emitError, element)))
    return failure();
  if (element.isInteger() ? ignoresNaN : isUnsigned)
    return emitError() << (element.isInteger() ? "ignore_nan" : "unsigned")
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

LogicalResult pool::verifyAvg(EmitErrorFn emitError, Type element,
                              const AvgOp::Properties &properties) {
  if (failed(verifyElement(emitError, element)))
    return failure();
  Type accumulator = properties.acc_type.getValue();
  bool isFixedPoint = element.isInteger() && !properties.truncate;

  if (properties.truncate && !element.isInteger(64))
    return emitError() << "truncate applies to 'i64', not to " << element;
  if (isFixedPoint && element.getIntOrFloatBitWidth() > 16)
    return emitError() << "a rounded integer average takes elements of 8 or 16 "
                          "bits, not "
                       << element;
  if (element.isInteger()
          ? !accumulator.isSignlessInteger(isFixedPoint ? 32 : 64)
          : !holdsFloats(accumulator, element))
    return emitError() << "accumulator type " << accumulator
                       << " does not suit element type " << element;
  if (properties.is_unsigned && !isFixedPoint)
    return emitError() << "unsigned does not apply to an average of "
                       << element;
  if (isFixedPoint && (properties.count_include_pad || properties.divisor))
    return emitError() << "a rounded integer average takes neither "
                          "count_include_pad nor a divisor";
  if (properties.divisor && properties.divisor.getValue().isZero())
    return emitError() << "the divisor must not be 0";
  return success();
}

LogicalResult pool::verifyLp(EmitErrorFn emitError, Type element, int64_t p) {
  if (failed(verifyElement(emitError, element)))
    return failure();
  if (element.isInteger())
    return emitError() << "a norm needs a float element type, not " << element;
  if (p < 1)
    return emitError() << "p is " << p << ", but must be at least 1";
  return success();
}
