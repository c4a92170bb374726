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
