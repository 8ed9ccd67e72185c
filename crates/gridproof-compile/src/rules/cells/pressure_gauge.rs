use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PressureGauge {
    pub cell: Cell,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub high: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub among: Option<Cells>,
}

form!(PressureGauge { cell: Place::CELL; high, among });

impl Logic for PressureGauge {
    fn help() -> Help {
        Help {
            kind: "pressure_gauge",
            summary: "The digit in a low gauge, marked L, counts the greater digits around it; that in a high gauge, \
                      marked H, counts the smaller ones.",
            details: "A gauge is low unless `high: true`. It looks at the eight cells that touch it, or at those that \
                      `among` lists.",
            lying: "The count is another.",
            reads: Reads::WholeValues,
            example: r#"PressureGauge(cell: "r5c5", high: true)"#,
        }
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [self.cell].into_iter().chain(self.among.iter().flat_map(|cells| cells.to_vec())).collect()
    }

    by_formula!(
        |rule, _| "count(x < cell if high else x > cell for x in (among if len(among) > 0 else around(cell))) == cell";
        high = rule.high, among = rule.among.clone().unwrap_or_default()
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let text = if self.high { "H" } else { "L" }.into();
        vec![Mark::figure(&[self.cell], Figure::Circle, Tint::White, ""), Mark::Pencil { cell: self.cell, text }]
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        let (letter, which) = if self.high { ("H", "smaller") } else { ("L", "greater") };
        let place =
            self.among.as_ref().map_or("the cells that touch it".into(), |cells| format!("{cells}, for {}", self.cell));
        Some(format!("The digit in a circle marked {letter} counts the {which} digits among {place}."))
    }
}
