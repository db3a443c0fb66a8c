//! One sort for every list. The standard library's is compiled afresh for each type and key, at 9 kB a time.

/// The items in the order of their keys, the lowest first. Those with equal keys keep their order.
pub(super) fn sorted<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> [i64; 2]) -> Vec<T> {
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    let mut order: Vec<([i64; 2], usize)> = items.iter().flatten().map(key).zip(0..).collect();
    order.sort_unstable();
    order.into_iter().filter_map(|(_, index)| items[index].take()).collect()
}
