//! A deep net on a toy: is the first of two numbers the greater?

use std::path::Path;
use std::sync::Arc;

use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::search::Signals;
use gamehouse_core::train::{Assignment, Shard};
use gamehouse_core::{Random, Refusal, mix};
use gamehouse_nn::trainer::{Course, DeepExample, DeepLearner, Learner, SOAP, self_play_with};
use gamehouse_nn::{Active, DeepNet, DeepShape, MAX_OUTPUTS, NetFile, Weights, climb, logistic};

const SHAPE: DeepShape = DeepShape { ladders: &[5, 5], width: 256, importance: &[1.0, 1.0] };

const PLAIN: OptionSpec = OptionSpec::flag("Plain", false, "");

struct Toy(DeepNet<256>);

impl NetFile for Toy {
    const FORMAT: Format = Format { magic: *b"GH-TEST-", version: 1, what: "a toy" };

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        DeepNet::read(&SHAPE, weights).map(Self)
    }

    fn embedded() -> &'static Self {
        unreachable!("the test names its file")
    }
}

const WIDE_SHAPE: DeepShape = DeepShape { width: 512, ..SHAPE };

struct Wide(DeepNet<512>);

impl NetFile for Wide {
    const FORMAT: Format = Toy::FORMAT;

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        DeepNet::read(&WIDE_SHAPE, weights).map(Self)
    }

    fn embedded() -> &'static Self {
        unreachable!("the test makes it")
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Pair([u32; 2]);

impl DeepExample for Pair {
    fn encode(&self) -> (Active, [f32; MAX_OUTPUTS]) {
        let (mut active, mut targets) = (Active::new(), [0.3; MAX_OUTPUTS]);
        climb(&mut active, 0, [5, 5], self.0);
        targets[0] = if self.0[0] > self.0[1] { 0.9 } else { 0.1 };
        (active, targets)
    }
}

/// Trains, and is interrupted once it is that far.
fn train(out: &Path, (option, value): (OptionSpec, &str), stops_at: f32) -> Result<String, Refusal> {
    let (options, signals, progress) = (&mut Options::default(), &Signals::default(), &());
    options.set(&option, value)?;
    let (game, shard) = ("toy", Shard::WHOLE);
    let assignment =
        Assignment { game, options, inputs: &[], out, seed: 1, shard, threads: 2, teacher: None, progress, signals };
    let course = Course { rounds: 60, games_per_round: 4, batches_per_round: 6, window: 1000 };
    let mut learner = DeepLearner::for_assignment(&SHAPE, &assignment, &mut Random::new(1));
    self_play_with(&assignment, course, &[PLAIN], &mut [&mut learner], |_: &Arc<Toy>, done, random| {
        if done >= stops_at {
            signals.stop();
        }
        Ok((0..50).map(|_| Pair([(); 2].map(|()| random.below(6) as u32))).collect())
    })
}

#[test]
fn the_integer_net_learns_and_an_interruption_changes_nothing() {
    learns_and_resumes("false", "true");
}

#[test]
fn so_it_does_by_soap() {
    learns_and_resumes("true", "false");
}

#[test]
fn a_checkpoint_of_version_2_is_saved_again_as_plain() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("net");
    let checkpoint = out.with_extension("checkpoint");
    assert!(train(&out, (PLAIN, "false"), 0.0).is_err());
    let format = Format { magic: *b"GHTRAIN-", version: 3, what: "a checkpoint" };
    let bytes = std::fs::read(&checkpoint).unwrap();
    let contents = format.open(&bytes).unwrap();
    let state = &contents[contents.windows(2).position(|pair| pair == b"\n\n").unwrap() + 2..];
    let run_key = mix([1, u64::from_le_bytes(Toy::FORMAT.magic), 60]).to_le_bytes();
    std::fs::write(&checkpoint, Format { version: 2, ..format }.seal(&[&run_key, state])).unwrap();

    let error = |plain| train(&out, (PLAIN, plain), 0.0).unwrap_err().to_string();
    assert_eq!(error("false"), "stopped");
    assert!(error("false").contains("Plain true, not false"));
    assert_eq!(error("true"), "stopped");
}

fn learns_and_resumes(soap: &str, otherwise: &str) {
    let (soap, otherwise) = ((SOAP, soap), (SOAP, otherwise));
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole", "resumed"].map(|name| folder.path().join(name));
    train(&whole, soap, 1.0).unwrap();
    assert!(train(&resumed, soap, 0.88).is_err() && resumed.with_extension("checkpoint").exists());
    assert!(train(&resumed, otherwise, 1.0).unwrap_err().to_string().contains("Soap"));
    train(&resumed, soap, 1.0).unwrap();
    let bytes = std::fs::read(whole).unwrap();
    assert!(bytes == std::fs::read(resumed).unwrap());

    let contents = Toy::FORMAT.open(&bytes).unwrap();
    let adopted = |shape| {
        let mut heir = DeepLearner::new(shape, 1, &mut Random::new(2));
        Learner::<Pair>::adopt(&mut heir, &mut contents.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)));
        Learner::<Pair>::to_integers(&mut heir)
    };
    assert!(adopted(&SHAPE) == contents);
    let Wide(wide) = Wide::open(&Toy::FORMAT.seal(&[&adopted(&WIDE_SHAPE)])).unwrap();

    let Toy(net) = Toy::open(&bytes).unwrap();
    for pair in [[5, 0], [4, 1], [0, 5], [1, 4]] {
        let (active, targets) = Pair(pair).encode();
        assert_eq!(wide.outputs(&active), net.outputs(&active));
        let outputs = net.outputs(&active).map(logistic);
        assert!(
            (outputs[0] - targets[0]).abs() < 0.2 && (outputs[1] - targets[1]).abs() < 0.1,
            "{pair:?}: {outputs:?}"
        );
    }
    assert!(Toy::open(&bytes[..bytes.len() - 1]).is_err());
}
