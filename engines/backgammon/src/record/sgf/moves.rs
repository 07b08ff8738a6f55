//! From nodes to what the players did.

use gamehouse_core::{Player, Quoted, number};

use super::kept;
use super::syntax::{Node, Tree};
use super::words::{self, CHECKERS_ADDED, COLOURS, CUBE_MARKS, MARKS, MAX_NESTING, Mark, ON_CUBE, ON_ROLL};
use crate::board::BAR;
use crate::moves::Dice;
use crate::record::sheet::{Action, Branch, Edit, Entry, Fault, Remark, add_line};

/// Takes down the line of play that begins at a node, and that is so many variations deep.
pub fn take_line(tree: &Tree, first: usize, nesting: usize, branch: &mut Branch) -> Result<(), Fault> {
    if nesting > MAX_NESTING {
        return Err((tree.nodes[first].line, format!("variations are nested {MAX_NESTING} deep at most")));
    }
    // The variations that wait for the move whose place they take.
    let (mut next, mut alternatives) = (Some(first), Vec::new());
    while let Some(node) = next.map(|index| &tree.nodes[index]) {
        take_node(node, branch, &mut alternatives).map_err(|cause| (node.line, cause))?;
        for &other in node.children.iter().skip(1) {
            let mut alternative = Branch::default();
            take_line(tree, other, nesting + 1, &mut alternative)?;
            alternatives.push(alternative);
        }
        next = node.children.first().copied();
        if next.is_none() && !alternatives.is_empty() {
            return Err((node.line, "a variation has no move to take the place of".to_owned()));
        }
    }
    Ok(())
}

fn take_node(node: &Node, branch: &mut Branch, alternatives: &mut Vec<Branch>) -> Result<(), String> {
    let (turn, [cube_remark, roll_remark, remark]) = (node.value("PL").map(colour).transpose()?, remarks(node));
    let action = action(node, turn)?;
    let edit = edit(node, turn)?;
    // With a move or a roll, `PL` only says whose it is.
    if edit != (Edit { turn: turn.filter(|_| action.is_some()), ..Edit::default() }) {
        branch.entries.push(Entry::new(node.line, 0, Action::Edit(Box::new(edit))));
    }
    let Some((player, action)) = action else {
        [cube_remark, roll_remark, remark].iter().for_each(|remark| branch.say(&remark.comment));
        return Ok(());
    };
    let mut entry = Entry { cube_remark, roll_remark, remark, ..Entry::new(node.line, player.unwrap_or(0), action) };
    entry.is_player_sure = player.is_some();
    // Dice that are set by hand come again with their play, unless they are set anew.
    let rolls = matches!(entry.action, Action::Roll(_) | Action::Play(..));
    let is_repeated = |last: &mut Entry| {
        rolls && matches!(last.action, Action::Roll(_)) && (last.player == entry.player || !last.is_player_sure)
    };
    if let Some(mut roll) = branch.entries.pop_if(is_repeated) {
        add_line(&mut roll.roll_remark.comment, &roll.remark.comment);
        add_line(&mut roll.roll_remark.comment, &entry.roll_remark.comment);
        add_line(&mut roll.cube_remark.comment, &entry.cube_remark.comment);
        (entry.cube_remark.comment, entry.roll_remark) = (roll.cube_remark.comment, roll.roll_remark);
        entry.alternatives = roll.alternatives;
    }
    entry.alternatives.append(alternatives);
    branch.entries.push(entry);
    Ok(())
}

fn colour(text: &str) -> Result<Player, String> {
    let known = COLOURS.iter().position(|colour| colour.eq_ignore_ascii_case(text.trim()));
    known.ok_or_else(|| format!("a player is W or B, not {}", Quoted::from(text)))
}

/// What is done in a node, and by whom if it says.
fn action(node: &Node, turn: Option<Player>) -> Result<Option<(Option<Player>, Action)>, String> {
    let mut moves = (0..2).flat_map(|player| node.values(COLOURS[player]).map(move |text| (player, text.trim())));
    let Some((player, text)) = moves.next() else {
        let holds = node.values("C").flat_map(str::lines).any(|line| line.starts_with(ON_CUBE));
        let rolled = node.value("DI").filter(|&dice| dice != "00");
        let malformed = |text| format!("dice are two digits from 1 to 6, not {}", Quoted::from(text));
        return Ok(match rolled {
            Some(text) => Some((turn, Action::Roll(parse_dice(text).ok_or_else(|| malformed(text))?))),
            None => holds.then_some((turn, Action::NoDouble)),
        });
    };
    if moves.next().is_some() {
        return Err("a node has two moves".to_owned());
    }
    let action = match text {
        "double" | "beaver" | "raccoon" => Action::Double,
        "take" => Action::Take,
        "drop" => Action::Drop,
        _ => parse_play(player, text).ok_or_else(|| {
            format!("a move is `double`, `take`, `drop`, or two dice and pairs of letters, not {}", Quoted::from(text))
        })?,
    };
    Ok(Some((Some(player), action)))
}

fn parse_dice(text: &str) -> Option<Dice> {
    match *text.as_bytes() {
        [first @ b'1'..=b'6', second @ b'1'..=b'6'] => Some(Dice::new(first - b'0', second - b'0')),
        _ => None,
    }
}

fn parse_play(player: Player, text: &str) -> Option<Action> {
    let (dice, letters) = text.split_at_checked(2).filter(|(_, letters)| letters.len() <= 8)?;
    let step =
        |pair: &[u8]| Some(format!("{}/{}", words::point(player, pair[0])?, words::point(player, *pair.get(1)?)?));
    let steps: Vec<String> = letters.as_bytes().chunks(2).map(step).collect::<Option<_>>()?;
    Some(Action::Play(parse_dice(dice)?, steps.join(" ")))
}

fn edit(node: &Node, turn: Option<Player>) -> Result<Edit, String> {
    let mut edit = Edit { turn, ..Edit::default() };
    for point in points(node, "AE", 0)? {
        edit.emptied |= 1 << point;
    }
    for (player, property) in CHECKERS_ADDED.into_iter().enumerate() {
        for point in points(node, property, player)? {
            edit.added[player][usize::from(point)] += 1;
        }
    }
    if let Some(text) = node.value("CV") {
        let value = number::<u16>(text.trim(), ..).filter(|value| value.is_power_of_two());
        let value = value.ok_or_else(|| format!("a cube is a power of 2 up to 32768, not {}", Quoted::from(text)))?;
        edit.cube_level = Some(value.ilog2() as u8);
    }
    // The standard has `CO` for the cube's owner, and `CP` for a copyright.
    edit.cube_owner = match node.value("CO").or(node.value("CP")) {
        Some("w") => Some(Some(0)),
        Some("b") => Some(Some(1)),
        Some("c") => Some(None),
        _ => None,
    };
    Ok(edit)
}

/// The points of a list such as `[a][a][c:e]`, in a player's numbers.
fn points(node: &Node, property: &str, player: Player) -> Result<Vec<u8>, String> {
    let mut points = Vec::new();
    for text in node.values(property) {
        let letters = match *text.as_bytes() {
            [only @ b'a'..=b'z'] => only..=only,
            [first @ b'a'..=b'z', b':', last @ b'a'..=b'z'] => first..=last,
            _ => return Err(format!("a point is a letter, not {}", Quoted::from(text))),
        };
        points.extend(
            letters.filter_map(|letter| words::point(player, letter)).filter(|point| (1..=BAR).contains(point)),
        );
    }
    Ok(points)
}

/// What a node says about the decision not to double, about the roll, and about the rest.
fn remarks(node: &Node) -> [Remark; 3] {
    let [mut on_cube, mut on_roll, mut on_rest]: [Remark; 3] = Default::default();
    let mut rest = Vec::new();
    for line in node.values("C").flat_map(str::lines) {
        if let Some(text) = line.strip_prefix(ON_CUBE) {
            add_line(&mut on_cube.comment, text.trim());
        } else if let Some(text) = line.strip_prefix(ON_ROLL) {
            add_line(&mut on_roll.comment, text.trim());
        } else {
            rest.push(line);
        }
    }
    let mut parts = vec![rest.join("\n").trim().to_owned()];
    let others = node.properties.iter().filter(|(name, _)| !words::is_understood(name));
    parts.extend(others.map(|(name, values)| kept::command(name, values)));
    on_rest.comment = parts.join(" ").trim().to_owned();
    let glyphs = |marks: &[Mark]| {
        let is_there =
            |(_, name, wanted): &&Mark| node.value(name).is_some_and(|value| (value == "2") == (*wanted == "2"));
        marks.iter().filter(is_there).map(|mark| mark.0).collect()
    };
    (on_cube.glyphs, on_rest.glyphs) = (glyphs(&CUBE_MARKS), glyphs(&MARKS));
    [on_cube, on_roll, on_rest]
}
