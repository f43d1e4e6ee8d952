//! Which segments to merge next.

use std::ops::Range;

const FEWEST_INPUTS: usize = 6;
/// No input may be more than this part of the result, so a byte is rewritten only a few times.
const GROWTH: i64 = 3;
/// Below this, size hardly changes what a merge costs.
const SMALL: i64 = 32 << 10;
/// Erasing one document rewrites its segment, which this keeps to seconds.
const LARGEST: i64 = 192 << 20;

/// The newest run of neighbours that is worth merging. Only neighbours can be merged, because
/// rank decides which reading of a document counts.
pub fn next_merge(sizes: &[i64]) -> Option<Range<usize>> {
    (1..=sizes.len()).rev().find_map(|end| {
        let (mut total, mut largest) = (0, 0);
        for start in (0..end).rev() {
            let size = sizes[start].max(SMALL);
            (total, largest) = (total + size, size.max(largest));
            if total > LARGEST {
                break;
            }
            let enough = end - start >= FEWEST_INPUTS || total > LARGEST / 2;
            if enough && largest * GROWTH <= total {
                return Some(start..end);
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_stay_few_and_bytes_are_rewritten_few_times() {
        let mut random = fastrand::Rng::with_seed(1);
        for largest_batch in [2_000, 100_000, 3_000_000] {
            let (mut sizes, mut added, mut rewritten) = (Vec::new(), 0, 0);
            while added < (largest_batch * 20_000).min(500 << 20) {
                sizes.push(random.i64(1..largest_batch));
                added += sizes[sizes.len() - 1];
                while let Some(run) = next_merge(&sizes) {
                    let merged = sizes[run.clone()].iter().sum();
                    rewritten += merged;
                    sizes.splice(run, [merged]);
                }
                assert!(sizes.len() <= 30, "{sizes:?}");
            }
            assert!(rewritten < 16 * added, "{rewritten} for {added}");
        }
    }
}
