//===- Parameters.cpp - Torch's ints, bools and lists ---------------------===//

#include "Conversion/TorchToPool/Parameters.h"

#include "Conversion/ToPoolCommon/Unregistered.h"
#include "Conversion/TorchToPool/Bridges.h"
#include "Conversion/TorchToPool/ValueTensor.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr StringLiteral kConstantInt = "torch.constant.int";
static constexpr StringLiteral kConstantBool = "torch.constant.bool";
static constexpr StringLiteral kConstantNone = "torch.constant.none";
static constexpr StringLiteral kList = "torch.prim.ListConstruct";
static constexpr StringLiteral kSize = "torch.aten.size.int";

bool pool::isTorchParameter(Operation *op) {
  return llvm::is_contained(
      {kConstantInt, kConstantBool, kConstantNone, kList, kSize, kFromI64},
      op->getName().getStringRef());
}

/// The value of the op `name` that defines `value`, or null.
static Attribute getConstant(Value value, StringRef name) {
  Operation *op = value.getDefiningOp();
  return hasName(op, name) ? findAttribute(op, "value") : nullptr;
}

std::optional<bool> pool::readTorchBool(Value value) {
  auto constant = dyn_cast_or_null<BoolAttr>(getConstant(value, kConstantBool));
  return constant ? std::optional(constant.getValue()) : std::nullopt;
}

std::optional<ValueRange> pool::getListEntries(Value list) {
  Operation *op = list.getDefiningOp();
  if (!hasName(op, kList))
    return std::nullopt;
  return op->getOperands();
}

static bool leavesListsAlone(Operation *user) {
  StringRef name = user->getName().getStringRef();
  if (name == "func.return" || name == "torch.prim.ListUnpack")
    return true;
  if (!name.consume_front("torch.aten.") && !name.consume_front("torch.prims."))
    return false;
  // An op on tensors takes lists as sizes and axes. The pools count even if
  // they are malformed, since each is refused for that.
  static constexpr StringLiteral kReaders[] = {"len", "__getitem__",
                                               "__contains__", "eq", "ne"};
  return llvm::is_contained(kReaders, name.split('.').first) ||
         name.contains("_pool") ||
         llvm::any_of(user->getResultTypes(), [](Type type) {
           return isTorchType(type, "vtensor") || isTorchType(type, "tensor");
         });
}

Operation *pool::findListChanger(Value list, ListChangers *known) {
  if (known && known->contains(list))
    return known->at(list);
  auto users = list.getUsers();
  auto found = llvm::find_if_not(users, leavesListsAlone);
  Operation *changer = found == users.end() ? nullptr : *found;
  if (known)
    known->try_emplace(list, changer);
  return changer;
}

std::optional<Index> TorchIntReader::readSize(Operation *op) const {
  if (!hasName(op, kSize) || op->getNumOperands() != 2)
    return std::nullopt;
  Value tensor = op->getOperand(0);
  Reason why;
  FailureOr<TensorType> type = readValueTensor(why, tensor.getType(), "tensor");
  std::optional<int64_t> dim =
      getInt64(getConstant(op->getOperand(1), kConstantInt));
  if (failed(type) || !dim || *dim < -type->getRank() ||
      *dim >= type->getRank())
    return std::nullopt;
  if (*dim < 0)
    *dim += type->getRank();
  if (!b || !type->isDynamicDim(*dim))
    return getShape(type->getShape())[*dim];
  Value builtin = tensor == input
                      ? builtinInput
                      : toBuiltin(*b, tensor, getStorageTensor(*type));
  return getSize(b, builtin, *dim);
}

std::optional<Index> TorchIntReader::read(Value value) const {
  if (hasName(value.getDefiningOp(), kConstantInt))
    return getInt64(getConstant(value, kConstantInt));
  if (!isTorchType(value.getType(), "int"))
    return std::nullopt;
  if (std::optional<Index> size = readSize(value.getDefiningOp()))
    return size;
  if (!b)
    return Index::unknown();
  Value integer = toBuiltin(*b, value, b->getI64Type());
  return Index::opaque(*b,
                       b->emit<arith::IndexCastOp>(b->getIndexType(), integer));
}
