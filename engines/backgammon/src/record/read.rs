//! Reading a match file. Columns vary between programs, so only a lone action's is looked at.

use gamehouse_core::formats::transcript::{Leg, Ply, Transcript};
use gamehouse_core::{Game, Player, Quoted, Refusal, Scores, number};

use super::RIGHT_COLUMN;
use crate::position::{MAX_MATCH_LENGTH, Phase, Terms};
use crate::{Backgammon, JACOBY, MATCH_LENGTH, Position};

const GAME: Backgammon = Backgammon::STANDARD;

pub fn read(lines: &[String]) -> Result<Transcript, (usize, Refusal)> {
    let mut reader = Reader::default();
    for (number, line) in (1..).zip(lines) {
        reader.take(&line.replace('\t', "        "), number).map_err(|cause| (number, cause))?;
    }
    if reader.transcript.legs.is_empty() {
        return Err((lines.len(), "there is no line `Game 1`, so it is no match file".into()));
    }
    Ok(reader.transcript)
}

#[derive(Default)]
struct Reader {
    transcript: Transcript,
    length: u8,
    jacoby: bool,
    has_had_crawford: bool,
    /// None until a game's line of names and scores has come.
    position: Option<Position>,
}

impl Reader {
    fn take(&mut self, line: &str, line_number: usize) -> Result<(), Refusal> {
        let lower_case = line.to_ascii_lowercase();
        let words: Vec<&str> = lower_case.split_whitespace().collect();
        match words[..] {
            [] => {}
            [first, ..] if first.starts_with([';', '#']) => self.take_tag(line),
            [length, "point", "match", ..] if self.transcript.legs.is_empty() => {
                self.length = number(length, ..=MAX_MATCH_LENGTH).ok_or("a match is to 64 points at most")?;
                self.transcript.options.push((MATCH_LENGTH.name.to_owned(), length.to_owned()));
            }
            ["game", count] if number::<u32>(count, ..).is_some() => {
                self.transcript.legs.push(Leg::default());
                self.position = None;
            }
            _ if self.transcript.legs.last().is_none_or(|leg| leg.fault.is_some()) => {}
            _ => {
                let outcome = if self.position.is_none() {
                    self.take_scores(line)
                } else {
                    self.take_row(&lower_case, line_number)
                };
                self.leg().fault = outcome.err().map(|cause| (line_number, cause.to_string()));
            }
        }
        Ok(())
    }

    fn leg(&mut self) -> &mut Leg {
        self.transcript.legs.last_mut().expect("a game has begun")
    }

    fn take_tag(&mut self, line: &str) {
        let tag = line.split_once('[').and_then(|(_, rest)| rest.trim_end().strip_suffix("\"]")?.split_once(" \""));
        if let Some((name, value)) = tag.filter(|_| self.transcript.legs.is_empty()) {
            if name.eq_ignore_ascii_case(JACOBY.name) && value.eq_ignore_ascii_case("on") {
                self.jacoby = true;
                self.transcript.options.push((JACOBY.name.to_owned(), true.to_string()));
            }
            self.transcript.tags.push((name.to_owned(), value.to_owned()));
        }
    }

    fn take_scores(&mut self, line: &str) -> Result<(), Refusal> {
        let parse = || {
            let [left, middle, last] = line.split(':').map(str::trim).collect::<Vec<_>>()[..] else { return None };
            let (first, right) = middle.split_once(' ')?;
            Some(([left, right.trim()], [number(first, ..1 << 15)?, number(last, ..1 << 15)?]))
        };
        let (names, scores) = parse().ok_or_else(|| {
            format!("a game begins with `NAME : SCORE  NAME : SCORE`, not {}", Quoted::from(line.trim()))
        })?;
        self.transcript.names = names.map(str::to_owned).into();
        let is_close = self.length > 1 && scores.contains(&(u16::from(self.length) - 1)) && scores[0] != scores[1];
        let is_crawford = is_close && !std::mem::replace(&mut self.has_had_crawford, true);
        let scores = if self.length == 0 { [0; 2] } else { scores };
        let start = GAME.spell_position(&Position::start(
            GAME.start_board(),
            Terms { scores, is_crawford, ..Terms::new(self.length, self.jacoby) },
        ));
        self.position = Some(GAME.parse_position(&start)?);
        self.leg().start = Some(start);
        Ok(())
    }

    fn take_row(&mut self, row: &str, line: usize) -> Result<(), Refusal> {
        let is_roll = |word: &str| matches!(word.as_bytes(), [b'1'..=b'6', b'1'..=b'6', b':', ..]);
        let begins_action = |word: &str| {
            is_roll(word)
                || ["doubles", "takes", "accepts", "drops", "passes", "rejects", "wins", "beavers"].contains(&word)
        };
        let columns =
            row.split(' ').scan(0, |column, word| Some((std::mem::replace(column, *column + word.len() + 1), word)));
        let starts: Vec<usize> = columns.filter(|(_, word)| begins_action(word)).map(|(column, _)| column).collect();
        if starts.is_empty() && row.contains('/') {
            return Err(
                format!("a play begins with its dice, such as `31:`, unlike {}", Quoted::from(row.trim())).into()
            );
        }
        for (index, &start) in starts.iter().enumerate() {
            let player = if starts.len() > 1 { index.min(1) } else { usize::from(start > RIGHT_COLUMN / 2) };
            self.take_action(player, &row[start..starts.get(index + 1).copied().unwrap_or(row.len())], line)?;
        }
        Ok(())
    }

    fn take_action(&mut self, player: Player, action: &str, line: usize) -> Result<(), Refusal> {
        let (first, rest) = action.split_once([' ', ':']).unwrap_or((action, ""));
        let phase = self.position.map_or(Phase::Opening, |position| position.phase);
        match first {
            "wins" => {
                let points = rest.split_whitespace().next().and_then(|points| number::<u32>(points, 1..=1 << 17));
                self.leg().scores = points.map(|points| Scores::points(player, points.into(), 2));
                Ok(())
            }
            "beavers" => Err(crate::Error::Beaver.into()),
            "doubles" => self.play("double", line),
            "takes" | "accepts" => self.play("take", line),
            "drops" | "passes" | "rejects" => self.play("drop", line),
            dice => {
                let mut faces: Vec<char> = dice.chars().collect();
                // Whoever has the higher die of the opening roll plays it.
                faces.sort_by_key(|&face| if player == 0 { -(face as i32) } else { face as i32 });
                if phase == Phase::Cube {
                    self.play("nodouble", line)?;
                }
                self.play(&format!("r{}", String::from_iter(faces)), line)?;
                match rest.trim() {
                    steps if steps.contains('/') => self.play(steps, line),
                    // With a play to make, the player resigned instead.
                    _ if self.position.is_some_and(|position| GAME.parse_move(&position, "pass").is_err()) => Ok(()),
                    _ => self.play("pass", line),
                }
            }
        }
    }

    fn play(&mut self, token: &str, line: usize) -> Result<(), Refusal> {
        let position = self.position.filter(|position| GAME.outcome(position).is_none());
        let position = position.ok_or("the game has moves after its end")?;
        let legal = GAME.parse_move(&position, token)?;
        self.position = Some(GAME.after(&position, legal));
        self.leg().plies.push(Ply::new(legal.to_string(), line));
        Ok(())
    }
}
