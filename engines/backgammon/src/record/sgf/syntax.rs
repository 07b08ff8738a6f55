//! The format's brackets: trees of nodes, which have properties, which have values.
//!
//! Every variation puts the rest of the main line one bracket deeper, so nothing here is recursive.

use gamehouse_core::formats::dialect::LineFault;

use crate::record::sheet::Fault;

/// Nodes and values in one file. An analysed game has about a thousand.
const MAX_ITEMS: usize = 1_000_000;

/// One game. The root is the first node.
#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// The first thing that is wrong with its brackets.
    pub fault: Option<Fault>,
}

#[derive(Default)]
pub struct Node {
    pub line: usize,
    pub properties: Vec<(String, Vec<String>)>,
    /// The first goes on with the same line of play.
    pub children: Vec<usize>,
}

impl Node {
    pub fn values(&self, wanted: &str) -> impl Iterator<Item = &str> {
        let named = self.properties.iter().filter(move |(name, _)| name == wanted);
        named.flat_map(|(_, values)| values).map(String::as_str)
    }

    pub fn value(&self, wanted: &str) -> Option<&str> {
        self.values(wanted).next()
    }
}

pub fn recognises(lines: &[String]) -> bool {
    lines.iter().flat_map(|line| line.chars()).filter(|glyph| !glyph.is_whitespace()).take(2).eq("(;".chars())
}

pub fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]").replace(|glyph: char| glyph.is_control() && glyph != '\n', " ")
}

pub fn parse(lines: &[String]) -> Result<Vec<Tree>, LineFault> {
    let mut parser = Parser::default();
    let mut glyphs =
        (1..).zip(lines).flat_map(|(line, text)| text.chars().chain(['\n']).map(move |glyph| (line, glyph)));
    let mut items = 0;
    while let Some((line, glyph)) = glyphs.next() {
        match glyph {
            '(' => parser.open.push(parser.last),
            ';' if parser.open.is_empty() => parser.fail(line, "there are moves after the game's last `)`"),
            _ if parser.open.is_empty() => {}
            ')' => parser.last = parser.open.pop().flatten(),
            ';' => parser.begin_node(line),
            '[' => match value(&mut glyphs.by_ref().map(|(_, glyph)| glyph)) {
                Some(value) => parser.take_value(line, value),
                None => parser.fail(line, "a `[` is never closed"),
            },
            'A'..='Z' => parser.name.push(glyph),
            // Old versions of the format have names such as `AddWhite`.
            'a'..='z' => {}
            _ if glyph.is_whitespace() => {}
            _ => parser.fail(line, &format!("{glyph:?} stands outside any `[ ]`")),
        }
        if matches!(glyph, '(' | ')' | ';') && !std::mem::take(&mut parser.name).is_empty() {
            parser.fail(line, "a property has no value in `[ ]`");
        }
        items += usize::from(matches!(glyph, '(' | ';' | '['));
        if items > MAX_ITEMS {
            return Err((line, format!("an SGF file has {MAX_ITEMS} nodes, variations and values at most").into()));
        }
    }
    if !parser.open.is_empty() {
        parser.fail(lines.len(), UNCLOSED);
    }
    Ok(parser.trees)
}

const UNCLOSED: &str = "the game is cut short before its last `)`";

/// The text up to a `]`, without its escapes.
fn value(glyphs: &mut impl Iterator<Item = char>) -> Option<String> {
    let mut text = String::new();
    loop {
        match glyphs.next()? {
            ']' => return Some(text),
            '\\' => text.extend(Some(glyphs.next()?).filter(|&glyph| glyph != '\n')),
            glyph => text.push(glyph),
        }
    }
}

#[derive(Default)]
struct Parser {
    trees: Vec<Tree>,
    /// The node that the next one follows.
    last: Option<usize>,
    /// That node at each `(` that is still open.
    open: Vec<Option<usize>>,
    /// Of the property whose first value is to come.
    name: String,
}

impl Parser {
    fn fail(&mut self, line: usize, cause: &str) {
        if let Some(tree) = self.trees.last_mut() {
            tree.fault.get_or_insert_with(|| (line, cause.to_owned()));
        }
    }

    fn begin_node(&mut self, line: usize) {
        let node = Node { line, ..Node::default() };
        match (self.last, self.trees.last_mut()) {
            (Some(parent), Some(tree)) => {
                let index = tree.nodes.len();
                tree.nodes[parent].children.push(index);
                tree.nodes.push(node);
                self.last = Some(index);
            }
            _ => {
                self.trees.push(Tree { nodes: vec![node], fault: None });
                self.last = Some(0);
            }
        }
    }

    fn take_value(&mut self, line: usize, value: String) {
        let name = std::mem::take(&mut self.name);
        // Only a root has these, so the game before it has lost its end.
        if matches!(name.as_str(), "FF" | "GM") && self.last.is_some_and(|node| node > 0) {
            self.fail(line, UNCLOSED);
            (self.last, self.open) = (None, vec![None]);
            self.begin_node(line);
        }
        let node = self.last.zip(self.trees.last_mut()).map(|(node, tree)| &mut tree.nodes[node]);
        let property = node.and_then(|node| {
            if !name.is_empty() {
                node.properties.push((name, Vec::new()));
            }
            node.properties.last_mut()
        });
        match property {
            Some((_, values)) => values.push(value),
            None => self.fail(line, "a value in `[ ]` belongs to no property"),
        }
    }
}
