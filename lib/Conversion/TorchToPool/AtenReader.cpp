//===- AtenReader.cpp - Reading a torch.aten pool -------------------------===//

#include "Conversion/TorchToPool/AtenReader.h"

#include "Conversion/ToPoolCommon/Unregistered.h"
#include "Conversion/TorchToPool/ValueTensor.h"
#include "Dialect/Layout.h"

using namespace mlir;
using namespace mlir::pool;

ArrayRef<AtenPool> pool::getAtenPools() {
  static constexpr AtenPool kPools[] = {{"torch.aten.max_pool1d"},
                                        {"torch.aten.max_pool2d"},
                                        {"torch.aten.max_pool3d"},
                                        {"torch.aten.max_pool1d_with_indices"},
                                        {"torch.aten.max_pool2d_with_indices"},
                                        {"torch.aten.max_pool3d_with_indices"},
                                        {"torch.aten.avg_pool1d"},
                                        {"torch.aten.avg_pool2d"},
                                        {"torch.aten.avg_pool3d"},
                                        {"torch.aten.adaptive_max_pool1d"},
                                        {"torch.aten.adaptive_max_pool2d"},
                                        {"torch.aten.adaptive_max_pool3d"},
                                        {"torch.aten.adaptive_avg_pool1d"},
                                        {"torch.aten.adaptive_avg_pool2d"},
                                        {"torch.aten.adaptive_avg_pool3d"},
                                        {"torch.aten._adaptive_avg_pool2d"},
                                        {"torch.aten._adaptive_avg_pool3d"}};
  return kPools;
}

const AtenPool *pool::findAtenPool(StringRef name) {
  for (const AtenPool &pool : getAtenPools())
    if (pool.name == name)
      return &pool;
  return nullptr;
}

namespace {

/// Reads the operands from left to right.
class AtenReader {
public:
  AtenReader(Reason &why, Operation *op, const AtenPool &pool,
             const TorchIntReader &ints, ListChangers *lists)
      : why(why), op(op), pool(pool), ints(ints), lists(lists),
        numAxes(pool.getNumAxes()) {}

  FailureOr<SourcePool> read();

private:
  using List = SmallVector<Index, 3>;

  Value takeOperand() { return op->getOperand(nextOperand++); }
  static Reason::Stream about(Reason::Stream text, StringRef name) {
    return text << "parameter '" << name << "' ";
  }

  LogicalResult takeFlag(StringRef name, bool &flag);
  /// Gives one entry for each axis, or two if `mayBeDoubled`, or `ifEmpty`.
  LogicalResult takeList(StringRef name, List &values,
                         bool mayBeDoubled = false,
                         ArrayRef<Index> ifEmpty = {});
  LogicalResult takeDivisor();

  unsigned getNumOperands() const;
  LogicalResult readTypes();
  LogicalResult readOptions();
  LogicalResult readWindow();
  LogicalResult readAdaptiveWindow();

  Reason &why;
  Operation *op;
  const AtenPool &pool;
  const TorchIntReader &ints;
  ListChangers *lists;
  unsigned numAxes;
  unsigned nextOperand = 1;
  PoolSpec spec;
  PoolEdges edges;
};

} // namespace

LogicalResult AtenReader::takeFlag(StringRef name, bool &flag) {
  std::optional<bool> value = readTorchBool(takeOperand());
  if (!value)
    return about(why.unsupported(), name) << "is not a constant bool";
  flag = *value;
  return success();
}

LogicalResult AtenReader::takeList(StringRef name, List &values,
                                   bool mayBeDoubled, ArrayRef<Index> ifEmpty) {
  Value list = takeOperand();
  std::optional<ValueRange> entries = getListEntries(list);
  if (!entries)
    return about(why.unsupported(), name)
           << "is not a constant list of ints, nor one that "
              "torch.prim.ListConstruct makes";
  if (Operation *changer = findListChanger(list, lists))
    return about(why.unsupported(), name)
           << "is not constant: another op changes the list, or may: '"
           << changer->getName() << "'";
  for (Value entry : *entries) {
    std::optional<Index> value = ints.read(entry);
    if (!value)
      return about(why.invalid(), name) << "has an entry that is not an int";
    values.push_back(*value);
  }

  if (values.empty())
    values.assign(ifEmpty.begin(), ifEmpty.end());
  else if (values.size() == 1)
    values.resize(numAxes, values.front());
  if (values.size() == numAxes ||
      (mayBeDoubled && values.size() == size_t{2} * numAxes))
    return success();
  Reason::Stream text = about(why.invalid(), name)
                        << "has length " << values.size()
                        << ", but must have 1";
  return numAxes == 1 ? text : text << " or " << numAxes;
}

LogicalResult AtenReader::takeDivisor() {
  Value operand = takeOperand();
  if (isTorchType(operand.getType(), "none"))
    return success();
  std::optional<Index> &divisor = spec.getIf<AverageOptions>()->divisor;
  divisor = ints.read(operand);
  if (!divisor)
    return about(why.unsupported(), "divisor_override")
           << "is not an int or none";
  if (divisor->is(0))
    return about(why.invalid(), "divisor_override") << "must not be 0";
  return success();
}

unsigned AtenReader::getNumOperands() const {
  if (pool.isAdaptive())
    return 2;
  return pool.isAverage() && numAxes > 1 ? 7 : 6;
}

LogicalResult AtenReader::readTypes() {
  if (failed(readTensorTypes(
          why, op, pool.isAverage() ? readValueTensor : readStoredTensor,
          pool.hasIndices(), edges)))
    return failure();
  size_t rank = edges.input.getRank();
  edges.hasBatch = rank == numAxes + 2;
  if (!edges.hasBatch && rank != numAxes + 1)
    return why.invalid() << "input has rank " << rank << ", but must have "
                         << numAxes + 1 << " or " << numAxes + 2;
  return success();
}

LogicalResult AtenReader::readOptions() {
  Builder b(op->getContext());
  Type element = edges.input.getElementType();
  if (pool.hasIndices())
    spec.options = ArgMaxOptions{Numbering::Plane};
  if (!pool.isAverage())
    return success();

  AverageOptions options = getAverageOptions(element);
  if (element.isInteger()) {
    if (!element.isSignedInteger(64))
      return why.unsupported()
             << "dtype " << element
             << " is not supported: an average takes floats or si64";
    options.accumulator = b.getI64Type();
    options.truncates = true;
  }
  spec.options = options;
  return success();
}

LogicalResult AtenReader::readWindow() {
  // torch-mlir's ONNX import appends an average's dilations to its strides, and
  // the padding after each axis to that before. It also pads by more than half
  // the kernel, which PyTorch itself would not allow.
  bool isAverage = pool.isAverage(), ceilMode = false, countsPadding = false;
  List kernel, stride, padding, dilation;
  if (failed(takeList("kernel_size", kernel)) ||
      failed(takeList("stride", stride, isAverage, /*ifEmpty=*/kernel)) ||
      failed(takeList("padding", padding, isAverage)) ||
      (!isAverage && failed(takeList("dilation", dilation))) ||
      failed(takeFlag("ceil_mode", ceilMode)) ||
      (isAverage && failed(takeFlag("count_include_pad", countsPadding))) ||
      (nextOperand < op->getNumOperands() && failed(takeDivisor())))
    return failure();

  if (isAverage) {
    spec.getIf<AverageOptions>()->countsPadding = countsPadding;
    dilation.assign(stride.begin() + numAxes, stride.end());
    dilation.resize(numAxes, 1);
  }
  ArrayRef<Index> padAfter = ArrayRef(padding).take_back(numAxes);
  for (unsigned i : llvm::seq(numAxes))
    spec.window.axes.push_back(
        {kernel[i], stride[i], dilation[i], padding[i], padAfter[i]});
  spec.window.rounding = ceilMode ? Rounding::Ceil : Rounding::Floor;
  return success();
}

LogicalResult AtenReader::readAdaptiveWindow() {
  List outputSizes;
  if (failed(takeList("output_size", outputSizes)))
    return failure();
  for (auto [axis, size] : llvm::enumerate(outputSizes)) {
    if (size.isAtMost(-1))
      return about(why.invalid(), "output_size")
             << "is " << *size.getConstant() << " along the "
             << getAxisName(axis, numAxes) << ", but must be at least 0";
    spec.window.axes.emplace_back().outputs = size;
  }
  return success();
}

FailureOr<SourcePool> AtenReader::read() {
  unsigned numResults = pool.hasIndices() ? 2 : 1;
  if (failed(
          verifyStructure(why, op, getNumOperands(), numResults, numResults)) ||
      failed(readTypes()) || failed(readOptions()) ||
      failed(pool.isAdaptive() ? readAdaptiveWindow() : readWindow()))
    return failure();
  return SourcePool{spec, edges};
}

FailureOr<SourcePool> pool::readAtenPool(Reason &why, Operation *op,
                                         const AtenPool &pool,
                                         const TorchIntReader &ints,
                                         ListChangers *lists) {
  return AtenReader(why, op, pool, ints, lists).read();
}
