//===- Explain.cpp - What the option `explain` says of a pool -------------===//

#include "Diagnostics/Explain.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Diagnostics.h"

using namespace mlir;

static constexpr StringLiteral kKey = "pool.fused";

/// The pool's own location, and the list of what it took in.
static std::pair<Location, StringRef> splitLocation(Location loc) {
  if (auto fused = dyn_cast<FusedLocWith<DictionaryAttr>>(loc))
    if (auto list = fused.getMetadata().getAs<StringAttr>(kKey);
        list && fused.getLocations().size() == 1)
      return {fused.getLocations().front(), list.getValue()};
  return {loc, ""};
}

Location pool::noteFused(Location loc, StringRef what) {
  Builder b(loc.getContext());
  auto [own, list] = splitLocation(loc);
  StringAttr longer = b.getStringAttr(list + (list.empty() ? "" : ", ") + what);
  return b.getFusedLoc(own, b.getDictionaryAttr(b.getNamedAttr(kKey, longer)));
}

void pool::explainPool(Location loc, StringRef plan) {
  auto [own, list] = splitLocation(loc);
  InFlightDiagnostic remark = emitRemark(own);
  remark << "fused " << (list.empty() ? "nothing" : list);
  if (!plan.empty())
    remark << "; " << plan;
}
