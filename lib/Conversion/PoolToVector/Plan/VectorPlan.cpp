//===- VectorPlan.cpp - Which kernel runs when ----------------------------===//

#include "Conversion/PoolToVector/Plan/VectorPlan.h"
#include "Conversion/PoolToVector/Axis/Span.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"
#include "Conversion/PoolToVector/Kernels/Magnitudes.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pool;

/// With no more taps than this, a window that covers a plane needs no kernel of
/// its own.
static constexpr int64_t kMaxSmallWindow = 16;

using Plans = SmallVector<std::unique_ptr<KernelPlan>, 4>;

/// Whether the kernel runs on every input that is worth a kernel.
static bool isGeneral(const KernelPlan &kernel, const View &view) {
  return llvm::all_of(kernel.needs, [&](const Need &need) {
    return need.failsOnlyWhenTiny || need.isMet(view).isTrue();
  });
}

/// How much worse a kernel counts for being over the budget for code, or for
/// running on one thread where several are asked for.
static constexpr double kPenalty = 8;

static double getCost(const KernelPlan &plan, const Problem &problem,
                      const Wishes &wishes) {
  if (plan.name == wishes.kernel)
    return 0;
  Work work = plan.work;
  work.combines *= problem.reduction.countInstructions();
  return problem.target.price(work) *
         (problem.fits(plan.instructions) ? 1 : kPenalty) *
         (wishes.isParallel && !plan.grain ? kPenalty : 1);
}

/// The kernels for `problem`, from the cheapest to the first that is general.
static Plans rankKernels(const Problem &problem, const Wishes &wishes) {
  Plans plans;
  for (auto [name, planKernel] : kKernels)
    if (std::unique_ptr<KernelPlan> plan = planKernel(problem);
        plan && !plan->isUsable(problem.view).isFalse() &&
        plan->scratchBytes.isAtMost(problem.target.budgets.maxScratchBytes)) {
      plan->name = name;
      plans.push_back(std::move(plan));
    }
  // The loop kernel needs nothing, so this ends.
  Plans ranked;
  while (ranked.empty() || !isGeneral(*ranked.back(), problem.view)) {
    auto *cheapest = llvm::min_element(plans, [&](const auto &lhs,
                                                  const auto &rhs) {
      return getCost(*lhs, problem, wishes) < getCost(*rhs, problem, wishes);
    });
    ranked.push_back(std::move(*cheapest));
    plans.erase(cheapest);
  }
  return ranked;
}

/// Lists the kernels for special cases that show only at run time.
static void addSpecialCases(const Problem &problem, const Wishes &wishes,
                            SmallVectorImpl<Choice> &choices) {
  // TOSA spells a global pool as a large window that fits once.
  const View &view = problem.view;
  Condition coversPlanes = view.coversPlanes();
  if (view.hasDensePlanes() && !coversPlanes.isTrue() &&
      !coversPlanes.isFalse() &&
      TapLimits::of(ArrayRef(view.axes).take_back(2)).taps > kMaxSmallWindow) {
    Problem global = problem;
    global.view = view.mergePlanes();
    choices.push_back({rankKernels(global, wishes).pop_back_val(),
                       &View::mergePlanes, "global"});
    choices.back().kernel->needs.push_back(
        {"one window that covers a plane", &View::coversPlanes});
  }

  // A channel count that is dynamic may be one that wants lanes along the row.
  // At stride 1 one kernel serves them all.
  if (view.inner.getConstant())
    return;
  constexpr int64_t kMaxFewChannels = 7;
  SmallVector<Bounds> ranges;
  for (int64_t count : llvm::seq_inclusive<int64_t>(1, kMaxFewChannels))
    ranges.push_back({count, count});
  if (view.getColumns().stride.is(1) && isRegular(view.getColumns()) &&
      !view.getColumns().outputSize.is(1) &&
      !problem.reduction.getPositionType())
    ranges = {{1, problem.getLanes(problem.getWindowLimits()) - 1}};
  for (Bounds range : ranges) {
    auto see = [range](View seen) {
      seen.inner = clamp(seen.inner, range.low, range.high);
      return seen;
    };
    Problem few = problem;
    few.view = see(view);
    if (range.high < range.low || !few.hasFewChannels())
      continue;
    std::unique_ptr<KernelPlan> kernel =
        rankKernels(few, wishes).pop_back_val();
    kernel->needs.push_back({(range.low == range.high ? "" : "at most ") +
                                 std::to_string(range.high) + " channels",
                             [range](const View &seen) {
                               return range.low == range.high
                                          ? seen.inner.equals(range.low)
                                          : seen.inner <= range.high;
                             }});
    choices.push_back({std::move(kernel), see, "few"});
  }
}

/// Lists a kernel with short vectors, for a global pool of many planes that may
/// each be too small for the last of `choices`.
static void addSmallPlanes(Problem problem, const Wishes &wishes,
                           SmallVectorImpl<Choice> &choices) {
  const View &view = problem.view;
  const KernelPlan &last = *choices.back().kernel;
  if (!view.inner.is(1) || !view.isGlobal().isTrue() ||
      last.isUsable(view).isTrue() || !problem.fits(4 * last.instructions))
    return;
  problem.target.registers.vectorBits /= 4;
  choices.push_back({rankKernels(problem, wishes).pop_back_val()});
}

/// Whether the reduction of `job` compares or multiplies floats, which lanes
/// that flush subnormals would get wrong with no sign of it.
static bool needsExactFloats(const Job &job) {
  return isa<FloatType>(job.getElementType()) &&
         (job.spec.getIf<ArgMaxOptions>() || job.spec.getIf<NormOptions>());
}

bool pool::isKernelName(StringRef name) {
  return llvm::is_contained(llvm::make_first_range(kKernels), name);
}

std::optional<StringRef> pool::findUnsupported(const Job &job) {
  SmallVector<Type> types = {job.input.getType().getElementType(),
                             job.getElementType(),
                             job.getResultElements().front()};
  if (llvm::any_of(types, [](Type type) { return type.isFloat(8); }))
    return "8-bit floats";
  if (const auto *average = job.spec.getIf<AverageOptions>();
      average && average->truncates)
    return "a truncating average";
  return std::nullopt;
}

std::unique_ptr<Reduction> pool::createVectorReduction(const Job &job,
                                                       const Target &target,
                                                       bool isModerate) {
  return job.createReduction({Style::Tuned, &target, /*positionBits=*/32,
                              /*hasVectors=*/true, isModerate});
}

VectorPlan pool::planVector(const Job &job, const View &view,
                            const Target &target, const Wishes &wishes) {
  bool checksMagnitudes =
      target.lanes.floatBits == 64 && gainsFromModerateInput(job, view);
  std::unique_ptr<Reduction> reduction =
      createVectorReduction(job, target, checksMagnitudes);
  Problem problem = {job, *reduction, view, target};
  // A state of two values takes twice the registers, and twice the time.
  if (problem.countParts() > 1)
    problem.target = target.halveVectors();
  SmallVector<Choice, 3> candidates;
  StringRef whyScalar;
  if (getProduct(job.geometry.inputShape).is(0) ||
      getProduct(job.geometry.outputShape).is(0)) {
    whyScalar = "a tensor is empty";
  } else if (target.lanes.flushesSubnormals && needsExactFloats(job)) {
    whyScalar = "the target's float vectors would lose subnormal numbers";
  } else {
    whyScalar = "that handles the other sizes";
    addSpecialCases(problem, wishes, candidates);
    // A special case is more code, for sizes that may never come.
    Plans ranked = rankKernels(problem, wishes);
    int64_t instructions = ranked.back()->instructions;
    llvm::erase_if(candidates, [&](const Choice &choice) {
      return !problem.fits(instructions += choice.kernel->instructions);
    });
    for (std::unique_ptr<KernelPlan> &kernel : ranked)
      candidates.push_back({std::move(kernel)});
    addSmallPlanes(problem, wishes, candidates);
  }

  VectorPlan plan = {target, {}};
  for (Choice &choice : candidates) {
    choice.checksMagnitudes = checksMagnitudes;
    SmallVector<Need, 2> &needs = choice.kernel->needs;
    // Positions travel in 32-bit lanes.
    if (reduction->getPositionType())
      needs.push_back({"planes below 2^31", [](const View &seen) {
                         return seen.getPlaneSize() < kMaxWindowValue;
                       }});
    if (job.mayBeEmpty)
      needs.push_back({"an input that is not empty", [](const View &seen) {
                         return seen.getPlaneSize() > 0;
                       }});
    llvm::erase_if(needs, [&](const Need &need) {
      return need.isMet(problem.view).isTrue();
    });
    if (choice.kernel->isUsable(problem.view).isFalse())
      continue;
    plan.choices.push_back(std::move(choice));
    if (needs.empty())
      return plan;
  }
  plan.choices.push_back({planScalar(whyScalar)});
  return plan;
}

std::string VectorPlan::describe() const {
  return llvm::join(llvm::map_range(choices,
                                    [](const Choice &choice) {
                                      return choice.kernel->describe();
                                    }),
                    "; else ");
}
