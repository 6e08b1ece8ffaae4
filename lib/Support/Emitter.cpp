//===- Emitter.cpp - A builder that leaves nothing dead -------------------===//

#include "Support/Emitter.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

Emitter::Emitter(OpBuilder &builder, Location loc)
    : ImplicitLocOpBuilder(loc, builder), outerListener(builder.getListener()),
      constantsEnd(builder.saveInsertionPoint()),
      scope{builder.getInsertionBlock()} {
  setListener(this);
}

void Emitter::notifyOperationInserted(Operation *op, InsertPoint previous) {
  if (!hasEmittedAtHome && op->getBlock() == scope.front() &&
      !isa<arith::ConstantOp>(op)) {
    constantsEnd = InsertPoint(op->getBlock(), op->getIterator());
    hasEmittedAtHome = true;
  }
  if (op->getNumResults() == 1 && op->getNumRegions() == 0)
    created.push_back(op);
  if (outerListener)
    outerListener->notifyOperationInserted(op, previous);
}

void Emitter::notifyBlockInserted(Block *block, Region *previous,
                                  Region::iterator previousPosition) {
  if (outerListener)
    outerListener->notifyBlockInserted(block, previous, previousPosition);
}

Value &Emitter::findBinary(const Binary &binary) {
  for (Block *block : scope)
    if (auto found = binaries.find({block, binary}); found != binaries.end())
      return found->second;
  return binaries[{getInsertionBlock(), binary}];
}

void Emitter::emitIn(Block *block, function_ref<void()> body) {
  InsertionGuard guard(*this);
  setInsertionPointToEnd(block);
  scope.push_back(block);
  body();
  scope.pop_back();
}

Value Emitter::constant(Type type, TypedAttr scalar) {
  TypedAttr attribute = scalar;
  if (auto vector = dyn_cast<VectorType>(type);
      vector && scalar.getType() != type)
    attribute = DenseElementsAttr::get(vector, scalar);
  Value &value = constants[attribute];
  if (!value) {
    InsertionGuard guard(*this);
    restoreInsertionPoint(constantsEnd);
    value = arith::ConstantOp::create(*this, attribute);
  }
  return value;
}

Value Emitter::intConstant(Type type, int64_t value) {
  return constant(type, getIntegerAttr(getElementTypeOrSelf(type), value));
}

Value Emitter::floatConstant(Type type, double value) {
  return constant(type, getFloatAttr(getElementTypeOrSelf(type), value));
}

Value Emitter::shareIfConstant(Value value) {
  if (auto op = value.getDefiningOp<arith::ConstantOp>())
    return constant(op.getType(), op.getValue());
  return value;
}

Value Emitter::materialize(Condition condition) {
  if (condition.truth)
    return constant(getI1Type(), getBoolAttr(*condition.truth));
  assert(condition.value && "an unknown condition has no value");
  return condition.value;
}

Value Emitter::materialize(Index index) {
  if (index.getConstant())
    return intConstant(getIndexType(), index.offset);
  assert(index.base && "an unknown index has no value");
  if (index.offset == 0)
    return index.base;
  return emitOnce<arith::AddIOp>(index.base,
                                 intConstant(getIndexType(), index.offset));
}

SmallVector<Value> Emitter::materialize(ArrayRef<Index> indices) {
  return llvm::map_to_vector(indices,
                             [&](Index index) { return materialize(index); });
}

SmallVector<OpFoldResult> Emitter::getMixed(ArrayRef<Index> indices) {
  return llvm::map_to_vector(indices, [&](Index index) -> OpFoldResult {
    if (std::optional<int64_t> constant = index.getConstant())
      return getIndexAttr(*constant);
    return materialize(index);
  });
}

void Emitter::eraseUnused(RewriterBase &rewriter, ValueRange kept) {
  // Backwards, so that users go before what they use.
  for (Operation *candidate : llvm::reverse(created))
    if (candidate->use_empty() &&
        !llvm::is_contained(kept, candidate->getResult(0)))
      rewriter.eraseOp(candidate);
  created.clear();
}

void Emitter::replace(RewriterBase &rewriter, Operation *op,
                      ValueRange results) {
  eraseUnused(rewriter, results);
  rewriter.replaceOp(op, results);
}

OpBuilder pool::buildIn(Block &block, Location loc) {
  OpBuilder builder(loc.getContext());
  builder.setInsertionPointToEnd(&block);
  return builder;
}
