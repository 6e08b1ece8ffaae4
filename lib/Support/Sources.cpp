//===- Sources.cpp - Which front end reads an op --------------------------===//

#include "Support/Sources.h"
#include "Support/ByName.h"

using namespace mlir;
using namespace mlir::pool;

static StringRef getOperatorName(Operation *op) {
  for (auto [wrapper, key] : {std::pair("torch.operator", "name"),
                              std::pair("onnx.Custom", "function_name")})
    if (auto name = dyn_cast_or_null<StringAttr>(
            hasName(op, wrapper) ? findAttribute(op, key) : nullptr))
      return name;
  return op->getName().getStringRef();
}

static StringRef findObjection(StringRef name) {
  static constexpr std::pair<StringLiteral, StringLiteral> kKinds[] = {
      {"roi", "its windows come from a list of regions"},
      {"qlinear", "it requantizes in an arithmetic of its own"},
      {"quantized", "it requantizes in an arithmetic of its own"},
      {"backward", "it is a gradient"},
      {"fractional", "its windows are random"}};
  for (auto [word, objection] : kKinds)
    if (name.contains_insensitive(word))
      return objection;
  return "";
}

std::optional<SourceOp> SourceOp::find(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  StringRef source = dialect == "tfl" ? "tosa" : dialect;
  if (!llvm::is_contained({"tosa", "onnx", "torch", "stablehlo", "linalg"},
                          source))
    return std::nullopt;
  StringRef name = getOperatorName(op);
  if (!name.contains("pool") && !name.contains("Pool") &&
      !name.contains("RoiAlign") && !name.contains("roi_align") &&
      name != "stablehlo.reduce_window")
    return std::nullopt;
  return SourceOp{name, source, findObjection(name)};
}

std::string SourceOp::describeReaders() const {
  if (source == "linalg")
    return "linalg-pool-to-vector reads it";
  return (source + "-pool-to-linalg and " + source + "-pool-to-vector read it")
      .str();
}

void pool::remarkLeft(Operation *op, const Twine &reason) {
  emitRemark(op->getLoc()) << "'" << getOperatorName(op)
                           << "' is left as it is, since " << reason;
}
