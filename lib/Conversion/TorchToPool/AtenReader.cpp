//===- AtenReader.cpp - Reading and verifying a torch.aten pool -----------===//

#include "Conversion/TorchToPool/AtenReader.h"

#include "Conversion/ToPoolCommon/Unregistered.h"
#include "Conversion/TorchToPool/ValueTensor.h"
#include "Dialect/AxisGeometry.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr StringLiteral kConstantInt = "torch.constant.int";
static constexpr StringLiteral kConstantBool = "torch.constant.bool";
static constexpr StringLiteral kConstantNone = "torch.constant.none";
static constexpr StringLiteral kList = "torch.prim.ListConstruct";

ArrayRef<AtenPool> pool::getAtenPools() {
  constexpr bool kWithIndices = true;
  static constexpr AtenPool kPools[] = {
      {"torch.aten.max_pool1d", PoolKind::Max, 1},
      {"torch.aten.max_pool2d", PoolKind::Max, 2},
      {"torch.aten.max_pool3d", PoolKind::Max, 3},
      {"torch.aten.max_pool1d_with_indices", PoolKind::Max, 1, kWithIndices},
      {"torch.aten.max_pool2d_with_indices", PoolKind::Max, 2, kWithIndices},
      {"torch.aten.max_pool3d_with_indices", PoolKind::Max, 3, kWithIndices},
      {"torch.aten.avg_pool1d", PoolKind::Avg, 1},
      {"torch.aten.avg_pool2d", PoolKind::Avg, 2},
      {"torch.aten.avg_pool3d", PoolKind::Avg, 3},
      {"torch.aten.adaptive_max_pool1d", PoolKind::Max, 1, kWithIndices},
      {"torch.aten.adaptive_max_pool2d", PoolKind::Max, 2, kWithIndices},
      {"torch.aten.adaptive_max_pool3d", PoolKind::Max, 3, kWithIndices},
      {"torch.aten.adaptive_avg_pool1d", PoolKind::Avg, 1},
      {"torch.aten.adaptive_avg_pool2d", PoolKind::Avg, 2},
      {"torch.aten.adaptive_avg_pool3d", PoolKind::Avg, 3},
      {"torch.aten._adaptive_avg_pool2d", PoolKind::Avg, 2},
      {"torch.aten._adaptive_avg_pool3d", PoolKind::Avg, 3}};
  return kPools;
}

const AtenPool *pool::findAtenPool(StringRef name) {
  for (const AtenPool &pool : getAtenPools())
    if (pool.name == name)
      return &pool;
  return nullptr;
}

bool pool::isTorchParameter(Operation *op) {
  return llvm::is_contained({kConstantInt, kConstantBool, kConstantNone, kList},
                            op->getName().getStringRef());
}

/// The op that defines `value`, if it has this name.
static Operation *getProducer(Value value, StringRef name) {
  Operation *op = value.getDefiningOp();
  return op && op->getName().getStringRef() == name ? op : nullptr;
}

static std::optional<int64_t> getTorchInt(Value value) {
  Operation *constant = getProducer(value, kConstantInt);
  return constant ? getInt64(constant->getAttr("value")) : std::nullopt;
}

/// Torch's lists are mutable, so a list of constants need not be constant.
static bool changesList(OpOperand &use) {
  StringRef name = use.getOwner()->getName().getStringRef();
  if (use.getOperandNumber() != 0 || !name.consume_front("torch.aten."))
    return false;
  static constexpr StringLiteral kMutators[] = {
      "Delete", "_set_item", "add_",   "append",  "clear", "extend",
      "insert", "pop",       "remove", "reverse", "sort"};
  return llvm::is_contained(kMutators, name.split('.').first);
}

namespace {

/// Reads the operands from left to right. A method that fails emits an error.
class AtenReader {
public:
  AtenReader(Operation *op, const AtenPool &pool) : op(op), pool(pool) {}

  FailureOr<PoolSpec> read();

private:
  using List = SmallVector<int64_t>;

  Value takeOperand() { return op->getOperand(nextOperand++); }
  InFlightDiagnostic emitError(StringRef name) const {
    return op->emitOpError() << "parameter '" << name << "' ";
  }

  LogicalResult takeFlag(StringRef name, bool &flag);
  /// Gives one entry for each axis, or two if `mayBeDoubled`, or `ifEmpty`.
  LogicalResult takeList(StringRef name, List &values,
                         bool mayBeDoubled = false,
                         ArrayRef<int64_t> ifEmpty = {});
  LogicalResult takeDivisor();

  unsigned getNumOperands() const;
  LogicalResult readTypes();
  LogicalResult readWindow();
  LogicalResult readAdaptiveWindow();

  Operation *op;
  const AtenPool &pool;
  unsigned nextOperand = 1;
  PoolSpec spec;
};

} // namespace

LogicalResult AtenReader::takeFlag(StringRef name, bool &flag) {
  Operation *constant = getProducer(takeOperand(), kConstantBool);
  auto value = constant ? constant->getAttrOfType<BoolAttr>("value") : nullptr;
  if (!value)
    return emitError(name) << "is not a constant bool";
  flag = value.getValue();
  return success();
}

LogicalResult AtenReader::takeList(StringRef name, List &values,
                                   bool mayBeDoubled,
                                   ArrayRef<int64_t> ifEmpty) {
  Value operand = takeOperand();
  Operation *list = getProducer(operand, kList);
  if (!list || !llvm::all_of(list->getOperands(), getTorchInt))
    return emitError(name) << "is not a constant list of ints";
  if (llvm::any_of(operand.getUses(), changesList))
    return emitError(name) << "is not constant: another op changes the list";
  for (Value entry : list->getOperands())
    values.push_back(getTorchInt(entry).value_or(0));

  size_t numAxes = pool.numAxes;
  if (values.empty())
    values.assign(ifEmpty.begin(), ifEmpty.end());
  else if (values.size() == 1)
    values.resize(numAxes, values.front());
  if (values.size() == numAxes ||
      (mayBeDoubled && values.size() == 2 * numAxes))
    return success();
  InFlightDiagnostic error = emitError(name) << "has length " << values.size()
                                             << ", but must have 1";
  if (numAxes > 1)
    error << " or " << numAxes;
  return error;
}

LogicalResult AtenReader::takeDivisor() {
  Value operand = takeOperand();
  if (isTorchNone(operand.getType()))
    return success();
  spec.divisor = getTorchInt(operand);
  if (!spec.divisor)
    return emitError("divisor_override") << "is not a constant int or none";
  if (*spec.divisor == 0)
    return emitError("divisor_override") << "must not be 0";
  return success();
}

unsigned AtenReader::getNumOperands() const {
  if (pool.isAdaptive())
    return 2;
  return pool.kind == PoolKind::Avg && pool.numAxes > 1 ? 7 : 6;
}

LogicalResult AtenReader::readTypes() {
  if (failed(readTensorTypes(op, readValueTensor, pool.hasIndices, spec)))
    return failure();
  size_t rank = spec.input.getRank();
  spec.hasBatch = rank == pool.numAxes + 2;
  if (!spec.hasBatch && rank != pool.numAxes + 1)
    return op->emitOpError() << "input has rank " << rank << ", but must have "
                             << pool.numAxes + 1 << " or " << pool.numAxes + 2;

  Type element = spec.input.getElementType();
  spec.truncate = pool.kind == PoolKind::Avg && element.isInteger();
  if (spec.truncate && !element.isInteger(64))
    return op->emitOpError()
           << "dtype " << element
           << " is not supported: an average takes floats or si64";
  if (pool.hasIndices && !op->getResult(1).use_empty())
    spec.numbering = Numbering::Plane;
  return success();
}

LogicalResult AtenReader::readWindow() {
  // torch-mlir's ONNX import appends an average's dilations to its strides, and
  // the padding after each axis to that before.
  bool isAverage = pool.kind == PoolKind::Avg;
  List kernel, stride, padding, dilation;
  bool ceilMode = false;
  if (failed(takeList("kernel_size", kernel)) ||
      failed(takeList("stride", stride, isAverage, /*ifEmpty=*/kernel)) ||
      failed(takeList("padding", padding, isAverage)) ||
      (!isAverage && failed(takeList("dilation", dilation))) ||
      failed(takeFlag("ceil_mode", ceilMode)) ||
      (isAverage &&
       failed(takeFlag("count_include_pad", spec.countIncludePad))) ||
      (nextOperand < op->getNumOperands() && failed(takeDivisor())))
    return failure();

  unsigned numAxes = pool.numAxes;
  if (isAverage) {
    dilation.assign(stride.begin() + numAxes, stride.end());
    dilation.resize(numAxes, 1);
  }
  ArrayRef<int64_t> padAfter = ArrayRef(padding).take_back(numAxes);
  for (unsigned i : llvm::seq(numAxes)) {
    if (padding.size() == numAxes && kernel[i] > 0 &&
        padding[i] > kernel[i] / 2)
      return emitError("padding")
             << "is " << padding[i] << " along the " << getAxisName(i, numAxes)
             << ", but must be at most half the kernel size " << kernel[i];
    spec.axes.push_back(
        {kernel[i], stride[i], dilation[i], padding[i], padAfter[i]});
  }
  spec.rounding = ceilMode ? Rounding::Ceil : Rounding::Floor;
  return success();
}

LogicalResult AtenReader::readAdaptiveWindow() {
  List outputSizes;
  if (failed(takeList("output_size", outputSizes)))
    return failure();
  for (auto [axis, in, out] : llvm::enumerate(
           spec.input.getShape().take_back(pool.numAxes), outputSizes)) {
    WindowAxis &along = spec.axes.emplace_back();
    if (out == 1)
      continue;
    bool isDynamic = ShapedType::isDynamic(in);
    if (isDynamic || out < 1 || in < out || in % out != 0)
      return emitError("output_size")
             << "is " << out << " for an input "
             << getAxisName(axis, pool.numAxes) << " of "
             << (isDynamic ? "dynamic size" : std::to_string(in))
             << ", but an adaptive pool needs it to be 1 or to divide a static "
                "input size";
    along.kernel = along.stride = in / out;
  }
  return success();
}

FailureOr<PoolSpec> AtenReader::read() {
  spec.kind = pool.kind;
  unsigned numResults = pool.hasIndices ? 2 : 1;
  if (failed(verifyStructure(op, getNumOperands(), numResults, numResults)) ||
      failed(readTypes()) ||
      failed(pool.isAdaptive() ? readAdaptiveWindow() : readWindow()))
    return failure();
  return spec;
}

FailureOr<PoolSpec> pool::readAtenPool(Operation *op, const AtenPool &pool) {
  return AtenReader(op, pool).read();
}
