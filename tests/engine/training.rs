//! Long work is never lost, mixed with another run's, or begun in vain.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::options::Options;
use gamehouse_core::search::Signals;
use gamehouse_core::train::{Assignment, Progress, Shard};
use tempfile::TempDir;

use crate::driver::{PROGRAM, Run, run_in};
use crate::formats::sample;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With ten files of chess data in `data`, which is enough to hold one out.
    fn with_data() -> Self {
        let folder = Self::new();
        std::fs::create_dir(folder.path("data")).unwrap();
        for number in 0..10 {
            folder.write(&format!("data/{number}.ghdata"), &sample("chess-1.ghdata"));
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn train(&self, line: &str) -> Run {
        run_in(self.0.path(), &format!("train {line} --threads 1"))
    }

    #[track_caller]
    fn make(&self, line: &str) -> String {
        let run = self.train(line);
        assert_eq!(run.status, 0, "{line}: {}", run.err);
        run.out + &run.err
    }

    /// Each command must be refused for its cause, and leave the file as it is.
    #[track_caller]
    fn refuses(&self, file: &str, cases: &[(&str, &str)]) {
        let before = self.read(file);
        for (line, cause) in cases {
            self.train(line).fails(1, cause);
            assert!(self.read(file) == before, "{line}");
        }
    }
}

/// Stops a training at an exact place: once it has reported progress so many times.
struct Interrupter {
    signals: Signals,
    reports_left: AtomicU32,
}

impl Progress for Interrupter {
    fn begin(&self, _stage: &str, _total: u64) {}
    fn note(&self, _line: &str) {}

    fn advance(&self, _steps: u64) {
        if self.reports_left.fetch_sub(1, Relaxed) == 1 {
            self.signals.stop();
        }
    }
}

fn interrupt_after(reports: u32, game: &str, what: &str, settings: &[(&str, &str)], inputs: &[PathBuf], out: &Path) {
    let trainings = gamehouse::find_game(game).unwrap().about.trainings;
    let training = trainings.iter().find(|training| training.name == what).unwrap();
    let mut options = Options::default();
    for (name, value) in settings {
        options.set(training.options.iter().find(|option| option.is_named(name)).unwrap(), value).unwrap();
    }
    let progress = &Interrupter { signals: Signals::default(), reports_left: AtomicU32::new(reports) };
    let (options, shard, signals) = (&options, Shard::WHOLE, &progress.signals);
    let assignment =
        Assignment { game, options, inputs, out, seed: 1, shard, threads: 1, teacher: None, progress, signals };
    assert_eq!((training.run)(&assignment).unwrap_err().to_string(), "stopped");
}

#[test]
fn a_chess_net_resumes_within_a_pass_and_only_under_its_own_settings() {
    let folder = Folder::with_data();
    for number in 10..80 {
        folder.write(&format!("data/{number}.ghdata"), &sample("chess-1.ghdata"));
    }
    folder.write("old.net", &sample("chess-1.net.zlib"));
    // Eighty files are read, and a pass has two batches.
    interrupt_after(83, "chess", "net", &[("Passes", "3")], &[folder.path("data")], &folder.path("a"));
    folder.refuses(
        "a.checkpoint",
        &[
            ("net data --out a", "Passes 3, not 12"),
            ("net data --out a -o Passes=3 --seed 2", "--seed 1, not 2"),
            ("net data --out a -o Passes=3 -o Rate=50", "Rate 2000, not 50"),
            ("net data --out a -o Passes=3 -o Width=256", "Width 512, not 256"),
            ("net data old.net --out a -o Passes=3", "no setting of starting net"),
            ("net data/0.ghdata --out a -o Passes=3", "data of 9600 positions"),
            ("net --game ludo --out a", "--game chess, not ludo"),
            ("wdl --out a", "training net, not wdl"),
        ],
    );
    let (resumed, whole) = (folder.make("net data --out a -o Passes=3"), folder.make("net data --out b -o Passes=3"));
    assert_eq!(resumed.lines().next(), whole.lines().nth(1));
    assert!(folder.read("a") == folder.read("b") && !folder.path("a.checkpoint").exists());
}

#[test]
fn a_net_that_teaches_itself_resumes_at_its_round_and_only_under_its_own_settings() {
    let folder = Folder::new();
    folder.write("old.net", &sample("mancala-1.net.zlib"));
    interrupt_after(1, "mancala", "net", &[("Rounds", "2")], &[], &folder.path("a"));
    folder.refuses(
        "a.checkpoint",
        &[
            ("net -g mancala --out a", "Rounds 2, not 250"),
            ("net -g mancala --out a -o Rounds=2 --seed 7", "--seed 1, not 7"),
            ("net -g mancala old.net --out a -o Rounds=2", "starting net none, not"),
        ],
    );
    folder.make("net -g mancala --out a -o Rounds=2");
    folder.make("net -g mancala --out b -o Rounds=2");
    assert!(folder.read("a") == folder.read("b"));
}

#[test]
fn a_checkpoint_that_cannot_be_read_is_left_alone() {
    let (folder, sound) = (Folder::new(), sample("mancala-3.checkpoint.zlib"));
    let newer = [&sound[..8], &[4], &sound[9..]].concat();
    for (bytes, cause) in [(&sound[..999], "cut short"), (&newer[..], "version 4"), (b"notes", "not a training")] {
        folder.write("a.checkpoint", bytes);
        folder.refuses("a.checkpoint", &[("net -g mancala -o Rounds=1 --out a", cause)]);
    }
}

#[test]
fn nets_resume_from_checkpoints_of_versions_2_and_3() {
    // Each is of a finished run whose weights are all zero.
    for (name, line, other, cause) in [
        ("mancala-2", "net -g mancala -o Rounds=1 --out a", "net -g mancala --out a", "Rounds"),
        ("mancala-3", "net -g mancala -o Rounds=1 --out a", "net -g mancala --out a", "Rounds 1, not 250"),
        ("chess-2", "net data -o Passes=10000 --out a", "net data --out a", "Passes"),
        ("chess-3", "net data -o Passes=10000 -o Plain=true --out a", "net data --out a", "Passes 10000, not 12"),
    ] {
        let folder = Folder::with_data();
        folder.write("a.checkpoint", &sample(&format!("{name}.checkpoint.zlib")));
        folder.refuses("a.checkpoint", &[(other, cause), ("openings --out a", "training net")]);
        folder.make(line);
        let net = folder.read("a");
        assert!(net[28..net.len() - 4].iter().all(|&byte| byte == 0), "{name}");
    }
}

#[test]
fn openings_and_games_are_taken_from_checkpoints_of_version_3() {
    // No search of so many nodes ends, so the results can only have come from the files.
    let folder = Folder::new();
    folder.write("a.checkpoint", &sample("openings-3.checkpoint"));
    assert!(folder.make("openings -o Plies=1 -o Count=3 -o Nodes=1000000000000 --out a").contains("with 3 openings"));
    folder.write("b.checkpoint", &sample("wdl-3.checkpoint"));
    assert!(folder.make("wdl -o Games=2 -o Nodes=1000000000000 --out b").contains("from 3 positions of 2 games"));
}

#[test]
fn the_wdl_model_resumes_from_its_finished_games() {
    let folder = Folder::new();
    interrupt_after(2, "chess", "wdl", &[("Games", "4"), ("Nodes", "200")], &[], &folder.path("a"));
    assert!(folder.read("a.checkpoint").len() > 200);
    folder.refuses("a.checkpoint", &[("wdl -o Games=4 --out a", "Nodes 200, not 5000")]);
    let [resumed, whole] = ["a", "b"].map(|out| folder.make(&format!("wdl -o Games=4 -o Nodes=200 --out {out}")));
    assert_eq!(resumed.replace("made a", "made b"), whole);
    assert!(!folder.path("a.checkpoint").exists());
}

#[test]
fn a_table_build_goes_on_from_its_finished_materials() {
    let folder = Folder::new();
    let build = |slices, out| interrupt_after(slices, "checkers", "small-tables", &[], &[], &folder.path(out));
    // The second slice comes with its mirror, so each of these adds three.
    let sizes = [2, 3].map(|slices| {
        build(slices, "a");
        folder.read("a.checkpoint").len()
    });
    assert!(sizes[1] > sizes[0], "{sizes:?}");
    build(6, "b");
    assert!(folder.read("a.checkpoint") == folder.read("b.checkpoint"));
    folder.make("small-tables --game checkers --out a");
    assert!(folder.read("a") == include_bytes!("../../engines/checkers/data/small.tables"));
}

/// Presses Ctrl-C soon after the training has begun, and returns its last words.
#[cfg(unix)]
fn press_ctrl_c(folder: &Folder, line: &str) -> String {
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    let mut command = Command::new(PROGRAM);
    command.arg("train").args(line.split(' ')).args(["--threads", "1", "--out", "a"]);
    let mut child = command.current_dir(folder.0.path()).stderr(Stdio::piped()).spawn().unwrap();
    let comes_true = |condition: &mut dyn FnMut() -> bool| {
        let started = Instant::now();
        while !condition() && started.elapsed() < crate::driver::PATIENCE {
            std::thread::sleep(Duration::from_millis(5));
        }
    };
    comes_true(&mut || folder.path("a.checkpoint").exists());
    std::thread::sleep(Duration::from_millis(50));
    Command::new("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status().unwrap();
    comes_true(&mut || child.try_wait().unwrap().is_some());
    let _ = child.kill();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_search_under_way() {
    for line in ["openings -o Nodes=1000000000000", "wdl -o Nodes=1000000000000"] {
        let folder = Folder::new();
        assert!(press_ctrl_c(&folder, line).contains("interrupted; the same command goes on from a.checkpoint"));
        assert!(!folder.path("a").exists());
    }
}

#[cfg(unix)]
#[test]
fn an_opening_set_resumes_to_the_same_file() {
    let (folder, line) = (Folder::new(), "openings -o Count=100 -o Plies=3 -o Nodes=4000");
    press_ctrl_c(&folder, line);
    folder.refuses(
        "a.checkpoint",
        &[
            (&format!("{line} -o Margin=5 --out a"), "Margin 60, not 5"),
            (&format!("{line} -o EnPassant=false --out a"), "EnPassant true, not false"),
            (&format!("{line} --shard 2/3 --out a"), "--shard 1/1, not 2/3"),
        ],
    );
    folder.make(&format!("{line} --out a"));
    folder.make(&format!("{line} --out b"));
    assert!(folder.read("a") == folder.read("b") && !folder.path("a.checkpoint").exists());
}

#[test]
fn data_of_another_teacher_or_size_is_refused_and_damaged_data_is_made_again() {
    let (folder, file) = (Folder::new(), "d/1-000000.ghdata");
    let data = format!("data --out d -o Files=1 --teacher '{PROGRAM}'");
    folder.make(&format!("{data} -o Positions=50"));
    folder.refuses(
        file,
        &[
            (&format!("{data} -o Positions=60"), "Positions 50, not 60"),
            (&format!("{data} -o Positions=60 --seed 2"), "Positions 50, not 60"),
            (&format!("{data} -o Positions=50 --teacher-go 'depth 2'"), "go depth 1\", not"),
            ("data --out d -o Files=1 -o Positions=50", "the teacher"),
        ],
    );
    let sound = folder.read(file);
    folder.write(file, &sound[..100]);
    assert!(folder.make(&format!("{data} -o Positions=50")).contains("made 1 files"));
    assert!(folder.read(file) == sound);
}

#[test]
fn a_book_grows_only_under_its_own_settings() {
    let folder = Folder::new();
    folder.write("new", &sample("book-2.txt"));
    folder.refuses(
        "new",
        &[
            ("book -g checkers --out new", "Nodes 100, not 3000000"),
            ("book -g mancala --out new", "--game checkers, not mancala"),
        ],
    );
    assert!(folder.make("book -g checkers -o Nodes=100 -o Positions=4 --out new").contains("with 4 positions"));
    let (old, new) = (String::from_utf8(sample("book-2.txt")).unwrap(), String::from_utf8(folder.read("new")).unwrap());
    assert!(old.lines().skip(1).all(|line| new.contains(line.split('|').next().unwrap())), "{new}");

    folder.write("old", &sample("book-1.txt"));
    folder.refuses("old", &[("book -g mancala --out old", "another --game")]);
    assert!(folder.make("book -g checkers -o Positions=3 --out old").contains("names no settings"));
    for positions in [4, 5] {
        let made = folder.make(&format!("book -g checkers -o Nodes=100 -o Positions={positions} --out old"));
        assert!(made.contains(&format!("with {positions} positions")), "{made}");
    }
}

#[test]
fn a_book_is_the_same_however_it_is_stopped_or_shared_out() {
    let (folder, flags) = (Folder::new(), "book -g checkers -o Nodes=100 -o Positions=300");
    interrupt_after(251, "checkers", "book", &[("Nodes", "100"), ("Positions", "300")], &[], &folder.path("a"));
    folder.make(&format!("{flags} --out a"));
    assert_eq!(run_in(folder.0.path(), &format!("train {flags} --out b --threads 2")).status, 0);
    assert!(folder.read("a") == folder.read("b"));
    assert!(
        run_in(folder.0.path(), "analyse -g checkers --nodes 9 -o OwnBook=true -o BookFile=a").out.contains("Book")
    );
}

#[test]
fn every_training_checks_its_output_first() {
    // At their full sizes most would outlast the driver's patience.
    let folder = Folder::with_data();
    folder.write("file", b"");
    for game in gamehouse::GAMES.iter() {
        for what in game.about.trainings.iter().map(|training| training.name).chain(["openings"]) {
            let makes_folder = ["data", "tables"].contains(&what);
            for out in if makes_folder { ["file/x", "file"] } else { ["nosuch/x", "data"] } {
                folder.train(&format!("{what} --game {} --out {out}", game.about.name)).fails(1, &format!("{out}: "));
            }
        }
    }
}

#[test]
fn a_cache_that_cannot_be_written_gets_one_note() {
    let folder = Folder::new();
    folder.write("cache", b"");
    let run = run_in(folder.0.path(), "solve --game checkers --position B:WK1:BK29,K30,K31,K32");
    assert_eq!((run.status, (run.out + &run.err).matches("the cache cannot be written").count()), (0, 1));
}

#[test]
fn a_chess_net_goes_on_from_a_net_among_its_inputs() {
    let folder = Folder::with_data();
    let old = sample("chess-1.net.zlib");
    folder.write("old.net", &old);
    folder.write("twin.net", &old);
    // One step of a millionth is lost in rounding, so the weights come out as they went in.
    assert!(folder.make("net data old.net -o Passes=1 -o Rate=1 --out same").contains("the starting net: held out"));
    assert!(folder.read("same") == old);
    folder.make("net old.net data -o Passes=5 -o Rate=2000 --out moved");
    assert!(folder.read("moved") != old);
    folder.train("net data old.net twin.net --out x").fails(1, "a second net");
    folder.train("net old.net --out x").fails(1, "no training data");
}

#[test]
fn the_held_out_file_is_not_learnt_from() {
    let folder = Folder::with_data();
    folder.make("net data -o Passes=2 --out a");
    folder.make(&format!("data --out other -o Files=1 -o Positions=120 --teacher '{PROGRAM}'"));
    folder.write("data/9.ghdata", &folder.read("other/1-000000.ghdata"));
    folder.make("net data -o Passes=2 --out b");
    assert!(folder.read("a") == folder.read("b"));
}

#[test]
fn a_chess_net_has_the_sizes_asked_for_and_can_only_grow() {
    let folder = Folder::with_data();
    folder.write("old.net", &sample("chess-1.net.zlib"));
    folder.make("net data -o Passes=1 -o Width=256 -o KingBuckets=2 --out small");
    folder.make("net data small -o Passes=1 --out same");
    folder.make("net data small -o Passes=1 -o KingBuckets=4 --out large");
    let size = |name: &str| folder.read(name).len();
    assert_eq!((size("same"), size("large")), (size("small"), size("small") + 2 * 768 * 256 * 2));
    for (line, cause) in [
        ("net data -o Width=300", "a multiple of 256, not 300"),
        ("net data large -o KingBuckets=2", "not shrink"),
        ("net data old.net -o Width=768", "a plain net"),
        ("net data small -o Plain=true", "cannot go on from a layered one"),
    ] {
        folder.train(&format!("{line} --out x")).fails(1, cause);
    }
}

/// A net in Stockfish's format that sees only pawns, at 4,800 each, which is 100 centipawns.
fn pawn_counting_net() -> Vec<u8> {
    const INPUTS: usize = 32 * 11 * 64;
    let packed = |bytes: &[u8]| [b"COMPRESSED_LEB128", &(bytes.len() as u32).to_le_bytes()[..], bytes].concat();
    let (plus, minus, zero): (&[u8], &[u8], &[u8]) = (&[0xc0, 0x25], &[0xc0, 0x5a], &[0]);
    let values = (0..INPUTS).flat_map(|input| [plus, minus].get(input / 64 % 11).unwrap_or(&zero).repeat(8));
    let head = vec![0; 4 + 16 * (4 + 256) + 32 * (4 + 32) + 4 + 32];
    let header = [0x7af3_2f20u32, 0, 0, 0].map(u32::to_le_bytes).concat();
    [header, packed(&[0; 256]), packed(&vec![0; INPUTS * 256]), packed(&Vec::from_iter(values)), head.repeat(8)]
        .concat()
}

#[test]
fn a_stockfish_net_labels_data() {
    let (folder, net) = (Folder::new(), pawn_counting_net());
    folder.write("pawns.nnue", &net);
    folder.make("data pawns.nnue -o Files=1 -o Positions=2000 --out d");
    let file = folder.read("d/1-000000.ghdata");
    let samples = file[12..file.len() - 4].strip_prefix(b"the Stockfish net pawns.nnue\n").unwrap();
    let mut leads = std::collections::BTreeSet::new();
    for sample in samples.as_chunks::<26>().0 {
        let pieces = u64::from_le_bytes(*sample.first_chunk().unwrap()).count_ones() as usize;
        let codes = (0..pieces).map(|index| sample[8 + index / 2] >> (index % 2 * 4) & 15);
        let lead: i16 = codes.map(|code| i16::from(code == 0) - i16::from(code == 8)).sum();
        assert_eq!(i16::from_le_bytes([sample[24], sample[25]]), 100 * lead);
        leads.insert(lead);
    }
    assert!(samples.len() == 2000 * 26 && leads.len() >= 3);

    folder.write("short.nnue", &net[..net.len() - 1]);
    folder.train("data short.nnue --out e").fails(1, "short.nnue: not a whole net of Stockfish");
    folder.train(&format!("data pawns.nnue --teacher '{PROGRAM}' --out e")).fails(1, "one labeller");
}

#[test]
fn a_plain_net_is_grown_unless_plain_is_asked_for() {
    let folder = Folder::new();
    let inputs = |net: &str| u32::from_le_bytes(folder.read(net)[12..16].try_into().unwrap());
    folder.write("old.net", &sample("checkers-1.net.zlib"));
    folder.make("net old.net --game checkers -o Rounds=1 -o Depth=1 --out grown");
    folder.make("net old.net --game checkers -o Rounds=1 -o Depth=1 -o Plain=true --out plain");
    assert_eq!(["old.net", "plain", "grown"].map(inputs), [219, 219, 639]);
    folder
        .train("net grown --game checkers -o Plain=true --out back")
        .fails(1, "cannot go on from one of the later shape");
}

#[test]
fn a_rolled_out_match_equity_table_resumes_and_loads() {
    let folder = Folder::new();
    interrupt_after(1, "backgammon", "match-equity", &[("Length", "2"), ("Error", "100000")], &[], &folder.path("a"));
    for out in ["a", "b"] {
        folder.make(&format!("match-equity --game backgammon -o Length=2 -o Error=100000 --out {out}"));
    }
    assert_eq!(folder.read("a"), folder.read("b"));
    let shown = run_in(folder.0.path(), "match-equity -o MatchEquityFile=a -o MatchLength=2 --json").json();
    // Published tables give the leader 67.7% in the Crawford game.
    assert!((shown["before_crawford"][0][1].as_f64().unwrap() - 0.677).abs() < 0.01, "{shown}");
}
