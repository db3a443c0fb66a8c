//! A transposition table: proved bounds on the scores of positions already searched.

use super::Bounds;

/// Keys have at most this many bits.
const KEY_BITS: u32 = 56;
/// An entry is 44 bits of the scrambled key, then 7 each for the two bounds and 6 for the work that they cost.
const CHECK_SHIFT: u32 = 20;
const BOUND_OFFSET: i32 = 64;
const WORK_MASK: u64 = 63;
/// The buckets of the small part, as a power of two. Its megabyte stays in the processor's cache.
const SMALL_PART_BITS: u32 = 16;

/// The bucket's index and the entry's check together hold every bit of the key, so a hit is never false.
pub struct TranspositionTable {
    /// The first entry of a bucket keeps the costliest result, and the second the latest. The small part comes last.
    buckets: Vec<[u64; 2]>,
    index_shift: u32,
}

/// Where a key belongs.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    index: usize,
    check: u64,
}

impl TranspositionTable {
    /// A table of `megabytes`, which is a power of two, and a small part besides.
    pub fn new(megabytes: usize) -> Self {
        assert!(megabytes.is_power_of_two());
        let buckets = vec![[0; 2]; (megabytes << 16) + (1 << SMALL_PART_BITS)];
        ask_for_huge_pages(&buckets);
        Self { index_shift: 64 - (megabytes << 16).ilog2(), buckets }
    }

    pub fn clear(&mut self) {
        self.buckets.fill([0; 2]);
    }

    /// Finds the key's slot and starts loading it, so that other work can hide the wait for memory.
    pub(super) fn slot(&self, key: u64) -> Slot {
        self.slot_from(0, self.index_shift, key)
    }

    /// The same in the small part, for a position that is quicker to search again than to fetch from main memory.
    pub(super) fn small_slot(&self, key: u64) -> Slot {
        self.slot_from(self.buckets.len() - (1 << SMALL_PART_BITS), 64 - SMALL_PART_BITS, key)
    }

    fn slot_from(&self, first: usize, index_shift: u32, key: u64) -> Slot {
        // Multiplying by an odd number loses no bits.
        let scrambled = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) << (64 - KEY_BITS);
        let index = first + (scrambled >> index_shift) as usize;
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch never faults, and SSE is part of x86-64.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.buckets.as_ptr().wrapping_add(index).cast());
        }
        Slot { index, check: scrambled << (CHECK_SHIFT - (64 - KEY_BITS)) }
    }

    pub(super) fn get(&self, slot: Slot) -> Bounds {
        let [costly, latest] = self.buckets[slot.index];
        let found = if slot.matches(costly) { costly } else { latest };
        // Both bounds are stored as distances from "unknown", so that an empty entry says nothing.
        let entry = if slot.matches(found) { found } else { 0 };
        Bounds {
            low: (entry >> 13 & 127) as i32 - BOUND_OFFSET,
            high: BOUND_OFFSET - (entry >> 6 & 127) as i32,
        }
    }

    /// Records bounds that took `nodes` to prove.
    pub(super) fn put(&mut self, slot: Slot, bounds: Bounds, nodes: u64) {
        let work = u64::from((nodes | 1).ilog2());
        let low = (bounds.low + BOUND_OFFSET) as u64;
        let high = (BOUND_OFFSET - bounds.high) as u64;
        let entry = slot.check | low << 13 | high << 6;
        let [costly, latest] = &mut self.buckets[slot.index];
        if slot.matches(*costly) {
            *costly = entry | work.max(*costly & WORK_MASK);
        } else if work >= *costly & WORK_MASK {
            *latest = std::mem::replace(costly, entry | work);
        } else {
            *latest = entry | work;
        }
    }
}

impl Slot {
    fn matches(self, entry: u64) -> bool {
        (entry ^ self.check) >> CHECK_SHIFT == 0
    }
}

/// Random access to a large table is dominated by TLB misses on ordinary pages.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(buckets: &[[u64; 2]]) {
    let start = buckets.as_ptr().cast::<u8>();
    let skip = start.align_offset(1 << 16);
    // SAFETY: the range lies within the allocation, and this advice never changes its contents.
    unsafe {
        libc::madvise(start.add(skip).cast_mut().cast(), size_of_val(buckets) - skip, libc::MADV_HUGEPAGE)
    };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_buckets: &[[u64; 2]]) {}
