//===- CallPools.cpp - Calls compiled pools, for valgrind to watch --------===//
//
// Standard input has a line for each call: the function, the size of an
// element, whether there are indices, and the input's rank and shape. The
// results go to standard output, so that valgrind also sees any byte of them
// that was never stored.
//
//===----------------------------------------------------------------------===//

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <functional>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

namespace {

/// The words of a memref's descriptor. Its sizes follow, and then its strides.
enum Word : uint8_t { Allocation, Data, Offset, Sizes };

} // namespace

static int64_t multiply(const int64_t *begin, const int64_t *end) {
  return std::accumulate(begin, end, int64_t{1}, std::multiplies<>());
}

static void printAndFree(const int64_t *result, int64_t rank,
                         int64_t elementSize) {
  // NOLINTBEGIN(performance-no-int-to-ptr)
  std::fwrite(reinterpret_cast<void *>(result[Data]), elementSize,
              multiply(result + Sizes, result + Sizes + rank), stdout);
  std::free(reinterpret_cast<void *>(result[Allocation]));
  // NOLINTEND(performance-no-int-to-ptr)
}

int main(int argc, char **argv) {
  void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  if (!library)
    return EXIT_FAILURE;
  std::string name;
  int64_t elementSize = 0, hasIndices = 0, rank = 0;
  while (std::cin >> name >> elementSize >> hasIndices >> rank) {
    std::vector<int64_t> input(Sizes + (2 * rank)), results(2 * input.size());
    int64_t *sizes = &input[Sizes], *strides = sizes + rank;
    for (int64_t dim = 0; dim < rank; ++dim)
      std::cin >> sizes[dim];
    for (int64_t dim = 0; dim < rank; ++dim)
      strides[dim] = multiply(sizes + dim + 1, strides);
    std::vector<char> bytes(multiply(sizes, strides) * elementSize);
    input[Allocation] = input[Data] = reinterpret_cast<int64_t>(bytes.data());

    reinterpret_cast<void (*)(int64_t *, int64_t *)>(
        dlsym(library, ("_mlir_ciface_" + name).c_str()))(results.data(),
                                                          input.data());
    printAndFree(results.data(), rank, elementSize);
    if (hasIndices)
      printAndFree(&results[input.size()], rank, sizeof(int64_t));
  }
}
