//===- FrontEndPass.cpp - What front-end passes share ---------------------===//

#include "Conversion/ToPoolCommon/FrontEndPass.h"

#include "Support/ByName.h"

using namespace mlir;
using namespace mlir::pool;

/// The name of `op`, or of the operator that it stands for.
static StringRef getOperatorName(Operation *op) {
  for (auto [wrapper, key] : {std::pair("torch.operator", "name"),
                              std::pair("onnx.Custom", "function_name")})
    if (auto name = dyn_cast_or_null<StringAttr>(
            hasName(op, wrapper) ? findAttribute(op, key) : nullptr))
      return name;
  return op->getName().getStringRef();
}

/// Why no front end reads the operator `name`, if that is for its kind.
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

void pool::explainUnread(Operation *root, StringRef source, OpFilter isRead) {
  root->walk([&](Operation *op) {
    StringRef name = getOperatorName(op),
              dialect = op->getName().getDialectNamespace();
    StringRef reader = dialect == "tfl" ? "tosa" : dialect;
    bool pools = name.contains_insensitive("pool") ||
                 name.contains_insensitive("roialign") ||
                 name.contains("roi_align");
    if (!pools || isRead(op) ||
        !llvm::is_contained({"tosa", "onnx", "torch", "linalg"}, reader))
      return;
    InFlightDiagnostic remark = emitRemark(op->getLoc())
                                << "'" << name << "' is left as it is, since ";
    if (StringRef objection = findObjection(name); !objection.empty())
      remark << objection;
    else if (reader == source)
      remark << "no front end reads it";
    else
      remark << "this reads " << source << "; " << reader
             << "-pool-to-vector reads it";
  });
}
