//===- LinalgBody.cpp - What the body of a linalg op reduces by -----------===//

#include "Neighbors/LinalgBody.h"
#include "Analysis/Monotony.h"
#include "Support/ByName.h"

#include "Analysis/Constants.h"
#include "Neighbors/Neighbors.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// The pool that combines as `combiner` does, from terms of type `element`.
static std::optional<PoolSpec> readCombiner(Operation *combiner, Type element) {
  using namespace arith;
  Type result = combiner->getResult(0).getType();
  if (isa<AddFOp, AddIOp>(combiner))
    return PoolSpec{SumOptions{result}};
  bool isMin = isa<MinimumFOp, MinNumFOp, MinSIOp, MinUIOp>(combiner);
  if (element != result ||
      (!isMin && !isa<MaximumFOp, MaxNumFOp, MaxSIOp, MaxUIOp>(combiner)))
    return std::nullopt;
  PoolSpec spec = {MaxOptions{isa<MaxUIOp, MinUIOp>(combiner),
                              isa<MaxNumFOp, MinNumFOp>(combiner)}};
  if (isMin)
    spec.before = spec.after = getReversal(combiner->getLoc(), element);
  return spec;
}

/// Upstream's TOSA lowering ignores NaN with `isnan(term) ? partial :
/// max(partial, term)`. Gives that max, or null.
static Operation *skipNaNTest(Value yielded, Value term, Value partial) {
  auto select = yielded.getDefiningOp<arith::SelectOp>();
  auto test =
      select ? select.getCondition().getDefiningOp<arith::CmpFOp>() : nullptr;
  if (!test || test.getPredicate() != arith::CmpFPredicate::UNO ||
      test.getLhs() != term || test.getRhs() != term ||
      select.getTrueValue() != partial)
    return nullptr;
  return select.getFalseValue().getDefiningOp<arith::MaximumFOp>();
}

static bool isNumber(TypedAttr constant) {
  auto real = dyn_cast_or_null<FloatAttr>(constant);
  return constant && !(real && real.getValue().isNaN());
}

bool LinalgReduction::ignores(Value value) const {
  TypedAttr term = getUniformConstant(value), start = getUniformConstant(init);
  if (isNeutral(spec, value))
    return true;
  if (!spec.getIf<MaxOptions>() || !isNumber(term) || !isNumber(start) ||
      term.getType() != start.getType())
    return false;
  return compareScalars(start, term, spec.isUnsigned()) *
             (spec.before ? -1 : 1) >=
         0;
}

PoolSpec LinalgReduction::withInit(Location loc) const {
  if (isNeutral(spec, init))
    return spec;
  PoolSpec whole = spec;
  whole.after = spec.after.then(ScalarMap::build(
      loc, getElementTypeOrSelf(init), init,
      [&](Emitter &b, Value result, ValueRange starts) {
        TypedAttr constant = getUniformConstant(init);
        return createByName(
            b, combiner, result.getType(),
            {result, constant ? b.constant(result.getType(), constant)
                              : starts.front()});
      }));
  return whole;
}

FailureOr<LinalgReduction> pool::readLinalgBody(Reason &why,
                                                linalg::LinalgOp op) {
  if (!op.hasPureTensorSemantics() || op.getNumDpsInputs() == 0 ||
      !isa<RankedTensorType>(op.getDpsInputOperand(0)->get().getType()))
    return why.unsupported() << "it does not work on tensors";
  if (!op->getResults().drop_front().use_empty() || !isMemoryEffectFree(op))
    return why.unsupported() << "it does more than reduce";

  Value element = op.getRegionInputArgs().front();
  Value partial = op.getRegionOutputArgs().front();
  Value yielded = op.getBlock()->getTerminator()->getOperand(0),
        init = op.getDpsInitOperand(0)->get();
  if (getUniformConstant(stripCasts(init)) &&
      getElementTypeOrSelf(stripCasts(init)) == getElementTypeOrSelf(init))
    init = stripCasts(init);
  Operation *guarded = isNumber(getUniformConstant(init))
                           ? skipNaNTest(yielded, element, partial)
                           : nullptr;
  Operation *combiner = guarded ? guarded : yielded.getDefiningOp();
  std::optional<PoolSpec> spec;
  if (combiner && combiner->getNumOperands() == 2 &&
      llvm::is_contained(combiner->getOperands(), partial)) {
    Value term =
        combiner->getOperand(combiner->getOperand(0) == partial ? 1 : 0);
    if (Operation *extension = term.getDefiningOp();
        isa_and_nonnull<arith::ExtFOp, arith::ExtSIOp>(extension))
      term = extension->getOperand(0);
    if (term == element && element.getType().isIntOrFloat())
      spec = readCombiner(combiner, element.getType());
  }
  if (!spec)
    return why.unsupported() << "it is no sum, max or min of its input";
  if (!guarded)
    return LinalgReduction{*spec, init, combiner->getName().getStringRef()};
  spec->getIf<MaxOptions>()->ignoresNaN = true;
  return LinalgReduction{*spec, init, arith::MaxNumFOp::getOperationName()};
}
