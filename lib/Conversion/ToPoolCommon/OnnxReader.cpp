//===- OnnxReader.cpp - Reading and verifying an ONNX pool ----------------===//

#include "Conversion/ToPoolCommon/OnnxReader.h"

#include "Dialect/AxisGeometry.h"
#include "Dialect/Layout.h"
#include "Dialect/Rules.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

ArrayRef<OnnxPool> pool::getOnnxPools() {
  static constexpr OnnxPool kPools[] = {
      {"onnx.MaxPoolSingleOut", OnnxKind::Max},
      {"onnx.MaxPool", OnnxKind::Max, /*isGlobal=*/false,
       /*mayHaveIndices=*/true},
      {"onnx.AveragePool", OnnxKind::Avg},
      {"onnx.LpPool", OnnxKind::Lp},
      {"onnx.GlobalMaxPool", OnnxKind::Max, /*isGlobal=*/true},
      {"onnx.GlobalAveragePool", OnnxKind::Avg, /*isGlobal=*/true},
      {"onnx.GlobalLpPool", OnnxKind::Lp, /*isGlobal=*/true}};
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
/// attribute is absent.
class OnnxReader {
public:
  OnnxReader(Reason &why, Operation *op, const OnnxPool &pool,
             const OnnxSpelling &spelling)
      : why(why), op(op), pool(pool), spelling(spelling) {}

  FailureOr<SourcePool> read();
  /// Reads the attributes alone.
  FailureOr<MixedWindow> readWindowAlone();

private:
  /// Null if absent.
  Attribute find(StringRef name) const {
    return findAttribute(op, (spelling.attributePrefix + name).str());
  }
  Reason::Stream refuse(StringRef name) const {
    return why.invalid() << "attribute '" << name << "' ";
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

  Reason &why;
  Operation *op;
  const OnnxPool &pool;
  const OnnxSpelling &spelling;
  PoolSpec spec;
  PoolEdges edges;
};

} // namespace

LogicalResult OnnxReader::readInteger(StringRef name, int64_t &value) const {
  Attribute attribute = find(name);
  if (!attribute)
    return success();
  std::optional<int64_t> integer = getInt64(attribute);
  if (!integer)
    return refuse(name) << "must be a 64-bit integer, not " << attribute;
  value = *integer;
  return success();
}

LogicalResult OnnxReader::readFlag(StringRef name, bool &flag) const {
  int64_t value = flag ? 1 : 0;
  if (failed(readInteger(name, value)))
    return failure();
  if (value != 0 && value != 1)
    return refuse(name) << "must be 0 or 1, not " << value;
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
    return refuse(name) << "must be a list of 64-bit integers, not "
                        << attribute;
  if (!values.empty() && list.size() != values.size())
    return refuse(name) << "has length " << list.size() << ", but a "
                        << spec.window.axes.size() << "-D kernel needs "
                        << values.size();
  values = llvm::map_to_vector(
      list, [](Attribute entry) { return getInt64(entry).value_or(0); });
  return success();
}

LogicalResult OnnxReader::readTypes() {
  bool hasIndices =
      op->getNumResults() == 2 && !spelling.isNone(op->getResult(1).getType());
  if (failed(
          readTensorTypes(why, op, spelling.readTensorType, hasIndices, edges)))
    return failure();

  // A pool that was lowered before may have given this input its rank.
  if (auto hiding = op->getOperand(0).getDefiningOp<tensor::CastOp>();
      hiding && !edges.input.hasRank())
    edges.input = hiding.getSource().getType();

  Type element = edges.input.getElementType();
  if (isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(element) ||
      (pool.kind == OnnxKind::Max && element.isInteger(8)))
    return success();
  return why.unsupported() << "element type " << element
                           << " is not supported: ONNX pools f16, bf16, f32 "
                              "and f64, and for a max also i8 and ui8";
}

LogicalResult OnnxReader::readGlobalWindow() {
  TensorType ranked = edges.input.hasRank() ? edges.input : edges.output;
  if (!ranked.hasRank())
    return why.unsupported()
           << "needs a rank, but both its input and its result are unranked";
  if (ranked.getRank() < 3 || ranked.getRank() > 5)
    return (ranked.getRank() < 3 ? why.invalid() : why.unsupported())
           << "has rank " << ranked.getRank()
           << ", but needs a batch, channels and 1 to 3 spatial axes";
  spec.window.axes.resize(ranked.getRank() - 2);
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
    spec.window.padding = Padding::SameUpper;
  else if (mode == "SAME_LOWER")
    spec.window.padding = Padding::SameLower;
  else if (mode != "VALID")
    return refuse("auto_pad")
           << "must be NOTSET, VALID, SAME_UPPER or SAME_LOWER, not "
           << attribute;
  if (llvm::any_of(pads, [](int64_t pad) { return pad != 0; }))
    return refuse("pads") << "must be all 0 when 'auto_pad' is " << mode;
  return success();
}

LogicalResult OnnxReader::readWindow() {
  if (!find("kernel_shape"))
    return refuse("kernel_shape") << "is missing";
  SmallVector<int64_t> kernel;
  if (failed(readList("kernel_shape", kernel)))
    return failure();
  size_t numAxes = kernel.size();
  if (numAxes < 1 || numAxes > 3)
    return (numAxes < 1 ? why.invalid() : why.unsupported())
           << "attribute 'kernel_shape' has length " << numAxes
           << ", but must have 1 to 3 entries";
  if (edges.input && edges.input.hasRank() &&
      edges.input.getShape().size() != numAxes + 2)
    return refuse("kernel_shape")
           << "has length " << numAxes << ", which needs an input of rank "
           << numAxes + 2 << ", not " << edges.input.getRank();
  spec.window.axes.resize(numAxes);

  SmallVector<int64_t> strides(numAxes, 1), dilations(numAxes, 1),
      pads(2 * numAxes, 0);
  bool ceilMode = false;
  if (failed(readList("strides", strides)) ||
      failed(readList("dilations", dilations)) ||
      failed(readList("pads", pads)) ||
      failed(readFlag("ceil_mode", ceilMode)) || failed(readAutoPad(pads)))
    return failure();
  for (auto [i, axis] : llvm::enumerate(spec.window.axes))
    axis = {kernel[i], strides[i], dilations[i], pads[i], pads[numAxes + i]};
  if (ceilMode && spec.window.padding == Padding::Explicit)
    spec.window.rounding = Rounding::Ceil;
  return diagnoseOldShapeInference();
}

LogicalResult OnnxReader::diagnoseOldShapeInference() const {
  if (spec.window.rounding != Rounding::Ceil || !edges.input ||
      !edges.input.hasRank() || !edges.output.hasRank() ||
      edges.input.getRank() != edges.output.getRank())
    return success();
  SmallVector<Index> input = getShape(edges.input.getShape());
  if (failed(verifyShapes(why, spec, input,
                          SmallVector<Index>(input.size(), Index::unknown()))))
    return failure();
  unsigned numAxes = spec.window.axes.size();
  for (unsigned axis : llvm::seq(numAxes)) {
    unsigned dim = getSpatialDim(spec.layout, axis);
    AxisGeometry fit(spec.window, axis, input[dim]);
    int64_t stated = edges.output.getDimSize(dim);
    if (fit.dropsLastWindow() && (fit.outputSize + 1).is(stated))
      return why.unsupported()
             << "result " << getAxisName(axis, numAxes) << " is " << stated
             << ", but the input gives " << stated - 1
             << ": before opset 22, shape inference lacked the rule that drops "
                "a last window which starts past the input, so this result "
                "type is one too long; clear the model's stored shapes before "
                "and after converting it to opset 22, and infer them again "
                "(onnx-mlir lacks the rule at every opset)";
  }
  return success();
}

LogicalResult OnnxReader::readOwnAttributes() {
  if (pool.kind == OnnxKind::Lp) {
    // Opset 1 has a float here.
    if (auto real = dyn_cast_or_null<FloatAttr>(find("p")))
      return why.unsupported()
             << "attribute 'p' must be a 64-bit integer, not " << real;
    int64_t p = 2;
    if (failed(readInteger("p", p)))
      return failure();
    spec.options = NormOptions{p};
    return success();
  }

  bool flag = false;
  if (!pool.isGlobal &&
      failed(readFlag(pool.kind == OnnxKind::Avg ? "count_include_pad"
                                                 : "storage_order",
                      flag)))
    return failure();
  if (pool.kind == OnnxKind::Avg) {
    spec.options = getAverageOptions(edges.input.getElementType());
    spec.getIf<AverageOptions>()->countsPadding = flag;
  } else if (edges.indices) {
    spec.options =
        ArgMaxOptions{flag ? Numbering::ColumnMajor : Numbering::RowMajor};
    edges.allowsFlatIndices = true;
  }
  return success();
}

FailureOr<SourcePool> OnnxReader::read() {
  if (failed(verifyStructure(why, op, /*numOperands=*/1, /*minResults=*/1,
                             /*maxResults=*/pool.mayHaveIndices ? 2 : 1)) ||
      failed(readTypes()) ||
      failed(pool.isGlobal ? readGlobalWindow() : readWindow()) ||
      failed(readOwnAttributes()))
    return failure();
  return SourcePool{spec, edges};
}

FailureOr<SourcePool> pool::readOnnxPool(Reason &why, Operation *op,
                                         const OnnxPool &pool,
                                         const OnnxSpelling &spelling) {
  return OnnxReader(why, op, pool, spelling).read();
}

FailureOr<MixedWindow> OnnxReader::readWindowAlone() {
  if (failed(readWindow()) || failed(verifyWindow(why, spec.window)))
    return failure();
  return spec.window;
}

FailureOr<OnnxUnpool> pool::readOnnxUnpool(Reason &why, Operation *op,
                                           const OnnxSpelling &spelling) {
  if (failed(verifyStructure(why, op, std::clamp(op->getNumOperands(), 2U, 3U),
                             /*minResults=*/1, /*maxResults=*/1)))
    return failure();
  FailureOr<MixedWindow> window =
      OnnxReader(why, op, getOnnxPools().front(), spelling).readWindowAlone();
  OnnxUnpool unpool;
  unpool.numbering = Numbering::RowMajor;
  if (failed(window) ||
      failed(unpool.readTypes(why, op, spelling.readTensorType,
                              window->axes.size())))
    return failure();
  unpool.window = *window;
  if (op->getNumOperands() == 2 || spelling.isNone(op->getOperand(2).getType()))
    return unpool;
  unpool.shape =
      spelling.readTensorType(why, op->getOperand(2).getType(), "output_shape")
          .value_or(nullptr);
  if (!unpool.shape)
    return failure();
  if (!unpool.shape.hasRank() ||
      unpool.shape.getShape() != ArrayRef(unpool.input.getRank()) ||
      !unpool.shape.getElementType().isInteger(64))
    return why.invalid() << "output_shape has type " << unpool.shape
                         << ", but must hold an 'i64' for each dimension";
  return unpool;
}

Value OnnxUnpool::build(Emitter &b, ValueRange operands) const {
  SmallVector<Index> sizes = getShape(b, operands[0]);
  for (auto [axis, size] :
       llvm::enumerate(MutableArrayRef(sizes).drop_front(2)))
    if (shape) {
      Value stated = b.emit<tensor::ExtractOp>(operands[2],
                                               b.materialize(Index(axis + 2)));
      size = {&b, b.emit<arith::IndexCastOp>(b.getIndexType(), stated)};
    } else {
      size =
          (size - 1) * window.axes[axis].stride + getMinInputSize(window, axis);
    }
  return castToOutput(b, SourceUnpool::build(b, operands[0], operands[1],
                                             ArrayRef(sizes).drop_front(2)));
}
