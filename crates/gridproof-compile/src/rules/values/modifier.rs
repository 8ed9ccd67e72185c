use crate::rules::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub name: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub power: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub over: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plus: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cells: Option<Cells>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub per_house: Option<u16>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub anywhere: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub digits_repeat: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub alone: bool,
}

form!(Modifier: typed);

impl Modifier {
    /// One cell in each house, each with another digit, whose value is so many times its digit.
    pub fn hidden(name: &str, times: i32) -> Self {
        Self { name: Name::known(name), times: Some(times), ..Self::default() }
    }

    fn effect(&self) -> Effect {
        let (power, times, over) = (self.power.unwrap_or(1), self.times.unwrap_or(1), self.over.unwrap_or(1));
        Effect::Change { power, times, over: over.max(1).into(), plus: self.plus.unwrap_or(0) }
    }

    /// Warm if it raises a value, and cold if it lowers one.
    fn tint(&self) -> Tint {
        match (self.times, self.over, self.plus) {
            (Some(..0), ..) => Tint::Purple,
            (_, Some(2..), _) => Tint::Teal,
            (.., Some(..0)) => Tint::Blue,
            (None, _, Some(_)) => Tint::Red,
            _ => Tint::Orange,
        }
    }

    fn layer(&self) -> Layer {
        let look = if self.cells.is_some() || self.on.is_some() { Look::Unseen } else { Look::Ring(self.tint()) };
        Layer { effect: Some(self.effect()), ..Layer::over_grid(self.name.as_str(), (0, 1), look) }
    }

    /// How many of its cells each house has, if that is how they are placed.
    fn quota(&self) -> Option<usize> {
        (self.cells.is_none() && self.on.is_none() && !self.anywhere).then(|| self.per_house.unwrap_or(1).into())
    }

    /// The modifiers with which it may share no cell.
    fn rivals<'a>(&self, board: &'a Board) -> impl Iterator<Item = &'a Layer> {
        board.modifiers().iter().filter(|other| self.alone && other.name != self.name)
    }

    fn is_on(&self, cell: Cell, cx: &Lowering<'_>) -> Formula {
        Formula::is(cx.var(self.layer().cell(cell, cx.board)), 1)
    }

    fn lower_places(&self, cx: &Lowering<'_>) -> Formula {
        let is_set = |layer: &Layer, cell| !Formula::is(cx.var(layer.cell(cell, cx.board)), layer.values.0);
        let (mut parts, guide) = (Vec::new(), self.on.and_then(|name| cx.board.layer(name)));
        for cell in cx.board.grid_cells() {
            let is_on = self.is_on(cell, cx);
            let is_listed = |cells: &Cells| if cells.contains(&cell) { is_on.clone() } else { !is_on.clone() };
            parts.extend(self.cells.as_ref().map(is_listed));
            parts.extend(guide.map(|guide| is_on.clone().iff(is_set(guide, cell))));
            parts.extend(self.rivals(cx.board).map(|rival| is_on.clone().implies(!is_set(rival, cell))));
        }
        for (house, quota) in cx.board.house_cells().cartesian_product(self.quota()) {
            parts.push(Formula::count(house.iter().map(|&cell| self.is_on(cell, cx)), quota as i64..=quota as i64));
        }
        Formula::all(parts)
    }
}

impl Logic for Modifier {
    fn help() -> Help {
        Help {
            kind: "modifier",
            summary: "Some cells have a value other than their digit.",
            details: "The value is the digit to the `power`, `times`, `over` and `plus` these numbers, in that order; \
                      each may be left out. The cells are those listed in `cells`, or those where the layer named by \
                      `on` is set, or `anywhere: true`. Otherwise each row, column and box has one, or `per_house` of \
                      them, and no digit is in more of them than that, unless `digits_repeat: true`. With \
                      `alone: true` they share no cell with another modifier; otherwise modifiers act in the order \
                      written. The layer called `name` is 1 on these cells.",
            lying: "The cells that it changes are not placed in this way.",
            reads: Reads::Nothing,
            example: r#"Modifier(name: "hot", plus: 1, cells: "r1c1 r5c5")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let plain = Self { name: Name::known("changed"), plus: Some(1), ..Self::default() };
        Some(match sampler.number(0..=3) {
            0 => Self { cells: Some(sampler.scattered(0..=3)?), ..plain },
            1 => Self { per_house: Some(2), alone: true, ..plain },
            2 => Self { digits_repeat: true, ..plain },
            _ => plain,
        })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.as_ref().map_or_else(Vec::new, |cells| cells.to_vec())
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        Vec::from_iter((self.name != Name::MAIN).then(|| self.layer()))
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        Malformed::unless(board.is_declared(self.name), || "needs a `name` that nothing else has".into())?;
        Malformed::unless(self.over != Some(0), || "`over` cannot be 0".into())?;
        Malformed::unless(!self.effect().to_string().is_empty(), || {
            "changes no value: give `times`, `over`, `plus` or `power`".into()
        })?;
        let ways =
            [self.cells.is_some(), self.on.is_some(), self.anywhere, self.per_house.is_some() || self.digits_repeat];
        Malformed::unless(ways.into_iter().filter(|&way| way).count() < 2, || {
            "say where its cells are in one way: `cells`, `on`, `anywhere`, or `per_house` and `digits_repeat`".into()
        })?;
        if let Some(name) = self.on.filter(|&name| board.under(name.at(0, 0)).is_none()) {
            return Err(Malformed::new(format!("no rule declares a layer called {name}")).at(name));
        }
        let stray = self.cells(board).into_iter().find(|&cell| !board.is_modifiable(cell));
        stray.map_or(Ok(()), |cell| Err(Malformed::new(format!("{cell} is not a cell of a grid")).at(cell)))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (board, name) = (grid.board, self.name);
        let cells_of = |layer: &Layer| {
            board
                .grid_cells()
                .into_iter()
                .filter(|&cell| grid.entry(layer.cell(cell, board)) != layer.values.0)
                .collect_vec()
        };
        let (own, mut outcomes) = (cells_of(&self.layer()), Vec::new());
        let listed = self.cells.as_ref().map(|cells| cells.iter().copied().sorted().dedup().collect_vec());
        let due = listed.or_else(|| Some(cells_of(board.layer(self.on?)?).into_iter().sorted().collect()));
        outcomes.extend(due.map(|due| {
            Outcome::check(own.iter().sorted().eq(&due), &own, || {
                format!("the cells of {name} are {}", Cells(own.clone()))
            })
        }));
        for rival in self.rivals(board) {
            let shared = cells_of(rival).into_iter().filter(|cell| own.contains(cell)).collect_vec();
            outcomes.push(Outcome::check(shared.is_empty(), &shared, || {
                format!("{name} shares {} with {}", shared[0], rival.name)
            }));
        }
        let Some(quota) = self.quota() else { return Outcome::all(outcomes) };
        for house in board.house_cells() {
            let found = house.iter().filter(|cell| own.contains(cell)).count();
            outcomes.push(Outcome::check(found == quota, &house, || {
                format!("{} has {found} cells of {name}", Cells(house.clone()))
            }));
        }
        for cells in board.sudokus().into_iter().filter(|_| !self.digits_repeat) {
            let marked = cells.into_iter().filter(|cell| own.contains(cell)).collect_vec();
            let digits =
                grid.reading(Reading::Digits, |grid| grid.held(&marked)).into_iter().sorted().dedup_with_count();
            outcomes.extend(digits.map(|(count, digit)| {
                Outcome::check(count <= quota, &marked, || format!("{count} cells of {name} hold {digit}"))
            }));
        }
        Outcome::all(outcomes)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let mut parts = vec![self.lower_places(cx)];
        for (cells, quota) in cx.board.sudokus().iter().cartesian_product(self.quota().filter(|_| !self.digits_repeat))
        {
            parts.extend(cx.board.digits().iter().map(|digit| {
                let holders = cells.iter().map(|&cell| Formula::all([self.is_on(cell, cx), cx.holds(cell, digit)]));
                Formula::count(holders, 0..=quota as i64)
            }));
        }
        Formula::all(parts)
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        let Self { name, .. } = self;
        let places = match (self.on, self.quota()) {
            (Some(layer), _) => format!("The cells of the {layer} are {name}."),
            (_, Some(quota)) if self.digits_repeat => {
                format!("In each row, column and box, the number of {name} cells is {quota}.")
            }
            (_, Some(1)) => {
                format!("Each row, column and box has one {name} cell, and no two of those hold the same digit.")
            }
            (_, Some(quota)) => format!(
                "Each row, column and box has {quota} {name} cells, and no digit is in more than {quota} of those."
            ),
            _ if self.anywhere => format!("Any cell may be {name}."),
            _ => format!("The cells marked {} are {name}.", self.effect()),
        };
        let alone = if self.alone { " Nothing else changes it." } else { "" };
        Some(format!("{places} The value of such a cell is its digit {}.{alone}", self.effect()))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let Some(cells) = &self.cells else { return Vec::new() };
        // At the foot of the cell, where it cannot be read as part of a cage's total.
        let labels = cells.iter().map(|&cell| Mark::Tag { cell, tint: Tint::Black, letter: self.effect().to_string() });
        labels.chain([Mark::Shade { cells: cells.to_vec(), tint: self.tint() }]).collect()
    }
}
