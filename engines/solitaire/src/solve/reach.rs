//! Every position that one can lead to, found 512 at a time.
//!
//! The twelve holes at the ends of the arms are the rim. No jump changes a position's class, so within a class the
//! other 21 holes leave 512 ways to fill the rim, and half of their own patterns leave none. A block holds a bit for
//! each way, and a jump takes a block to another by a mask and a shift. So 64 MB hold every position.
//!
//! With weights of 3 beside the rim and 2 further in, a jump that is not along the rim lowers the weight of the
//! block's pegs. One pass from the heaviest block to the lightest therefore finds everything.

use gamehouse_core::platform::cpu::{Cpu, Portable, with_widest_vectors};
use gamehouse_core::solve::Request;
use gamehouse_core::{Mapped, Refusal, ones, prefetch};

use super::symmetry::images;
use crate::bitboard::Holes;
use crate::{Jump, moves};

const RIM: u64 = 0x001c_0041_4141_001c;
const INNER: u64 = 0x0000_001c_1c1c_0000;
const RING: u64 = Holes::BOARD.bits() ^ RIM ^ INNER;
/// c1, d1 and a3, which the class and the other holes tell.
const IMPLIED: u64 = 0x0001_000c;
const RING_WEIGHT: u32 = 3;
const INNER_WEIGHT: u32 = 2;
const INNER_HOLES: u32 = INNER.count_ones();
const RING_HOLES: u32 = RING.count_ones();
/// The ring's last hole is told by the others, so it is left out of a block's number.
const BLOCKS: usize = 1 << (INNER_HOLES + RING_HOLES - 1);
const WORDS: usize = 8;
const WAYS: usize = WORDS * 64;
const CLASSES: usize = 16;

type Block = [u64; WORDS];

fn class(bits: u64) -> usize {
    Holes::from_bits_retain(bits).class().into()
}

/// Every subset of some holes, in the order of its packed bits.
fn subsets(holes: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0), move |&subset: &u64| {
        Some(subset.wrapping_sub(holes) & holes).filter(|&next| next != 0)
    })
}

/// The ring's pegs above the inner ones.
#[inline(always)]
fn pattern(cpu: impl Cpu, bits: u64) -> usize {
    (cpu.extract(bits, RING) << INNER_HOLES | cpu.extract(bits, INNER)) as usize
}

/// The bit of a block that stands for this filling of the rim.
#[inline(always)]
fn rim_index(cpu: impl Cpu, bits: u64) -> usize {
    cpu.extract(bits, RIM ^ IMPLIED) as usize
}

/// What a jump does to a block.
#[derive(Clone)]
#[repr(C, align(64))]
struct Transfer {
    /// By the class that the rim must have, the ways in which the jump is legal, each in the word that it goes to.
    masks: [Block; CLASSES],
    jump: Jump,
    pattern_change: usize,
    /// The jump takes this word to the first and the others along with it, and rotates the bits of each.
    first_word: usize,
    rotation: u32,
}

impl Transfer {
    fn new(jump: Jump, rims: &[Vec<u64>; CLASSES]) -> Self {
        let (mut masks, word_change) = ([[0; WORDS]; CLASSES], rim_index(Portable, jump.holes().bits()) / 64);
        for (mask, rims) in masks.iter_mut().zip(rims) {
            for (way, &rim) in rims.iter().enumerate() {
                mask[(way / 64) ^ word_change] |= u64::from(allows(jump, rim, RIM)) << (way % 64);
            }
        }
        let (holes, to) = (jump.holes().bits(), jump.to.alone().bits());
        let rotation = (rim_index(Portable, to).wrapping_sub(rim_index(Portable, holes ^ to)) % 64) as u32;
        let first_word = (rim_index(Portable, holes ^ to) / 64).wrapping_sub(rim_index(Portable, to) / 64) % WORDS;
        Self { jump, masks, pattern_change: pattern(Portable, holes), first_word, rotation }
    }

    /// The first and the second half of `from` are the same block, so that its words can be read from any start.
    #[inline(always)]
    fn apply(&self, from: &[Block; 2], rim_class: usize, to: &mut Block) {
        let from = from.as_flattened()[self.first_word % WORDS..].first_chunk().expect("a block is left");
        self.apply_to_turned(from, rim_class, to);
    }

    /// `from` begins with the word that the jump takes to the first.
    #[inline(always)]
    fn apply_to_turned(&self, from: &Block, rim_class: usize, to: &mut Block) {
        let (mut sum, mask) = (*to, &self.masks[rim_class % CLASSES]);
        for word in 0..WORDS {
            sum[word] |= (from[word] & mask[word]).rotate_left(self.rotation);
        }
        *to = sum;
    }
}

/// Where each block lies. Those that one batch takes from a pattern of the ring lie together, and so do the blocks
/// that a jump takes them to.
struct Layout([u16; 1 << INNER_HOLES]);

impl Layout {
    fn new(rims: &[Vec<u64>; CLASSES]) -> Self {
        let (mut inners, mut places) = (Vec::from_iter(subsets(INNER)), [0; _]);
        inners.sort_by_cached_key(|&pegs| (pegs.count_ones(), rims[class(pegs)].is_empty()));
        for (place, pegs) in (0..).zip(inners) {
            places[pattern(Portable, pegs)] = place;
        }
        Self(places)
    }

    #[inline(always)]
    fn place(&self, pattern: usize) -> usize {
        (pattern >> INNER_HOLES << INNER_HOLES | usize::from(self.0[pattern % self.0.len()])) % BLOCKS
    }
}

/// Whether the pegs in one part of the board leave a jump possible.
fn allows(jump: Jump, pegs: u64, part: u64) -> bool {
    pegs & jump.holes().bits() == (jump.holes() ^ jump.to.alone()).bits() & part
}

fn all_jumps() -> Vec<Jump> {
    let mut jumps = Vec::new();
    for (first, second) in
        Holes::BOARD.cells().flat_map(|first| Holes::BOARD.cells().map(move |second| (first, second)))
    {
        moves::for_each(first | second, |jump| jumps.extend((jump.from.alone() == first).then_some(jump)));
    }
    jumps
}

/// The pegs in the ring or inside it.
struct Part {
    pegs: u64,
    pattern: usize,
    class: usize,
    /// The transfers that they allow.
    allowed: u128,
}

/// The patterns of a part of the board, by their number of pegs.
fn parts(holes: u64, transfers: &[Transfer]) -> Vec<Vec<Part>> {
    let mut parts: Vec<Vec<Part>> = (0..=holes.count_ones()).map(|_| Vec::new()).collect();
    for pegs in subsets(holes) {
        let allowed =
            transfers.iter().rfold(0, |set, transfer| set << 1 | u128::from(allows(transfer.jump, pegs, holes)));
        parts[pegs.count_ones() as usize].push(Part {
            pegs,
            pattern: pattern(Portable, pegs),
            class: class(pegs),
            allowed,
        });
    }
    parts
}

/// A set of positions of one class.
pub struct Reach {
    class: usize,
    /// By their class, the ways to fill the rim. Half of the classes have none.
    rims: [Vec<u64>; CLASSES],
    layout: Layout,
    blocks: Mapped<[Block; BLOCKS]>,
}

impl Reach {
    /// The positions that `start` leads to. Those of fewer than `least_pegs` may be left out.
    pub fn of(start: Holes, least_pegs: u32, request: &Request<'_>) -> Result<Self, Refusal> {
        let mut rims: [Vec<u64>; CLASSES] = Default::default();
        for rim in subsets(RIM) {
            rims[class(rim)].resize(WAYS, 0);
            rims[class(rim)][rim_index(Portable, rim)] = rim;
        }
        let mut reach = Self { class: start.class().into(), layout: Layout::new(&rims), rims, blocks: Mapped::new()? };
        let (along_rim, others): (Vec<_>, Vec<_>) = all_jumps()
            .into_iter()
            .map(|jump| Transfer::new(jump, &reach.rims))
            .partition(|transfer| transfer.pattern_change == 0);
        let (rings, inners) = (parts(RING, &others), parts(INNER, &others));
        let (bit, blocks) = (rim_index(Portable, start.bits()), reach.blocks.get_mut());
        blocks[reach.layout.place(pattern(Portable, start.bits()))][bit / 64] = 1 << (bit % 64);

        let counts = (0..=RING_HOLES).flat_map(|ring| (0..=INNER_HOLES).map(move |inner| (ring, inner)));
        let mut counts: Vec<_> = counts.filter(|(ring, inner)| ring + inner + RIM.count_ones() >= least_pegs).collect();
        counts.sort_by_key(|(ring, inner)| std::cmp::Reverse(RING_WEIGHT * ring + INNER_WEIGHT * inner));
        let mut batch = Vec::new();
        for (ring_pegs, inner_pegs) in counts {
            request.signals.go_on()?;
            batch.clear();
            for ring in &rings[ring_pegs as usize] {
                for inner in &inners[inner_pegs as usize] {
                    let (pattern, rim_class) = (ring.pattern | inner.pattern, reach.class ^ ring.class ^ inner.class);
                    if !reach.rims[rim_class].is_empty() {
                        batch.push(Source { pattern, rim_class, allowed: ring.allowed & inner.allowed });
                    }
                }
            }
            with_widest_vectors(
                #[inline(always)]
                || spread(blocks, &reach.layout, &batch, &along_rim, &others),
            );
        }
        Ok(reach)
    }

    #[inline(always)]
    fn block(&self, pattern: usize) -> &Block {
        &self.blocks.get()[self.layout.place(pattern)]
    }

    /// Whether the set has a position of its class.
    #[inline(always)]
    pub fn contains(&self, cpu: impl Cpu, pegs: Holes) -> bool {
        let bit = rim_index(cpu, pegs.bits());
        self.block(pattern(cpu, pegs.bits()))[bit / 64 % WORDS] >> (bit % 64) & 1 == 1
    }

    /// The positions of this set whose pegs are the holes of one of `other`. Of those that an unbroken symmetry
    /// turns into each other, one is counted.
    pub fn count_opposed(&self, other: &Self, broken_symmetries: [u64; 8]) -> u64 {
        let (rings, inners, mut count) = (parts(RING, &[]), parts(INNER, &[]), 0);
        let images = |bits: u64| {
            std::iter::zip(images(Holes::from_bits_retain(bits)), broken_symmetries)
                .skip(1)
                .map(|(image, broken_symmetries)| image | broken_symmetries)
        };
        for (ring, inner) in
            rings.iter().flatten().flat_map(|ring| inners.iter().flatten().map(move |inner| (ring, inner)))
        {
            let (middle, rims) = (ring.pegs | inner.pegs, &self.rims[self.class ^ ring.class ^ inner.class]);
            if rims.is_empty() || images(middle).any(|image| image < middle) {
                continue;
            }
            let pattern = ring.pattern | inner.pattern;
            let (own, opposed) = (self.block(pattern), other.block(!pattern));
            let is_symmetric = images(middle).any(|image| image == middle);
            for word in 0..WORDS {
                let both = own[word] & opposed[WORDS - 1 - word].reverse_bits();
                let is_first = |&bit: &u32| {
                    let pegs = middle | rims[64 * word + bit as usize];
                    images(pegs).all(|image| image & !RIM != middle || image >= pegs)
                };
                count +=
                    if is_symmetric { ones(both).filter(is_first).count() as u64 } else { both.count_ones().into() };
            }
        }
        count
    }
}

/// A block that jumps are to be made from.
struct Source {
    pattern: usize,
    rim_class: usize,
    allowed: u128,
}

/// Makes every jump from some blocks.
#[inline(always)]
fn spread(
    blocks: &mut [Block; BLOCKS],
    layout: &Layout,
    sources: &[Source],
    along_rim: &[Transfer],
    others: &[Transfer],
) {
    /// The blocks whose targets are fetched from memory together, before any is written.
    const GROUP: usize = 8;
    let (mut doubled, mut jumps) = ([[[0; WORDS]; 2]; GROUP], Vec::new());
    for (number, group) in sources.chunks(GROUP).enumerate() {
        for later in sources.iter().skip((number + 1) * GROUP).take(GROUP) {
            prefetch(&blocks[layout.place(later.pattern)]);
        }
        jumps.clear();
        for (member, source) in group.iter().enumerate() {
            let mut block = blocks[layout.place(source.pattern)];
            if block == [0; WORDS] {
                continue;
            }
            // The end of an arm has room for only one jump along it, so one round of those is enough.
            for transfer in along_rim {
                if transfer.first_word == 0 {
                    transfer.apply_to_turned(&{ block }, source.rim_class, &mut block);
                } else {
                    transfer.apply(&[block; 2], source.rim_class, &mut block);
                }
            }
            (blocks[layout.place(source.pattern)], doubled[member]) = (block, [block; 2]);
            let mut rest = source.allowed;
            while rest != 0 {
                let transfer = &others[rest.trailing_zeros() as usize];
                let target = layout.place(source.pattern ^ transfer.pattern_change);
                prefetch(&blocks[target]);
                jumps.push((transfer, member, target));
                rest &= rest - 1;
            }
        }
        for &(transfer, member, target) in &jumps {
            transfer.apply(&doubled[member], group[member].rim_class, &mut blocks[target % BLOCKS]);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use gamehouse_core::Random;
    use gamehouse_core::search::Signals;

    use super::*;

    #[test]
    fn the_class_tells_the_four_holes_that_are_left_out() {
        let left_out = IMPLIED | 1 << RING.ilog2();
        assert_eq!(subsets(left_out).map(class).collect::<BTreeSet<_>>().len(), CLASSES);
        assert_eq!(subsets(RIM).map(class).collect::<BTreeSet<_>>().len(), CLASSES / 2);
    }

    #[test]
    fn it_holds_just_what_single_jumps_reach() {
        let (mut random, signals) = (Random::new(1), Signals::default());
        for _ in 0..4 {
            let start = Holes::from_bits_retain(random.bits()) & Holes::BOARD;
            let (mut reached, mut waiting) = (BTreeSet::from([start.bits()]), vec![start]);
            while let Some(pegs) = waiting.pop() {
                moves::for_each(pegs, |jump| {
                    waiting.extend(Some(pegs ^ jump.holes()).filter(|next| reached.insert(next.bits())))
                });
            }
            let reach = Reach::of(start, 0, &Request::plain(&signals)).unwrap();
            assert!(reached.iter().all(|&pegs| reach.contains(Portable, Holes::from_bits_retain(pegs))));
            assert_eq!(
                reach.blocks.get().as_flattened().iter().map(|word| word.count_ones() as usize).sum::<usize>(),
                reached.len()
            );
        }
    }
}
