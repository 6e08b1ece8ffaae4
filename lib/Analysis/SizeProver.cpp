//===- SizeProver.cpp - Proving facts about dynamic sizes -----------------===//

#include "Analysis/SizeProver.h"
#include "Analysis/Constraints.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::pool;

/// How far back definitions are followed, in turn. Most proofs need the first.
static constexpr unsigned kDepths[] = {6, 12, 24, 48};

SizeProver::SizeProver(Location loc)
    : builder(buildIn(scratch, loc)), b(builder, loc) {}

Index SizeProver::read(OpFoldResult number) {
  if (std::optional<int64_t> constant = getConstantIntValue(number))
    return *constant;
  auto value = cast<Value>(number);
  if (!value.getType().isIndex())
    value = arith::IndexCastOp::create(b, b.getIndexType(), value);
  return {&b, value};
}

Index SizeProver::createUnknown() {
  return {&b, scratch.addArgument(b.getIndexType(), b.getLoc())};
}

void SizeProver::assume(Condition condition) {
  assumptions.push_back(b.materialize(condition));
}

bool SizeProver::proves(Condition condition) {
  if (condition.isTrue() || condition.isFalse())
    return condition.isTrue();
  for (unsigned depth : kDepths) {
    Constraints constraints(builder, depth);
    constraints.add(b.materialize(condition), /*truth=*/false);
    if (constraints.isPlainlyImpossible())
      return true;
    for (Value assumption : assumptions)
      constraints.add(assumption, /*truth=*/true);
    if (constraints.isImpossible())
      return true;
    if (!constraints.wasCut)
      break;
  }
  return false;
}

bool SizeProver::provesAtOnce(Condition condition) {
  Constraints constraints(builder, *std::rbegin(kDepths));
  constraints.add(b.materialize(condition), /*truth=*/false);
  return constraints.isPlainlyImpossible();
}
