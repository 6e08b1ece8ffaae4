// Pools an image in buffers of its own, and prints the first channel.

#include "board.h"
#include "stem.h"

static int32_t image[4][4][16];
static int8_t pooled[2][2][16];

int main(void) {
  for (int y = 0; y < 4; ++y)
    for (int x = 0; x < 4; ++x)
      image[y][x][0] = 256 * (x + y);
  stem(&image[0][0][0], &pooled[0][0][0]);
  for (int at = 0; at < 4; ++at)
    writeBytes(
        (char[]){(char)('0' + pooled[at / 2][at % 2][0]), at < 3 ? ' ' : '\n'},
        2);
  return 0;
}
