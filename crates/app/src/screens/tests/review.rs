use noughts_game::messages::{Assessment, Forecast, Harm, Judgement, Mistake, Verdict};
use noughts_game::rules::{Cells, Move};

use super::*;
use crate::screens::review::{Act, Review};

fn hear_mistake(tab: &Tab, review: &mut Review, ply: usize) {
    let mistake = Mistake {
        harm: Harm::AllowedTwoThreats,
        cells: Cells::NONE,
        better: Move(2),
        better_wins: false,
        reply: None,
    };
    let standing = [Assessment::Proved(Forecast::Draw); 2];
    tab.signal(
        review,
        Signal::Heard(Answer::Judgement(Judgement {
            ply,
            standing,
            verdict: Some(Verdict::Mistake(mistake)),
        })),
    );
}

#[test]
fn a_review_opens_on_the_last_mistake_unless_the_player_has_moved_on() {
    let tab = Tab::new();
    let mut review = tab.show(Review::new(played("classic?moves=1-5-9-3-7-4-8")));
    hear_mistake(&tab, &mut review, 4);
    hear_mistake(&tab, &mut review, 2);
    let said = words::narration(Narration::Review(review.commentary()));
    assert_eq!(said, "Move 4 let X make two threats. The top edge would have drawn.");
    let mut review = tab.show(Review::new(played("classic?moves=1-5-9-3-7-4-8")));
    tab.act(&mut review, Act::GoTo(1));
    hear_mistake(&tab, &mut review, 4);
    assert_eq!(review.shown, 1);
}

#[test]
fn trying_again_keeps_the_persons_side_and_is_their_turn() {
    for (address, mistake, retry) in [
        ("pyramid?vs=hard&you=o&moves=7-6-1-3-9-4-8", None, "#/pyramid/retry?vs=hard&you=o&moves=7-6-1-3-9"),
        ("classic?vs=easy&moves=1-5-9-3-7-4-8", Some(4), "#/classic/retry?vs=easy&moves=1-5-9-3"),
        ("classic?vs=easy&you=o&moves=1-5-9-3-7-4-8", Some(4), "#/classic/retry?vs=easy&you=o&moves=1-5-9"),
        ("classic?moves=1-5-9-3-7-4-8", None, "#/classic/retry?vs=perfect&you=o&moves=1-5-9-3-7"),
    ] {
        let tab = Tab::new();
        let mut review = tab.show(Review::new(played(address)));
        mistake.into_iter().for_each(|ply| hear_mistake(&tab, &mut review, ply));
        assert!(
            tab.act(&mut review, Act::TryAgain).contains(&Command::Go(Navigation::Push(retry.into()))),
            "{address}"
        );
    }
}
