//! What the player can reach. It works on ragged and open maps too, so that their other faults do not hide these.

use super::layout::find;
use super::report::{Faults, Kind};
use super::text::Text;

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    No,
    Yes,
    AcrossExit,
}

/// Reports what cannot be reached. Returns whether there is any such thing and crossing the exit reaches it all.
pub(super) fn paths(text: &Text, exit_passable: bool, faults: &mut Faults) -> bool {
    let mut reach = vec![Reach::No; text.chars.len()];
    let index = |(x, y): (usize, usize)| text.rows[y].span().start + x;
    if !text.chars.contains(&'P') {
        return false;
    }
    flood(text, find(text, 'P').collect(), exit_passable, Reach::Yes, &mut reach);
    let exits = find(text, 'E').filter(|&exit| reach[index(exit)] == Reach::Yes).collect();
    flood(text, exits, true, Reach::AcrossExit, &mut reach);

    let (mut behind_exit, mut walled_off) = (false, false);
    for (letter, noun) in [('C', "this collectible"), ('E', "the exit")] {
        for (x, y) in find(text, letter) {
            let why = match reach[index((x, y))] {
                Reach::Yes => continue,
                Reach::No => {
                    walled_off = true;
                    "walls cut it off from the player"
                }
                Reach::AcrossExit => {
                    behind_exit = true;
                    "the exit is in the way, and is a wall until every C is taken"
                }
            };
            faults.add(Kind::Path, || (format!("{noun} cannot be reached: {why}"), text.place(y, x..x + 1)));
        }
    }
    behind_exit && !walled_off
}

/// Marks what can be reached from the cells on `stack`, a stretch of a row at a time.
fn flood(text: &Text, mut stack: Vec<(usize, usize)>, cross_exit: bool, mark: Reach, reach: &mut [Reach]) {
    let is_through = |tile: char| tile != '1' && (cross_exit || tile != 'E');
    // Returns whether the way leads on from a cell that is new.
    let enter = |tile: char, reach: &mut Reach| {
        let is_new = *reach == Reach::No && tile != '1';
        if is_new {
            *reach = mark;
        }
        is_new && is_through(tile)
    };
    while let Some((x, y)) = stack.pop() {
        let (row, marks) = (text.row(y), &mut reach[text.rows[y].span()]);
        let left = x - (0..x).rev().take_while(|&x| enter(row[x], &mut marks[x])).count();
        let end = x + 1 + (x + 1..row.len()).take_while(|&x| enter(row[x], &mut marks[x])).count();
        for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < text.rows.len()) {
            let (row, marks) = (text.row(y), &mut reach[text.rows[y].span()]);
            // A cell on the stack will reach the rest of its stretch by itself.
            let mut is_covered = false;
            for x in left..end.min(row.len()) {
                is_covered &= marks[x] == Reach::No && is_through(row[x]);
                if !is_covered && enter(row[x], &mut marks[x]) {
                    stack.push((x, y));
                    is_covered = true;
                }
            }
        }
    }
}
