// Calls each function of signatures.mlir. With an argument, it passes an image
// that is too small.

#include "signatures.h"

// A header may be included twice.
#include "signatures.h"

#include <assert.h>

static void checkDynamicSizes(size_t height) {
  const int8_t image[] = {1, -1, 2, -2, 3, -3, 4, -4, 5, -5,
                          9, -9, 8, -8, 7, -7, 6, 0,  5, -5};
  size_t sizes[3];
  int8_t halved[4];
  halve_sizes(height, 5, sizes);
  halve(image, height, 5, halved);
  assert(sizes[0] == 1 && sizes[1] == 2);
  assert(halved[0] == 9 && halved[1] == -1 && halved[2] == 7 && halved[3] == 0);

  const float x[] = {1, 5, 2}, y[] = {1, 2, 3, 6, 9};
  float maxima[2], means[2];
  int64_t at[2];
  onnx_sizes(3, 5, sizes);
  onnx(x, 3, y, 5, maxima, at, means);
  assert(sizes[0] == 2 && sizes[1] == 2 && sizes[2] == 2);
  assert(maxima[0] == 5 && maxima[1] == 5 && at[0] == 1 && at[1] == 1);
  assert(means[0] == 1.5F && means[1] == 4.5F);
}

int main(int argc, char **argv) {
  (void)argv;
  checkDynamicSizes(argc > 1 ? 1 : 2);

  const int64_t wide[] = {1, -2};
  int32_t narrow = 0;
  types(0, 0, 0, wide, 0, 0, 0, 0, 0, 0, 0, 1, &narrow);
  assert(narrow == -2);
  const int8_t bytes[] = {-7, 1};
  assert(first(bytes) == -7);

  const float line[] = {0, 4, 6, 10}, init = 3;
  float results[2];
  torch(line, results);
  assert(results[0] == 5);
  stablehlo(line, &init, results);
  assert(results[0] == 0 && results[1] == 3);
  grow(line, results);
  assert(results[0] == 1);
  return 0;
}
