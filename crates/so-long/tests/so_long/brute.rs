//! The rules once more, in the plainest way and with none of the library's code.

use std::collections::VecDeque;

/// The fewest moves that win a well-formed map, by trying every cell with every set of collectibles.
pub fn shortest(text: &str, exit_passable: bool) -> Option<usize> {
    let width = text.find('\n').unwrap() + 1;
    let cells = text.as_bytes();
    let mut bits = vec![0usize; cells.len()];
    let mut all = 0;
    for (cell, _) in text.match_indices('C') {
        bits[cell] = all + 1;
        all = 2 * all + 1;
    }
    let mut seen = vec![false; cells.len() * (all + 1)];
    let mut queue = VecDeque::from([(text.find('P').unwrap(), 0, 0)]);
    while let Some((cell, taken, moves)) = queue.pop_front() {
        for next in [cell - width, cell + width, cell - 1, cell + 1] {
            let taken = taken | bits[next];
            if cells[next] == b'E' && taken == all {
                return Some(moves + 1);
            }
            let is_blocked = cells[next] == b'1' || (cells[next] == b'E' && !exit_passable);
            if !is_blocked && !std::mem::replace(&mut seen[taken * cells.len() + next], true) {
                queue.push_back((next, taken, moves + 1));
            }
        }
    }
    None
}

/// Whether every move of `path` is allowed, and the last one and no other wins.
pub fn wins(text: &str, path: &str, exit_passable: bool) -> bool {
    let width = text.find('\n').unwrap() + 1;
    let mut cells = text.as_bytes().to_vec();
    let (mut cell, mut left) = (text.find('P').unwrap(), text.matches('C').count());
    for (done, letter) in (1..).zip(path.chars()) {
        cell = [cell - width, cell + width, cell - 1, cell + 1]["UDLR".find(letter).unwrap()];
        match cells[cell] {
            b'C' => (cells[cell], left) = (b'0', left - 1),
            b'E' if left == 0 => return done == path.len(),
            b'E' if !exit_passable => return false,
            b'1' => return false,
            _ => {}
        }
    }
    false
}
