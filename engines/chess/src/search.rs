use crate::*;
use gamehouse_core::options::*;
use gamehouse_core::search::*;
pub const SETTINGS: &[OptionSpec] = &[];
#[derive(Default)]
pub struct ChessSearcher;
impl Searcher<Chess> for ChessSearcher {
    const LEVELS: [Handicap; 9] = [Handicap::new(1, 1, 1, 1.0); 9];
    fn configure(&mut self, _: &Options) -> Result<(), gamehouse_core::Refusal> {
        Ok(())
    }
    fn search(&mut self, _: &Job<'_, Chess>) -> Report<Move> {
        todo!()
    }
    fn evaluate(&mut self, _: &Chess, _: &Position) -> Line<Move> {
        todo!()
    }
}
