//! Variables in a heap, by how much they took part in recent conflicts.

const DECAY: f64 = 0.97;
const RESCALE_ABOVE: f64 = 1e100;
const ABSENT: u32 = u32::MAX;

pub struct Activity {
    scores: Vec<f64>,
    heap: Vec<u32>,
    /// By variable: its place in the heap.
    places: Vec<u32>,
    increment: f64,
}

impl Default for Activity {
    fn default() -> Self {
        Self { scores: Vec::new(), heap: Vec::new(), places: Vec::new(), increment: 1.0 }
    }
}

impl Activity {
    pub fn make_room(&mut self, variables: usize) {
        for variable in self.scores.len()..variables {
            self.scores.push(0.0);
            self.places.push(ABSENT);
            self.offer(variable);
        }
    }

    /// Puts a variable into the heap, unless it is there.
    #[inline]
    pub fn offer(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.scores[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.rise(self.places[variable] as usize);
        }
    }

    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_ABOVE {
            self.scores.iter_mut().for_each(|score| *score /= RESCALE_ABOVE);
            self.increment /= RESCALE_ABOVE;
        }
    }

    /// Takes out the most active variable.
    pub fn pop(&mut self) -> Option<usize> {
        let top = *self.heap.first()? as usize;
        let last = self.heap.pop()?;
        self.places[top] = ABSENT;
        if !self.heap.is_empty() {
            self.sink_from_top(last);
        }
        Some(top)
    }

    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.heap[place] as usize]
    }

    fn put(&mut self, place: usize, variable: u32) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }

    fn rise(&mut self, mut place: usize) {
        let (variable, score) = (self.heap[place], self.score_at(place));
        while place > 0 && self.score_at((place - 1) / 2) < score {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, variable);
    }

    fn sink_from_top(&mut self, variable: u32) {
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let left = 2 * place + 1;
            let child = left + usize::from(left + 1 < self.heap.len() && self.score_at(left + 1) > self.score_at(left));
            if self.score_at(child) <= self.scores[variable as usize] {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, variable);
    }

    #[inline]
    pub fn score(&self, variable: usize) -> f64 {
        self.scores[variable]
    }
}
