//! Marks on the edge between two cells.

use rustc_hash::FxHashSet;

use crate::rules::prelude::*;
use crate::rules::shared::checks;

/// A family of marks that a negative rule can make way for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Marker {
    /// `WhiteDot` and `Difference`.
    Difference,
    /// `BlackDot` and `Ratio`.
    Ratio,
    /// `X`, `V` and `DominoSum`.
    XV,
}

impl Marker {
    pub fn family(self) -> &'static str {
        match self {
            Self::Difference => "difference",
            Self::Ratio => "ratio",
            Self::XV => "xv",
        }
    }

    pub fn signs(self, cells: &[Cell]) -> Vec<Sign> {
        let sign = |pair: [Cell; 2]| Sign { family: self.family(), cells: pair.into_iter().sorted().collect() };
        pairs(cells).into_iter().map(sign).collect()
    }
}

/// Two cells, wherever they are; or, of a longer list, every two that share an edge. The earlier cell comes first.
pub fn pairs(cells: &[Cell]) -> Vec<[Cell; 2]> {
    if let &[first, second] = cells {
        return vec![[first, second]];
    }
    let (mut seen, mut pairs) = (FxHashSet::default(), Vec::new());
    for &cell in cells {
        let around = Direction::STRAIGHT.into_iter().filter_map(|way| cell.moved(way.step().0, way.step().1));
        pairs.extend(around.filter(|other| seen.contains(other)).map(|earlier| [earlier, cell]));
        seen.insert(cell);
    }
    pairs.into_iter().unique().collect()
}

pub fn validate(cells: &[Cell]) -> Result<(), Malformed> {
    checks::at_least(cells, 2)?;
    Malformed::unless(!pairs(cells).is_empty(), || "no two of its cells share an edge".into())
}

pub fn lower(cx: &Lowering<'_>, cells: &[Cell], test: impl Fn(i32, i32) -> bool) -> Formula {
    Formula::all(pairs(cells).into_iter().map(|[first, second]| cx.value_pair(first, second, &test)))
}

pub fn marks(cells: &[Cell], figure: Figure, fill: Tint, label: &str) -> Vec<Mark> {
    pairs(cells).iter().map(|pair| Mark::figure(pair, figure, fill, label)).collect()
}

pub fn doubts(cells: &[Cell]) -> Vec<String> {
    match *cells {
        [a, b] if a.area() == b.area() && !a.is_adjacent(b) => vec![format!("{a} and {b} share no edge")],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_cells_are_a_pair_anywhere_and_more_pair_up_by_their_edges() {
        let spelt = |cells: &str| format!("{:?}", pairs(&cells.parse::<Cells>().unwrap()));
        assert_eq!(spelt("r5c5 r1c1"), "[[r5c5, r1c1]]");
        assert_eq!(spelt("r1c3 r1c1 r1c2 r5c5"), "[[r1c1, r1c2], [r1c3, r1c2]]");
    }
}
