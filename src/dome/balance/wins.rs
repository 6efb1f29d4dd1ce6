//! Who won the tournaments of one set of rules, and how far that is from fair.

/// Half a 95% interval, in standard errors.
const Z: f64 = 1.96;

/// The wins of each side. Stalemates count for nobody.
#[derive(Debug, Clone, Default)]
pub struct Wins {
    pub runs: u64,
    /// Empty for rules that cannot be played.
    pub by_side: Vec<u64>,
}

impl Wins {
    pub fn add(&mut self, more: Self) {
        self.runs += more.runs;
        self.by_side.resize(self.by_side.len().max(more.by_side.len()), 0);
        self.by_side.iter_mut().zip(more.by_side).for_each(|(wins, more)| *wins += more);
    }

    pub fn decided(&self) -> u64 {
        self.by_side.iter().sum()
    }

    /// Each side's share of the wins, if anybody won.
    pub fn shares(&self) -> Option<Vec<f64>> {
        let decided = self.decided() as f64;
        (decided > 0.0).then(|| self.by_side.iter().map(|&wins| wins as f64 / decided).collect())
    }

    /// The logarithms of the shares. Half a win is added to each, so that none is infinite.
    pub fn log_shares(&self, sides: usize) -> Vec<f64> {
        let all = self.decided() as f64 + 0.5 * sides as f64;
        let wins = |side| self.by_side.get(side).copied().unwrap_or(0) as f64;
        (0..sides).map(|side| libm::log((wins(side) + 0.5) / all)).collect()
    }
}

/// The shares that the sides should win, and how closely.
#[derive(Debug, Clone)]
pub struct Goal {
    pub fair: Vec<f64>,
    /// As a share: 0.01 is one point.
    pub within: f64,
}

impl Goal {
    /// The largest distance from a fair share; infinite without a winner.
    pub fn gap(&self, wins: &Wins) -> f64 {
        wins.shares().map_or(f64::INFINITY, |shares| self.gap_of(&shares))
    }

    pub fn gap_of(&self, shares: &[f64]) -> f64 {
        shares.iter().zip(&self.fair).map(|(share, fair)| (share - fair).abs()).fold(0.0, f64::max)
    }

    /// The gap beyond `allowed`, and a little for the other sides, so that mending one of two
    /// equally bad sides counts as progress.
    pub fn unfairness(&self, shares: &[f64], allowed: f64) -> f64 {
        let excess = |(share, fair): (&f64, &f64)| ((share - fair).abs() - allowed).max(0.0);
        let squares: f64 =
            shares.iter().zip(&self.fair).map(|side| excess(side) * excess(side)).sum();
        (self.gap_of(shares) - allowed).max(0.0) + 0.2 * (squares / shares.len() as f64).sqrt()
    }

    /// Half the widest 95% interval of nearly fair shares.
    pub fn margin(&self, wins: &Wins) -> f64 {
        Z * (self.variance() / wins.decided() as f64).sqrt()
    }

    /// The runs that give this margin.
    pub fn runs_for(&self, margin: f64) -> u64 {
        (self.variance() * (Z / margin) * (Z / margin)).ceil() as u64
    }

    fn variance(&self) -> f64 {
        self.fair.iter().map(|fair| fair * (1.0 - fair)).fold(0.0, f64::max)
    }
}
