//===- VersionGuard.cpp - Refusing a host of another major release --------===//

#include "VersionGuard.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Compiler.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

#ifdef __ELF__
// The loader binds data and virtual functions before the check below can run,
// and other majors lack these. A host that has them overrides the placeholders.
#define PLACEHOLDER(name, symbol)                                              \
  LLVM_ATTRIBUTE_VISIBILITY_DEFAULT LLVM_ATTRIBUTE_WEAK char name asm(symbol)
// NOLINTBEGIN(misc-use-internal-linkage)
PLACEHOLDER(semBogus, "_ZN4llvm11APFloatBase8semBogusE");
PLACEHOLDER(semPPCDoubleDouble, "_ZN4llvm11APFloatBase18semPPCDoubleDoubleE");
PLACEHOLDER(semIEEEdouble, "_ZN4llvm11APFloatBase13semIEEEdoubleE");
PLACEHOLDER(semIEEEsingle, "_ZN4llvm11APFloatBase13semIEEEsingleE");
PLACEHOLDER(
    visitRegionSuccessors,
    "_ZN4mlir8dataflow37AbstractSparseForwardDataFlowAnalysis21visitRegionSucce"
    "ssorsEPNS_12ProgramPointENS_23RegionBranchOpInterfaceENS_"
    "17RegionBranchPointEN4llvm8ArrayRefIPNS0_21AbstractSparseLatticeEEE");
PLACEHOLDER(quantDialectID,
            "_ZN4mlir6detail14TypeIDResolverINS_5quant12QuantDialectEvE2idE");
PLACEHOLDER(
    nanModeID,
    "_ZN4mlir6detail14TypeIDResolverINS_4tosa22NanPropagationModeAttrEvE2idE");
// NOLINTEND(misc-use-internal-linkage)
#endif

void mlir::pool::requireMatchingHost() {
  using GetVersion = void (*)(unsigned *, unsigned *, unsigned *);
  auto getVersion =
      reinterpret_cast<GetVersion>(dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  // A statically linked host need not export the function.
  if (!getVersion)
    return;
  unsigned major = 0, minor = 0, patch = 0;
  getVersion(&major, &minor, &patch);
  if (major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr,
               "error: TosaPoolPlugin was built for MLIR %d, but this tool is "
               "MLIR %u; rebuild the plugin with MLIR_DIR set to the tool's "
               "MLIR\n",
               LLVM_VERSION_MAJOR, major);
  std::_Exit(EXIT_FAILURE);
}
