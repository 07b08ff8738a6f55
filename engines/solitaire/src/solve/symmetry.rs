//! The eight ways to turn and reflect the board.

use crate::bitboard::Holes;

#[inline(always)]
pub fn images(pegs: Holes) -> [u64; 8] {
    // The board has seven rows, so after turning the bytes round it is shifted back by one.
    let flipped = |bits: u64| bits.swap_bytes() >> 8;
    let transposed = |bits: u64| {
        let swaps = [(28, 0x0f0f_0f0f_0000_0000), (14, 0x3333_0000_3333_0000), (7, 0x5500_5500_5500_5500)];
        swaps.iter().fold(bits, |bits, &(shift, mask): &(u32, u64)| {
            let differing = mask & (bits ^ bits << shift);
            bits ^ differing ^ differing >> shift
        })
    };
    let (upright, upturned) = (pegs.bits(), flipped(pegs.bits()));
    let (across, turned) = (transposed(upright), transposed(upturned));
    let half_turned = transposed(flipped(across));
    [upright, upturned, across, turned, flipped(across), flipped(turned), half_turned, flipped(half_turned)]
}

/// One mask per symmetry: 0 if it preserves every pattern, else all ones.
pub fn broken_symmetries(patterns: &[Holes]) -> [u64; 8] {
    let moves_one = |symmetry: usize| patterns.iter().any(|&pegs| images(pegs)[symmetry] != pegs.bits());
    std::array::from_fn(|symmetry| if moves_one(symmetry) { u64::MAX } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bitboard::Hole;

    #[test]
    fn a_hole_on_no_axis_has_eight_images_on_the_board() {
        let mut all = images(Hole::at(2, 0).unwrap().alone());
        all.sort_unstable();
        assert!(all.is_sorted_by(|a, b| a < b) && all.iter().all(|image| image & Holes::BOARD.bits() != 0));
    }
}
