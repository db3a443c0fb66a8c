//! The network's arithmetic, on as many numbers at a time as the vector registers hold with room to spare.

pub const LANES: usize = 64;

pub type Part = [i16; LANES];

#[inline(always)]
pub fn add(mut part: Part, other: &Part) -> Part {
    for lane in 0..LANES {
        part[lane] = part[lane].wrapping_add(other[lane]);
    }
    part
}

#[inline(always)]
pub fn subtract(mut part: Part, other: &Part) -> Part {
    for lane in 0..LANES {
        part[lane] = part[lane].wrapping_sub(other[lane]);
    }
    part
}

/// Clips each sum between 0 and `ceiling`, squares it, weighs it, and adds them all up.
#[cfg(any(test, not(any(target_arch = "x86_64", target_arch = "wasm32"))))]
fn plain_weighed_squares(sums: Part, weights: &Part, ceiling: i16) -> i32 {
    let terms = sums.iter().zip(weights).map(|(&sum, &weight)| {
        let unit = sum.clamp(0, ceiling);
        i32::from(unit.wrapping_mul(weight)) * i32::from(unit)
    });
    terms.fold(0, i32::wrapping_add)
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "wasm32")))]
pub fn weighed_squares(sums: Part, weights: &Part, ceiling: i16) -> i32 {
    plain_weighed_squares(sums, weights, ceiling)
}

/// The compiler vectorises the loops above by itself, but this one only at half the width.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn weighed_squares(sums: Part, weights: &Part, ceiling: i16) -> i32 {
    use std::arch::x86_64::*;
    // SAFETY: every x86-64 processor has SSE2, and each load is of eight lanes that exist.
    unsafe {
        let load = |lanes: &[i16; 8]| _mm_loadu_si128(lanes.as_ptr().cast());
        let mut totals = _mm_setzero_si128();
        for (sums, weights) in sums.as_chunks().0.iter().zip(weights.as_chunks().0) {
            let units =
                _mm_min_epi16(_mm_max_epi16(load(sums), _mm_setzero_si128()), _mm_set1_epi16(ceiling));
            totals = _mm_add_epi32(totals, _mm_madd_epi16(_mm_mullo_epi16(units, load(weights)), units));
        }
        std::mem::transmute::<__m128i, [i32; 4]>(totals).into_iter().fold(0, i32::wrapping_add)
    }
}

#[cfg(target_arch = "wasm32")]
#[target_feature(enable = "simd128")]
#[inline]
pub fn weighed_squares(sums: Part, weights: &Part, ceiling: i16) -> i32 {
    use std::arch::wasm32::*;
    // SAFETY: a vector is sixteen bytes, and any will do.
    let load = |lanes: &[i16; 8]| unsafe { std::mem::transmute::<[i16; 8], v128>(*lanes) };
    let mut totals = i32x4_splat(0);
    for (sums, weights) in sums.as_chunks().0.iter().zip(weights.as_chunks().0) {
        let units = i16x8_min(i16x8_max(load(sums), i16x8_splat(0)), i16x8_splat(ceiling));
        totals = i32x4_add(totals, i32x4_dot_i16x8(i16x8_mul(units, load(weights)), units));
    }
    // SAFETY: as above.
    unsafe { std::mem::transmute::<v128, [i32; 4]>(totals) }.into_iter().fold(0, i32::wrapping_add)
}

#[cfg(test)]
mod tests {
    use std::array;

    use fastrand::Rng;

    use super::*;

    #[test]
    fn vectors_give_what_the_plain_loop_does() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..1000 {
            let (sums, weights) =
                (array::from_fn(|_| rng.i16(-400..600)), array::from_fn(|_| rng.i16(-128..=128)));
            assert_eq!(weighed_squares(sums, &weights, 255), plain_weighed_squares(sums, &weights, 255));
        }
    }
}
