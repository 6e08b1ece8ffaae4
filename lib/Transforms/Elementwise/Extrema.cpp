//===- Extrema.cpp - A ReLU as one instruction ----------------------------===//

#include "Transforms/Elementwise/Extrema.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::arith;
using namespace mlir::pool;

namespace {
/// A max or a min that keeps a NaN in `value`.
struct Extremum {
  bool isMax;
  Value value, bound;
};
} // namespace

static bool isNumber(Value value) {
  APFloat number(0.0);
  return matchPattern(value, m_ConstantFloat(&number)) && !number.isNaN();
}

static std::optional<Extremum> readSelect(SelectOp op) {
  auto comparison = op.getCondition().getDefiningOp<CmpFOp>();
  if (!comparison)
    return std::nullopt;
  Value value = op.getTrueValue(), bound = op.getFalseValue();
  CmpFPredicate predicate = comparison.getPredicate();
  bool choosesValue = isNumber(bound);
  if (!choosesValue)
    std::swap(value, bound);
  bool isValueFirst = comparison.getLhs() == value;
  if (!isNumber(bound) || comparison.getOperand(!isValueFirst) != value ||
      comparison.getOperand(isValueFirst) != bound)
    return std::nullopt;
  // It is asked of a value on each side of the bound, and of a NaN.
  auto keepsValue = [&](const APFloat &number) {
    APFloat zero(0.0);
    return choosesValue == applyCmpPredicate(predicate,
                                             isValueFirst ? number : zero,
                                             isValueFirst ? zero : number);
  };
  bool isMax = keepsValue(APFloat(1.0));
  if (keepsValue(APFloat(-1.0)) == isMax ||
      !keepsValue(APFloat::getQNaN(APFloat::IEEEdouble())))
    return std::nullopt;
  return Extremum{isMax, value, bound};
}

static std::optional<Extremum> readExtremum(Operation *op) {
  if (auto select = dyn_cast<SelectOp>(op))
    return readSelect(select);
  if (isa<MaximumFOp, MinimumFOp>(op) && isNumber(op->getOperand(1)))
    return Extremum{isa<MaximumFOp>(op), op->getOperand(0), op->getOperand(1)};
  return std::nullopt;
}

/// The ops of `body` in which the sign of a zero can change no other number, as
/// it can by a division.
static DenseSet<Operation *> findSignless(Block &body) {
  DenseSet<Operation *> signless;
  auto ignoresSign = [&](Operation *user) {
    return user == &body.back() || isa<CmpFOp, FPToSIOp>(user) ||
           (signless.contains(user) &&
            isa<AddFOp, SubFOp, MulFOp, MaximumFOp, MinimumFOp, SelectOp,
                ExtFOp, TruncFOp>(user));
  };
  for (Operation &op : llvm::reverse(body))
    if (llvm::all_of(op.getUsers(), ignoresSign))
      signless.insert(&op);
  return signless;
}

ScalarMap pool::relaxExtrema(const ScalarMap &map) {
  if (!map)
    return map;
  Block &body = map.getBody();
  DenseSet<Operation *> signless = findSignless(body);
  auto emitBody = [&](Emitter &b, Value element, ValueRange scalars) {
    IRMapping copies;
    copies.map(body.getArgument(0), element);
    copies.map(body.getArguments().drop_front(), scalars);
    for (Operation &op : body.without_terminator()) {
      std::optional<Extremum> found = readExtremum(&op);
      if (!found || !signless.contains(&op)) {
        b.clone(op, copies);
        continue;
      }
      Value value = copies.lookup(found->value),
            bound = copies.lookup(found->bound);
      copies.map(op.getResult(0),
                 found->isMax
                     ? b.emit<MaximumFOp>(value, bound, FastMathFlags::nsz)
                     : b.emit<MinimumFOp>(value, bound, FastMathFlags::nsz));
    }
    return copies.lookup(map.getResult());
  };
  return ScalarMap::build(map.getResult().getLoc(),
                          body.getArgument(0).getType(), map.inputs, emitBody);
}
