//! Why some text was refused.

use gamehouse_core::Quoted;

/// A bad position or move. Points are in the mover's numbers.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a position is an XGID of ten fields joined by `:`, or a GNU Backgammon ID, not {0}")]
    Fields(Quoted),
    #[error("an XGID's board has 26 characters, unlike {0}")]
    BoardLength(Quoted),
    #[error("a point is `-`, `A` to `O` or `a` to `o`, not {0:?}")]
    Checkers(char),
    #[error("the {field} must be {allowed}, not {given}")]
    OutOfRange { field: &'static str, allowed: &'static str, given: Quoted },
    #[error("player {0} has more than 15 checkers")]
    TooManyCheckers(usize),
    #[error("player {0} has a checker on the other player's bar")]
    WrongBar(usize),
    #[error("both players have checkers on player 1's point {0}")]
    SharedPoint(u32),
    #[error("both players have borne off every checker")]
    BothOff,
    #[error("both players are on the bar against closed boards, so neither could ever move")]
    Deadlock,
    #[error("one die is rolled and the other is not")]
    OneDie,
    #[error("a beaver needs money play, the option Beavers and room on the cube, and a raccoon the option Raccoons")]
    Beaver,
    #[error("a double is on offer, but that player may not double")]
    ImpossibleDouble,
    #[error("the cube is at {cube}, above the maximum of {maximum}")]
    CubeAboveMaximum { cube: u32, maximum: u32 },
    #[error("a score of {score} has already won a match to {length}")]
    MatchOver { score: u16, length: u8 },
    #[error("it cannot be the Crawford game, since nobody is one point short")]
    NotCrawford,
    #[error("the word after an XGID is `opening`, `roll` or `dropped`, not {0}")]
    UnknownWord(Quoted),
    #[error("the word `{word}` needs {needs}")]
    MisfitWord { word: &'static str, needs: &'static str },
    #[error("a GNU Backgammon {part} ID is {length} Base64 characters, unlike {given}")]
    Base64 { part: &'static str, length: usize, given: Quoted },
    #[error("the position ID has checkers beyond the last bar")]
    StrayBits,
    #[error("the match ID is of a game that has ended")]
    EndedGame,
    #[error("a line is `board`, two names and 50 numbers joined by `:`, not {0}")]
    ExternalLine(Quoted),
    #[error("the opening roll is `r` and two different dice, player 1's first, not {0}")]
    OpeningExpected(Quoted),
    #[error("the dice are to be rolled, with `r` and two dice such as `r31`, not {0}")]
    RollExpected(Quoted),
    #[error("the cube comes before the roll, so the move is `double` or `nodouble`, not {0}")]
    CubeExpected(Quoted),
    #[error("a double is answered with `take` or `drop`, not {0}")]
    AnswerExpected(Quoted),
    #[error("the dice are rolled, so the move is `pass` or steps such as `24/18,13/11`, not {0}")]
    PlayExpected(Quoted),
    #[error("checkers move to lower points, unlike in {0}")]
    Backward(Quoted),
    #[error("no die can be played, so the only move is `pass`")]
    MustPass,
    #[error("there are too few checkers to move from {0}")]
    NoChecker(String),
    #[error("point {0} is held by the opponent")]
    Blocked(u8),
    #[error("a checker on the bar must enter before any other moves")]
    MustEnter,
    #[error("no checker may be borne off until all are home")]
    NotHome,
    #[error("{given} leaves dice unplayed: as many as possible must be played, and the larger if only one can")]
    DiceUnplayed { given: Quoted },
    #[error("{given} cannot be played with {high}-{low}, one die at a time over open points")]
    WrongDice { given: Quoted, high: u8, low: u8 },
}
