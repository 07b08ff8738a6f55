//! Why a line is refused.

use gamehouse_core::Quoted;

use super::query;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RequestError {
    #[error("unknown command {0}; `help` lists the commands")]
    Unknown(Quoted),
    #[error("the line is too long: the limit is 1 MiB")]
    TooLong,
    #[error("too many lines are waiting behind the search; send `stop` first")]
    Backlog,
    #[error("the form is `setoption name NAME value VALUE`")]
    SetOption,
    #[error("the form is `position startpos [moves ...]` or `position fen POSITION [moves ...]`, not {0}")]
    Position(Quoted),
    #[error("the form is `genfens N seed S book None|FILE`")]
    GenFens,
    #[error("unknown query {0}; the queries are {names}", names = query::names().join(", "))]
    Query(Quoted),
    #[error("`go` has no limit called {0}")]
    Limit(Quoted),
    #[error("`{name}` needs a whole number, not {given}")]
    Number { name: String, given: Quoted },
    #[error("`{name}` needs a number, not {given}")]
    Figure { name: String, given: Quoted },
}
