//===- Repeat.cpp - Runs one contender under an emulator ------------------===//
//
// usage: repeat LAYER DESCRIPTOR TIMES
//
// The files hold a Layer and the input's descriptor, whose pointers it sets.
//
//===----------------------------------------------------------------------===//

#include "Runner.h"

#include <cstdlib>
#include <fstream>
#include <vector>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" __attribute__((weak)) void _mlir_ciface_layer(void *, void *);

int main(int /*argc*/, char **argv) {
  Layer layer = {};
  std::array<void *, 16> descriptor = {};
  std::ifstream(argv[1]).read(reinterpret_cast<char *>(&layer), sizeof layer);
  std::ifstream(argv[2]).read(reinterpret_cast<char *>(descriptor.data()),
                              sizeof descriptor);
  // The libraries read a little past the end.
  std::vector<char> input(layer.inputBytes + 256), output(layer.outputBytes);
  layer.input = descriptor[0] = descriptor[1] = input.data();
  layer.output = output.data();
  layer.function = reinterpret_cast<void *>(_mlir_ciface_layer);
  layer.descriptor = static_cast<void *>(descriptor.data());

  Runner *runner = createRunner(&layer);
  for (long times = std::strtol(argv[3], nullptr, 10); runner && times > 0;
       --times)
    runner->run();
  return runner ? 0 : 1;
}
