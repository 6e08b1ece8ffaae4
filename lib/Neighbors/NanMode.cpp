//===- NanMode.cpp - TOSA's `nan_mode`, in MLIR 21 and 22 -----------------===//

#include "Neighbors/NanMode.h"

#include "Support/ByName.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

FailureOr<bool> pool::ignoresNaN(Reason &why, Operation *op) {
  Attribute mode = findAttribute(op, "nan_mode");
  if (!mode)
    return false;
#if LLVM_VERSION_MAJOR >= 22
  if (auto enumerated = dyn_cast<tosa::NanPropagationModeAttr>(mode))
    return enumerated.getValue() == tosa::NanPropagationMode::IGNORE;
#endif
  if (auto string = dyn_cast<StringAttr>(mode);
      string && (string == "IGNORE" || string == "PROPAGATE"))
    return string == "IGNORE";
  return why.invalid() << "nan_mode must be PROPAGATE or IGNORE, not " << mode;
}
