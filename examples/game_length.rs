//! Prints the mean number of plies, rolls included, in a game of uniformly random moves.
//!
//! `cargo run --example game_length -- backgammon Cube=false`

use gamehouse::{Random, Refusal};

const GAMES: u32 = 2000;

fn main() -> Result<(), Refusal> {
    let mut arguments = std::env::args().skip(1);
    let mut board = gamehouse::find_game(&arguments.next().ok_or("name a game")?)?.engine();
    for option in arguments {
        let (name, value) = option.split_once('=').ok_or("an option is NAME=VALUE")?;
        board.set(name, value)?;
    }
    let (mut random, mut plies) = (Random::new(1), 0);
    for _ in 0..GAMES {
        board.set_position(None, &[])?;
        while let Some(token) = board.random_move(&mut random) {
            board.play(&token)?;
            plies += 1;
        }
    }
    println!("{:.1}", f64::from(plies) / f64::from(GAMES));
    Ok(())
}
