// Every op and option of the release f305ce5. Users have stored such IR, so this
// file, and the generic form and bytecode that the release wrote, never change.
!f = tensor<?x?x?xf32>
!b = tensor<?x?x?xi8>
!l = tensor<?x?x?xi64>
func.func @all(%f: !f, %b: !b, %l: !l, %zp: i8, %n: index, %m: index) {
  %0 = pool.max %f channels_last <kernel = [%n], stride = [%m], dilation = [%n], pad_before = [%m], pad_after = [%n], rounding = exact> ignore_nan {pool.allow_empty} : !f -> !f
  %1 = pool.max %b channels_first <kernel = [*], outputs = [%m]> unsigned : !b -> !b
  %2:2 = pool.max_with_indices %b channels_first <kernel = [%n], rounding = ceil> numbering(column_major) unsigned {pool.allow_empty} : !b -> !b, !l
  %3 = pool.avg %b channels_first <kernel = [%n], stride = [%m], padding = same_upper> acc(i32) zero_points(%zp, %zp : i8, i8) unsigned count_include_pad : !b -> !b
  %4 = pool.avg %f channels_first <kernel = [%n]> acc(f64) divisor(%m) {pool.allow_empty} : !f -> !f
  %5 = pool.avg %f channels_first <kernel = [2]> acc(f32) divisor(%m) : !f -> !f
  %6 = pool.avg %f channels_first <kernel = [%n]> acc(f32) divisor(1) : !f -> !f
  %7 = pool.avg %l channels_first <kernel = [*], outputs = [3]> acc(i64) truncate : !l -> !l
  %8 = pool.lp %f channels_last <kernel = [%n], padding = same_lower> p(3) {pool.allow_empty} : !f -> !f
  %9 = pool.sum %b channels_last <kernel = [%n]> acc(i64) {pool.allow_empty} : !b -> !l
  return
}
