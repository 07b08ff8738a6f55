//! A batch of examples, arranged for the sweeps.

use crate::LayeredShape;
use crate::kernels::BLOCK;
use crate::trainer::{Encoded, MAX_ACTIVE};

/// The slopes of this many views stay in the processor's second cache while every input reads them.
pub const GROUP: usize = 1024;

/// Some views that read the same bucket's rows.
#[derive(Default)]
pub struct Group {
    /// For each view, its place among the batch's accumulators and its number of inputs.
    pub views: Vec<(u32, u32)>,
    /// The inputs of each view in turn.
    pub inputs: Vec<u16>,
    /// For each input in turn, the views that have it, as indexes into `views`.
    pub users: Vec<u16>,
    /// Each input that is used, and how many views have it.
    pub counts: Vec<(u16, u16)>,
}

/// Examples have slots in order of head. Each head's begin on a whole block.
#[derive(Default)]
pub struct Batch {
    pub buckets: Vec<Vec<Group>>,
    /// By head.
    pub targets: Vec<Vec<f32>>,
}

impl Batch {
    pub fn slots(&self) -> usize {
        self.targets.iter().map(|targets| targets.len().next_multiple_of(BLOCK)).sum()
    }

    pub fn arrange(&mut self, shape: &LayeredShape, examples: &[Encoded]) {
        self.buckets.resize_with(shape.buckets, Vec::new);
        self.targets.resize_with(shape.heads, Vec::new);
        self.targets.iter_mut().for_each(Vec::clear);
        self.buckets.iter_mut().for_each(Vec::clear);
        // Neighbours with equally many inputs make loops that the processor predicts.
        let mut alike = vec![Vec::new(); shape.heads * (MAX_ACTIVE + 1)];
        for example in examples {
            alike[example.head * (MAX_ACTIVE + 1) + example.count].push(example);
        }
        let mut slot = 0usize;
        for example in alike.into_iter().flatten() {
            if self.targets[example.head].is_empty() {
                slot = slot.next_multiple_of(BLOCK);
            }
            self.targets[example.head].push(example.target);
            for view in 0..2 {
                let groups = &mut self.buckets[shape.bucket(example.zones[view].into())];
                if groups.last().is_none_or(|group| group.views.len() == GROUP) {
                    groups.push(Group { inputs: Vec::with_capacity(GROUP * MAX_ACTIVE), ..Group::default() });
                }
                let group = groups.last_mut().expect("there is one now");
                group.views.push(((2 * slot + view) as u32, example.count as u32));
                // A copy of fixed length is much quicker.
                group.inputs.extend_from_slice(&example.active[view]);
                group.inputs.truncate(group.inputs.len() - MAX_ACTIVE + example.count);
            }
            slot += 1;
        }
        self.buckets.iter_mut().flatten().for_each(|group| group.find_users(shape.inputs));
    }
}

impl Group {
    /// A counting sort of the views by input.
    fn find_users(&mut self, inputs: usize) {
        let mut next = vec![0; inputs];
        self.inputs.iter().for_each(|&input| next[usize::from(input)] += 1);
        let mut start = 0;
        for (input, count) in next.iter_mut().enumerate() {
            if *count > 0 {
                self.counts.push((input as u16, *count as u16));
            }
            start += std::mem::replace(count, start);
        }
        let (mut users, mut unread) = (vec![0; self.inputs.len()], &self.inputs[..]);
        for (view, &(_, count)) in self.views.iter().enumerate() {
            let (active, rest) = unread.split_at(count as usize);
            for &input in active {
                let place = &mut next[usize::from(input)];
                users[*place as usize] = view as u16;
                *place += 1u32;
            }
            unread = rest;
        }
        self.users = users;
    }
}
