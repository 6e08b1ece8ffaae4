//===- Explain.cpp - What the option `explain` says of a pool -------------===//

#include "Support/Explain.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Diagnostics.h"

using namespace mlir;

static constexpr StringLiteral kFused = "pool.fused", kLeft = "pool.left";

/// The pool's own location, and its lists.
static std::pair<Location, NamedAttrList> splitLocation(Location loc) {
  if (auto fused = dyn_cast<FusedLocWith<DictionaryAttr>>(loc))
    if (fused.getLocations().size() == 1 &&
        (fused.getMetadata().contains(kFused) ||
         fused.getMetadata().contains(kLeft)))
      return {fused.getLocations().front(), fused.getMetadata()};
  return {loc, {}};
}

static StringRef getList(const NamedAttrList &lists, StringRef key) {
  auto list = dyn_cast_or_null<StringAttr>(lists.get(key));
  return list ? list.getValue() : "";
}

static Location append(Location loc, StringRef key, StringRef what) {
  Builder b(loc.getContext());
  auto [own, lists] = splitLocation(loc);
  StringRef list = getList(lists, key);
  lists.set(key, b.getStringAttr(list + (list.empty() ? "" : ", ") + what));
  return b.getFusedLoc(own, lists.getDictionary(b.getContext()));
}

Location pool::noteFused(Location loc, StringRef what) {
  return append(loc, kFused, what);
}

Location pool::noteUnfused(Location loc, StringRef what) {
  return getList(splitLocation(loc).second, kLeft).contains(what)
             ? loc
             : append(loc, kLeft, what);
}

void pool::explainPool(Location loc, StringRef plan) {
  auto [own, lists] = splitLocation(loc);
  StringRef fused = getList(lists, kFused), left = getList(lists, kLeft);
  InFlightDiagnostic remark = emitRemark(own);
  remark << "fused " << (fused.empty() ? "nothing" : fused);
  if (!plan.empty())
    remark << "; " << plan;
  if (!left.empty())
    remark << "; left " << left;
}
