//===- ShapeReader.cpp - The numbers in a `!tosa.shape` -------------------===//

#include "Conversion/TosaToPool/ShapeReader.h"

#include "Analysis/Constants.h"
#include "Support/ByName.h"
#include "Support/Casts.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::pool;

/// Keeps the recursion off the end of the stack, and out of cycles.
static constexpr unsigned kMaxDepth = 256;
static constexpr int64_t kMaxExponent = 62;

Index ShapeReader::getPowerOfTwo(Index exponent) const {
  if (std::optional<int64_t> constant = exponent.getConstant())
    return int64_t{1} << *constant;
  if (!b)
    return Index::unknown();
  SmallVector<Value> operands = b->materialize({1, exponent});
  return {b, b->emit<arith::ShLIOp>(operands[0], operands[1])};
}

Index ShapeReader::countBits(Index number) const {
  if (std::optional<int64_t> constant = number.getConstant())
    return llvm::bit_width<uint64_t>(*constant);
  if (!b)
    return Index::unknown();
  Value zeros =
      b->emit<math::CountLeadingZerosOp>(convert(*b, number, b->getI64Type()));
  return 64 - Index(b, b->emit<arith::IndexCastOp>(b->getIndexType(), zeros));
}

std::optional<Index> ShapeReader::computeElement(StringRef name,
                                                 ArrayRef<Index> operands,
                                                 Condition &isValid) const {
  // Gives a number that is safe to use, whether or not the rule holds.
  auto require = [&](Index number, int64_t least,
                     int64_t most = Bounds().high) {
    isValid = isValid & (number >= least) & (number <= most);
    return clamp(number, least, most);
  };
  Index lhs = operands.front(), rhs = operands.back();
  if (operands.size() == 1) {
    if (name == "exp2")
      return getPowerOfTwo(require(lhs, 0, kMaxExponent));
    if (name == "log2_floor")
      return countBits(require(lhs, 1)) - 1;
    if (name == "log2_ceil")
      return countBits(require(lhs, 1) - 1);
    return std::nullopt;
  }
  if (name == "add")
    return lhs + rhs;
  if (name == "sub")
    return lhs - rhs;
  if (name == "mul")
    return lhs * rhs;
  if (name == "min")
    return min(lhs, rhs);
  if (name == "max")
    return max(lhs, rhs);
  if (name != "div_floor" && name != "div_ceil" && name != "mod")
    return std::nullopt;
  lhs = require(lhs, 0);
  rhs = require(rhs, 1);
  return name == "mod" ? lhs % rhs
                       : (name == "div_ceil" ? ceilDiv(lhs, rhs) : lhs / rhs);
}

static std::optional<int64_t> getConstantScalar(Value tensor) {
  auto scalar = dyn_cast_or_null<IntegerAttr>(getUniformConstant(tensor));
  return scalar ? std::optional(scalar.getValue().getSExtValue())
                : std::nullopt;
}

LogicalResult ShapeReader::compute(Operation *op, ArrayRef<Shape> operands,
                                   Traced &result) {
  StringRef name = op->getName().stripDialect();
  if (auto constant = getConstantIntegers(op->getResult(0))) {
    llvm::append_range(result.shape, *constant);
    return success();
  }
  if (name == "dim") {
    auto axis = cast<IntegerAttr>(findAttribute(op, "axis"));
    result.shape.push_back(getSize(b, op->getOperand(0), axis.getInt()));
    return success();
  }
  if (name == "concat_shape") {
    for (const Shape &part : operands)
      llvm::append_range(result.shape, part);
    return success();
  }
  if (name == "slice_shape") {
    std::optional<int64_t> start = getConstantScalar(op->getOperand(1)),
                           size = getConstantScalar(op->getOperand(2));
    if (!start || !size || *start < 0 || *size < 0 ||
        static_cast<size_t>(*start + *size) > operands[0].size())
      return failure();
    llvm::append_range(result.shape,
                       ArrayRef(operands[0]).slice(*start, *size));
    return success();
  }

  if (!name.consume_back("_shape") || operands.empty() ||
      operands.front().size() != operands.back().size())
    return failure();
  for (size_t at : llvm::seq(operands.front().size())) {
    std::optional<Index> element = computeElement(
        name,
        llvm::map_to_vector(operands,
                            [&](const Shape &each) { return each[at]; }),
        result.isValid);
    if (!element)
      return failure();
    result.shape.push_back(*element);
  }
  return success();
}

FailureOr<ShapeReader::Traced> ShapeReader::trace(Value shape, unsigned depth) {
  if (auto known = traced.find(shape); known != traced.end())
    return known->second;
  auto refuse = [&] {
    return why.unsupported() << "the shape '" << role << "' cannot be traced: ";
  };
  Operation *op = shape.getDefiningOp();
  if (!op)
    return refuse() << "it comes from a block argument";
  if (depth > kMaxDepth)
    return refuse() << "it takes more than " << kMaxDepth << " steps";
  if (!isa_and_nonnull<tosa::TosaDialect>(op->getDialect()))
    return refuse() << "it comes from '" << op->getName() << "'";

  Traced result;
  SmallVector<Shape, 2> operands;
  for (Value operand : op->getOperands()) {
    if (!isa<tosa::shapeType>(operand.getType()))
      continue;
    FailureOr<Traced> part = trace(operand, depth + 1);
    if (failed(part))
      return failure();
    operands.push_back(part->shape);
    result.isValid = result.isValid & part->isValid;
  }
  if (failed(compute(op, operands, result)))
    return refuse() << "this '" << op->getName() << "' cannot be computed";
  if (!b && result.isValid.isFalse())
    return why.invalid() << "the shape '" << role << "' comes from a '"
                         << op->getName()
                         << "' with an operand that is out of its range";
  return traced[shape] = result;
}

FailureOr<ShapeReader::Shape> ShapeReader::read(Value shape,
                                                StringRef newRole) {
  role = newRole;
  if (!isa<tosa::shapeType>(shape.getType()))
    return why.invalid() << "'" << role << "' must be a !tosa.shape, not "
                         << shape.getType();
  if (!b) {
    FailureOr<Traced> known = trace(shape, 0);
    if (failed(known))
      return failure();
    return known->shape;
  }

  // Emitting may fold more, as in `x - x`. What was checked as a run-time
  // number must stay one.
  Shape numbers = *ShapeReader(why, nullptr).read(shape, role);
  Traced emitted = *trace(shape, 0);
  for (auto [number, value] : llvm::zip_equal(numbers, emitted.shape))
    if (!number.getConstant())
      number =
          Index::opaque(*b, b->materialize(value.onlyIf(emitted.isValid, -1)));
  return numbers;
}
