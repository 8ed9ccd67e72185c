//! Connectivity.

use super::constraint::{Constraint, Context};
use super::store::{Conflict, Narrowed, Store};
use crate::Connected;

pub struct Graph {
    members: Vec<Constraint>,
    neighbours: Vec<Vec<usize>>,
    terminals: Vec<usize>,
}

impl Graph {
    pub fn new(connected: &Connected, cx: &mut Context<'_>) -> Self {
        let mut neighbours = vec![Vec::new(); connected.members.len()];
        for &(a, b) in &connected.edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        Self { members: Constraint::each(&connected.members, cx), neighbours, terminals: connected.terminals.clone() }
    }

    /// For each node, whether it is a member; and the terminals that cannot be reached from the first that is one.
    fn survey(&self, store: &mut Store) -> (Vec<Option<bool>>, Vec<usize>) {
        store.spend(6 * self.members.len());
        let truths: Vec<_> = self.members.iter().map(|member| member.truth(store)).collect();
        let Some(&start) = self.terminals.iter().find(|&&node| truths[node] == Some(true)) else {
            return (truths, Vec::new());
        };
        let mut unreached: Vec<_> = truths.iter().map(|&truth| truth != Some(false)).collect();
        let mut pending = vec![start];
        unreached[start] = false;
        while let Some(node) = pending.pop() {
            pending.extend(self.neighbours[node].iter().filter(|&&next| std::mem::take(&mut unreached[next])));
        }
        pending.extend(self.terminals.iter().filter(|&&node| unreached[node]));
        (truths, pending)
    }

    pub fn truth(&self, store: &mut Store) -> Option<bool> {
        let (truths, cut_off) = self.survey(store);
        let split = cut_off.iter().any(|&node| truths[node] == Some(true));
        (split || !truths.contains(&None)).then_some(!split)
    }

    /// A terminal that is cut off from one that is a member is none.
    pub fn enforce(&self, store: &mut Store) -> Narrowed {
        let (truths, cut_off) = self.survey(store);
        cut_off.into_iter().try_for_each(|node| match truths[node] {
            Some(_) => Err(Conflict),
            None => self.members[node].enforce(false, store).map(drop),
        })
    }
}
