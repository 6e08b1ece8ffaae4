//===- Simplify.cpp - Cheaper ways to say a map ---------------------------===//

#include "Transforms/Elementwise/Simplify.h"
#include "Analysis/Evaluator.h"
#include "Support/GenericOps.h"
#include "Support/Tensors.h"
#include "TosaPool/Dialect/Pool.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::pool;

/// The result of `map` for each byte from -128 up. Empty unless it takes bytes
/// and gives integers, and reads nothing else.
static SmallVector<APInt> tabulate(const ScalarMap &map) {
  Type type = map.getBody().getArgument(0).getType();
  if (!type.isInteger(8) || !map.inputs.empty())
    return {};
  Evaluator evaluator(map);
  SmallVector<APInt> table;
  for (int64_t byte : llvm::seq_inclusive<int64_t>(INT8_MIN, INT8_MAX)) {
    auto result =
        dyn_cast_or_null<IntegerAttr>(evaluator(IntegerAttr::get(type, byte)));
    if (!result)
      return {};
    table.push_back(result.getValue());
  }
  return table;
}

std::optional<AffineForm> pool::findAffineForm(const ScalarMap &map) {
  SmallVector<APInt> table = tabulate(map);
  if (table.empty())
    return std::nullopt;
  APInt factor = table[1] - table[0];
  for (size_t index : llvm::seq<size_t>(1, table.size()))
    if (table[index] - table[index - 1] != factor)
      return std::nullopt;
  return AffineForm{factor.getSExtValue(), table[-INT8_MIN].getSExtValue()};
}

/// `map` as a clamp of bytes, if it is one.
static std::optional<ScalarMap> findClamp(const ScalarMap &map) {
  Type type = map.getResult().getType();
  SmallVector<APInt> table =
      type.isInteger(8) ? tabulate(map) : SmallVector<APInt>();
  if (table.empty())
    return std::nullopt;
  int64_t least = table.front().getSExtValue(),
          most = table.back().getSExtValue();
  for (auto [byte, result] :
       llvm::zip_equal(llvm::seq_inclusive<int64_t>(INT8_MIN, INT8_MAX), table))
    if (result.getSExtValue() != std::min(std::max(byte, least), most))
      return std::nullopt;
  return ScalarMap::build(
      map.getResult().getLoc(), type, {},
      [&](Emitter &b, Value element, ValueRange) {
        return b.emit<arith::MinSIOp>(
            b.emit<arith::MaxSIOp>(element, b.intConstant(type, least)),
            b.intConstant(type, most));
      });
}

/// Whether `op` must stay in the region, even if it does not depend on the
/// element. A region's input cannot be a tensor of `i1`. And LLVM can use a
/// widening multiply only where it sees the sign extension before it.
static bool staysInMap(Operation &op) {
  return op.getResult(0).getType().isInteger(1) ||
         (isa<arith::ExtSIOp>(op) &&
          llvm::all_of(op.getUsers(), llvm::IsaPred<arith::MulIOp>));
}

/// The values that `map` computes from the channel alone, and that its work for
/// each element uses.
static SmallVector<Value> findInvariants(const ScalarMap &map) {
  Block &body = map.getBody();
  DenseSet<Value> varying = {body.getArgument(0)};
  for (auto [argument, input] :
       llvm::zip_equal(body.getArguments().drop_front(), map.inputs))
    if (getReach(input) == Reach::Element)
      varying.insert(argument);
  SetVector<Value> invariants;
  for (Operation &op : body.without_terminator()) {
    if (llvm::none_of(
            op.getOperands(),
            [&](Value operand) { return varying.contains(operand); }) &&
        !staysInMap(op))
      continue;
    varying.insert_range(op.getResults());
    for (Value operand : op.getOperands())
      if (!varying.contains(operand) && operand.getDefiningOp() &&
          !operand.getDefiningOp<arith::ConstantOp>())
        invariants.insert(operand);
  }
  return llvm::to_vector(invariants);
}

/// Emits the body of `map` up to `result`, and gives that. `values` may hold
/// some of its results already.
static Value emitUpTo(Emitter &b, const ScalarMap &map, IRMapping &values,
                      Value result) {
  for (Operation &op : map.getBody().without_terminator()) {
    if (values.contains(op.getResult(0)))
      continue;
    SmallVector<Value> folded;
    if (succeeded(b.tryFold(b.clone(op, values), folded)) && !folded.empty())
      values.map(op.getResults(), folded);
  }
  return values.lookup(result);
}

/// `value`, an invariant of `map`, as a constant if possible, or else as a
/// tensor. Null if it is better left in the map.
static Value precompute(const ScalarMap &map, Value value, Emitter &b) {
  ScalarMap part = ScalarMap::build(
      value.getLoc(), map.getBody().getArgument(0).getType(), map.inputs,
      [&](Emitter &inner, Value element, ValueRange scalars) {
        IRMapping values;
        values.map(map.getBody().getArgument(0), element);
        values.map(map.getBody().getArguments().drop_front(), scalars);
        return emitUpTo(inner, map, values, value);
      });
  Evaluator evaluator(part);
  SmallVector<Attribute> constants = llvm::map_to_vector(
      llvm::seq(evaluator.countChannels()), [&](int64_t channel) -> Attribute {
        return evaluator(nullptr, channel);
      });
  if (!constants.empty() && !llvm::is_contained(constants, nullptr)) {
    auto type = RankedTensorType::get(llvm::size(constants), value.getType());
    return llvm::all_equal(constants)
               ? b.constant(value.getType(), cast<TypedAttr>(constants.front()))
               : b.constant(type, DenseElementsAttr::get(type, constants));
  }
  // Code motion hoists what scalars give, and a step or two costs less than a
  // tensor.
  SmallVector<Value> tensors =
      llvm::filter_to_vector(part.inputs, [](Value input) {
        return getReach(input) == Reach::Channel;
      });
  if (tensors.empty() || estimateCost(part) <= 2 ||
      !llvm::all_equal(llvm::map_range(tensors, [](Value tensor) {
        return cast<ShapedType>(tensor.getType()).getDimSize(0);
      })))
    return nullptr;
  auto compute = [&](ArrayRef<Index>, ValueRange elements) {
    IRMapping scalars;
    scalars.map(tensors, elements);
    Type unused = part.getBody().getArgument(0).getType();
    return SmallVector<Value>{
        part.apply(b, b.constant(unused, b.getZeroAttr(unused)),
                   llvm::map_to_vector(part.inputs, [&](Value input) {
                     return scalars.lookupOrDefault(input);
                   }))};
  };
  return emitElementwise(
             b, tensors,
             emptyTensor(b, getShape(b, tensors.front()), value.getType()),
             compute)
      .front();
}

ScalarMap pool::simplify(const ScalarMap &map, Scratch &scratch) {
  if (!map)
    return map;
  if (std::optional<ScalarMap> clamp = findClamp(map))
    return *clamp;
  auto keys =
      llvm::to_vector_of<Value>(map.getBody().getArguments().drop_front());
  auto inputs = llvm::to_vector(map.inputs);
  for (Value invariant : findInvariants(map))
    if (Value input = precompute(map, invariant, scratch.getEmitter())) {
      keys.push_back(invariant);
      inputs.push_back(input);
    }
  return ScalarMap::build(
      map.getResult().getLoc(), map.getBody().getArgument(0).getType(), inputs,
      [&](Emitter &b, Value element, ValueRange scalars) {
        IRMapping values;
        values.map(map.getBody().getArgument(0), element);
        for (auto [key, input, scalar] :
             llvm::zip_equal(keys, inputs, scalars)) {
          auto constant = getReach(input) == Reach::Everything
                              ? input.getDefiningOp<arith::ConstantOp>()
                              : nullptr;
          values.map(key, constant ? b.constant(constant.getType(),
                                                constant.getValue())
                                   : scalar);
        }
        return emitUpTo(b, map, values, map.getResult());
      });
}

int64_t pool::estimateCost(const ScalarMap &map) {
  // Most of `math` calls a library for each lane.
  constexpr int64_t kCall = 100, kLookup = 50, kDivision = 6;
  int64_t cost = 0;
  if (!map)
    return cost;
  for (Operation &op : map.getBody().without_terminator()) {
    if (isa<arith::DivFOp, arith::DivSIOp, arith::DivUIOp, math::SqrtOp,
            math::RsqrtOp>(op))
      cost += kDivision;
    else if (isa<LookupOp>(op))
      cost += kLookup;
    else if (isa<math::MathDialect>(op.getDialect()) &&
             !isa<math::AbsFOp, math::AbsIOp, math::CeilOp, math::FloorOp,
                  math::FmaOp, math::RoundEvenOp>(op))
      cost += kCall;
    else if (!isa<arith::BitcastOp, arith::ConstantOp>(op))
      cost += op.getResult(0).getType().getIntOrFloatBitWidth() > 32 ? 2 : 1;
  }
  return cost;
}
