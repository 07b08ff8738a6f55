//! A layered net on a toy: how far apart are the numbers of two views, and which way round in each zone?

use std::path::Path;

use gamehouse_core::Random;
use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::options::Options;
use gamehouse_core::search::Signals;
use gamehouse_core::train::{Assignment, Shard};
use gamehouse_nn::trainer::{Dataset, Design, Encoded, Example, Origin, Schedule, fit, sigmoid};
use gamehouse_nn::{Kernels, LayeredNet, LayeredShape, NetFile, Weights};

const SHAPE: LayeredShape = LayeredShape { inputs: 8, buckets: 2, width: 256, heads: 2 };
const HELD_OUT: usize = 200;

struct Toy(LayeredNet);

impl NetFile for Toy {
    const FORMAT: Format = Format { magic: *b"GH-TEST-", version: 1, what: "a toy" };

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        LayeredNet::read(SHAPE.inputs, SHAPE.heads, weights).map(Self)
    }

    fn embedded() -> &'static Self {
        unreachable!("the test names its file")
    }
}

#[derive(Clone, Copy)]
struct Case {
    numbers: [u16; 2],
    zone: u8,
    head: usize,
}

impl Example for Case {
    fn encode(&self) -> Encoded {
        let gap = f32::from(self.numbers[0].abs_diff(self.numbers[1])) / 4.0 - self.head as f32;
        let target = sigmoid(if self.zone < 4 { gap } else { -gap });
        let mut encoded = Encoded { count: 1, zones: [self.zone, 0], head: self.head, target, ..Encoded::default() };
        [encoded.active[0][0], encoded.active[1][0]] = self.numbers;
        encoded
    }
}

fn cases() -> Vec<Case> {
    let mut random = Random::new(1);
    let mut below = |bound: usize| random.below(bound);
    (0..1001)
        .map(|_| Case { numbers: [below(8) as u16, below(8) as u16], zone: below(8) as u8, head: below(2) })
        .collect()
}

/// The held-out error, and the net.
fn train(out: &Path, shape: LayeredShape, threads: usize, schedule: &Schedule) -> (f64, Vec<u8>) {
    let (options, signals, progress) = (&Options::default(), &Signals::default(), &());
    let (game, shard) = ("toy", Shard::WHOLE);
    let assignment =
        Assignment { game, options, inputs: &[], out, seed: 1, shard, threads, teacher: None, progress, signals };
    let data = Dataset { examples: &mut cases(), unrelated: HELD_OUT, checksum: 0 };
    (fit(&assignment, Toy::FORMAT, Design::Layered(shape), data, schedule).unwrap(), std::fs::read(out).unwrap())
}

/// What the net in integers says of each held-out case, and what it should.
fn answers(file: &[u8]) -> Vec<(f32, f32)> {
    let (Toy(net), kernels) = (Toy::open(file).unwrap(), Kernels::default());
    let answer = |case: &Case| {
        let (encoded, shape) = (case.encode(), net.shape());
        let [first, second] = [0, 1].map(|view| {
            let row = shape.bucket(encoded.zones[view].into()) * shape.inputs + usize::from(encoded.active[view][0]);
            let mut sums = net.biases().to_vec();
            kernels.adjust(&mut sums, &[&net.rows()[row * shape.width..][..shape.width]], &[]);
            sums
        });
        (sigmoid(net.output(kernels, [&first, &second], case.head, 1000) as f32 / 1000.0), encoded.target)
    };
    cases().iter().rev().take(HELD_OUT).map(answer).collect()
}

#[test]
fn the_integer_net_learns_and_grows_without_change() {
    let folder = tempfile::tempdir().unwrap();
    let (small, large) = (folder.path().join("small"), folder.path().join("large"));
    let (error, net) = train(&small, SHAPE, 1, &Schedule { passes: 200, first_rate: Some(0.005), origin: None });
    let squares: f32 = answers(&net).iter().map(|(found, target)| (found - target).powi(2)).sum();
    assert!(error < 0.001 && squares / (HELD_OUT as f32) < 0.001, "{error}, {squares}");

    let unmoved = Schedule { passes: 1, first_rate: Some(1e-9), origin: Some(Origin::read::<Toy>(&small).unwrap()) };
    let (_, grown) = train(&large, LayeredShape { buckets: 8, width: 512, ..SHAPE }, 1, &unmoved);
    assert!(grown.len() > 2 * net.len());
    assert_eq!(answers(&grown), answers(&net));
}

#[test]
fn the_threads_do_not_change_the_net() {
    let (folder, schedule) = (tempfile::tempdir().unwrap(), Schedule { passes: 5, first_rate: None, origin: None });
    assert!(
        train(&folder.path().join("a"), SHAPE, 1, &schedule) == train(&folder.path().join("b"), SHAPE, 3, &schedule)
    );
}
