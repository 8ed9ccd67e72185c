//! The two strings for a 9x9 killer.

use gridproof_compile::rules::{Diagonal, Killer};
use gridproof_compile::suggest::excerpt;
use gridproof_compile::{Cell, Draft, Layout};

use crate::ReadError;

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;

fn cell(index: usize) -> Cell {
    Cell::new(index / SIDE, index % SIDE)
}

/// How far through the string an arrow leads.
fn arrow(symbol: u8) -> Option<isize> {
    let (down, right) = match symbol {
        b'<' => (0, -1),
        b'>' => (0, 1),
        b'^' => (-1, 0),
        b'v' => (1, 0),
        b'`' => (-1, -1),
        b'\'' => (-1, 1),
        b',' => (1, -1),
        b'.' => (1, 1),
        _ => return None,
    };
    Some(down * SIDE as isize + right)
}

fn total(symbol: u8) -> Option<i32> {
    match symbol {
        b'0'..=b'9' => Some((symbol - b'0').into()),
        b'A'..=b'Z' => Some((symbol - b'A' + 10).into()),
        b'a'..=b'j' => Some((symbol - b'a' + 36).into()),
        _ => None,
    }
}

/// Each cell's cage, as a name and a total. Cages come in the order of their first cells.
fn draft(cages_of_cells: impl IntoIterator<Item = Option<(usize, i32)>>) -> Draft {
    let mut cages: Vec<(usize, Killer)> = Vec::new();
    for (index, (name, sum)) in cages_of_cells.into_iter().enumerate().filter_map(|(index, cage)| Some((index, cage?)))
    {
        match cages.iter_mut().find(|(known, _)| *known == name) {
            Some((_, cage)) => cage.cells.0.push(cell(index)),
            None => cages.push((name, Killer { cells: vec![cell(index)].into(), sum: (sum > 0).then_some(sum) })),
        }
    }
    let mut draft = Draft::new(Layout::square(SIDE));
    draft.rules = cages.into_iter().map(|(_, cage)| cage.into()).collect();
    draft
}

/// One character a cell: the total in one cell of each cage, and arrows that lead there in the others.
pub fn read_short(packed: &str) -> Option<Result<Draft, ReadError>> {
    let symbols = packed.as_bytes();
    // Dots, commas and quotes also occur in plain grids, so they do not show that this is a killer.
    let arrows = symbols.iter().filter(|symbol| b"<>^".contains(symbol)).count();
    if arrows == 0 || !symbols.iter().all(|&symbol| arrow(symbol).is_some() || total(symbol).is_some()) {
        return None;
    }
    if symbols.len() != CELLS {
        let is_damaged = arrows >= 9 && symbols.len() < CELLS * 3 / 2;
        return is_damaged.then(|| Err(ReadError::new(format!("the killer has {} cells, not {CELLS}", symbols.len()))));
    }
    let head = |start: usize| {
        let next = |&index: &usize| index.checked_add_signed(arrow(symbols[index])?).filter(|&next| next < CELLS);
        let found = std::iter::successors(Some(start), next)
            .take(CELLS)
            .find_map(|index| Some((index, total(symbols[index])?)));
        found
            .map(Some)
            .ok_or_else(|| ReadError::new(format!("the killer's arrows from {} lead to no total", cell(start))))
    };
    Some((0..CELLS).map(head).collect::<Result<Vec<_>, _>>().map(draft))
}

/// `3x3::k:` or `3x3:d:k:`, and then for each cell 256 times its cage's total plus that cage's number.
pub fn read_long(packed: &str) -> Option<Result<Draft, ReadError>> {
    let (flag, rest) = packed.strip_prefix("3x3:")?.split_once(':')?;
    Some(read_numbers(flag, rest.strip_prefix("k:")?))
}

fn read_numbers(flag: &str, numbers: &str) -> Result<Draft, ReadError> {
    let number = |text: &str| {
        let number: u16 =
            text.parse().map_err(|_| ReadError::new(format!("{:?} is not a killer's cell number", excerpt(text))))?;
        Ok(Some((usize::from(number % 256), i32::from(number / 256))).filter(|&(_, sum)| sum > 0))
    };
    let cages = numbers.split_terminator(':').map(number).collect::<Result<Vec<_>, ReadError>>()?;
    if cages.len() != CELLS {
        return Err(ReadError::new(format!("the killer has {} cells, not {CELLS}", cages.len())));
    }
    for (index, (name, sum)) in cages.iter().enumerate().filter_map(|(index, cage)| Some((index, (*cage)?))) {
        if let Some((_, other)) = cages[..index].iter().flatten().find(|&&(known, other)| known == name && other != sum)
        {
            return Err(ReadError::new(format!("the cage of {} has two totals, {other} and {sum}", cell(index))));
        }
    }
    let mut draft = draft(cages);
    match flag {
        "" => {}
        "d" => draft.rules.extend([Diagonal::falling(SIDE).into(), Diagonal::rising(SIDE).into()]),
        _ => draft.skipped.push(format!("the killer has the unknown flag {:?}", excerpt(flag))),
    }
    Ok(draft)
}
