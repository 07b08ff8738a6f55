//! Drop-out expansion (Lincke, 2000): a book grows where good play is likeliest to leave it.
//!
//! Each position is searched once, for its best few moves. A move that leads to another position of the book takes
//! that one's score instead. A line costs a little for each move, and all that its moves give up against the best.
//! The cheapest lines out of the book are the next to be searched.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::time::Instant;

use gamehouse_core::checkpoint::BETWEEN_SAVES;
use gamehouse_core::platform::files;
use gamehouse_core::platform::threads::share_out;
use gamehouse_core::train::Assignment;
use gamehouse_core::{Game, Refusal};

use super::{Entry, NAME, SEPARATOR, VERSION};

/// A round adds this share of the book, and then all scores are backed up again.
const GROWTH_ONE_IN: usize = 50;

/// What to make. Scores are in hundredths.
pub struct Expansion<'a, G: Game> {
    pub game: &'a G,
    /// The openings to cover, all alike.
    pub roots: &'a [G::Position],
    pub positions: usize,
    /// What the search of one position spends.
    pub nodes: u64,
    /// What a move adds to the cost of a line.
    pub move_cost: i32,
    /// A move that is scored further from even than this is not followed.
    pub decided: i32,
    /// The book plays the moves that are within this of the best.
    pub margin: i32,
}

/// A move of a position in the book.
struct Edge<G: Game> {
    legal: G::Move,
    searched: i32,
    /// The next position with a choice, and its key. None where no line is followed.
    next: Option<(G::Position, u64)>,
    /// -1 if the other player has that choice.
    sign: i32,
}

struct Node<G: Game> {
    position: G::Position,
    edges: Vec<Edge<G>>,
}

/// What follows for a node from those below it.
#[derive(Clone)]
struct BackedUp {
    /// By edge.
    scores: Vec<i32>,
    /// Itself and the positions below it. One that several lead to is shared out between them.
    positions: f64,
}

impl BackedUp {
    fn best(&self) -> i32 {
        self.scores.iter().copied().max().unwrap_or(0)
    }
}

struct Graph<'a, G: Game> {
    plan: &'a Expansion<'a, G>,
    nodes: HashMap<u64, Node<G>>,
    /// By key, how many edges lead there.
    parents: HashMap<u64, u32>,
}

/// Adds to the `text` from [`open`](super::open), and writes the book as it grows. `search` gives a position's best
/// moves with their scores. It is called on a thread for each of `searchers`, and must not depend on earlier calls.
pub fn expand<G: Game, S: Send>(
    assignment: &Assignment<'_>,
    plan: &Expansion<'_, G>,
    text: &str,
    searchers: &mut [S],
    search: impl Fn(&mut S, &G::Position) -> Result<Vec<(G::Move, i32)>, Refusal> + Sync,
) -> Result<String, Refusal> {
    let mut graph = Graph { plan, nodes: HashMap::new(), parents: HashMap::new() };
    let mut header = format!("{NAME} {VERSION}\n");
    for (number, line) in (1..).zip(text.lines()).skip(1) {
        if !line.contains(SEPARATOR) && graph.nodes.is_empty() {
            header += &format!("{line}\n");
        } else if !line.is_empty() && graph.add_line(line).is_none() {
            return Err(files::FileError::at_line(assignment.out, number, "not an entry of a book").into());
        }
    }
    assignment.progress.begin("positions", plan.positions.saturating_sub(graph.nodes.len()) as u64);
    let (mut saved, mut saved_at) = (graph.nodes.len(), Instant::now());
    loop {
        let known = graph.nodes.len();
        let wanted = graph.cheapest_exits(plan.positions.saturating_sub(known).min(1 + known / GROWTH_ONE_IN));
        let found = share_out(searchers, wanted.len(), |searcher, job| {
            let found = search(searcher, &wanted[job]);
            assignment.progress.advance(1);
            // A search that was stopped has not had its nodes.
            assignment.go_on().is_ok().then_some(found)
        });
        // Only whole rounds are saved, so that a run that goes on makes the same book.
        let is_last = found.as_ref().is_none_or(Vec::is_empty);
        if known > saved && (is_last || saved_at.elapsed() >= BETWEEN_SAVES) {
            files::replace(assignment.out, (header.clone() + &graph.spell()).as_bytes())?;
            (saved, saved_at) = (known, Instant::now());
        }
        assignment.go_on()?;
        if is_last {
            return Ok(format!("made {} with {known} positions", assignment.out.display()));
        }
        for (position, searched) in wanted.into_iter().zip(found.into_iter().flatten()) {
            graph.add(position, &searched?);
        }
    }
}

impl<G: Game> Graph<'_, G> {
    /// An entry of an earlier version has one score for all its moves.
    fn add_line(&mut self, line: &str) -> Option<()> {
        let (position, Entry { score, moves, mut searched, .. }) = Entry::parse_line(self.plan.game, line)?;
        if searched.is_empty() {
            searched.extend(moves.into_iter().map(|legal| (legal, score)));
        }
        self.add(position, &searched);
        Some(())
    }

    fn add(&mut self, position: G::Position, searched: &[(G::Move, i32)]) {
        let (game, mut edges) = (self.plan.game, Vec::new());
        for &(legal, searched) in searched {
            let next = next_choice(game, game.after(&position, legal));
            let sign = if next.is_some_and(|next| game.mover(&next) == game.mover(&position)) { 1 } else { -1 };
            let next = next.map(|next| (next, game.key(&next)));
            next.iter().for_each(|(_, key)| *self.parents.entry(*key).or_default() += 1);
            edges.push(Edge { legal, searched, next, sign });
        }
        self.nodes.insert(game.key(&position), Node { position, edges });
    }

    fn back_up(&self) -> HashMap<u64, BackedUp> {
        let mut done = HashMap::with_capacity(self.nodes.len());
        self.nodes.keys().for_each(|&key| self.back_up_from(key, &mut done));
        done
    }

    fn back_up_from(&self, key: u64, done: &mut HashMap<u64, BackedUp>) {
        let Some(node) = self.nodes.get(&key).filter(|_| !done.contains_key(&key)) else { return };
        let mut own = BackedUp { scores: Vec::new(), positions: 1.0 };
        for edge in &node.edges {
            let mut score = edge.searched;
            if let Some((_, next)) = edge.next {
                self.back_up_from(next, done);
                if let Some(below) = done.get(&next) {
                    score = edge.sign * below.best();
                    own.positions += below.positions / f64::from(self.parents[&next]);
                }
            }
            own.scores.push(score);
        }
        done.insert(key, own);
    }

    /// The positions that the cheapest lines out of the book end in, by Dijkstra's method.
    fn cheapest_exits(&self, count: usize) -> Vec<G::Position> {
        let (&Expansion { game, roots, move_cost, decided, .. }, backed_up) = (self.plan, self.back_up());
        let mut reached = Vec::from_iter(roots.iter().filter_map(|&root| next_choice(game, root)));
        let mut waiting = BinaryHeap::from_iter((0..reached.len()).map(|place| Reverse((0, place))));
        let (mut seen, mut exits) = (HashSet::new(), Vec::new());
        while exits.len() < count
            && let Some(Reverse((cost, place))) = waiting.pop()
        {
            let key = game.key(&reached[place]);
            if !seen.insert(key) {
                continue;
            }
            let Some(node) = self.nodes.get(&key) else {
                exits.push(reached[place]);
                continue;
            };
            let own = &backed_up[&key];
            for (edge, score) in node.edges.iter().zip(&own.scores) {
                if let Some((next, _)) = edge.next.filter(|_| score.abs() <= decided) {
                    waiting.push(Reverse((cost + move_cost + own.best() - score, reached.len())));
                    reached.push(next);
                }
            }
        }
        exits
    }

    /// The entries, in the order of their texts.
    fn spell(&self) -> String {
        let (&Expansion { game, margin, nodes, .. }, backed_up) = (self.plan, self.back_up());
        let mut lines = Vec::new();
        for (key, Node { position, edges }) in &self.nodes {
            let (own, mut moves, mut searched) = (&backed_up[key], Vec::new(), Vec::new());
            for (edge, &score) in edges.iter().zip(&own.scores) {
                let token = game.spell_move(position, edge.legal);
                searched.push(format!("{token}:{}", edge.searched));
                if score >= own.best() - margin {
                    moves.push(token);
                }
            }
            let (position, spent) = (game.spell_position(position), nodes.saturating_mul(own.positions.round() as u64));
            let fields = [position, own.best().to_string(), moves.join(" "), spent.to_string(), searched.join(" ")];
            lines.push(fields.join(SEPARATOR) + "\n");
        }
        lines.sort();
        lines.concat()
    }
}

/// The position once forced moves are played. There is none if the game ends, or could repeat, which no score of a
/// position alone could allow for.
pub(super) fn next_choice<G: Game>(game: &G, mut position: G::Position) -> Option<G::Position> {
    while game.reversible_plies(&position) == 0 {
        match game.moves(&position)[..] {
            [] => break,
            [forced] => position = game.after(&position, forced),
            _ => return Some(position),
        }
    }
    None
}
