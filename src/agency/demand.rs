//! What a run of requests adds up to.

/// The totals that a run of requests asks of a facilitator's stocks, which it numbers as it likes
/// from 0. See [`Facilitator::delegate`](super::Facilitator::delegate).
#[derive(Debug, Clone, Default)]
pub struct Demand(Vec<u64>);

impl Demand {
    /// Asks for `amount` more of a stock.
    #[inline]
    pub fn add(&mut self, stock: usize, amount: u64) {
        match self.0.get_mut(stock) {
            Some(total) => *total = total.saturating_add(amount),
            None => self.add_stock(stock, amount),
        }
    }

    /// The total asked of a stock.
    pub fn of(&self, stock: usize) -> u64 {
        self.0.get(stock).copied().unwrap_or(0)
    }

    #[cold]
    fn add_stock(&mut self, stock: usize, amount: u64) {
        self.0.resize(stock, 0);
        self.0.push(amount);
    }
}
