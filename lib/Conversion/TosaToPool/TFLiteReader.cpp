//===- TFLiteReader.cpp - Reading a pool of TFLite ------------------------===//
//
// TOSA cannot say SAME padding at a dynamic size, so the converter leaves
// these.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TosaToPool/TFLiteReader.h"
#include "Conversion/ToPoolCommon/Unregistered.h"
#include "Support/Casts.h"
#include "Support/Storage.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include <cmath>

using namespace mlir;
using namespace mlir::pool;

static StringRef readString(Operation *op, StringRef name) {
  auto string = dyn_cast_or_null<StringAttr>(findAttribute(op, name));
  return string ? string.getValue() : "";
}

static LogicalResult readWindow(Reason &why, Operation *op,
                                MixedWindow &window) {
  SmallVector<int64_t> numbers;
  for (StringRef name :
       {"filter_height", "stride_h", "filter_width", "stride_w"}) {
    auto number = dyn_cast_or_null<IntegerAttr>(findAttribute(op, name));
    if (!number || !number.getType().isSignlessInteger(32))
      return why.invalid() << "needs an i32 as its attribute '" << name << "'";
    numbers.push_back(number.getInt());
  }
  window.axes = {{numbers[0], numbers[1], 1, 0, 0},
                 {numbers[2], numbers[3], 1, 0, 0}};
  StringRef padding = readString(op, "padding");
  if (padding != "SAME" && padding != "VALID")
    return why.invalid() << "attribute 'padding' must be SAME or VALID";
  window.padding = padding == "SAME" ? Padding::SameUpper : Padding::Explicit;
  return success();
}

/// `limit` as an element of `type`, which is a float or quantized. TFLite
/// divides in `f32`, and rounds halves away from zero.
static Value emitLimit(Emitter &b, float limit, Type type) {
  auto quantized = dyn_cast<quant::UniformQuantizedType>(type);
  if (!quantized)
    return b.floatConstant(type, limit);
  unsigned width = quantized.getStorageTypeIntegralWidth();
  double steps = std::round(limit / static_cast<float>(quantized.getScale()));
  double stored =
      std::clamp<double>(steps + static_cast<double>(quantized.getZeroPoint()),
                         quant::QuantizedType::getDefaultMinimumForInteger(
                             quantized.isSigned(), width),
                         quant::QuantizedType::getDefaultMaximumForInteger(
                             quantized.isSigned(), width));
  return b.intConstant(getStorageType(type), static_cast<int64_t>(stored));
}

static FailureOr<ScalarMap> readActivation(Reason &why, Operation *op,
                                           Type type) {
  StringRef name = readString(op, "fused_activation_function");
  if (name == "NONE")
    return ScalarMap();
  if (name != "RELU" && name != "RELU6" && name != "RELU_N1_TO_1")
    return (name.empty() ? why.invalid() : why.unsupported())
           << "attribute 'fused_activation_function' is '" << name
           << "', but must be NONE, RELU, RELU6 or RELU_N1_TO_1";
  if (!isa<FloatType, quant::UniformQuantizedType>(type))
    return why.unsupported()
           << "the activation " << name
           << " needs the scale and the zero point of the "
              "result, which the element type "
           << type
           << " does not give; set 'fused_activation_function' to NONE, and "
              "follow the "
              "op with a tosa.clamp to the stored range, which the result's "
              "scale and "
              "zero point in the .tflite file give";

  return ScalarMap::build(
      op->getLoc(), getStorageType(type), {},
      [&](Emitter &b, Value value, ValueRange) {
        Value low = emitLimit(b, name == "RELU_N1_TO_1" ? -1 : 0, type);
        Value high = emitLimit(
            b, name == "RELU" ? INFINITY : (name == "RELU6" ? 6 : 1), type);
        if (isa<FloatType>(type))
          return b.emit<arith::MinimumFOp>(
              b.emit<arith::MaximumFOp>(value, low), high);
        if (hasUnsignedStorage(type))
          return b.emit<arith::MinUIOp>(b.emit<arith::MaxUIOp>(value, low),
                                        high);
        return b.emit<arith::MinSIOp>(b.emit<arith::MaxSIOp>(value, low), high);
      });
}

/// Whether TOSA's multiplier might round the mean of a window of `spec` other
/// than TFLite's exact division does. Below this bound on the sum, it cannot.
static bool mayRoundDifferently(const PoolSpec &spec, Type element) {
  constexpr int64_t kMaxSum = int64_t{1} << 29;
  Index taps = *spec.window.axes[0].kernel * *spec.window.axes[1].kernel;
  return spec.getIf<AverageOptions>() && element.isInteger() &&
         taps.isAtLeast(kMaxSum >> element.getIntOrFloatBitWidth());
}

/// Makes `spec` round halves away from zero exactly: it truncates the mean of
/// the doubled elements, and halves that away from zero.
static void divideExactly(PoolSpec &spec, Location loc, Type element,
                          bool isUnsigned) {
  Type wide = IntegerType::get(loc.getContext(), 64);
  AverageOptions truncating = {wide};
  truncating.truncates = true;
  spec.options = truncating;
  spec.before = ScalarMap::build(loc, element, {},
                                 [&](Emitter &b, Value value, ValueRange) {
                                   value = resize(b, value, wide, isUnsigned);
                                   return b.emit<arith::AddIOp>(value, value);
                                 });
  spec.after =
      ScalarMap::build(loc, wide, {}, [&](Emitter &b, Value twice, ValueRange) {
        Value towardZero =
            b.emit<arith::DivSIOp>(twice, b.intConstant(wide, 2));
        return resize(b, b.emit<arith::SubIOp>(twice, towardZero), element);
      });
}

/// Makes the average `spec` the root of the mean of the squares.
static void takeRootOfSquares(PoolSpec &spec, Location loc, Type element) {
  Type wide = getWideFloatType(element);
  spec.before = ScalarMap::build(loc, element, {},
                                 [&](Emitter &b, Value value, ValueRange) {
                                   value = resize(b, value, wide);
                                   return b.emit<arith::MulFOp>(value, value);
                                 });
  spec.after =
      ScalarMap::build(loc, wide, {}, [&](Emitter &b, Value mean, ValueRange) {
        return resize(b, b.emit<math::SqrtOp>(mean), element);
      });
}

FailureOr<SourcePool> pool::readTFLitePool(Reason &why, Operation *op) {
  SourcePool pool;
  pool.spec.layout = Layout::ChannelsLast;
  if (failed(verifyStructure(why, op, /*numOperands=*/1, /*minResults=*/1,
                             /*maxResults=*/1)) ||
      failed(readTensorTypes(why, op, readBuiltinTensor, /*hasIndices=*/false,
                             pool.edges)) ||
      failed(readWindow(why, op, pool.spec.window)))
    return failure();
  // The stored integers are averaged as they are, with no zero points.
  Type element = getStorageType(pool.edges.input.getElementType());
  bool isL2 = hasName(op, "tfl.l2_pool_2d");
  if (isL2 && !isa<FloatType>(element))
    return why.invalid() << "takes floats, not "
                         << pool.edges.input.getElementType();
  if (!hasName(op, "tfl.max_pool_2d"))
    pool.spec.options =
        element.isInteger()
            ? AverageOptions{IntegerType::get(op->getContext(), 32)}
            : getAverageOptions(element);
  if (failed(PoolBuilder::check(why, op, pool)))
    return failure();
  FailureOr<ScalarMap> activation =
      readActivation(why, op, pool.edges.output.getElementType());
  if (failed(activation))
    return failure();
  if (isL2)
    takeRootOfSquares(pool.spec, op->getLoc(), element);
  if (mayRoundDifferently(pool.spec, element))
    divideExactly(pool.spec, op->getLoc(), element,
                  hasUnsignedStorage(pool.edges.input.getElementType()));
  pool.spec.after = pool.spec.after.then(*activation);
  return pool;
}
