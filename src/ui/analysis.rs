//! The analysis board.

use noughts_app::screens::analysis::{Act, Analysis};
use noughts_app::screens::play::Mood;
use noughts_app::screens::{Shared, Unsent};
use noughts_app::{say, words};
use noughts_game::address::{Level, Study};
use noughts_game::messages::{Assessment, Forecast};
use noughts_game::rules::Mark;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::board::{Decor, board, dimensions};
use super::controls::{Button, class_list, header, on_enter, segments, text};
use super::dialog::{panel, thinker_failed};
use super::faces::face;
use super::host::{Host, use_screen};
use super::steps::steps;
use super::{icons, move_list};
use crate::platform::{page, share};

/// The most moves that the list shows at once.
const WINDOW: usize = 100;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub study: Study,
}

#[function_component]
pub(super) fn AnalysisScreen(props: &Props) -> Html {
    let host = use_screen(|_| Analysis::new(props.study.clone()));
    let analysis = host.screen();
    let (line, shown, position) = (analysis.study.line(), analysis.study.shown, analysis.position());
    use_effect_with(shown, |_| page::reveal_current(".moves"));
    let decor = Decor {
        values: analysis.findings.values.clone(),
        shows_percentages: true,
        suggested: analysis.findings.line.first().and_then(|&best| position.target(best).ok()),
        refusal: analysis.refusal,
        moves: Some(analysis.so_far().moves_text()),
        ..Decor::default()
    };
    let play = html! {
        <Button class="primary" icon={icons::PLAY} label={say!("analysis.play")} is_unavailable={analysis.is_over()}
            on_press={host.on(Act::ChooseSide(Some(position.to_move())))} />
    };
    html! {
        <main class="play analysis" style={dimensions(position.shape())}>
            { header(say!("analysis.title", game = words::game_name(line.game())), host.on(Act::Back), Html::default()) }
            <MovesBox moves={analysis.moves_text()} act={host.act.clone()} />
            { board(line, shown, decor, !analysis.is_over(), Some(host.act.reform(Act::Press))) }
            { findings(&analysis, &host) }
            { move_list::list(move_list::window(line, shown, WINDOW).map(|index| entry(&analysis, index, &host)).collect()) }
            <div class="controls">{ steps(shown, line.len(), host.act.reform(Act::GoTo), play) }</div>
            if analysis.thinking.has_failed() {
                { thinker_failed(host.on(Act::RetryThinking), host.on(Act::Back)) }
            } else if let Some(side) = analysis.side {
                { opponents(&analysis, side, &host) }
            }
        </main>
    }
}

#[derive(PartialEq, Properties)]
struct BoxProps {
    moves: String,
    act: Callback<Act>,
}

/// While it has the focus the field keeps the text as it was typed.
#[function_component]
fn MovesBox(BoxProps { moves, act }: &BoxProps) -> Html {
    let node = use_node_ref();
    let show = |node: &NodeRef, moves: &str| {
        if let Some(field) =
            node.cast::<HtmlInputElement>().filter(|field| field.matches(":focus") != Ok(true))
        {
            field.set_value(moves);
        }
    };
    use_effect_with((node.clone(), moves.clone()), move |(node, moves)| show(node, moves));
    let typed = |is_entered: bool| {
        let node = node.clone();
        act.reform(move |()| Act::Type {
            text: node.cast().map_or_else(String::new, |field: HtmlInputElement| field.value()),
            is_entered,
        })
    };
    let copy = {
        let is_copied = |shared| matches!(shared, Shared::Unsent(Unsent { is_copied: true, .. }));
        let (moves, report) = (moves.clone(), act.reform(move |shared| Act::Copied(is_copied(shared))));
        move |()| share::copy(moves.clone(), report.clone())
    };
    // A paste then takes the place of what is there.
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="pasted">
            <input ref={node.clone()} type="text" class="field" dir="ltr" autocomplete="off" autocapitalize="off" spellcheck="false"
                enterkeyhint="done" aria-label={say!("analysis.box")} placeholder={say!("analysis.box-empty")}
                oninput={typed(false).reform(drop)} onkeydown={on_enter(typed(true).reform(drop))} onfocus={select} />
            <Button icon={icons::COPY} label={say!("analysis.copy")} on_press={copy} is_unavailable={moves.is_empty()} />
        </div>
    }
}

/// The verdict, the best line, and whether the search goes on.
fn findings(analysis: &Analysis, host: &Host<Analysis>) -> Html {
    let found = &analysis.findings;
    let line: Vec<String> = found.line.iter().map(|chosen| chosen.0.to_string()).collect();
    let is_estimate = |value: &&(_, Assessment)| matches!(value.1, Assessment::Estimated(_));
    let key = found.values.iter().find(is_estimate).or(found.values.first()).map(|value| match value.1 {
        Assessment::Estimated(_) => say!("analysis.key-percent"),
        Assessment::Proved(Forecast::Lead(_)) => say!("analysis.key-leads"),
        Assessment::Proved(_) if analysis.is_searching() => say!("analysis.key-early"),
        Assessment::Proved(_) => say!("analysis.key"),
    });
    html! {
        <div class="status said" data-search={if analysis.is_searching() { "on" } else { "finished" }}>
            <div class="found">
                <p>{ text(words::remark(&analysis.remark())) }</p>
                if !line.is_empty() {
                    <p class="best-line">{ text(say!("analysis.line")) }{ " " }<b dir="ltr" translate="no">{ line.join(" ") }</b></p>
                }
                if analysis.is_searching() && !line.is_empty() {
                    <small class="searching">{ text(say!("analysis.searching")) }</small>
                }
                <small class="key">{ key.map(text) }</small>
            </div>
            if analysis.fork().is_some() { <Button icon={icons::UNDO} label={say!("analysis.return")} on_press={host.on(Act::ReturnToGame)} /> }
        </div>
    }
}

fn entry(analysis: &Analysis, index: usize, host: &Host<Analysis>) -> Html {
    let class = class_list(&[("variation", analysis.fork().is_some_and(|fork| index >= fork))]);
    html! {
        <li key={index}>
            <button {class} tabindex="-1" aria-current={(index + 1 == analysis.study.shown).then_some("step")}
                onclick={host.act.reform(move |_| Act::GoTo(index + 1))}>{ text(words::entry(analysis.study.line(), index)) }</button>
        </li>
    }
}

fn opponents(analysis: &Analysis, side: Mark, host: &Host<Analysis>) -> Html {
    let game = analysis.position().game();
    let level = |level: Level| {
        html! {
            <button onclick={host.act.reform(move |_| Act::PlayAgainst(level))}>{ face(level, Mood::Calm) }{ text(words::level_name(level, game)) }</button>
        }
    };
    let pick_side = host.act.reform(|index: usize| Act::ChooseSide(Some(Mark::BOTH[index])));
    let content = html! {
        <>
            { segments("side", say!("choices.side"), Mark::BOTH.map(|mark| mark.to_string()).into(), side as usize, pick_side) }
            <div class="tiles" role="group" aria-label={say!("choices.opponent")}>{ for Level::ALL.map(level) }</div>
            <p class="muted">{ text(say!("analysis.uncounted")) }</p>
        </>
    };
    panel(say!("analysis.play"), host.on(Act::ChooseSide(None)), content)
}
