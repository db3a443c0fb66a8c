//! The network in floating point, and how it learns: Adam, on the squared error of its value.

use std::array;

use fastrand::Rng;
use noughts_engine::ultimate::grid::SYMMETRIES;
use noughts_engine::ultimate::inputs::{self, FIRST_OUTPUT_ROW, ROWS};
use noughts_engine::ultimate::network::{FILTERS, OUTPUT_SCALE, UNIT_SCALE, squashed};
use noughts_engine::ultimate::state::State;

const BATCH: usize = 256;
/// How much of Adam's running means of the gradient, and of its square, outlasts a step.
const MEMORY: [f32; 2] = [0.9, 0.995];

type Row = [f32; FILTERS];

/// A position, and the value for its mover that the network should give.
#[derive(Clone, Copy)]
pub struct Example {
    pub state: State,
    pub value: f32,
}

pub struct Learner {
    weights: Vec<Row>,
    /// By symmetry, then row.
    turned_rows: [Vec<usize>; SYMMETRIES],
}

impl Learner {
    /// A network that knows nothing.
    pub fn new(rng: &mut Rng) -> Self {
        Self::with((0..ROWS).map(|_| array::from_fn(|_| 0.2 * (rng.f32() - 0.5))).collect())
    }

    fn with(weights: Vec<Row>) -> Self {
        let turned_rows = array::from_fn(|turn| (0..ROWS).map(|row| inputs::turned_row(row, turn)).collect());
        Self { weights, turned_rows }
    }

    /// The weights at full precision.
    pub fn save(&self) -> Vec<u8> {
        self.weights.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    pub fn restore(saved: &[u8]) -> Option<Self> {
        let weights: Vec<f32> = saved.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        (weights.len() == ROWS * FILTERS).then(|| Self::with(weights.as_chunks().0.to_vec()))
    }

    /// The weights in the engine's whole numbers.
    pub fn rounded(&self) -> Vec<i16> {
        let rows = self.weights.iter().enumerate().flat_map(|(row, weights)| {
            let scale = f32::from(if row < FIRST_OUTPUT_ROW { UNIT_SCALE } else { OUTPUT_SCALE });
            weights.map(|weight| (weight * scale).round() as i16)
        });
        rows.collect()
    }

    /// Learns from `count` examples drawn at random, and returns the mean squared error that it made on them.
    pub fn study(&mut self, examples: &[Example], count: usize, rate: f32, rng: &mut Rng) -> f32 {
        let mut moments = vec![[0.0; 2]; ROWS * FILTERS];
        let mut error = 0.0;
        let steps = count.div_ceil(BATCH);
        for step in 1..=steps {
            let mut gradient = vec![[0.0; FILTERS]; ROWS];
            for _ in 0..BATCH {
                error += f64::from(self.add_gradient(&examples[rng.usize(..examples.len())], &mut gradient));
            }
            // The means start at 0, and so are too small by this factor.
            let warmth = MEMORY.map(|memory| 1.0 - memory.powi(step as i32));
            let weights = self.weights.as_flattened_mut().iter_mut();
            for ((weight, slope), [mean, square]) in weights.zip(gradient.as_flattened()).zip(&mut moments) {
                *mean += (1.0 - MEMORY[0]) * (slope - *mean);
                *square += (1.0 - MEMORY[1]) * (slope * slope - *square);
                let change = rate * (*mean / warmth[0]) / ((*square / warmth[1]).sqrt() + 1e-3);
                // Larger weights could overflow the engine's 16 bits.
                *weight = (*weight - change).clamp(-1.0, 1.0);
            }
        }
        (error / (steps * BATCH) as f64) as f32
    }

    /// The hidden units for each turning of the position, and the value.
    fn forward(&self, active: &[usize], output_row: usize) -> ([Row; SYMMETRIES], f32) {
        let mut total = 0.0;
        let units = self.turned_rows.each_ref().map(|turned| {
            let mut sums = [0.0; FILTERS];
            for &row in active {
                add(&mut sums, &self.weights[turned[row]]);
            }
            let units = sums.map(|sum| sum.clamp(0.0, 1.0));
            let weights = &self.weights[turned[output_row]];
            total += units.iter().zip(weights).map(|(unit, weight)| unit * unit * weight).sum::<f32>();
            units
        });
        (units, squashed(total))
    }

    /// Returns the squared error.
    fn add_gradient(&self, example: &Example, gradient: &mut [Row]) -> f32 {
        let active: Vec<usize> = inputs::active_rows(&example.state).collect();
        let output_row = inputs::output_row(&example.state);
        let (units, value) = self.forward(&active, output_row);
        let error = value - example.value;
        let slope_of_squashing = (1.0 - value * value).powf(1.5);
        let blame = error * slope_of_squashing;
        for (units, turned) in units.iter().zip(&self.turned_rows) {
            let weights = &self.weights[turned[output_row]];
            add(&mut gradient[turned[output_row]], &units.map(|unit| blame * unit * unit));
            let slopes: Row = array::from_fn(|filter| {
                if units[filter] < 1.0 { blame * weights[filter] * 2.0 * units[filter] } else { 0.0 }
            });
            for &row in &active {
                add(&mut gradient[turned[row]], &slopes);
            }
        }
        error * error
    }
}

fn add(sums: &mut Row, row: &Row) {
    for (sum, term) in sums.iter_mut().zip(row) {
        *sum += term;
    }
}

#[cfg(test)]
mod tests {
    use noughts_engine::ultimate::network::Network;
    use noughts_engine::ultimate::random_play::random_move;
    use noughts_game::rules::Mark;

    use super::*;

    /// Random positions, each worth its mover's lead in boards.
    fn examples(rng: &mut Rng) -> Vec<Example> {
        let mut state = State::START;
        let next = |_| {
            state = if state.is_over() { State::START } else { state.after(random_move(&state, rng)) };
            let boards = |player: Mark| state.won(player).count_ones() as f32;
            Example { state, value: (boards(state.mover()) - boards(state.mover().other())) / 6.0 }
        };
        (0..8000).map(next).collect()
    }

    #[test]
    fn it_learns_and_the_engine_reads_what_it_learned() {
        let mut rng = Rng::with_seed(1);
        let (mut learner, studied, unseen) = (Learner::new(&mut rng), examples(&mut rng), examples(&mut rng));
        learner.study(&studied, 40_000, 0.002, &mut rng);
        let mut network = Network::new(&learner.rounded());
        let (mut error, mut spread) = (0.0, 0.0);
        for Example { state, value } in unseen {
            let active: Vec<usize> = inputs::active_rows(&state).collect();
            let (exact, rounded) =
                (learner.forward(&active, inputs::output_row(&state)).1, network.value(&state));
            assert!((exact - rounded).abs() < 0.08, "{exact} became {rounded}");
            error += (rounded - value).powi(2);
            spread += value.powi(2);
        }
        assert!(error < spread / 3.0, "{error} of {spread}");
    }
}
