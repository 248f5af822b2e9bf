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

fn flood(text: &Text, mut stack: Vec<(usize, usize)>, cross_exit: bool, mark: Reach, reach: &mut [Reach]) {
    while let Some((x, y)) = stack.pop() {
        for (x, y) in [(x, y.wrapping_sub(1)), (x, y + 1), (x.wrapping_sub(1), y), (x + 1, y)] {
            let Some(index) = text.rows.get(y).and_then(|row| row.span().nth(x)) else { continue };
            if reach[index] == Reach::No && text.chars[index] != '1' {
                reach[index] = mark;
                if cross_exit || text.chars[index] != 'E' {
                    stack.push((x, y));
                }
            }
        }
    }
}
