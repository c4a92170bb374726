//! The workbench in Chromium, as a designer uses it.

use std::process::Command;

use crate::browser::Browser;
use crate::served::{Served, eventually};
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

    /// Replaces words in the text pane, and does not save.
    fn retype(&self, old: &str, new: &str) {
        self.wait_for(&format!("document.querySelector('textarea').value.includes({old:?})"));
        self.run(&format!(
            "const text = document.querySelector('textarea');
             text.value = text.value.replace({old:?}, {new:?});
             text.dispatchEvent(new Event('input'))"
        ));
    }

    /// Waits until the text pane has the words.
    #[track_caller]
    fn has_text(&self, words: &str) {
        self.wait_for(&format!("document.querySelector('textarea').value.includes({words:?})"));
    }

    /// Leaves the page, and comes back as a new tab would.
    fn reopen(&self, url: &str) {
        self.run("sessionStorage.clear()");
        self.open("about:blank");
        self.open(url);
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

#[test]
fn unsaved_text_outlasts_an_expectation_a_revert_and_a_closed_tab() {
    let desk = Desk::with(CELLAR);
    let (bench, browser) = opened(&desk, "step");
    browser.retype("The Cellar", "The Vault");
    browser.retype("[loud]}\n", "[loud]}\n  keyless: {without: [take]}");
    browser.choose("[data-step='take thief key']");
    browser.choose("[data-key='Keep as expectation']");
    browser.has_text("  keyless: {without: [take]}\n\nexpect:");
    let expecting = desk.text("level.yaml");
    assert!(expecting.starts_with(CELLAR));

    browser.choose("[data-key=Revert]");
    browser.has_text("The Cellar");
    browser.choose("[data-key='Undo revert']");
    browser.has_text("The Vault");
    browser.reopen(&format!("{}#step", bench.served.url));
    browser.sees(".standing", "Step 1");
    browser.click(".source .primary");
    browser.sees("h1", "The Vault");
    let wanted =
        expecting.replace("The Cellar", "The Vault").replace("[loud]}\n", "[loud]}\n  keyless: {without: [take]}\n");
    assert_eq!(desk.text("level.yaml"), wanted);

    browser.choose("[data-key='Start again']");
    browser.sees(".standing", "Step 0");
    browser.choose(".toast .undo");
    browser.sees(".standing", "Step 1");
}

#[test]
fn lines_that_an_editor_has_changed_too_are_shown_in_both_versions() {
    let desk = Desk::with(CELLAR);
    let (_bench, browser) = opened(&desk, "browse");
    browser.retype("cost: 5", "cost: 6");
    let theirs = CELLAR.replace("The Cellar", "The Vault").replace("cost: 5", "cost: 7");
    desk.write("level.yaml", &theirs);
    let conflict = "<<<<<<< in this page\n    cost: 6\n=======\n    cost: 7\n>>>>>>> in the file\n";
    browser.has_text(conflict);
    browser.choose(".source .primary");
    browser.sees(".toast.fault", "take out the markers");
    assert_eq!(desk.text("level.yaml"), theirs);
    browser.retype(conflict, "    cost: 6\n");
    browser.choose(".source .primary");
    eventually("the save", || (desk.text("level.yaml") == theirs.replace("cost: 7", "cost: 6")).then_some(()));

    // Each case is the base, the page's text, the file's text and their merge, with a letter for each line.
    for case in [
        "abc aXc abY aXY",
        "abc ac abcY acY",
        "ab aXb aXb aXb",
        "abcde XbcdY abZde XbZdY",
        "ab abX abY abXY",
        "abc Xbc XbY XbY",
        "abc ac aYc a<=Y>c",
        "ab abXY abXZ ab<XY=XZ>",
    ] {
        let script = format!(
            "const texts = {case:?}.split(' ').map(word => [...word, ''].join('\\n'));
             return import('/page/merge.js').then(({{merged}}) => merged(...texts).replace(/(.).*\\n/g, '$1'))"
        );
        assert_eq!(browser.run(&script), case.rsplit(' ').next().unwrap(), "{case}");
    }
}

#[test]
fn a_cut_replaces_another_only_if_the_director_says_so() {
    let desk = Desk::with(CELLAR);
    desk.write("level.director.yaml", "format: 1\ncuts:\n  - {at: 2, seconds: 3, camera: 2}\n");
    let (_bench, browser) = opened(&desk, "direct");
    browser.wait_for("document.querySelector('.screen canvas')?.dataset.frames");
    browser.sees(".inspector code", "establish");
    browser.type_into("[name=caption]", "Half a capt");
    browser.type_into("[name=seconds]", "4\n");
    browser.sees(".question", "overlaps 1 cut of yours: 0:02 to 0:05 in every film");
    assert!(desk.text("level.director.yaml").contains("camera: 2"));
    browser.choose("[data-key='Replace it']");
    browser.sees(".inspector button", "Remove this cut");
    let notes = desk.text("level.director.yaml");
    assert!(notes.contains("camera: 1") && !notes.contains("camera: 2"), "{notes}");
    assert_eq!(browser.run("return document.querySelector('[name=caption]').value"), "Half a capt");
}

#[test]
fn accepted_stages_wait_while_an_edit_of_the_level_forbids_them() {
    let desk = Desk::with_shipped("swords-and-dragons");
    let (level, (bench, browser)) = (desk.text("level.yaml"), opened(&desk, "cowrite"));
    browser.choose("[data-key='Another way']");
    browser.sees(".stage.offered", "attack draco");
    for next in ["Stage 2", "Stage 3"] {
        browser.choose("[data-key=Accept]");
        browser.sees(".stage.offered", next);
    }
    let stages = "return document.querySelector('.stages').textContent";
    let written = browser.run(stages);

    desk.write(
        "level.yaml",
        level.replace("  attack:\n    with: {who: villain}", "  attack:\n    with: {who: victim}"),
    );
    browser.sees(".misfit", "Stage 1 no longer fits the level: attack draco is not possible.");
    browser.reopen(&format!("{}#cowrite", bench.served.url));
    browser.sees(".stage.waiting", "kidnap draco marian");
    browser.choose("[data-key='Write anew from stage 1']");
    browser.sees(".stage.offered", "Stage 1");
    browser.choose(".toast .undo");
    desk.write("level.yaml", level);
    browser.sees(".stage.offered", "Stage 3");
    assert_eq!(browser.run(stages), written);
    browser.choose("[data-key='Back a stage']");
    browser.sees(".stage.offered", "kidnap draco marian");
}

#[test]
fn a_hard_level_shows_what_is_known_while_the_search_goes_on() {
    let desk = crate::anytime::hard_desk();
    let served = Served::by(&desk, desk.command().args(["serve", "level.yaml", "--effort", "inf"]));
    let browser = Browser::new();
    browser.open(&format!("{}#browse?show=solution:1", served.url));
    browser.sees(".verdict", "at least");
    browser.sees(".listing", "not proved");
    browser.sees(".listing", "searching…");
    browser.wait_for("document.querySelector('.panel > img')?.naturalWidth");
}
