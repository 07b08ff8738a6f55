//! A game's moves and variations, as far as they have been read.

use gamehouse_core::formats::transcript::{Ply, Variation};

use super::words::add_to_comment;

/// Room for any canonical move of chess, so that respelling one allocates nothing.
const TOKEN_BYTES: usize = 8;
const USUAL_PLIES: usize = 128;

/// A line of play that is still being read.
#[derive(Default)]
struct Branch {
    line: Variation,
    /// Where it begins in the file.
    opened_on: usize,
    /// What has come too early, and waits for the first ply.
    glyphs: Vec<u8>,
    variations: Vec<Variation>,
}

/// The open lines are kept in a list, so that reading takes no stack however deep they go.
#[derive(Default)]
pub struct Tree {
    current: Branch,
    /// The lines that it branches from, the main line first.
    outer: Vec<Branch>,
}

impl Tree {
    pub fn nesting(&self) -> usize {
        self.outer.len()
    }

    /// The plies of the line being read.
    pub fn plies(&self) -> &[Ply] {
        &self.current.line.plies
    }

    /// Where the innermost open variation began.
    pub fn open_variation(&self) -> Option<usize> {
        (self.nesting() > 0).then_some(self.current.opened_on)
    }

    pub fn add_ply(&mut self, written: &str, line: usize) {
        let Branch { line: Variation { plies, .. }, glyphs, variations, .. } = &mut self.current;
        if plies.is_empty() && self.outer.is_empty() {
            plies.reserve(USUAL_PLIES);
        }
        let mut token = String::with_capacity(written.len().max(TOKEN_BYTES));
        token.push_str(written);
        let (glyphs, variations) = (std::mem::take(glyphs), std::mem::take(variations));
        plies.push(Ply { token, line, glyphs, comment: String::new(), variations });
    }

    pub fn add_glyphs(&mut self, glyphs: &[u8]) {
        let branch = &mut self.current;
        branch.line.plies.last_mut().map_or(&mut branch.glyphs, |ply| &mut ply.glyphs).extend_from_slice(glyphs);
    }

    pub fn add_comment(&mut self, text: &str) {
        let line = &mut self.current.line;
        add_to_comment(line.plies.last_mut().map_or(&mut line.comment, |ply| &mut ply.comment), text);
    }

    pub fn open(&mut self, line: usize) {
        self.outer.push(std::mem::replace(&mut self.current, Branch { opened_on: line, ..Branch::default() }));
    }

    /// Ends a variation, and says whether one was open.
    pub fn close(&mut self) -> bool {
        let Some(outer) = self.outer.pop() else { return false };
        let Branch { line, glyphs, mut variations, .. } = std::mem::replace(&mut self.current, outer);
        if line.plies.is_empty() {
            // PDN writes a mark as `(!)`.
            self.add_glyphs(&glyphs);
            self.add_comment(&line.comment);
        } else {
            variations.push(line);
        }
        let branch = &mut self.current;
        branch.line.plies.last_mut().map_or(&mut branch.variations, |ply| &mut ply.variations).append(&mut variations);
        true
    }

    /// The main line. In a game with no moves of its own, such as a problem, the first variation stands for it.
    pub fn finish(mut self) -> Variation {
        while self.close() {}
        let Branch { mut line, variations, .. } = self.current;
        let mut variations = variations.into_iter();
        if let Some(mut first) = variations.next() {
            add_to_comment(&mut line.comment, &first.comment);
            first.plies[0].variations.extend(variations);
            line.plies = first.plies;
        }
        line
    }
}
