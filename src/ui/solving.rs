//! The parts of every puzzle's screen: the board, the message and the coach's buttons.

use noughts_app::screens::Remark;
use noughts_app::screens::puzzle::solving::{Act, Solving};
use noughts_app::{say, words};
use noughts_game::address::Address;
use noughts_game::lessons::LessonId;
use noughts_game::messages::{Forecast, Grade};
use noughts_game::puzzle::{Standing, blank};
use noughts_game::rules::{Game, Score};
use yew::prelude::*;

use super::board::{Decor, board};
use super::controls::{Button, labelled, text};
use super::play::status;
use super::task::sign;
use super::{coach, icons};

/// It is empty until the puzzle has come.
pub(super) fn puzzle_board(solving: &Solving, game: Game, act: &Callback<Act>) -> Html {
    let (blank, demonstration, attempt) =
        (blank(game), solving.hints.demonstration(), solving.attempt.as_ref());
    let record = demonstration.or(attempt.map(|attempt| &attempt.record)).unwrap_or(&blank);
    let is_inviting = demonstration.is_none() && attempt.is_some_and(|attempt| attempt.awaits_move());
    let moves = attempt.map(|attempt| attempt.record.moves_text());
    let decor = Decor { refusal: solving.refusal, moves, ..coach::decor(&solving.hints, record.position()) };
    board(record, record.len(), decor, is_inviting, Some(act.reform(Act::Press)))
}

pub(super) fn puzzle_status(solving: &Solving, act: &Callback<Act>) -> Html {
    let remark = solving.remark();
    let Remark::Puzzle(standing, ..) = remark else {
        let next_step =
            coach::next_step(&solving.hints, act.reform(|()| Act::Hint), act.reform(|()| Act::StopShowing));
        return status(&remark, next_step.unwrap_or_default());
    };
    let grade = match standing {
        Standing::Right(_) | Standing::Solved => Some(Grade::Best),
        Standing::Refuted(Forecast::Loss(_)) => Some(Grade::Better),
        Standing::Refuted(_) => Some(Grade::Wrong),
        _ => None,
    };
    html! {
        <div class="status said" data-answer={grade.map(Grade::id)} data-idea={solving.idea().map(|idea| idea.id())}>
            { sign(grade) }
            <p>{ text(words::remark(&remark)) }</p>
            { lesson_link(solving).unwrap_or_default() }
        </div>
    }
}

fn lesson_link(solving: &Solving) -> Option<Html> {
    let lesson = LessonId::on(solving.attempt.as_ref()?.record.game(), solving.idea()?)?;
    Some(
        html! { <a class="button" href={Address::Lesson(lesson).text()}>{ labelled(icons::LEARN, say!("puzzle.lesson")) }</a> },
    )
}

/// Hint and Solution, or once there is no more use for them, Play again.
pub(super) fn help_buttons(solving: &Solving, act: &Callback<Act>) -> Html {
    let standing = solving.standing();
    let is_unavailable = matches!(standing, Standing::Loading | Standing::Defending | Standing::Solved);
    html! {
        <>
            if standing == Standing::Solved {
                <Button icon={icons::RESTART} label={say!("puzzle.again")} on_press={act.reform(|()| Act::PlayAgain)} />
            } else {
                <Button icon={icons::HINT} label={say!("play.hint")} on_press={act.reform(|()| Act::Hint)} {is_unavailable} />
            }
            <Button icon={icons::EYE} label={say!("puzzle.solution")} on_press={act.reform(|()| Act::ShowSolution)} {is_unavailable} />
        </>
    }
}

/// Where points decide, the puzzle turns on them.
pub(super) fn score(solving: &Solving) -> Option<String> {
    let record = solving.hints.demonstration().unwrap_or(&solving.attempt.as_ref()?.record);
    let Score { points: [x, o], moves_left } = record.position().view().score?;
    Some(say!("puzzle.score", x = x, o = o, left = moves_left))
}
