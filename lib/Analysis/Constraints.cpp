//===- Constraints.cpp - Sizes as linear constraints ----------------------===//

#include "Analysis/Constraints.h"

#include "mlir/Analysis/FlatLinearValueConstraints.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pool;

using Predicate = arith::CmpIPredicate;
using Case = Constraints::Case;
using Cases = Constraints::Cases;

/// After this many systems of constraints, an attempt gives up.
static constexpr unsigned kMaxSystems = 500;

/// A constant or a factor of more bits than this is taken as unknown.
static constexpr unsigned kMaxBits = 32;

static Case equate(AffineExpr lhs, AffineExpr rhs) {
  return {lhs - rhs, rhs - lhs};
}

/// Whether the solver can take `expression`: it divides only by positive
/// constants, and multiplies only by constants that are too small to wrap.
static bool isLinear(AffineExpr expression) {
  bool isPlain = expression.isPureAffine();
  expression.walk([&](AffineExpr part) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(part);
    auto constant =
        binary ? dyn_cast<AffineConstantExpr>(binary.getRHS()) : nullptr;
    if (constant && part.getKind() == AffineExprKind::Mul)
      isPlain &= llvm::isInt<kMaxBits>(part.getLargestKnownDivisor());
    else if (constant && part.getKind() != AffineExprKind::Add)
      isPlain &= constant.getValue() > 0;
  });
  return isPlain;
}

static Cases conjoin(const Cases &lhs, const Cases &rhs) {
  Cases both;
  for (const Case &left : lhs)
    for (const Case &right : rhs)
      llvm::append_range(both.emplace_back(left), right);
  return both;
}

static Cases disjoin(Cases lhs, const Cases &rhs) {
  llvm::append_range(lhs, rhs);
  return lhs;
}

bool Constraints::isPlainlyImpossible() const {
  auto isFalse = [&](AffineExpr fact) {
    auto constant =
        dyn_cast<AffineConstantExpr>(simplifyAffineExpr(fact, 0, numSymbols));
    return constant && constant.getValue() < 0;
  };
  return llvm::all_of(choices.back(), [&](const Case &each) {
    return llvm::any_of(each, isFalse);
  });
}

bool Constraints::isImpossible(const Case &known, ArrayRef<Cases> open) {
  if (++numSystems > kMaxSystems)
    return false;
  if (!known.empty() && FlatLinearValueConstraints(
                            IntegerSet::get(0, numSymbols, known,
                                            SmallVector<bool>(known.size())))
                            .isIntegerEmpty())
    return true;
  // The last choices are the nearest to the goal.
  return !open.empty() &&
         llvm::all_of(conjoin({known}, open.back()), [&](const Case &more) {
           return isImpossible(more, open.drop_back());
         });
}

AffineExpr Constraints::descend(function_ref<AffineExpr()> read) {
  if (depthLeft == 0) {
    wasCut = true;
    return nullptr;
  }
  --depthLeft;
  AffineExpr expression = read();
  ++depthLeft;
  return expression;
}

AffineExpr Constraints::read(OpFoldResult number) {
  if (std::optional<int64_t> constant = getConstantIntValue(number))
    return llvm::isInt<kMaxBits>(*constant)
               ? scratch.getAffineConstantExpr(*constant)
               : createSymbol();
  auto value = cast<Value>(number);
  if (!numbers.contains(value)) {
    AffineExpr expression;
    // A narrower integer may have wrapped.
    if (value.getType().isIndex() || value.getType().isInteger(64))
      expression = descend([&] {
        Operation *op = value.getDefiningOp();
        return op ? readOp(op) : readArgument(cast<BlockArgument>(value));
      });
    numbers[value] = expression ? expression : createSymbol();
  }
  return numbers[value];
}

AffineExpr Constraints::choose(const Cases &first, AffineExpr lhs,
                               const Cases &second, AffineExpr rhs) {
  // Two copies of one formula come out as one expression, with no cases to try.
  SmallVector<const void *> key = {lhs.getAsOpaquePointer(),
                                   rhs.getAsOpaquePointer()};
  for (const Case &each : llvm::concat<const Case>(first, second)) {
    for (AffineExpr fact : each)
      key.push_back(fact.getAsOpaquePointer());
    key.push_back(nullptr);
  }
  AffineExpr &chosen = chosenNumbers[key];
  if (!chosen) {
    chosen = createSymbol();
    choices.push_back(disjoin(conjoin(first, {equate(chosen, lhs)}),
                              conjoin(second, {equate(chosen, rhs)})));
  }
  return chosen;
}

AffineExpr Constraints::chooseExtreme(AffineExpr lhs, AffineExpr rhs,
                                      bool isMax) {
  AffineExpr lead = isMax ? lhs - rhs : rhs - lhs;
  return choose({{lead}}, lhs, {{-1 - lead}}, rhs);
}

AffineExpr Constraints::readArgument(BlockArgument argument) {
  auto loop =
      dyn_cast_or_null<LoopLikeOpInterface>(argument.getOwner()->getParentOp());
  std::optional<SmallVector<Value>> counters =
      loop ? loop.getLoopInductionVars() : std::nullopt;
  if (!counters || !isa<scf::ForOp, scf::ForallOp>(*loop) ||
      loop->hasAttr("unsignedCmp") || !llvm::is_contained(*counters, argument))
    return nullptr;
  size_t index = llvm::find(*counters, argument) - counters->begin();
  AffineExpr steps = createSymbol(),
             distance = steps * read((*loop.getLoopSteps())[index]);
  if (!isLinear(distance))
    return nullptr;
  AffineExpr counter = read((*loop.getLoopLowerBounds())[index]) + distance;
  facts.append(
      {steps, read((*loop.getLoopUpperBounds())[index]) - 1 - counter});
  return counter;
}

SmallVector<AffineExpr> Constraints::readAffine(Operation *op, AffineMap map) {
  auto operands = llvm::map_to_vector(op->getOperands(),
                                      [&](Value each) { return read(each); });
  auto results = llvm::map_to_vector(map.getResults(), [&](AffineExpr result) {
    return result.replaceDimsAndSymbols(
        ArrayRef(operands).take_front(map.getNumDims()),
        ArrayRef(operands).drop_front(map.getNumDims()));
  });
  return llvm::all_of(results, isLinear) ? results : SmallVector<AffineExpr>();
}

AffineExpr Constraints::readOpaque(Operation *op) {
  AffineExpr lhs = read(op->getOperand(0)), rhs = read(op->getOperand(1));
  AffineExpr &result = opaqueNumbers[{op->getName(), lhs, rhs}];
  return result = result ? result : createSymbol();
}

AffineExpr Constraints::readDivision(Operation *op) {
  std::optional<int64_t> divisor = getConstantIntValue(op->getOperand(1));
  if (!divisor || *divisor < 1 || !llvm::isInt<kMaxBits>(*divisor))
    return readOpaque(op);
  AffineExpr top = read(op->getOperand(0));
  AffineExpr result =
      isa<arith::CeilDivSIOp, arith::CeilDivUIOp>(op) ? top.ceilDiv(*divisor)
      : isa<arith::RemSIOp, arith::RemUIOp>(op)       ? top % *divisor
                                                      : top.floorDiv(*divisor);
  if (isa<arith::FloorDivSIOp, arith::CeilDivSIOp>(op))
    return result;
  // The others agree with that only from 0 up.
  return choose({{top}}, result, {{-1 - top}}, readOpaque(op));
}

AffineExpr Constraints::readOp(Operation *op) {
  auto operand = [&](unsigned index) { return read(op->getOperand(index)); };
  return llvm::TypeSwitch<Operation *, AffineExpr>(op)
      .Case([&](arith::IndexCastOp) { return operand(0); })
      .Case([&](arith::AddIOp) { return operand(0) + operand(1); })
      .Case([&](arith::SubIOp) { return operand(0) - operand(1); })
      .Case([&](arith::MulIOp) {
        AffineExpr product = operand(0) * operand(1);
        return isLinear(product) ? product : readOpaque(op);
      })
      .Case<arith::FloorDivSIOp, arith::CeilDivSIOp, arith::CeilDivUIOp,
            arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(
          [&](Operation *) { return readDivision(op); })
      .Case<arith::MinSIOp, arith::MaxSIOp>([&](Operation *) {
        AffineExpr lhs = operand(0);
        return chooseExtreme(lhs, operand(1), isa<arith::MaxSIOp>(op));
      })
      .Case([&](arith::SelectOp select) {
        return choose(readCondition(select.getCondition(), true), operand(1),
                      readCondition(select.getCondition(), false), operand(2));
      })
      .Case<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          [&](auto affine) {
            AffineExpr extreme;
            for (AffineExpr each : readAffine(op, affine.getMap()))
              extreme = extreme ? chooseExtreme(extreme, each,
                                                isa<affine::AffineMaxOp>(op))
                                : each;
            return extreme;
          })
      .Case([&](tensor::DimOp size) {
        std::optional<int64_t> dim = size.getConstantIndex();
        return dim ? readSize(size.getSource(), *dim) : nullptr;
      })
      .Case([&](linalg::IndexOp index) {
        AffineExpr &position = entries[{op->getBlock(), index.getDim()}];
        return position = position ? position : createSymbol();
      })
      .Default([](Operation *) { return nullptr; });
}

/// An earlier tensor that surely has the sizes of `tensor`, or null. It follows
/// loops that are nested up to `depth` deep.
static Value findSameSized(Value tensor, unsigned depth = 8) {
  Operation *op = tensor.getDefiningOp();
  if (isa_and_nonnull<tensor::CastOp>(op))
    return op->getOperand(0);
  if (auto writer = dyn_cast_or_null<DestinationStyleOpInterface>(op))
    return writer.getTiedOpOperand(cast<OpResult>(tensor))->get();
  Operation *owner = op ? op : tensor.getParentBlock()->getParentOp();
  if (!isa_and_nonnull<scf::ForOp, scf::ForallOp>(owner) || depth == 0)
    return nullptr;
  auto loop = cast<LoopLikeOpInterface>(owner);
  OpOperand *init = op ? loop.getTiedLoopInit(cast<OpResult>(tensor))
                       : loop.getTiedLoopInit(cast<BlockArgument>(tensor));
  if (isa<scf::ForallOp>(owner))
    return init->get();
  // Each step must yield a tensor of the sizes that it took.
  BlockArgument carried = loop.getTiedLoopRegionIterArg(init);
  Value yielded = loop.getTiedLoopYieldedValue(carried)->get();
  while (yielded && yielded.getDefiningOp() &&
         yielded.getParentBlock() == carried.getOwner())
    yielded = findSameSized(yielded, depth - 1);
  return yielded == carried ? init->get() : nullptr;
}

AffineExpr Constraints::readSizeOfResult(OpResult result, int64_t dim) {
  Operation *op = result.getOwner();
  // TOSA's ops need not give a size that is usable here.
  ReifiedRankedShapedTypeDims shapes;
  if (!op->getDialect() || op->getDialect()->getNamespace() == "tosa" ||
      failed(reifyResultShapes(scratch, op, shapes)))
    return nullptr;
  return read(shapes[result.getResultNumber()][dim]);
}

AffineExpr Constraints::readSize(Value tensor, int64_t dim) {
  auto type = dyn_cast<RankedTensorType>(tensor.getType());
  if (type && (dim < 0 || dim >= type.getRank()))
    return nullptr;
  if (type && !type.isDynamicDim(dim))
    return read(scratch.getIndexAttr(type.getDimSize(dim)));
  std::pair<const void *, int64_t> key = {tensor.getAsOpaquePointer(), dim};
  if (!entries.contains(key)) {
    AffineExpr size;
    if (Value earlier = type ? findSameSized(tensor) : nullptr)
      size = descend([&] { return readSize(earlier, dim); });
    else if (auto result = dyn_cast<OpResult>(tensor); result && type)
      size = descend([&] { return readSizeOfResult(result, dim); });
    entries[key] = size ? size : createSymbol();
    facts.push_back(entries[key]);
  }
  return entries[key];
}

Cases Constraints::readComparison(arith::CmpIOp op, bool truth) {
  AffineExpr lhs = read(op.getLhs()), rhs = read(op.getRhs());
  Predicate predicate = op.getPredicate();
  auto isAny = [&](std::initializer_list<Predicate> predicates) {
    return llvm::is_contained(predicates, predicate);
  };
  if (!truth)
    predicate = arith::invertPredicate(predicate);

  Cases cases;
  if (predicate == Predicate::eq)
    cases.push_back(equate(lhs, rhs));
  if (isAny({Predicate::sle, Predicate::ule}))
    cases.push_back({rhs - lhs});
  if (isAny({Predicate::sge, Predicate::uge}))
    cases.push_back({lhs - rhs});
  if (isAny({Predicate::ne, Predicate::slt, Predicate::ult}))
    cases.push_back({rhs - lhs - 1});
  if (isAny({Predicate::ne, Predicate::sgt, Predicate::ugt}))
    cases.push_back({lhs - rhs - 1});
  // Nothing is claimed of an unsigned comparison of a negative number.
  if (isAny({Predicate::ult, Predicate::ule, Predicate::ugt, Predicate::uge}))
    llvm::append_range(cases, Cases{{-1 - lhs}, {-1 - rhs}});
  return cases;
}

Cases Constraints::readCondition(Value condition, bool truth) {
  if (std::optional<int64_t> constant = getConstantIntValue(condition))
    return (*constant != 0) == truth ? Cases{Case()} : Cases();
  if (auto comparison = condition.getDefiningOp<arith::CmpIOp>())
    return readComparison(comparison, truth);
  Operation *op = condition.getDefiningOp();
  // Conditions that share their parts could take exponential time.
  if (isa_and_nonnull<arith::AndIOp, arith::OrIOp>(op) && logicLeft > 0) {
    --logicLeft;
    Cases cases = readCondition(op->getOperand(0), truth);
    Cases rest = readCondition(op->getOperand(1), truth);
    return isa<arith::AndIOp>(op) == truth ? conjoin(cases, rest)
                                           : disjoin(cases, rest);
  }
  // Any other is the sign of a number of its own, so that two selects agree
  // only under the same condition.
  AffineExpr sign = read(condition);
  return {{truth ? -1 - sign : sign}};
}
