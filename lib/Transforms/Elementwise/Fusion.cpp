//===- Fusion.cpp - The elementwise ops that a pool can take in -----------===//

#include "Transforms/Elementwise/Fusion.h"
#include "Analysis/Monotony.h"
#include "Analysis/Motion.h"
#include "Dialect/PoolGeometry.h"
#include "Support/Explain.h"
#include "Support/Tensors.h"
#include "Transforms/Elementwise/Algebra.h"
#include "Transforms/Elementwise/Extrema.h"
#include "Transforms/Elementwise/Simplify.h"
#include "Transforms/FusionRules.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// The most ops that are taken in at a time.
static constexpr size_t kMaxSteps = 12;
/// A map with this many ops takes in no more. Each fusion copies it, and each
/// kernel copies it many times.
static constexpr size_t kMaxMapOps = 128;
/// What a pass over memory costs, in instructions for a vector.
static constexpr double kCostOfPass = 24;
/// No kernel loads an element more often than about this, whatever the window.
static constexpr double kMaxLoads = 6;

static unsigned findChannels(const PoolSpec &spec) {
  return getChannelDim(spec.layout, spec.window.axes.size());
}

/// Each way to see the input of `reader` as a map of one tensor, from the
/// shortest.
static std::vector<Expression> listChains(Reason &why, Value tensor,
                                          Operation *reader, Scratch &scratch) {
  std::vector<Expression> chains;
  Expression expression(tensor, reader, scratch);
  while (expression.size() < kMaxSteps && !expression.getLeaves().empty()) {
    Reason first, rest;
    SmallVector<Value> leaves = expression.getLeaves();
    // Several leaves may yet come from one tensor, or be broadcasts.
    if (llvm::none_of(leaves, [&](Value leaf) {
          return succeeded(
              expression.expand(leaf == leaves.front() ? first : rest, leaf));
        })) {
      if (chains.empty())
        why.unsupported() << (leaves.size() > 1
                                  ? "it reads several tensors of full size, "
                                    "and a pool reads one"
                                  : first.str());
      break;
    }
    if (expression.getLeaves().size() == 1 && !expression.getWork().empty())
      chains.push_back(expression);
  }
  return chains;
}

/// Whether applying `before` at each load takes longer than a pass of its own
/// would.
static bool isSlowerInside(const PoolSpec &spec, ArrayRef<Index> shape) {
  double loads = 1;
  for (const AxisGeometry &axis :
       PoolGeometry(spec.layout, spec.window, shape).axes)
    if (!axis.isAdaptive && !axis.outputSize.is(1))
      loads *= static_cast<double>(axis.kernel.getBounds().high) /
               static_cast<double>(axis.stride.getBounds().low);
  return (std::min(loads, kMaxLoads) - 1) *
             static_cast<double>(estimateCost(spec.before)) >
         kCostOfPass;
}

static LogicalResult verifyRoom(Reason &why, const PoolSpec &spec) {
  for (const ScalarMap &map : {spec.before, spec.after})
    if (map && llvm::hasNItemsOrMore(map.getBody(), kMaxMapOps))
      return why.unsupported()
             << "the pool has taken in " << kMaxMapOps << " scalar ops already";
  return success();
}

/// Checks that the fused pool is valid, and still has a vector kernel.
static LogicalResult verifyFused(Reason &why, const Fusion &fusion) {
  PoolOpInterface pool = fusion.pool;
  Type element = getElementTypeOrSelf(fusion.input);
  for (const ScalarMap &map : {fusion.spec.before, fusion.spec.after})
    if (map && (map.getResult().getType().isFloat(8) ||
                llvm::any_of(map.getBody().getArgumentTypes(),
                             [](Type type) { return type.isFloat(8); })))
      return why.unsupported() << "it takes or gives 8-bit floats, for which "
                                  "there is no vector kernel";
  if (cast<RankedTensorType>(fusion.input.getType()).getEncoding() ||
      !canFuse(fusion.spec, RankedTensorType::get(fusion.inputShape, element),
               pool.getOutput().getType()))
    return why.unsupported()
           << "it takes or gives a type that a pool cannot have, such as 'i1'";
  return success();
}

FailureOr<Fusion> pool::fuseBefore(Reason &why, PoolOpInterface pool,
                                   Scratch &scratch) {
  if (!mayBeElementwise(stripViews(pool.getInput()).getDefiningOp()))
    return why.invalid() << "no elementwise op is before it";
  PoolSpec own = PoolSpec::read(pool);
  if (llvm::is_contained(own.after.inputs, pool.getInput()))
    return why.unsupported() << "an op after the pool reads its result too";
  if (failed(verifyRoom(why, own)))
    return failure();
  SmallVector<Fusion, 4> fusions;
  for (const Expression &chain :
       listChains(why, pool.getInput(), pool, scratch)) {
    Reason unused;
    Reason &reason = fusions.empty() ? why : unused;
    Value input = chain.getLeaves().front();
    Fusion fusion = {pool,
                     own,
                     input,
                     getStatedShape(chain.reshapes() ? pool.getInput() : input),
                     chain.getWork(),
                     "before the pool",
                     chain.getResults()};
    FailureOr<ScalarMap> map =
        chain.getMap(reason, input, fusion.inputShape, findChannels(own));
    if (failed(map))
      break;
    fusion.spec.before = simplify(map->then(own.before), scratch);
    // Only a max with indices promises the sign of a zero.
    if (!own.getIf<ArgMaxOptions>())
      fusion.spec.before = relaxExtrema(fusion.spec.before);
    if (succeeded(verifyFused(reason, fusion)))
      fusions.push_back(fusion);
  }

  // The longest chain that moves behind the pool goes first. What is left comes
  // in a later round.
  for (Fusion &fusion : llvm::reverse(fusions))
    if (std::optional<PoolSpec> moved =
            moveBehind(fusion.spec,
                       alignDims<Index>(
                           getShape(scratch.getEmitter(), fusion.input),
                           getStatedShape(fusion.input), fusion.inputShape, 1),
                       scratch)) {
      fusion.spec = *moved;
      fusion.spec.after = simplify(moved->after, scratch);
      fusion.how = "by moving it behind the pool";
      return fusion;
    }
  for (Fusion &fusion : llvm::reverse(fusions))
    if (!isSlowerInside(fusion.spec,
                        getShape(pool.getInput().getType().getShape())))
      return fusion;
  if (fusions.empty())
    return failure();
  why = {};
  return why.unsupported() << "the windows overlap, so it is faster in a pass "
                              "of its own than at each load";
}

/// The pool whose values `tensor` is, perhaps after a transpose.
static PoolOpInterface findPool(Value tensor,
                                std::optional<Permutation> &between) {
  between = mayBeElementwise(tensor.getDefiningOp())
                ? std::nullopt
                : readPermutation(tensor.getDefiningOp());
  if (between)
    tensor = between->source;
  if (between && !hasOneReader(tensor))
    return nullptr;
  auto pool = tensor.getDefiningOp<PoolOpInterface>();
  return pool && pool.getOutput() == tensor ? pool : nullptr;
}

/// Whether a few elementwise ops lead from a pool to `tensor`. It is a quick
/// test, for the many that are near none.
static bool followsPool(Value tensor) {
  SetVector<Value> seen;
  seen.insert(tensor);
  std::optional<Permutation> between;
  for (size_t index = 0; index < std::min(seen.size(), 4 * kMaxSteps);
       ++index) {
    Operation *op = seen[index].getDefiningOp();
    if (findPool(seen[index], between))
      return true;
    if (mayBeElementwise(op))
      seen.insert_range(op->getOperands());
  }
  return false;
}

/// Takes `expression` into the pool behind its `leaf`.
static FailureOr<Fusion> takeIn(Reason &why, const Expression &expression,
                                Value leaf, Operation *last, Scratch &scratch) {
  Fusion fusion;
  PoolOpInterface pool = fusion.pool = findPool(leaf, fusion.between);
  fusion.spec = PoolSpec::read(pool);
  fusion.input = pool.getInput();
  fusion.inputShape = getStatedShape(fusion.input);
  fusion.ops = expression.getWork();
  fusion.how = "after the pool";
  fusion.reshaped = expression.reshapes() ? leaf : nullptr;
  fusion.absorbed = expression.getResults();
  // The pool moves down to where its new inputs are.
  auto isLater = [&](Operation *user) {
    user = last->getBlock()->findAncestorOpInBlock(*user);
    return !user || last->isBeforeInBlock(user);
  };
  if (!fusion.spec.destinations.empty())
    return why.unsupported() << "the pool writes into a destination of its own";
  if (pool->getBlock() != last->getBlock())
    return why.unsupported() << "it is in another block than the pool";
  if (fusion.between && expression.getLeaves().size() > 1)
    return why.unsupported()
           << "its other operand has the layout from behind a transpose";
  if (!llvm::all_of(pool->getResults().drop_front().getUsers(), isLater))
    return why.unsupported() << "an op before it reads the pool's indices; "
                                "move it ahead of that op";
  if (!canDelayReads(pool, last))
    return why.unsupported() << kWriteBetween;
  if (failed(verifyRoom(why, fusion.spec)))
    return failure();

  unsigned channelDim = findChannels(fusion.spec);
  if (fusion.between)
    channelDim = invertPermutationVector(fusion.between->order)[channelDim];
  FailureOr<ScalarMap> map =
      expression.getMap(why, leaf, getStatedShape(leaf), channelDim);
  if (failed(map))
    return failure();
  fusion.spec.after = simplify(fusion.spec.after.then(*map), scratch);
  if (failed(verifyFused(why, fusion)))
    return failure();
  return fusion;
}

FailureOr<Fusion> pool::fuseAfter(Reason &why, Operation *last,
                                  Scratch &scratch) {
  if (!mayBeElementwise(last) || readView(last) ||
      !followsPool(last->getResult(0)))
    return why.invalid() << "it is no elementwise op after a pool";
  Expression expression(last->getResult(0), /*reader=*/nullptr, scratch);
  if (failed(expression.expand(why, last->getResult(0))))
    return failure();
  while (expression.size() < kMaxSteps) {
    SmallVector<Value> leaves = expression.getLeaves();
    std::optional<Permutation> between;
    // Ops between the pool and the last, and broadcasts, go in first.
    Reason unused;
    if (llvm::any_of(leaves, [&](Value leaf) {
          return (followsPool(leaf) || isBroadcast(leaf.getDefiningOp())) &&
                 succeeded(expression.expand(unused, leaf));
        }))
      continue;
    for (Value leaf : leaves)
      if (findPool(leaf, between) && expression.owns(leaf))
        return takeIn(why, expression, leaf, last, scratch);
    break;
  }
  return why.unsupported() << "another op reads the pool's result too";
}

bool pool::isNeverBelow(Value tensor, TypedAttr value, bool isUnsigned,
                        unsigned channelDim) {
  Scratch scratch(tensor.getLoc());
  Reason why;
  return llvm::any_of(
      listChains(why, tensor, /*reader=*/nullptr, scratch),
      [&](const Expression &chain) {
        FailureOr<ScalarMap> map = chain.getMap(
            why, chain.getLeaves().front(), getStatedShape(tensor), channelDim);
        std::optional<Monotony> monotony =
            succeeded(map) && *map
                ? proveMonotonic(*map, isUnsigned, isUnsigned)
                : std::nullopt;
        return monotony && llvm::all_of(monotony->least, [&](TypedAttr least) {
                 return compareScalars(least, value, isUnsigned) >= 0;
               });
      });
}
