//! Sorts that cost the web page little.
//!
//! The standard sort is compiled afresh for each use, at over 1 kB of the page's download each.

use std::cmp::Ordering;

/// Stable.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    if cfg!(page) { sort_through_indices(items, key) } else { items.sort_by_cached_key(key) }
}

pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    if cfg!(page) { sort_whole_through_indices(items) } else { items.sort_unstable() }
}

fn sort_through_indices<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    move_to(places(keys.len(), &|a, b| keys[a].cmp(&keys[b])), items);
}

fn sort_whole_through_indices<T: Ord>(items: &mut [T]) {
    move_to(places(items.len(), &|a, b| items[a].cmp(&items[b])), items);
}

fn move_to<T>(mut places: Vec<usize>, items: &mut [T]) {
    for at in 0..items.len() {
        while places[at] != at {
            let place = places[at];
            items.swap(at, place);
            places.swap(at, place);
        }
    }
}

/// Where each item belongs.
fn places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    let mut places = vec![0; count];
    order.into_iter().enumerate().for_each(|(place, item)| places[item] = place);
    places
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorting_through_indices_equals_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..100 {
            let mut items: Vec<_> = (0..count).map(|at| (rng.u8(..8), at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_through_indices(&mut items, |item| item.0);
            assert_eq!(items, expected);
            rng.shuffle(&mut items);
            super::sort_whole_through_indices(&mut items);
            assert_eq!(items, expected);
        }
    }
}
