//! The statements to look at, by the least size that their consequence can have.

/// Larger sizes share the last bucket.
const BUCKETS: usize = 128;

pub struct Queue {
    /// Each is served from its front, of which so many have gone.
    buckets: Vec<(Vec<usize>, usize)>,
    /// A bit for each bucket that has a statement waiting.
    filled: u128,
    is_queued: Vec<bool>,
}

impl Queue {
    pub fn new(statements: usize) -> Self {
        Self { buckets: vec![(Vec::new(), 0); BUCKETS], filled: 0, is_queued: vec![false; statements] }
    }

    /// Does nothing if the statement is waiting already.
    #[inline]
    pub fn push(&mut self, statement: usize, size: u32) {
        if !std::mem::replace(&mut self.is_queued[statement], true) {
            let bucket = (size as usize).min(BUCKETS - 1);
            self.buckets[bucket].0.push(statement);
            self.filled |= 1 << bucket;
        }
    }

    /// With its size, or for the last bucket the largest there is.
    #[inline]
    pub fn pop(&mut self) -> Option<(usize, u32)> {
        let size = self.filled.trailing_zeros();
        let (waiting, gone) = self.buckets.get_mut(size as usize)?;
        let statement = waiting[*gone];
        *gone += 1;
        if *gone == waiting.len() {
            waiting.clear();
            *gone = 0;
            self.filled &= self.filled - 1;
        }
        self.is_queued[statement] = false;
        Some((statement, if size as usize == BUCKETS - 1 { u32::MAX } else { size }))
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
