//===- OnnxReader.cpp - Reading and verifying an ONNX pool ----------------===//

#include "Conversion/ToPoolCommon/OnnxReader.h"

#include "Dialect/Rules.h"

using namespace mlir;
using namespace mlir::pool;

ArrayRef<OnnxPool> pool::getOnnxPools() {
  static constexpr OnnxPool kPools[] = {
      {"onnx.MaxPoolSingleOut", PoolKind::Max},
      {"onnx.MaxPool", PoolKind::Max, /*isGlobal=*/false,
       /*mayHaveIndices=*/true},
      {"onnx.AveragePool", PoolKind::Avg},
      {"onnx.LpPool", PoolKind::Lp},
      {"onnx.GlobalMaxPool", PoolKind::Max, /*isGlobal=*/true},
      {"onnx.GlobalAveragePool", PoolKind::Avg, /*isGlobal=*/true},
      {"onnx.GlobalLpPool", PoolKind::Lp, /*isGlobal=*/true}};
  return kPools;
}

const OnnxPool *pool::findOnnxPool(StringRef name) {
  for (const OnnxPool &pool : getOnnxPools())
    if (pool.name == name)
      return &pool;
  return nullptr;
}

namespace {

/// Each method that reads an attribute leaves its result as it is if the
/// attribute is absent, and emits an error if it fails.
class OnnxReader {
public:
  OnnxReader(Operation *op, const OnnxPool &pool, const OnnxSpelling &spelling)
      : op(op), pool(pool), spelling(spelling) {}

  FailureOr<PoolSpec> read();

private:
  /// Null if absent. Sees properties too, unlike the attribute dictionary.
  Attribute find(StringRef name) const {
    return op->getAttr((spelling.attributePrefix + name).str());
  }
  InFlightDiagnostic emitError(StringRef name) const {
    return op->emitOpError() << "attribute '" << name << "' ";
  }

  LogicalResult readInteger(StringRef name, int64_t &value) const;
  LogicalResult readFlag(StringRef name, bool &flag) const;
  /// A list of as many values as `values` holds, or of any length if none.
  LogicalResult readList(StringRef name, SmallVector<int64_t> &values) const;

  LogicalResult readTypes();
  LogicalResult readGlobalWindow();
  LogicalResult readWindow();
  LogicalResult readAutoPad(ArrayRef<int64_t> pads);
  LogicalResult readOwnAttributes();
  LogicalResult diagnoseOldShapeInference() const;

  Operation *op;
  const OnnxPool &pool;
  const OnnxSpelling &spelling;
  PoolSpec spec;
};

} // namespace

LogicalResult OnnxReader::readInteger(StringRef name, int64_t &value) const {
  Attribute attribute = find(name);
  if (!attribute)
    return success();
  std::optional<int64_t> integer = getInt64(attribute);
  if (!integer)
    return emitError(name) << "must be a 64-bit integer, not " << attribute;
  value = *integer;
  return success();
}

LogicalResult OnnxReader::readFlag(StringRef name, bool &flag) const {
  int64_t value = flag ? 1 : 0;
  if (failed(readInteger(name, value)))
    return failure();
  if (value != 0 && value != 1)
    return emitError(name) << "must be 0 or 1, not " << value;
  flag = value == 1;
  return success();
}

LogicalResult OnnxReader::readList(StringRef name,
                                   SmallVector<int64_t> &values) const {
  Attribute attribute = find(name);
  if (!attribute)
    return success();
  auto list = dyn_cast<ArrayAttr>(attribute);
  if (!list || !llvm::all_of(list, getInt64))
    return emitError(name) << "must be a list of 64-bit integers, not "
                           << attribute;
  if (!values.empty() && list.size() != values.size())
    return emitError(name) << "has length " << list.size() << ", but a "
                           << spec.axes.size() << "-D kernel needs "
                           << values.size();
  values = llvm::map_to_vector(
      list, [](Attribute entry) { return getInt64(entry).value_or(0); });
  return success();
}

LogicalResult OnnxReader::readTypes() {
  bool hasIndices =
      op->getNumResults() == 2 && !spelling.isNone(op->getResult(1).getType());
  if (failed(readTensorTypes(op, spelling.readTensorType, hasIndices, spec)))
    return failure();

  Type element = spec.input.getElementType();
  if (isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(element) ||
      (pool.kind == PoolKind::Max && element.isInteger(8)))
    return success();
  return op->emitOpError() << "element type " << element
                           << " is not supported: ONNX pools f16, bf16, f32 "
                              "and f64, and for a max also i8 and ui8";
}

LogicalResult OnnxReader::readGlobalWindow() {
  TensorType ranked = spec.input.hasRank() ? spec.input : spec.output;
  if (!ranked.hasRank())
    return op->emitOpError("needs a rank, but both its input and its result "
                           "are unranked");
  if (ranked.getRank() < 3 || ranked.getRank() > 5)
    return op->emitOpError()
           << "has rank " << ranked.getRank()
           << ", but needs a batch, channels and 1 to 3 spatial axes";
  spec.axes.resize(ranked.getRank() - 2);
  return success();
}

LogicalResult OnnxReader::readAutoPad(ArrayRef<int64_t> pads) {
  Attribute attribute = find("auto_pad");
  if (!attribute)
    return success();
  auto string = dyn_cast<StringAttr>(attribute);
  StringRef mode = string ? string.getValue() : "";
  if (mode == "NOTSET")
    return success();
  if (mode == "SAME_UPPER")
    spec.padding = Padding::SameUpper;
  else if (mode == "SAME_LOWER")
    spec.padding = Padding::SameLower;
  else if (mode != "VALID")
    return emitError("auto_pad")
           << "must be NOTSET, VALID, SAME_UPPER or SAME_LOWER, not "
           << attribute;
  if (llvm::any_of(pads, [](int64_t pad) { return pad != 0; }))
    return emitError("pads") << "must be all 0 when 'auto_pad' is " << mode;
  return success();
}

LogicalResult OnnxReader::readWindow() {
  if (!find("kernel_shape"))
    return emitError("kernel_shape") << "is missing";
  SmallVector<int64_t> kernel;
  if (failed(readList("kernel_shape", kernel)))
    return failure();
  size_t numAxes = kernel.size();
  if (numAxes < 1 || numAxes > 3)
    return emitError("kernel_shape")
           << "has length " << numAxes << ", but must have 1 to 3 entries";
  if (spec.input.hasRank() && spec.input.getShape().size() != numAxes + 2)
    return emitError("kernel_shape")
           << "has length " << numAxes << ", which needs an input of rank "
           << numAxes + 2 << ", not " << spec.input.getRank();
  spec.axes.resize(numAxes);

  SmallVector<int64_t> strides(numAxes, 1), dilations(numAxes, 1),
      pads(2 * numAxes, 0);
  bool ceilMode = false;
  if (failed(readList("strides", strides)) ||
      failed(readList("dilations", dilations)) ||
      failed(readList("pads", pads)) ||
      failed(readFlag("ceil_mode", ceilMode)) || failed(readAutoPad(pads)))
    return failure();
  for (auto [i, axis] : llvm::enumerate(spec.axes))
    axis = {kernel[i], strides[i], dilations[i], pads[i], pads[numAxes + i]};
  if (ceilMode && spec.padding == Padding::Explicit)
    spec.rounding = Rounding::Ceil;
  return diagnoseOldShapeInference();
}

LogicalResult OnnxReader::diagnoseOldShapeInference() const {
  if (spec.rounding != Rounding::Ceil || !spec.input.hasRank() ||
      !spec.output.hasRank() || spec.input.getRank() != spec.output.getRank())
    return success();
  auto emitError = [&] { return op->emitOpError(); };
  auto window =
      WindowAttr::getChecked(emitError, op->getContext(), ArrayRef(spec.axes),
                             spec.padding, spec.rounding);
  if (!window)
    return failure();
  for (unsigned axis : llvm::seq<unsigned>(spec.axes.size())) {
    unsigned dim = getSpatialDim(spec.layout, axis);
    if (spec.input.isDynamicDim(dim))
      continue;
    FailureOr<AxisGeometry> fit =
        verifyFit(emitError, window, axis, spec.input.getDimSize(dim));
    if (failed(fit))
      return failure();
    int64_t stated = spec.output.getDimSize(dim);
    if (fit->dropsLastWindow() && (fit->outputSize + 1).is(stated))
      return emitError()
             << "result " << getAxisName(axis, spec.axes.size()) << " is "
             << stated << ", but the input gives " << stated - 1
             << ": before opset 22, shape inference lacked the rule that drops "
                "a last window which starts past the input, so this result "
                "type is one too long";
  }
  return success();
}

LogicalResult OnnxReader::readOwnAttributes() {
  if (pool.kind == PoolKind::Lp)
    return readInteger("p", spec.p);
  if (pool.isGlobal)
    return success();
  if (pool.kind == PoolKind::Avg)
    return readFlag("count_include_pad", spec.countIncludePad);

  bool isColumnMajor = false;
  if (failed(readFlag("storage_order", isColumnMajor)))
    return failure();
  spec.allowsFlatIndices = true;
  if (spec.indices && !op->getResult(1).use_empty())
    spec.numbering =
        isColumnMajor ? Numbering::ColumnMajor : Numbering::RowMajor;
  return success();
}

FailureOr<PoolSpec> OnnxReader::read() {
  spec.kind = pool.kind;
  if (failed(verifyStructure(op, /*numOperands=*/1, /*minResults=*/1,
                             /*maxResults=*/pool.mayHaveIndices ? 2 : 1)) ||
      failed(readTypes()) ||
      failed(pool.isGlobal ? readGlobalWindow() : readWindow()) ||
      failed(readOwnAttributes()))
    return failure();
  return spec;
}

FailureOr<PoolSpec> pool::readOnnxPool(Operation *op, const OnnxPool &pool,
                                       const OnnxSpelling &spelling) {
  return OnnxReader(op, pool, spelling).read();
}
