// RUN: %dialect-opt %s -split-input-file -verify-diagnostics

// expected-error @+1 {{a kernel has 1 to 3 spatial axes, but this one has 0}}
#window = #pool.window<kernel = []>

// -----

// expected-error @+1 {{a kernel has 1 to 3 spatial axes, but this one has 4}}
#window = #pool.window<kernel = [1, 1, 1, 1]>

// -----

// expected-error @+1 {{kernel along the width is 0, but must be from 1 to 2147483647}}
#window = #pool.window<kernel = [0]>

// -----

// expected-error @+1 {{stride along the height is 2147483648, but must be from 1}}
#window = #pool.window<kernel = [1, 1], stride = [2147483648, 1]>

// -----

// expected-error @+1 {{dilation along the depth is 0}}
#window = #pool.window<kernel = [1, 1, 1], dilation = [0, 1, 1]>

// -----

// expected-error @+1 {{pad_after along the width is -1, but must be from 0}}
#window = #pool.window<kernel = [1], pad_after = [-1]>

// -----

// expected-error @+1 {{kernel [65536, 32768] has more than 2147483647 elements}}
#window = #pool.window<kernel = [65536, 32768]>

// -----

// expected-error @+1 {{a kernel over the whole width takes no stride, dilation or padding}}
#window = #pool.window<kernel = [*], stride = [2]>

// -----

// expected-error @+1 {{same_upper padding excludes explicit padding, but the width has some}}
#window = #pool.window<kernel = [3], pad_before = [1], padding = same_upper>

// -----

// expected-error @+1 {{stride has 1 entries, but kernel has 2}}
#window = #pool.window<kernel = [2, 2], stride = [1]>

// -----

// expected-error @+1 {{stride is given twice}}
#window = #pool.window<kernel = [2], stride = [1], stride = [1]>

// -----

// expected-error @+1 {{a window has no 'pads'}}
#window = #pool.window<kernel = [2], pads = [1]>
