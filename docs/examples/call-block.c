// Calls tiled.mlir on buffers of its own.

#include <stdint.h>
#include <stdio.h>

typedef struct {
  float *allocated, *aligned;
  int64_t offset, sizes[4], strides[4];
} Descriptor;

void block(Descriptor *input, Descriptor *result) __asm__("_mlir_ciface_block");

int main(void) {
  float image[16][16] = {0}, pooled[4][16];
  for (int at = 0; at < 16; ++at)
    image[at][0] = (float)(at - 6);
  block(&(Descriptor){*image, *image, 0, {1, 4, 4, 16}, {256, 64, 16, 1}},
        &(Descriptor){*pooled, *pooled, 0, {1, 2, 2, 16}, {64, 32, 16, 1}});
  printf("%g %g %g %g\n", *pooled[0], *pooled[1], *pooled[2], *pooled[3]);
  return 0;
}
