//! Level files as people save them, and the errors for slips.

use crate::support::{CELLAR, Desk};

#[test]
fn a_file_as_people_save_it_reads_like_the_clean_one() {
    let clean = Desk::with(CELLAR).run("solve level.yaml --json").ends(0).out;
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CELLAR}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let variants = [
        format!("\u{feff}{CELLAR}").into_bytes(),
        CELLAR.replace('\n', "\r\n").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        CELLAR.replace("who has key", "WHO   Has  Key ").replace("needs:", "Needs:").into_bytes(),
        CELLAR.replace("cost: 5", "cost: \"5\"").replace("format: 1", "format: '1'").into_bytes(),
    ];
    for variant in variants {
        assert_eq!(Desk::with(variant).run("solve level.yaml --json").ends(0).out, clean);
    }
}

#[test]
fn several_slips_are_shown_at_once_each_with_its_line_and_a_fix() {
    let level = CELLAR.replace("thief in cellar", "thief in celar").replace("    cost: 5", "    cots: 5");
    let run = Desk::with(level).run("solve level.yaml").ends(2);
    run.says("level.yaml:14:").says("^^^^^").says("`cellar`").says("level.yaml:29:").says("`cost`");
}

#[test]
fn no_slip_becomes_a_different_puzzle() {
    let slips = [
        ("who has key", "who hsa key", "hsa"),
        ("needs: [gate is open]", "needs: [gate is opne]", "opne"),
        ("thief in cellar", "thief in key", "room"),
        ("who near what", "who near hall", "near"),
        ("key: {in: hall}", "key: {in: hall, held-by: butler}", "held-by"),
        ("  blow:", "  go:", "`go`"),
        ("  blow:", "  unlock:", "unlock"),
        ("what: item}", "what: itme}", "itme"),
        ("effects: [who has what]", "effects: [who has hall]", "hall"),
        ("without: [loud]", "without: [lod]", "lod"),
        ("format: 1", "format: 2", "format 1"),
        ("cost: 5", "cost: -1", "0 or more"),
    ];
    for (right, wrong, culprit) in slips {
        Desk::with(CELLAR.replace(right, wrong)).run("solve level.yaml").ends(2).says(culprit).says("level.yaml:");
    }
}

#[test]
fn reactions_that_loop_are_named() {
    let wake = "reactions:\n  wake: {when: [butler is down], effects: [butler is not down]}";
    Desk::with(CELLAR.replace("reactions:", wake)).run("solve level.yaml").ends(2).says("`wake`, `faint`");
}

#[test]
fn what_is_no_level_is_refused() {
    for contents in [&b""[..], b"\x89PNG\r\n\x1a\n\0\0", b"- a list", b"hero: [unclosed", b"a: &a [*a]"] {
        Desk::with(contents).run("solve level.yaml").ends(2).says("level.yaml");
    }
    Desk::with(CELLAR).run("solve missing.yaml").ends(2).says("missing.yaml");
}

#[test]
fn an_empty_goal_is_an_error_unless_there_is_a_story() {
    for empty in ["goal: []", "goal: [[]]"] {
        let level = CELLAR.replace("goal: [thief in cellar]", empty);
        Desk::with(&level).run("check level.yaml").ends(2).says("the `goal` is empty").says("level.yaml:14:");
        Desk::with(level + "story: {}").run("check level.yaml").ends(2).says("has a story, but no `goal`");
    }
}

#[test]
fn valid_yaml_that_seldom_says_what_was_meant_gets_a_warning() {
    let says = "says: \"{who} takes {what}.\"";
    let slips = [
        (says, "says: He takes key #2 quickly", "`#2 quickly` is read as a comment"),
        (says, "lines:\n      - who: Mine, #1!", "`#1!` is read as a comment"),
        ("title: The Cellar", "title: #1 Cellar", "`#1 Cellar` is read as a comment"),
        ("needs: [who near lock]", "needs:", "`needs` is left blank"),
        ("when: [gate is blown]", "when:   # later", "`when` is left blank"),
        ("key: {in: hall}", "key: {in: }", "`in` is left blank"),
        ("needs: [who near lock]", "needs: [{any: []}]", "an empty `any` never holds"),
        ("styles:", "fail: [{any: [[], butler is down]}]\nstyles:", "always holds"),
        ("styles:", "numbers: {coins: [0, 9]}\nfacts: thief coins = 20\nstyles:", "`coins` stays from 0 to 9"),
        ("styles:", "numbers: {coins: [1, 9]}\nfail: thief coins < 1\nstyles:", "`coins` stays from 1 to 9"),
    ];
    for (right, wrong, warning) in slips {
        let run = Desk::with(CELLAR.replace(right, wrong)).run("solve level.yaml").says(warning);
        assert!(run.status < 2, "{}", run.err);
    }
    let meant = [
        (says, "says: \"He takes key #2\" #quoted"),
        (says, "says: He takes it # for now"),
        (says, "says: |\n      He takes key #2\n    #more"),
        ("cost: 5", "cost: 5 #loud"),
        ("needs: [who near lock]", "needs: ~"),
        ("key: {in: hall}", "key: {in: , held-by: thief}"),
    ];
    for (right, other) in meant {
        assert_eq!(Desk::with(CELLAR.replace(right, other)).run("solve level.yaml").ends(0).err, "", "{other}");
    }
}
