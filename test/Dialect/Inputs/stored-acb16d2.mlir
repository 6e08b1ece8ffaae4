// Every op, attribute and flag of the released syntax. Users have stored such
// IR, so this file, its generic form and its bytecode never change.
func.func @max(%f: tensor<?x?x?x8xf32>, %u: tensor<1x2x9xi8>) {
  %0 = pool.max %f channels_last <kernel = [3, 2], stride = [2, 1], dilation = [1, 4], pad_before = [1, 0], pad_after = [0, 1], rounding = exact> ignore_nan : tensor<?x?x?x8xf32> -> tensor<?x?x?x8xf32>
  %1 = pool.max %u channels_first <kernel = [2], stride = [2], rounding = ceil> unsigned : tensor<1x2x9xi8> -> tensor<1x2x5xi8>
  %2 = pool.max %f channels_last <kernel = [*, 2]> : tensor<?x?x?x8xf32> -> tensor<?x1x?x8xf32>
  return
}
func.func @indices(%u: tensor<1x2x9xi8>) {
  %output, %indices = pool.max_with_indices %u channels_first <kernel = [2]> numbering(plane) : tensor<1x2x9xi8> -> tensor<1x2x8xi8>, tensor<1x2x8xi64>
  %output_0, %indices_1 = pool.max_with_indices %u channels_first <kernel = [2]> numbering(row_major) unsigned : tensor<1x2x9xi8> -> tensor<1x2x8xi8>, tensor<1x2x8xi64>
  %output_2, %indices_3 = pool.max_with_indices %u channels_first <kernel = [2]> numbering(column_major) : tensor<1x2x9xi8> -> tensor<1x2x8xi8>, tensor<1x2x8xi64>
  return
}
func.func @avg(%u: tensor<1x2x9xi8>, %zp: i8, %l: tensor<1x1x?x?x?xi64>) {
  %0 = pool.avg %u channels_first <kernel = [3], padding = same_upper> acc(i32) zero_points(%zp, %zp : i8, i8) unsigned : tensor<1x2x9xi8> -> tensor<1x2x9xi8>
  %1 = pool.avg %l channels_first <kernel = [2, 2, 2]> acc(i64) count_include_pad divisor(-3) truncate : tensor<1x1x?x?x?xi64> -> tensor<1x1x?x?x?xi64>
  return
}
func.func @lp(%h: tensor<1x4x?xf16>) {
  %0 = pool.lp %h channels_first <kernel = [3], padding = same_lower> p(3) : tensor<1x4x?xf16> -> tensor<1x4x?xf16>
  return
}
