//! The workbench in Chromium, as a designer uses it.

use std::process::Command;

use crate::browser::Browser;
use crate::served::eventually;
use crate::support::{CELLAR, Desk, Run, deeds};
use crate::workbench::{Bench, perilous};

fn opened(desk: &Desk, view: &str) -> (Bench, Browser) {
    let (bench, browser) = (Bench::open(desk), Browser::new());
    browser.open(&format!("{}#{view}", bench.served.url));
    (bench, browser)
}

impl Browser {
    /// Waits until an element has the words.
    #[track_caller]
    fn sees(&self, selector: &str, words: &str) {
        self.wait_for(&format!(
            "[...document.querySelectorAll({selector:?})].some(one => one.textContent.includes({words:?}))"
        ));
    }

    /// Waits until it is there, and enabled.
    #[track_caller]
    fn choose(&self, selector: &str) {
        self.wait_for(&format!(
            "document.querySelector({:?})",
            format!("{selector}:not(:disabled, [aria-busy=true] *)")
        ));
        // It may be drawn anew at any moment.
        self.run(&format!("document.querySelector({selector:?}).click()"));
    }

    fn text_of_pdf(&self, name: &str) -> String {
        Run::of(Command::new("pdftotext").arg(self.download(name)).arg("-")).ends(0).out
    }
}

#[test]
fn an_edit_refreshes_the_page_and_an_error_shows_at_its_line() {
    const MARKUP: &str = "<img src=x onerror=alert(1)>";
    let desk = Desk::with(CELLAR);
    let (_bench, browser) = opened(&desk, "browse");
    browser.sees(".verdict", "Passes · 2 solutions");
    browser.wait_for("document.querySelector('.panel > img')?.naturalWidth");

    let edited = CELLAR
        .replace("The Cellar", MARKUP)
        .replace("takes {what}.", MARKUP)
        .replace("[who near lock]", "[who near lock, key in cellar]");
    desk.write("level.yaml", &edited);
    browser.sees(".verdict", "Passes · 1 solution");
    browser.sees(".notice.difference", "1 solution lost");
    browser.sees("h1", MARKUP);
    browser.sees(".panel p", MARKUP);
    assert_eq!(browser.run("return document.querySelectorAll('img[src=x]').length"), 0);

    desk.write("level.yaml", edited.replace("who has key]", "who has kee]"));
    browser.choose(".notice.errors .line");
    browser.sees(".source .mark.error", "did you mean key?");
    assert_eq!(browser.run("return document.querySelector('.mark.error').style.getPropertyValue('--line')"), "23");
    browser.sees(".panel p", MARKUP);

    browser.run(&format!("const text = document.querySelector('textarea'); text.value = {CELLAR:?}; text.dispatchEvent(new Event('input'))"));
    browser.choose(".source .primary");
    browser.sees(".notice.difference", "1 solution gained");
    assert_eq!(desk.text("level.yaml"), CELLAR);

    browser.run("document.activeElement.blur()");
    browser.sees(".tally", "2 solutions");
    browser.press("j");
    browser.sees(".bar h2", "Solution 2");
    browser.press("c");
    browser.choose(".rows [data-key='1']");
    browser.wait_for("document.querySelectorAll('.paired .panels').length == 2");
    browser.type_into("[name=uses]", "blow");
    browser.sees(".tally", "1 of 2 solutions");
}

#[test]
fn a_designer_steps_into_a_soft_lock_undoes_it_and_keeps_the_win() {
    let desk = Desk::with(perilous());
    let (_bench, browser) = opened(&desk, "step");
    browser.sees("[data-step='go thief hall pit'] .chip", "soft-lock");
    browser.sees("[data-step='shout thief'] .chip", "game over");
    browser.sees("[data-step='blow thief gate'] .chip", "still winning · cost 6");
    browser.choose("[data-step='go thief hall pit']");
    browser.sees(".standing", "Stuck");
    browser.sees(".scene", "The thief goes to the pit.");
    browser.wait_for("document.querySelector('.scene .panel > img')?.naturalWidth");

    browser.press("u");
    browser.sees(".standing", "Can be won, at a cost of 3");
    browser.type_into("[name=change]", "thief has key\n");
    browser.sees(".standing", "Can be won, at a cost of 2");
    browser.choose("[data-key='Let the planner finish']");
    browser.sees(".standing", "Won");
    browser.choose("[data-key='Keep as storyboard']");
    browser.wait_for("document.querySelector('.job a')");
    let text = browser.text_of_pdf(browser.run("return document.querySelector('.job a').download").as_str().unwrap());
    assert!(text.contains("The world is changed") && text.contains("unlocks"), "{text}");
}

#[test]
fn a_pinned_shot_is_in_the_pdf() {
    let desk = Desk::with(CELLAR);
    let (_bench, browser) = opened(&desk, "direct");
    browser.choose("[data-event='unlock thief gate']");
    browser.sees(".inspector code", "unlock thief gate");
    browser.wait_for("document.querySelector('.screen canvas').dataset.frames");
    browser.run(
        "const idiom = document.querySelector('[name=idiom]'); idiom.value = 'overhead'; idiom.form.requestSubmit()",
    );
    browser.wait_for("document.querySelector('.beat.pinned')");
    assert_eq!(desk.text("level.yaml"), format!("{CELLAR}\npins:\n  unlock thief gate: {{idiom: overhead}}\n"));
    browser.type_into("[name=caption]", "Click: {it} turns.\n");
    browser.wait_for("document.querySelector('.beat.pinned')?.title == 'Click: {it} turns.'");
    browser.choose("[data-key=PDF]");
    let text = browser.text_of_pdf("level-solution-1.pdf").to_lowercase();
    assert!(text.contains("high angle - cutaway") && text.contains("click: {it} turns."), "{text}");
    assert_eq!(desk.sketch()[2]["idiom"], "overhead");
}

#[test]
fn a_level_is_played_to_the_win() {
    let desk = Desk::with(CELLAR);
    let (_bench, browser) = opened(&desk, "play");
    browser.choose(".setup button");
    browser.wait_for("document.querySelector('.screen').dataset.mode == 'third-person'");
    browser.key("keyDown", "w");
    browser.choose("[data-key=Save]");
    eventually("a walk", || {
        browser.choose("[data-key=Save]");
        std::fs::read_to_string(desk.path("out/stories/play-1.csv"))
            .ok()
            .filter(|log| log.matches(",move,").count() > 1)
    });
    browser.key("keyUp", "w");
    browser.press("c");
    browser.wait_for("document.querySelector('.screen').dataset.mode == 'godlike'");
    browser.choose("[data-step='take thief key']");
    browser.sees(".chip.holding", "key");
    browser.choose("[data-step='unlock thief gate']");
    browser.wait_for("document.querySelector(\"[data-step='go thief hall cellar']\")");
    browser.click(".plan [data-room=cellar]");
    browser.wait_for("document.querySelector('[data-ending=won]')");
    assert_eq!(deeds(&desk.json("out/stories/play-1.json"), "step"), ["take thief key", "unlock thief gate"]);
    browser.click(".curtain a");
    browser.sees(".panel p", "The thief takes the key.");
}

#[test]
fn a_plot_is_co_written_and_becomes_a_storyboard() {
    let desk = Desk::with_shipped("swords-and-dragons");
    let (_bench, browser) = opened(&desk, "cowrite");
    browser.sees(".stage.offered", "Stage 1");
    browser.type_into("[name=event]", "fly marian\n");
    browser.sees(".toast.fault", "fly");
    browser.choose("[data-key=Accept]");
    browser.sees(".stage.offered", "Stage 2");
    browser.choose(".stage .event");
    browser.sees("aside h2", "After event 1");
    browser.choose("[data-key='Save and see the storyboard']");
    browser.wait_for("document.querySelector('.panel')");
    assert!(!deeds(&desk.json("out/stories/plot-1.json"), "step").is_empty());
}
