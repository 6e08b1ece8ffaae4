//===- ScalarMap.cpp - Elementwise work before or after a pool ------------===//

#include "Support/ScalarMap.h"

#include "Support/Casts.h"
#include "TosaPool/Dialect/Pool.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

Reach pool::getReach(Value input) {
  auto type = dyn_cast<RankedTensorType>(input.getType());
  if (!type)
    return Reach::Everything;
  return type.getRank() == 1 ? Reach::Channel : Reach::Element;
}

ScalarMap::ScalarMap(Region &region, ValueRange inputs)
    : inputs(inputs), body(region.empty() ? nullptr : &region.front()) {}

ScalarMap ScalarMap::build(Location loc, Type element, ValueRange inputs,
                           BodyFn emitBody) {
  auto block = std::make_shared<Block>();
  block->addArgument(element, loc);
  llvm::SmallDenseMap<Value, Value> arguments;
  SmallVector<Value, 0> distinct;
  SmallVector<Value> scalars = llvm::map_to_vector(inputs, [&](Value input) {
    Value &argument = arguments[input];
    if (!argument) {
      argument = block->addArgument(getElementTypeOrSelf(input), loc);
      distinct.push_back(input);
    }
    return argument;
  });

  OpBuilder builder = buildIn(*block, loc);
  Emitter b(builder, loc);
  Value result = emitBody(b, block->getArgument(0), scalars);
  if (result == block->getArgument(0))
    return {};
  Operation *yield = YieldOp::create(b, result);
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*block)))
    if (&op != yield && op.use_empty())
      op.erase();

  ScalarMap map;
  for (auto [input, argument] :
       llvm::zip_equal(distinct, block->getArguments().drop_front()))
    if (!argument.use_empty())
      map.inputs.push_back(input);
  block->eraseArguments([](BlockArgument argument) {
    return argument.getArgNumber() > 0 && argument.use_empty();
  });
  map.body = block.get();
  map.owned = block;
  return map;
}

bool ScalarMap::canHold(Operation *op) {
  auto isScalar = [](Type type) { return type.isSignlessIntOrFloat(); };
  if (isa<LookupOp>(op))
    return true;
  return llvm::is_contained({"arith", "math"},
                            op->getName().getDialectNamespace()) &&
         (isa<arith::ConstantOp>(op) ||
          OpTrait::hasElementwiseMappableTraits(op)) &&
         isPure(op) && llvm::all_of(op->getOperandTypes(), isScalar) &&
         llvm::all_of(op->getResultTypes(), isScalar);
}

Type ScalarMap::getResultType(Type element) const {
  return body ? getResult().getType() : element;
}

bool ScalarMap::reads(Reach reach) const {
  return llvm::is_contained(llvm::map_range(inputs, getReach), reach);
}

ScalarMap ScalarMap::then(const ScalarMap &next) const {
  if (!body || !next)
    return body ? *this : next;
  SmallVector<Value, 0> both(inputs);
  llvm::append_range(both, next.inputs);
  return build(body->back().getLoc(), body->getArgument(0).getType(), both,
               [&](Emitter &b, Value element, ValueRange values) {
                 Value between =
                     emit(b, element, values.take_front(inputs.size()),
                          /*staysInMap=*/true);
                 return next.emit(b, between, values.drop_front(inputs.size()),
                                  /*staysInMap=*/true);
               });
}

/// Copies `op` onto `operands`. It works on vectors if any of them is one.
static Operation *copyOnto(Emitter &b, Operation &op,
                           MutableArrayRef<Value> operands) {
  Type like = operands.front().getType();
  for (Value operand : operands)
    if (isa<VectorType>(operand.getType()))
      like = operand.getType();
  for (Value &operand : operands)
    operand = broadcastLike(b, operand, like);

  Operation *copy = op.clone();
  copy->setOperands(operands);
  for (Value result : copy->getResults())
    result.setType(withElementType(like, result.getType()));
  return b.insert(copy);
}

/// The entries of `table` for `index`, which is a scalar or a vector.
static Value lookUp(Emitter &b, DenseIntElementsAttr table, Value index) {
  // A byte stays one for as long as it can, so that a gather of bytes can take
  // it.
  if (!getElementTypeOrSelf(index).isInteger(8) || table.size() != 256)
    index = resize(b, index, b.getI32Type());
  unsigned width = getElementTypeOrSelf(index).getIntOrFloatBitWidth();
  auto getConstant = [&](int64_t number) {
    return b.intConstant(index.getType(), llvm::SignExtend64(number, width));
  };
  index = b.emit<arith::AndIOp>(
      b.emit<arith::AddIOp>(index, getConstant(table.size() / 2)),
      getConstant(table.size() - 1));
  index = resize(b, index, b.getI32Type(), /*isUnsigned=*/true);
  Value entries = b.constant(table.getType(), table);
  auto lanes = dyn_cast<VectorType>(index.getType());
  if (!lanes)
    return tensor::ExtractOp::create(
        b, entries, b.emit<arith::IndexCastOp>(b.getIndexType(), index));
  VectorType type = lanes.clone(table.getElementType());
  Value all = b.constant(lanes.clone(b.getI1Type()), b.getBoolAttr(true));
  return vector::GatherOp::create(b, type, entries,
                                  ValueRange(b.materialize(Index(0))), index,
                                  all, b.intConstant(type, 0));
}

Value ScalarMap::emit(Emitter &b, Value element, ValueRange values,
                      bool staysInMap) const {
  if (!body)
    return element;
  IRMapping copies;
  copies.map(body->getArgument(0), element);
  copies.map(body->getArguments().drop_front(), values);
  for (Operation &op : body->without_terminator()) {
    if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
      copies.map(constant.getResult(),
                 b.constant(constant.getType(), constant.getValue()));
      continue;
    }
    SmallVector<Value> operands =
        llvm::map_to_vector(op.getOperands(), [&](Value operand) {
          return copies.lookup(operand);
        });
    if (auto lookup = dyn_cast<LookupOp>(op); lookup && !staysInMap)
      copies.map(lookup.getResult(),
                 lookUp(b, lookup.getTable(), operands.front()));
    else
      copies.map(op.getResults(), copyOnto(b, op, operands)->getResults());
  }
  return broadcastLike(b, copies.lookup(getResult()), element.getType());
}

static void copyBlock(Block &from, Block &to) {
  IRMapping copies;
  for (BlockArgument argument : from.getArguments())
    copies.map(argument, to.addArgument(argument.getType(), argument.getLoc()));
  for (Operation &op : from)
    to.push_back(op.clone(copies));
}

void ScalarMap::cloneInto(Region &region) const {
  if (body)
    copyBlock(*body, region.emplaceBlock());
}

ScalarMap ScalarMap::clone() const {
  ScalarMap copy = *this;
  copy.owned = std::make_shared<Block>();
  copy.body = copy.owned.get();
  copyBlock(*body, *copy.body);
  return copy;
}

ScalarMap pool::getReversal(Location loc, Type element) {
  return ScalarMap::build(
      loc, element, {}, [&](Emitter &b, Value value, ValueRange) {
        return element.isInteger()
                   ? b.emit<arith::XOrIOp>(value, b.intConstant(element, -1))
                   : b.emit<arith::NegFOp>(value);
      });
}
