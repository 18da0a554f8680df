//! The functions that emitted code may call, in C++, Python and Rust. Python has some built in.

pub(super) const CPP_PREAMBLE: &str = "#include <algorithm>
#include <string>
#include <vector>

#ifdef __SIZEOF_INT128__
typedef __int128 Int;
#else
typedef long long Int;
#endif
typedef std::vector<Int> List;";

pub(super) struct Helper {
    /// Its function is called this, and then `_of`.
    pub(super) name: &'static str,
    /// The earlier helpers that it needs.
    pub(super) calls: &'static [&'static str],
    pub(super) code: [&'static str; 3],
}

#[rustfmt::skip]
pub(super) const HELPERS: &[Helper] = &[
    Helper { name: "remainder", calls: &[], code: [
"Int remainder_of(Int x, Int y) { return (x % y + y) % y; }",
"",
"fn remainder_of(x: i128, y: i128) -> i128 { x.rem_euclid(y) }",
    ] },
    Helper { name: "quotient", calls: &[], code: [
"Int quotient_of(Int x, Int y) { return x / y - (x % y < 0); }",
"",
"fn quotient_of(x: i128, y: i128) -> i128 { x.div_euclid(y) }",
    ] },
    Helper { name: "abs", calls: &[], code: [
"Int abs_of(Int x) { return x < 0 ? -x : x; }",
"",
"fn abs_of(x: i128) -> i128 { x.abs() }",
    ] },
    Helper { name: "popcount", calls: &[], code: [
"Int popcount_of(Int x) { return x ? (x & 1) + popcount_of(x / 2) : 0; }",
r#"def popcount_of(x):
    return bin(x).count("1")"#,
"fn popcount_of(x: i128) -> i128 { x.count_ones().into() }",
    ] },
    Helper { name: "bit_length", calls: &[], code: [
"Int bit_length_of(Int x) { return x ? 1 + bit_length_of(x / 2) : 0; }",
"def bit_length_of(x):
    return x.bit_length()",
"fn bit_length_of(x: i128) -> i128 { (128 - x.leading_zeros()).into() }",
    ] },
    Helper { name: "trailing_zeros", calls: &[], code: [
"Int trailing_zeros_of(Int x) { return x && x % 2 == 0 ? 1 + trailing_zeros_of(x / 2) : 0; }",
"def trailing_zeros_of(x):
    return max((x & -x).bit_length() - 1, 0)",
"fn trailing_zeros_of(x: i128) -> i128 { (x.trailing_zeros() % 128).into() }",
    ] },
    Helper { name: "number", calls: &[], code: [
"Int number_of(long long x) { return x; }",
"",
"fn number_of(x: i64) -> i128 { x.into() }",
    ] },
    Helper { name: "list", calls: &[], code: [
"List list_of(const std::vector<long long>& a) { return List(a.begin(), a.end()); }",
"",
"fn list_of(a: &[i64]) -> Vec<i128> { a.iter().map(|&x| x.into()).collect() }",
    ] },
    Helper { name: "text", calls: &[], code: [
"List text_of(const std::string& s) { return List(s.begin(), s.end()); }",
"",
"fn text_of(s: &str) -> Vec<i128> { s.chars().map(|c| c as i128).collect() }",
    ] },
    Helper { name: "rows", calls: &["list"], code: [
"std::vector<List> rows_of(const std::vector<std::vector<long long>>& rows) {
    std::vector<List> all;
    for (const auto& row : rows) all.push_back(list_of(row));
    return all;
}",
"",
"fn rows_of(rows: &[Vec<i64>]) -> Vec<Vec<i128>> { rows.iter().map(|row| list_of(row)).collect() }",
    ] },
    Helper { name: "text_rows", calls: &["text"], code: [
"std::vector<List> text_rows_of(const std::vector<std::string>& rows) {
    std::vector<List> all;
    for (const auto& row : rows) all.push_back(text_of(row));
    return all;
}",
"",
"fn text_rows_of(rows: &[&str]) -> Vec<Vec<i128>> { rows.iter().map(|row| text_of(row)).collect() }",
    ] },
    Helper { name: "sum", calls: &[], code: [
"Int sum_of(const List& a) { Int all = 0; for (Int x : a) all += x; return all; }",
"",
"fn sum_of(a: &[i128]) -> i128 { a.iter().fold(0, |all, x| all + x) }",
    ] },
    Helper { name: "bit_xor", calls: &[], code: [
"Int bit_xor_of(const List& a) { Int all = 0; for (Int x : a) all ^= x; return all; }",
"def bit_xor_of(a):
    total = 0
    for x in a:
        total ^= x
    return total",
"fn bit_xor_of(a: &[i128]) -> i128 { a.iter().fold(0, |all, x| all ^ x) }",
    ] },
    Helper { name: "bit_or", calls: &[], code: [
"Int bit_or_of(const List& a) { Int all = 0; for (Int x : a) all |= x; return all; }",
"def bit_or_of(a):
    total = 0
    for x in a:
        total |= x
    return total",
"fn bit_or_of(a: &[i128]) -> i128 { a.iter().fold(0, |all, x| all | x) }",
    ] },
    Helper { name: "all", calls: &[], code: [
"Int all_of(const List& a) { return std::count(a.begin(), a.end(), 0) == 0; }",
"",
"fn all_of(a: &[i128]) -> i128 { (!a.contains(&0)).into() }",
    ] },
    Helper { name: "min", calls: &[], code: [
"Int min_of(const List& a) { return *std::min_element(a.begin(), a.end()); }",
"",
"fn min_of(a: &[i128]) -> i128 { *a.iter().min().unwrap() }",
    ] },
    Helper { name: "max", calls: &[], code: [
"Int max_of(const List& a) { return *std::max_element(a.begin(), a.end()); }",
"",
"fn max_of(a: &[i128]) -> i128 { *a.iter().max().unwrap() }",
    ] },
    Helper { name: "gcd", calls: &[], code: [
"Int gcd_of(const List& a) {
    Int all = 0;
    for (Int x : a) for (x = x < 0 ? -x : x; x; std::swap(all, x)) all %= x;
    return all;
}",
"def gcd_of(a):
    total = 0
    for x in map(abs, a):
        while x:
            total, x = x, total % x
    return total",
"fn gcd_of(a: &[i128]) -> i128 {
    fn of_two(x: i128, y: i128) -> i128 { if y == 0 { x } else { of_two(y, x % y) } }
    a.iter().map(|x| x.abs()).fold(0, of_two)
}",
    ] },
    Helper { name: "sorted", calls: &[], code: [
"List sorted_of(List a) { std::sort(a.begin(), a.end()); return a; }",
"",
"fn sorted_of(a: &[i128]) -> Vec<i128> { let mut a = a.to_vec(); a.sort(); a }",
    ] },
    Helper { name: "mex", calls: &["sorted"], code: [
"Int mex_of(const List& a) { Int least = 0; for (Int x : sorted_of(a)) least += x == least; return least; }",
"def mex_of(a):
    return min(set(range(len(a) + 1)) - set(a))",
"fn mex_of(a: &[i128]) -> i128 { sorted_of(a).into_iter().fold(0, |least, x| least + i128::from(x == least)) }",
    ] },
    Helper { name: "reversed", calls: &[], code: [
"List reversed_of(const List& a) { return List(a.rbegin(), a.rend()); }",
"def reversed_of(a):
    return a[::-1]",
"fn reversed_of(a: &[i128]) -> Vec<i128> { a.iter().rev().cloned().collect() }",
    ] },
    Helper { name: "slice", calls: &[], code: [
"List slice_of(const List& a, Int from, Int to) {
    to = std::min<Int>(to, a.size());
    return List(a.begin() + size_t(std::min(from, to)), a.begin() + size_t(to));
}",
"def slice_of(a, start, end):
    return a[start:end]",
"fn slice_of(a: &[i128], from: i128, to: i128) -> Vec<i128> {
    let to = to.min(a.len() as i128);
    a[from.min(to) as usize..to as usize].to_vec()
}",
    ] },
    Helper { name: "prefix_sums", calls: &[], code: [
"List prefix_sums_of(List a) { for (size_t i = 1; i < a.size(); ++i) a[i] = a[i - 1] + a[i]; return a; }",
"def prefix_sums_of(a):
    a = list(a)
    for i in range(1, len(a)):
        a[i] = a[i - 1] + a[i]
    return a",
"fn prefix_sums_of(a: &[i128]) -> Vec<i128> { let mut a = a.to_vec(); for i in 1..a.len() { a[i] = a[i - 1] + a[i]; } a }",
    ] },
    Helper { name: "prefix_min", calls: &[], code: [
"List prefix_min_of(List a) { for (size_t i = 1; i < a.size(); ++i) a[i] = std::min(a[i - 1], a[i]); return a; }",
"def prefix_min_of(a):
    a = list(a)
    for i in range(1, len(a)):
        a[i] = min(a[i - 1], a[i])
    return a",
"fn prefix_min_of(a: &[i128]) -> Vec<i128> { let mut a = a.to_vec(); for i in 1..a.len() { a[i] = a[i - 1].min(a[i]); } a }",
    ] },
    Helper { name: "prefix_max", calls: &[], code: [
"List prefix_max_of(List a) { for (size_t i = 1; i < a.size(); ++i) a[i] = std::max(a[i - 1], a[i]); return a; }",
"def prefix_max_of(a):
    a = list(a)
    for i in range(1, len(a)):
        a[i] = max(a[i - 1], a[i])
    return a",
"fn prefix_max_of(a: &[i128]) -> Vec<i128> { let mut a = a.to_vec(); for i in 1..a.len() { a[i] = a[i - 1].max(a[i]); } a }",
    ] },
    Helper { name: "runs", calls: &[], code: [
"List runs_of(const List& a) {
    List runs;
    for (size_t i = 0; i < a.size(); ++i) { if (i > 0 && a[i] == a[i - 1]) ++runs.back(); else runs.push_back(1); }
    return runs;
}",
"def runs_of(a):
    starts = [i for i in range(len(a)) if i == 0 or a[i] != a[i - 1]]
    return [end - start for start, end in zip(starts, starts[1:] + [len(a)])]",
"fn runs_of(a: &[i128]) -> Vec<i128> { a.chunk_by(|x, y| x == y).map(|run| run.len() as i128).collect() }",
    ] },
    Helper { name: "inversions", calls: &[], code: [
"Int inversions_of(const List& a) {
    List order(a.size()), tree(a.size() + 1);
    for (size_t i = 0; i < a.size(); ++i) order[i] = i;
    std::stable_sort(order.begin(), order.end(), [&](Int i, Int j) { return a[size_t(i)] < a[size_t(j)]; });
    Int count = 0;
    for (Int place : order) {
        for (size_t i = a.size() - 1 - size_t(place); i > 0; i &= i - 1) count += tree[i];
        for (size_t i = a.size() - size_t(place); i <= a.size(); i += i & -i) ++tree[i];
    }
    return count;
}",
"def inversions_of(a):
    count, tree = 0, [0] * (len(a) + 1)
    for place in sorted(range(len(a)), key=a.__getitem__):
        i = len(a) - 1 - place
        while i > 0:
            count, i = count + tree[i], i & (i - 1)
        i = len(a) - place
        while i <= len(a):
            tree[i] += 1
            i += i & -i
    return count",
"fn inversions_of(a: &[i128]) -> i128 {
    let (mut order, mut tree, mut count) = ((0..a.len()).collect::<Vec<_>>(), vec![0; a.len() + 1], 0);
    order.sort_by_key(|&place| a[place]);
    for place in order {
        let (mut i, mut j) = (a.len() - 1 - place, a.len() - place);
        while i > 0 { count += tree[i]; i &= i - 1; }
        while j <= a.len() { tree[j] += 1; j += j & j.wrapping_neg(); }
    }
    count
}",
    ] },
    Helper { name: "fold", calls: &[], code: [
"template <class Step> Int fold_of(Step step, Int g, const List& a) { for (Int x : a) g = step(g, x); return g; }",
"def fold_of(step, g, a):
    for x in a:
        g = step(g, x)
    return g",
"fn fold_of(step: impl Fn(i128, i128) -> i128, g: i128, a: &[i128]) -> i128 { a.iter().cloned().fold(g, step) }",
    ] },
    Helper { name: "children", calls: &[], code: [
"std::vector<List> children_of(const List& t) {
    std::vector<List> all(t.size());
    for (size_t v = 1; v < t.size(); ++v) all.at(size_t(t[v])).push_back(v);
    return all;
}",
"def children_of(t):
    below = [[] for _ in t]
    for v in range(1, len(t)):
        below[t[v]].append(v)
    return below",
"fn children_of(t: &[i128]) -> Vec<Vec<i128>> {
    let mut all = vec![Vec::new(); t.len()];
    (1..t.len()).for_each(|v| all[t[v] as usize].push(v as i128));
    all
}",
    ] },
    Helper { name: "order", calls: &["children"], code: [
"List order_of(const List& t) {
    List order(1);
    const std::vector<List> below = children_of(t);
    for (size_t i = 0; i < t.size(); ++i) for (Int child : below[size_t(order.at(i))]) order.push_back(child);
    return order;
}",
"def order_of(t):
    order, below = [0], children_of(t)
    for i in range(len(t)):
        order += below[order[i]]
    return order",
"fn order_of(t: &[i128]) -> Vec<usize> {
    let (mut order, below) = (vec![0], children_of(t));
    for i in 0..t.len() { order.extend(below[order[i]].iter().map(|&child| child as usize)); }
    order
}",
    ] },
    Helper { name: "depths", calls: &["order"], code: [
"List depths_of(const List& t) {
    List depths(t.size());
    for (Int v : order_of(t)) if (v > 0) depths[size_t(v)] = depths[size_t(t[size_t(v)])] + 1;
    return depths;
}",
"def depths_of(t):
    depths = [0] * len(t)
    for v in order_of(t)[1:]:
        depths[v] = depths[t[v]] + 1
    return depths",
"fn depths_of(t: &[i128]) -> Vec<i128> {
    let mut depths = vec![0; t.len()];
    for &v in &order_of(t)[1..] { depths[v] = depths[t[v] as usize] + 1; }
    depths
}",
    ] },
    Helper { name: "upwards", calls: &["order", "children"], code: [
"template <class Step> List upwards_of(Step step, const List& t) {
    List values(t.size()), order = order_of(t);
    std::vector<List> below = children_of(t);
    for (size_t i = t.size(); i-- > 0;) {
        for (Int& child : below[size_t(order[i])]) child = values[size_t(child)];
        values[size_t(order[i])] = step(below[size_t(order[i])]);
    }
    return values;
}",
"def upwards_of(step, t):
    values, below = [0] * len(t), children_of(t)
    for v in reversed(order_of(t)):
        values[v] = step([values[child] for child in below[v]])
    return values",
"fn upwards_of(step: impl Fn(Vec<i128>) -> i128, t: &[i128]) -> Vec<i128> {
    let (mut values, below) = (vec![0; t.len()], children_of(t));
    for v in order_of(t).into_iter().rev() { values[v] = step(below[v].iter().map(|&child| values[child as usize]).collect()); }
    values
}",
    ] },
    Helper { name: "heights", calls: &["upwards"], code: [
"List heights_of(const List& t) {
    return upwards_of([](const List& c) -> Int { return c.empty() ? 0 : 1 + *std::max_element(c.begin(), c.end()); }, t);
}",
"def heights_of(t):
    return upwards_of(lambda c: 1 + max(c, default=-1), t)",
"fn heights_of(t: &[i128]) -> Vec<i128> { upwards_of(|c| c.iter().max().map_or(0, |most| most + 1), t) }",
    ] },
    Helper { name: "sizes", calls: &["upwards", "sum"], code: [
"List sizes_of(const List& t) { return upwards_of([](const List& c) { return 1 + sum_of(c); }, t); }",
"def sizes_of(t):
    return upwards_of(lambda c: 1 + sum(c), t)",
"fn sizes_of(t: &[i128]) -> Vec<i128> { upwards_of(|c| 1 + sum_of(&c), t) }",
    ] },
    Helper { name: "fold_tree", calls: &["upwards"], code: [
"template <class Step> Int fold_tree_of(Step step, const List& t) { return upwards_of(step, t)[0]; }",
"def fold_tree_of(step, t):
    return upwards_of(step, t)[0]",
"fn fold_tree_of(step: impl Fn(Vec<i128>) -> i128, t: &[i128]) -> i128 { upwards_of(step, t)[0] }",
    ] },
];
