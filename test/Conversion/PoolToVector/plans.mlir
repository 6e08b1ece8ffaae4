// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector{explain})' -verify-diagnostics -o /dev/null

!last = tensor<?x?x?x64xf32>
!bytes = tensor<?x?x?x64xi8>
!rgb = tensor<?x?x?x3xf32>
!first = tensor<?x64x?x?xf32>
!volume = tensor<?x64x?x?x?xf16>

func.func @channels_last(%x: !last, %q: !bytes, %rgb: !rgb, %k: index) {
  // expected-remark @+1 {{the tile kernel (16 lanes along the channels, 3x1 windows together), as the window is small}}
  %0 = pool.max %x channels_last <kernel = [3, 3], stride = [2, 2]> : !last -> !last
  // expected-remark @+1 {{the walk kernel (64 lanes along the channels), as the window is small}}
  %1 = pool.max %q channels_last <kernel = [2, 2], stride = [2, 2]> : !bytes -> !bytes
  // Bytes are summed in 16 bits.
  // expected-remark @+1 {{the strip kernel (32 lanes along the channels, 2 vectors at a time, 4x4 windows together), as large windows overlap}}
  %2 = pool.avg %q channels_last <kernel = [9, 9], padding = same_upper> acc(i32) : !bytes -> !bytes
  // expected-remark-re @+1 {{the loop kernel {{.*}}, given one window that covers a plane; else the strip kernel}}
  %3 = pool.avg %x channels_last <kernel = [7, 7]> acc(f32) : !last -> !last
  // expected-remark @+1 {{the loop kernel (16 lanes along the channels, 8 vectors at a time), as sharing taps between windows would not pay}}
  %4 = pool.max %x channels_last <kernel = [%k, %k], stride = [%k, %k]> : !last -> !last
  // expected-remark-re @+1 {{the strip kernel {{.*}}, given windows of 5 strides or more; else the loop kernel}}
  %sliding = pool.max %x channels_last <kernel = [%k, %k]> : !last -> !last
  // expected-remark @+1 {{the roll kernel (16 lanes along the row}}
  %5 = pool.max %rgb channels_last <kernel = [3, 3]> : !rgb -> !rgb
  return
}

// Under a stride, lanes run along the row only for few channels.
!few = tensor<?x?x?x15xi8>
!enough = tensor<?x?x?x80xi8>
func.func @few_channels(%few: !few, %enough: !enough) {
  // expected-remark @+1 {{the roll kernel (120 lanes along the row}}
  %0 = pool.max %few channels_last <kernel = [3, 3], stride = [2, 2]> : !few -> !few
  // expected-remark @+1 {{the line kernel}}
  %1 = pool.max %few channels_last <kernel = [3, 3], stride = [2, 2], padding = same_upper> : !few -> !few
  // expected-remark @+1 {{the tile kernel}}
  %2 = pool.max %enough channels_last <kernel = [3, 3], stride = [2, 2]> : !enough -> !enough
  return
}

// At stride 1, one kernel runs along the row for any count that is few.
!open = tensor<?x?x?x?xi8>
func.func @dynamic_channels(%x: !open) {
  // expected-remark-re @+1 {{the line kernel {{.*}}at most 63 channels; else the strip kernel}}
  %0 = pool.max %x channels_last <kernel = [11, 11], padding = same_upper> : !open -> !open
  return
}

// A tile would loop over the depth of each window.
!clip = tensor<?x?x?x?x64xf32>
func.func @volume(%x: !clip) {
  // expected-remark @+1 {{the strip kernel}}
  %0 = pool.max %x channels_last <kernel = [3, 3, 3]> : !clip -> !clip
  return
}

// Bytes are picked out of a row for each tap, while those are few.
!planes = tensor<?x8x?x?xi8>
func.func @narrow_lanes(%x: !planes) {
  // expected-remark @+1 {{the roll kernel}}
  %0 = pool.max %x channels_first <kernel = [3, 3], stride = [2, 2]> : !planes -> !planes
  // expected-remark @+1 {{else the line kernel}}
  %1 = pool.max %x channels_first <kernel = [9, 9], stride = [2, 2]> : !planes -> !planes
  return
}

func.func @channels_first(%x: !first, %v: !volume, %k: index) {
  // expected-remark-re @+1 {{the roll kernel (16 lanes along the row{{.*}}, given 32 elements; else the scalar kernel}}
  %0 = pool.max %x channels_first <kernel = [3, 3], stride = [2, 2]> : !first -> !first
  // expected-remark @+1 {{the roll kernel (32 lanes along the row}}
  %1 = pool.max %v channels_first <kernel = [2, 2, 2], stride = [2, 2, 2]> : !volume -> !volume
  // expected-remark-re @+1 {{the roll kernel {{.*}} and planes below 2^31}}
  %2:2 = pool.max_with_indices %x channels_first <kernel = [2, 2]> numbering(plane) : !first -> !first, tensor<?x64x?x?xi64>
  // expected-remark @+1 {{the line kernel (16 lanes along the row, 4x1 windows together)}}
  %3 = pool.lp %x channels_first <kernel = [13, 13], padding = same_upper> p(2) : !first -> !first
  // expected-remark @+1 {{the fold kernel (8 lanes along the window, 8 vectors at a time)}}
  %4 = pool.max %x channels_first <kernel = [*, *]> : !first -> !first
  // expected-remark-re @+1 {{the sweep kernel {{.*}}, given windows of up to 75 rows and columns; else the fold kernel}}
  %5 = pool.avg %x channels_first <kernel = [*, *], outputs = [7, 7]> acc(f32) : !first -> !first
  // expected-remark @+1 {{the sweep kernel}}
  %6 = pool.max %x channels_first <kernel = [%k, %k], stride = [%k, %k]> : !first -> !first
  // expected-remark-re @+1 {{the fold kernel {{.*}}one window that covers a plane; else the roll kernel}}
  %7 = pool.avg %v channels_first <kernel = [2, 7, 7]> acc(f32) : !volume -> !volume
  return
}
