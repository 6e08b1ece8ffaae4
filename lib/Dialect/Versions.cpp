//===- Versions.cpp - The versions of the stored format -------------------===//

#include "Dialect/Versions.h"

#include "Dialect/MixedWindow.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr uint64_t kVersion = 2;

void PoolBytecodeInterface::writeVersion(DialectBytecodeWriter &writer) const {
  writer.writeVarInt(kVersion);
}

std::unique_ptr<DialectVersion>
PoolBytecodeInterface::readVersion(DialectBytecodeReader &reader) const {
  uint64_t version = 0;
  if (failed(reader.readVarInt(version)))
    return nullptr;
  if (version != kVersion) {
    reader.emitError() << "the pool ops are stored in version " << version
                       << " of their format, but this TosaPool reads up to "
                       << kVersion;
    return nullptr;
  }
  return std::make_unique<DialectVersion>();
}

/// The attributes of the op `name` in version 1, in the order of its bytecode.
/// A question mark follows each that is optional.
static SmallVector<StringRef> getVersion1Fields(StringRef name) {
  if (name == "max")
    return {"ignore_nan?", "is_unsigned?", "layout", "window"};
  if (name == "max_with_indices")
    return {"is_unsigned?", "layout", "numbering", "window"};
  if (name == "avg")
    return {"acc_type", "count_include_pad?", "divisor?", "is_unsigned?",
            "layout",   "truncate?",          "window"};
  if (name == "lp")
    return {"layout", "p", "window"};
  return {"acc_type", "layout", "window"};
}

FailureOr<DictionaryAttr>
pool::readStoredDictionary(DialectBytecodeReader &reader, OperationName name) {
  if (succeeded(reader.getDialectVersion<PoolDialect>())) {
    DictionaryAttr properties;
    if (failed(reader.readAttribute(properties)))
      return failure();
    return properties;
  }
  NamedAttrList properties;
  for (StringRef field : getVersion1Fields(name.stripDialect())) {
    Attribute value;
    if (failed(field.consume_back("?") ? reader.readOptionalAttribute(value)
                                       : reader.readAttribute(value)))
      return failure();
    if (value)
      properties.append(field, value);
  }
  return properties.getDictionary(reader.getContext());
}

/// Version 1 has the input, the window's values, and then for an average either
/// its zero points or its divisor.
template <typename OpT>
static void splitOperands(OpT op) {
  auto &sizes = op.getProperties().operandSegmentSizes;
  WindowAttr window = op.getProperties().window;
  if (sizes.front() != 0 || op->getNumOperands() == 0 || !window)
    return;
  int32_t scalars = op->getNumOperands() - 1;
  sizes[0] = 1;
  sizes[1] = scalars;
  if constexpr (std::is_same_v<OpT, AvgOp>) {
    sizes[1] = std::min<int32_t>(scalars, countValues(window));
    bool isDivisor = op->getOperands().back().getType().isIndex();
    sizes[isDivisor ? 3 : 2] = scalars - sizes[1];
  }
}

void pool::detail::upgradeVersion1(Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<MaxOp, MaxWithIndicesOp, AvgOp, LpOp, SumOp>([](auto old) {
        splitOperands(old);
        constexpr StringLiteral kAllowEmpty = "pool.allow_empty";
        if (old->getDiscardableAttr(kAllowEmpty)) {
          old->removeDiscardableAttr(kAllowEmpty);
          old.setAllowEmpty(true);
        }
      });
}
