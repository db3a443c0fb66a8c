use noughts_game::rules::Move;

use super::review::{fault_at, grade, judge};
use super::*;
use crate::screens::mistakes::{Act, Mistakes};
use crate::screens::quiz::Act::{Press, Reveal};
use crate::screens::review::Act::Quiz;
use crate::screens::review::Review;

/// Opens the screen, has the one game judged with faults at 4 and 6, and gives the move that is asked about.
fn visit(tab: &Tab) -> (Mistakes, Option<usize>) {
    let mut mistakes = tab.make(Mistakes::new);
    if mistakes.current.is_some() {
        judge(tab, &mut mistakes, &[fault_at(6, None), fault_at(4, None)]);
    }
    let ply = asking(&mistakes);
    (mistakes, ply)
}

fn asking(mistakes: &Mistakes) -> Option<usize> {
    Some(mistakes.on_show()?.quiz.as_ref()?.ply())
}

fn solve(tab: &Tab, mistakes: &mut Mistakes) {
    tab.act(mistakes, Act::Review(Quiz(Press(Move(2)))));
    grade(tab, mistakes, 2, noughts_game::messages::Grade::Best);
}

#[test]
fn a_mistake_comes_back_until_it_is_solved() {
    let tab = Tab::new();
    assert!(visit(&tab).0.current.is_none());
    tab.press(&mut tab.open("classic?vs=friend"), &[1, 5, 9, 3, 7, 4, 8]);

    let (mut mistakes, ply) = visit(&tab);
    assert_eq!(ply, Some(6));
    tab.act(&mut mistakes, Act::Review(Quiz(Reveal)));
    tab.act(&mut mistakes, Act::Next);
    assert_eq!(asking(&mistakes), Some(4));
    solve(&tab, &mut mistakes);
    tab.act(&mut mistakes, Act::Next);
    assert!(mistakes.current.is_none() && mistakes.has_unsolved);

    let (mut mistakes, ply) = visit(&tab);
    assert_eq!(ply, Some(6), "being shown the answer is not solving it");
    solve(&tab, &mut mistakes);
    tab.act(&mut mistakes, Act::Next);
    assert!(mistakes.current.is_none() && !mistakes.has_unsolved);
    assert!(tab.with_world(Mistakes::new).current.is_none(), "the game is not judged again");
}

#[test]
fn the_same_moves_from_the_other_side_have_mistakes_of_their_own() {
    let mut tab = Tab::new();
    tab.press(&mut tab.begin("classic?vs=easy&moves=1-5-9-3-7-4"), &[8]);
    assert_eq!(visit(&tab).1, None, "the faults are O's");
    let mut play = tab.begin("classic?vs=easy&you=o&moves=1-5-9-3-7-4");
    tab.answer(&mut play, Answer::Move(Move(8)));
    tab.wait(&mut play, 1_000);
    assert_eq!(visit(&tab).1, Some(6));
}

#[test]
fn review_opens_at_the_mistake_that_is_on_screen() {
    let tab = Tab::new();
    tab.press(&mut tab.open("classic?vs=friend"), &[1, 5, 9, 3, 7, 4, 8]);
    let (mut mistakes, _) = visit(&tab);
    tab.act(&mut mistakes, Act::Next);
    let Command::Go(Navigation::Push(address)) = &tab.act(&mut mistakes, Act::OpenGame)[0] else {
        panic!("no review")
    };
    let route::Route::Review(played, at) = tab.route(address, false) else { panic!("{address}") };
    let mut review = tab.make(|world| Review::new(played, None, world).opening_at(at));
    assert_eq!(review.shown, 3);
    judge(&tab, &mut review, &[fault_at(6, None), fault_at(4, None)]);
    assert_eq!((asking(&mistakes), review.quiz.map(|quiz| quiz.ply())), (Some(4), Some(4)));
}
