//===- Chain.cpp - A wide window as a chain of short ones -----------------===//

#include "Conversion/PoolToLinalg/Chain.h"
#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::pool;

Index Taps::getReach(Index outputs) const {
  Index reach = (outputs - 1) * stride + (count - 1) * dilation + 1;
  return reach.onlyIf(outputs > 0, 0);
}

Index Term::countTaps() const {
  return getProduct(llvm::map_to_vector(axes, std::mem_fn(&Taps::count)));
}

Index Stage::countTaps() const {
  Index count = 0;
  for (const Term &term : terms)
    count = count + term.countTaps();
  return count;
}

Index Stage::countTapsAcross(const Term &term) const {
  for (auto [taps, size] : llvm::reverse(llvm::zip_equal(term.axes, sizes)))
    if (!taps.count.is(1) || !size.is(1))
      return taps.count;
  return 1;
}

namespace {

/// One stage along one axis.
struct Link {
  /// Over the link before, or else over the input.
  Taps taps;
  /// What a sum has left over, which lies on the input.
  std::optional<Taps> rest;
};

/// `count` taps as `fine` adjacent ones at each of `coarse` places that lie
/// `step` taps apart, and then `rest` more.
struct Factors {
  Factors(int64_t count, int64_t step, bool mayOverlap)
      : step(step), coarse(count / step), fine(step), rest(count % step) {
    if (mayOverlap)
      fine += std::exchange(rest, 0);
  }

  int64_t step, coarse, fine, rest;
};

} // namespace

/// The factors of `window` that take the fewest taps, if the last of the stages
/// that `split` asks for gets one factor, and the others share the other.
static std::optional<Factors> findFactors(const Taps &window, AxisSplit split,
                                          bool mayOverlap) {
  // A term for the rest costs about as much as this many more taps.
  constexpr double kCostOfRest = 2;
  int64_t count = *window.count.getConstant();
  // The stride can only go first if each coarse tap starts a window there.
  int64_t unit = split.isFineFirst
                     ? window.stride / std::gcd(window.stride, window.dilation)
                     : 1;
  double numEarlier = split.numStages - 1;
  auto getCost = [&](const Factors &factors) {
    auto [last, earlier] = split.isFineFirst
                               ? std::pair(factors.coarse, factors.fine)
                               : std::pair(factors.fine, factors.coarse);
    return static_cast<double>(last + factors.rest) +
           (factors.rest ? kCostOfRest : 0) +
           numEarlier * std::pow(earlier, 1 / numEarlier);
  };
  std::optional<Factors> best;
  int64_t most = std::lround(2 * std::pow(count, 1.0 / split.numStages));
  for (int64_t last = 2; last <= most; ++last) {
    int64_t step = split.isFineFirst ? count / last / unit * unit : last;
    if (step < 2 || step > count / 2)
      continue;
    Factors factors(count, step, mayOverlap);
    if (!best || getCost(factors) < getCost(*best))
      best = factors;
  }
  return best;
}

/// Appends the links that reduce `window`, which lies on the input.
static LogicalResult appendLinks(SmallVectorImpl<Link> &links,
                                 const Taps &window, AxisSplit split,
                                 bool mayOverlap) {
  if (split.numStages == 1) {
    links.push_back({window, std::nullopt});
    return success();
  }
  std::optional<Factors> factors = findFactors(window, split, mayOverlap);
  if (!factors)
    return failure();
  Taps fine = {factors->fine, window.dilation};
  Taps coarse = {factors->coarse, factors->step * window.dilation};
  auto [last, earlier] =
      split.isFineFirst ? std::pair(coarse, fine) : std::pair(fine, coarse);

  // The earlier stages need only give the positions that the last one reads.
  earlier.stride = std::gcd(window.stride, last.dilation);
  last.stride = window.stride / earlier.stride;
  last.dilation /= earlier.stride;
  --split.numStages;
  if (failed(appendLinks(links, earlier, split, mayOverlap)))
    return failure();
  links.push_back({last, std::nullopt});
  if (factors->rest)
    links.back().rest = {factors->rest, window.dilation, window.stride,
                         factors->coarse * coarse.dilation};
  return success();
}

/// Gives each tap of `term` a term of its own.
static SmallVector<Term, 1> unroll(const Term &term) {
  SmallVector<Term, 1> terms = {term};
  for (auto [axis, taps] : llvm::enumerate(term.axes))
    for (Term &each : std::exchange(terms, {}))
      for (int64_t tap : llvm::seq(*taps.count.getConstant())) {
        each.axes[axis] = {1, 1, taps.stride, taps.first + tap * taps.dilation};
        terms.push_back(each);
      }
  return terms;
}

/// IREE does not vectorize a window with one tap along the innermost axis, but
/// it fuses a term for each tap into one vectorized loop.
static void unrollColumns(Stage &stage) {
  constexpr int64_t kMaxUnrolled = 16;
  for (const Term &term : std::exchange(stage.terms, {})) {
    Index count = term.countTaps();
    if (stage.countTapsAcross(term).is(1) && count.getConstant() &&
        count.isAtMost(kMaxUnrolled))
      stage.terms.append(unroll(term));
    else
      stage.terms.push_back(term);
  }
}

Chain pool::buildChain(ArrayRef<AxisGeometry> axes, const WindowSplit &split,
                       bool mayOverlap) {
  auto isCopied = [](const AxisGeometry &axis) {
    return axis.kernel.is(1) && axis.stride.is(1);
  };
  // The sizes of the last stage so far.
  auto sizes = llvm::map_to_vector<3>(axes, [&](const AxisGeometry &axis) {
    return split.isJoint || isCopied(axis)
               ? axis.outputSize
               : axis.padBefore + axis.inputSize + axis.overhang;
  });
  // IREE leaves a window of several axes scalar at some widths, but at no
  // multiple of this. More width is nearly free where there is a pad anyway.
  constexpr int64_t kRoundWidth = 8;
  bool hasRoundWidths =
      split.isJoint &&
      !llvm::all_of(axes, std::mem_fn(&AxisGeometry::isAlwaysInside));
  SmallVector<Taps, 3> copy(axes.size());
  Chain chain;
  for (size_t index : llvm::reverse(llvm::seq(axes.size()))) {
    const AxisGeometry &axis = axes[index];
    if (isCopied(axis) && !split.isJoint)
      continue;
    Taps window = {axis.kernel, *axis.dilation.getConstant(),
                   *axis.stride.getConstant()};
    SmallVector<Link, 4> links;
    if (failed(appendLinks(links, window,
                           split.axes.empty() ? AxisSplit() : split.axes[index],
                           mayOverlap)))
      return {};

    unsigned begin = split.isJoint ? 0 : chain.size();
    Index size = sizes[index] = axis.outputSize;
    for (Stage &stage : llvm::drop_begin(chain, begin))
      stage.sizes[index] = size;
    for (unsigned source = chain.size(); source < begin + links.size();
         ++source)
      chain.push_back({{{source, copy}}, sizes});

    for (size_t number : llvm::reverse(llvm::seq(links.size()))) {
      Stage &stage = chain[begin + number];
      stage.sizes[index] = size;
      stage.terms.front().axes[index] = links[number].taps;
      if (number == 0)
        break;
      size = links[number].taps.getReach(size);
      if (hasRoundWidths && index + 1 == axes.size() && size.getConstant())
        size = ceilDiv(size, kRoundWidth) * kRoundWidth;
      if (!links[number].rest)
        continue;
      // A rest along one axis would have to cover the others too.
      if (split.isJoint)
        return {};
      stage.terms.push_back({begin, copy});
      stage.terms.back().axes[index] = *links[number].rest;
    }
  }
  // IREE takes whatever a pooling op starts from for an addend, unless it is a
  // fill. So only a sum can have several terms in a stage.
  if (!split.axes.empty() && !mayOverlap)
    llvm::for_each(chain, unrollColumns);
  return chain;
}
