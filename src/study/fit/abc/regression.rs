//! Ridge regression of the parameters on what their runs gave.

use super::components::Components;
use super::vectors::{difference, dot, mean};

/// The penalties that are tried, as parts of the largest variance. The first turns the regression
/// off, which suits a parameter of which the runs tell nothing.
const PENALTIES: [f64; 12] = [1e9, 1.0, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-11];

/// A row for each run, with a value for each parameter.
pub struct Regression {
    /// What the run's features predict, less what the observed ones do.
    pub offsets: Vec<Vec<f64>>,
    /// The run's place, as far from its prediction as if that had come from the other runs alone.
    /// So a close fit cannot pass for knowledge.
    pub places: Vec<Vec<f64>>,
}

impl Regression {
    /// Where each run would have given the observed features.
    pub fn corrected(&self) -> Vec<Vec<f64>> {
        self.places.iter().zip(&self.offsets).map(|(place, by)| difference(place, by)).collect()
    }
}

pub fn regress(features: &[Vec<f64>], observed: &[f64], places: &[Vec<f64>]) -> Regression {
    let components = Components::of(features);
    let rows: Vec<_> = features.iter().map(|row| components.coordinates(row)).collect();
    let observed = components.coordinates(observed);
    let ridges = PENALTIES.map(|penalty| Ridge::new(&rows, &components.variances, penalty));
    let empty = vec![Vec::new(); rows.len()];
    let mut found = Regression { offsets: empty.clone(), places: empty };
    for parameter in 0..places[0].len() {
        let centre = mean(places.iter().map(|place| place[parameter]));
        let targets: Vec<_> = places.iter().map(|place| place[parameter] - centre).collect();
        let mut moments = vec![0.0; observed.len()];
        for (row, target) in rows.iter().zip(&targets) {
            moments.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * target);
        }
        let fits = ridges.iter().map(|ridge| ridge.fit(&rows, &targets, &moments));
        let size = |errors: &[f64]| dot(errors, errors);
        let best = fits.min_by(|one, other| size(&one.1).total_cmp(&size(&other.1)));
        let (slopes, errors) = best.expect("there are penalties");
        let at_data = dot(&slopes, &observed);
        for (run, (row, error)) in rows.iter().zip(errors).enumerate() {
            let predicted = dot(&slopes, row);
            found.offsets[run].push(predicted - at_data);
            found.places[run].push(centre + predicted + error);
        }
    }
    found
}

/// On principal components, each slope can be found alone.
struct Ridge {
    /// What turns a component's moment into its slope.
    weights: Vec<f64>,
    /// The part that each row has in its own prediction.
    leverages: Vec<f64>,
}

impl Ridge {
    fn new(rows: &[Vec<f64>], variances: &[f64], penalty: f64) -> Self {
        let count = rows.len() as f64;
        let weight = |variance| 1.0 / (count * (variance + penalty * variances[0]));
        let weights: Vec<_> = variances.iter().map(weight).collect();
        // A row also has its part in the mean. Without that, a fit through every row would look exact.
        let leverage = |row: &Vec<f64>| {
            1.0 / count + row.iter().zip(&weights).map(|(it, by)| it * it * by).sum::<f64>()
        };
        Self { leverages: rows.iter().map(leverage).collect(), weights }
    }

    /// The slopes, and each row's error if it had been left out.
    fn fit(&self, rows: &[Vec<f64>], targets: &[f64], moments: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let slopes: Vec<_> = moments.iter().zip(&self.weights).map(|(it, by)| it * by).collect();
        let errors = rows.iter().zip(targets).map(|(row, target)| target - dot(&slopes, row));
        let errors = errors.zip(&self.leverages).map(|(it, own)| it / (1.0 - own).max(1e-12));
        let errors = errors.collect();
        (slopes, errors)
    }
}
