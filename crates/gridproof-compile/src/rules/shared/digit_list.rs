//! Digits printed side by side, as in a circle or beside the grid.

use crate::rules::prelude::*;
use crate::rules::shared::checks;

/// Objects unless there is a digit, each is in the range, and none comes twice.
pub fn validate(digits: &[i32], range: ValueSet) -> Result<(), Malformed> {
    checks::digits_fit(digits, range)?;
    Malformed::unless(!digits.is_empty(), || "needs at least one digit".into())?;
    digits
        .iter()
        .duplicates()
        .next()
        .map_or(Ok(()), |digit| Err(Malformed::new(format!("lists the digit {digit} twice"))))
}

/// As printed: `123`, or `9,10` if a digit has two figures.
pub fn spelt(digits: &[i32]) -> String {
    digits.iter().join(if digits.iter().all(|digit| (0..10).contains(digit)) { "" } else { "," })
}

/// The reverse of [`spelt`]. Where the board has digits of two figures, `12` is one digit.
pub fn read(text: &str, board: &Board) -> Result<Vec<i32>, Malformed> {
    let digits: Option<Vec<i32>> = if text.contains(',') || board.digits().highest() > 9 {
        text.split(',').map(|digit| digit.parse().ok()).collect()
    } else {
        text.chars().map(|figure| figure.to_digit(10).map(|digit| digit as i32)).collect()
    };
    digits.ok_or_else(|| {
        Malformed::new(format!("{:?} is not digits such as 123 or 1,2,3", crate::suggest::excerpt(text))).at(text)
    })
}

pub fn sample(sampler: &mut Sampler<'_>, most: usize) -> Vec<i32> {
    (0..sampler.number(1..=most)).map(|_| sampler.digit()).unique().collect()
}
