//! HoDoKu's library format: `:technique:digits:grid:deleted candidates:eliminations:placements:extra`.

use std::collections::BTreeMap;

use gridproof_compile::rules::Pencilmark;
use gridproof_compile::suggest::excerpt;
use gridproof_compile::{Cell, Draft};

use crate::ReadError;
use crate::aside::{self, Aside, Place};
use crate::place::fault;
use crate::plain::entered_warning;

pub fn recognises(text: &str) -> bool {
    let Some((technique, rest)) = text.strip_prefix(':').and_then(|rest| rest.split_once(':')) else { return false };
    technique.get(..4).is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_digit()))
        && rest.split(':').nth(1).is_some_and(|grid| grid.len() > 32)
        && !text.contains('\n')
}

pub fn read(text: &str) -> Result<Draft, ReadError> {
    let mut fields = text.trim().splitn(8, ':').skip(3);
    let grid = fields.next().ok_or_else(|| ReadError::new("a HoDoKu line is `:0000:x:`, the grid, and `:::`"))?;
    let (mut numbers, mut entered, mut is_entered) = (Vec::new(), 0, false);
    for symbol in crate::plain::symbols::each(grid) {
        match symbol.parse() {
            _ if symbol == "+" && !is_entered => {}
            Ok(1..) if is_entered => {
                entered += 1;
                numbers.push(0);
            }
            Ok(digit) if !is_entered => numbers.push(digit),
            _ if symbol == "." && !is_entered => numbers.push(0),
            _ => return Err(fault(format!("{symbol:?} is neither a blank nor a digit"), symbol, text)),
        }
        is_entered = symbol == "+";
    }
    let mut draft = super::classic(&numbers, 9).map_err(|error| fault(error, grid, text))?;
    draft.warnings.extend(entered_warning(entered));
    let mut left: BTreeMap<_, Vec<i32>> = BTreeMap::new();
    for word in fields.next().unwrap_or_default().split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', col @ b'1'..=b'9'] = word.as_bytes() else {
            let message = format!("{:?} is not a deleted candidate: its digit, row and column", excerpt(word));
            return Err(fault(message, word, text));
        };
        left.entry((row - b'1', col - b'1'))
            .or_insert_with(|| (1..=9).collect())
            .retain(|&kept| kept != i32::from(digit - b'0'));
    }
    let marks =
        left.into_iter().map(|((row, col), digits)| Pencilmark { cell: Cell::new(row.into(), col.into()), digits });
    draft.rules.extend(marks.map(Into::into));
    // The other fields are what a solving step finds, which is no clue; words are no part of them.
    let remarks = fields.filter(|field| field.contains(char::is_alphabetic));
    let remarks: Vec<_> = remarks.map(|remark| Aside::new(remark, Place::InLine)).collect();
    draft.skipped = aside::skipped(&remarks, || draft.clone());
    Ok(draft)
}
