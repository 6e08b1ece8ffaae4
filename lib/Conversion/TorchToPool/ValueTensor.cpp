//===- ValueTensor.cpp - Reading Torch's types without its dialect --------===//

#include "Conversion/TorchToPool/ValueTensor.h"

#include "mlir/IR/Builders.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::pool;

/// What follows "!torch." in the spelling of `type`, or else nothing. The type
/// is opaque unless the host has registered the Torch dialect.
static std::string getTorchSpelling(Type type) {
  if (auto opaque = dyn_cast<OpaqueType>(type))
    return opaque.getDialectNamespace() == "torch"
               ? opaque.getTypeData().trim().str()
               : "";
  std::string text = debugString(type);
  StringRef spelling = text;
  return spelling.consume_front("!torch.") ? spelling.str() : "";
}

bool pool::isTorchType(Type type, StringRef name) {
  return StringRef(getTorchSpelling(type)).split('<').first.trim() == name;
}

/// Drops `token`, and the space around it, from the front of `text`.
static bool consumeToken(StringRef &text, StringRef token) {
  text = text.ltrim();
  bool found = text.consume_front(token);
  text = text.ltrim();
  return found;
}

/// Parses "1, ?]".
static LogicalResult consumeSizes(StringRef &text,
                                  SmallVector<int64_t> &shape) {
  if (consumeToken(text, "]"))
    return success();
  do {
    int64_t &size = shape.emplace_back(ShapedType::kDynamic);
    if (!consumeToken(text, "?") && (text.consumeInteger(10, size) || size < 0))
      return failure();
  } while (consumeToken(text, ","));
  return success(consumeToken(text, "]"));
}

static Type parseDtype(Builder b, StringRef dtype) {
  return llvm::StringSwitch<Type>(dtype)
      .Case("f16", b.getF16Type())
      .Case("bf16", b.getBF16Type())
      .Case("f32", b.getF32Type())
      .Case("f64", b.getF64Type())
      .Case("ui8", b.getIntegerType(8, /*isSigned=*/false))
      .Case("ui64", b.getIntegerType(64, /*isSigned=*/false))
      .Case("si8", b.getIntegerType(8, /*isSigned=*/true))
      .Case("si16", b.getIntegerType(16, /*isSigned=*/true))
      .Case("si32", b.getIntegerType(32, /*isSigned=*/true))
      .Case("si64", b.getIntegerType(64, /*isSigned=*/true))
      .Case("!torch.qint8", b.getIntegerType(8, /*isSigned=*/true))
      .Case("!torch.quint8", b.getIntegerType(8, /*isSigned=*/false))
      .Case("!torch.qint16", b.getIntegerType(16, /*isSigned=*/true))
      .Case("!torch.qint32", b.getIntegerType(32, /*isSigned=*/true))
      .Default(nullptr);
}

static FailureOr<TensorType> readTensor(Reason &why, Type type, StringRef role,
                                        bool mayBeQuantized) {
  auto refuse = [&](const Twine &reason) {
    return why.unsupported()
           << role << " type " << type << " is not supported: " << reason;
  };
  std::string spelling = getTorchSpelling(type);
  StringRef text = spelling;
  if (text.starts_with("tensor"))
    return refuse("!torch.tensor is mutable; convert to value semantics first");
  if (!consumeToken(text, "vtensor"))
    return refuse("it is no !torch.vtensor");
  if (text.empty())
    return refuse("it has no shape");
  if (!consumeToken(text, "<") || !text.consume_back(">"))
    return refuse("expected <[sizes],dtype>");
  if (text.starts_with("*"))
    return refuse("its shape is '*', so its rank is unknown");

  SmallVector<int64_t> shape;
  if (!consumeToken(text, "[") || failed(consumeSizes(text, shape)) ||
      !consumeToken(text, ","))
    return refuse("expected <[sizes],dtype>, with each size a number or '?'");
  StringRef dtype = text.trim();
  if (dtype == "unk")
    return refuse("its dtype is 'unk'");
  if (dtype.starts_with("!torch.q") && !mayBeQuantized)
    return refuse("its dtype is quantized");
  Type element = parseDtype(Builder(type.getContext()), dtype);
  if (!element)
    return refuse(
        "its dtype '" + dtype +
        "' is none of f16, bf16, f32, f64, ui8, ui64 and si8 to si64");
  return TensorType(RankedTensorType::get(shape, element));
}

FailureOr<TensorType> pool::readValueTensor(Reason &why, Type type,
                                            StringRef role) {
  return readTensor(why, type, role, /*mayBeQuantized=*/false);
}

FailureOr<TensorType> pool::readStoredTensor(Reason &why, Type type,
                                             StringRef role) {
  return readTensor(why, type, role, /*mayBeQuantized=*/true);
}
