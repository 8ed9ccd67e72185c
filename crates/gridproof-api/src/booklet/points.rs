//! Shares points out by difficulty.

use itertools::Itertools;

/// Points go in fives where there are enough of them to tell the puzzles apart.
const ROUND_FIGURE: u32 = 5;

/// One share for each weight, in proportion and never 0, that together make `total`. It must be at least their number.
pub fn share(total: u32, weights: &[f64]) -> Vec<u32> {
    let count = weights.len() as u32;
    let unit = if total.is_multiple_of(ROUND_FIGURE) && total / ROUND_FIGURE >= 4 * count { ROUND_FIGURE } else { 1 };
    // Each has its first unit already. The others go out by the largest remainders.
    let spare = (total / unit).saturating_sub(count);
    let sum: f64 = weights.iter().sum();
    let wanted = weights.iter().map(|weight| (f64::from(total / unit) * weight / sum - 1.0).max(0.0)).collect_vec();
    let scale = f64::from(spare) / wanted.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let exact = wanted.iter().map(|wanted| if spare == 0 { 0.0 } else { wanted * scale }).collect_vec();
    let mut shares = exact.iter().map(|&exact| exact as u32).collect_vec();
    let left = spare.saturating_sub(shares.iter().sum());
    let by_remainder = (0..exact.len()).sorted_by(|&a, &b| exact[b].fract().total_cmp(&exact[a].fract()));
    by_remainder.take(left as usize).for_each(|position| shares[position] += 1);
    shares.into_iter().map(|share| (share + 1) * unit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_follow_the_weights_and_reach_the_total() {
        assert_eq!(share(100, &[1.0, 2.0, 2.0, 5.0]), [10, 20, 20, 50]);
        assert_eq!(share(10, &[1.0, 1.0, 1.0]), [4, 3, 3]);
        assert_eq!(share(3, &[1.0, 9.0, 1.0]), [1, 1, 1]);
        for total in 3..200 {
            let shares = share(total, &[1.2, 3.7, 9.9]);
            assert!(shares.iter().sum::<u32>() == total && shares.is_sorted() && shares[0] > 0, "{total}: {shares:?}");
        }
    }
}
