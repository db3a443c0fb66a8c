//! What a hint loses by thinking briefly. Whole games between searches of this size would take hours to tell.

use std::io::{self, Write};

use fastrand::Rng;
use noughts_engine::ultimate::coach::HINT_PLAYOUTS;
use noughts_engine::ultimate::levels;
use noughts_engine::ultimate::search::Search;
use noughts_engine::ultimate::state::{Spot, State};
use noughts_game::address::Level;

/// The playouts of the searches that a hint is compared with. The last is the standard.
const LONGER: [u32; 2] = [50_000, 100_000];
/// Where two searches differ, the position after each one's move gets this many.
const JUDGE_PLAYOUTS: u32 = 150_000;

pub fn print(search: &mut Search, count: usize, seed: u64) -> io::Result<()> {
    let mut rng = Rng::with_seed(seed);
    // For the hint and each longer search: the playouts that it made, and its loss wherever it left the standard.
    let mut rows = [(); 1 + LONGER.len()].map(|()| (0, Vec::new()));
    for _ in 0..count {
        let state = position(search, &mut rng);
        search.start_afresh(&state);
        let mut made = search.settle(HINT_PLAYOUTS);
        let mut choices = vec![(made, search.best().spot)];
        for playouts in LONGER {
            made += search.run(playouts.saturating_sub(made));
            choices.push((made, search.best().spot));
        }
        let standard = search.best().spot;
        for ((playouts, losses), (made, spot)) in rows.iter_mut().zip(choices) {
            *playouts += made as usize;
            losses.extend(
                (spot != standard).then(|| worth(search, &state, standard) - worth(search, &state, spot)),
            );
        }
    }
    let mut out = io::stdout();
    writeln!(
        out,
        "| Search | Mean playouts | Other moves | Worse by 0.1 | Better by 0.1 | Mean loss |\n|---|---|---|---|---|---|"
    )?;
    let names = ["a hint".into()].into_iter().chain(LONGER.map(|playouts| playouts.to_string()));
    for (name, (playouts, losses)) in names.zip(rows) {
        let [worse, better] =
            [1.0, -1.0].map(|sign| losses.iter().filter(|&loss| sign * loss >= 0.1).count());
        let mean = losses.iter().sum::<f32>() / count as f32;
        writeln!(
            out,
            "| {name} | {} | {} | {worse} | {better} | {mean:.4} |",
            playouts / count,
            losses.len()
        )?;
    }
    Ok(())
}

/// Any unfinished position of a new round of Hard against Hard.
fn position(search: &mut Search, rng: &mut Rng) -> State {
    let (mut state, mut passed) = (State::START, Vec::new());
    while !state.is_over() {
        passed.push(state);
        state.play(levels::choose(Level::Hard, &state, search, rng));
    }
    passed[rng.usize(..passed.len())]
}

/// For the move's maker, from -1 to 1.
fn worth(search: &mut Search, state: &State, spot: Spot) -> f32 {
    search.start_afresh(state);
    search.run(1);
    let index = search.moves().iter().position(|node| node.spot == spot).expect("the move is legal");
    search.run_through(index, JUDGE_PLAYOUTS);
    search.moves()[index].value.clamp(-1.0, 1.0)
}
