//===- CallPools.cpp - Calls compiled pools, for valgrind to watch --------===//
//
// Standard input has a line for each call: the function, the size of an
// element, and the input's shape. The results go to standard output, so that
// valgrind also sees any byte of them that was never stored.
//
//===----------------------------------------------------------------------===//

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <iostream>
#include <string>
#include <vector>

namespace {

struct MemRef {
  char *allocation, *data;
  int64_t offset;
  std::array<int64_t, 4> sizes, strides;
};

} // namespace

int main(int argc, char **argv) {
  void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  if (!library)
    return EXIT_FAILURE;
  std::string name;
  int64_t elementSize = 0, n = 0, h = 0, w = 0, c = 0;
  while (std::cin >> name >> elementSize >> n >> h >> w >> c) {
    std::vector<char> bytes(n * h * w * c * elementSize);
    MemRef input = {
        bytes.data(), bytes.data(), 0, {n, h, w, c}, {h * w * c, w * c, c, 1}};
    MemRef result = {};
    reinterpret_cast<void (*)(MemRef *, MemRef *)>(
        dlsym(library, ("_mlir_ciface_" + name).c_str()))(&result, &input);
    std::fwrite(result.data, elementSize, result.sizes[0] * result.strides[0],
                stdout);
    std::free(result.allocation);
  }
}
