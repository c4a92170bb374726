//! What a caller of the library can tell of an error without reading its words.

use levelboard::{
    BoardOptions, Error, ErrorKind, Project, Question, Severity, SimulateOptions, SolveOptions, Starter, VideoOptions,
};

use crate::support::{CELLAR, Desk, shipped};

#[track_caller]
fn kind<T>(result: Result<T, Error>) -> ErrorKind {
    result.err().expect("an error").kind()
}

fn cellar() -> Project {
    Project::parse("cellar.yaml", CELLAR).unwrap()
}

#[test]
fn a_diagnostic_tells_its_severity_and_its_hint() {
    let error = Project::parse("cellar.yaml", CELLAR.replace("[thief in cellar]", "[thief in celar]")).err().unwrap();
    let first = &error.diagnostics()[0];
    assert_eq!((error.kind(), first.severity()), (ErrorKind::BadInput, Severity::Error));
    assert_eq!(first.advice(), Some("did you mean `cellar`?"));

    let slip = Project::parse("cellar.yaml", CELLAR.replace("look: burglar", "look: buglar")).unwrap();
    let warning = &slip.narrate(&Default::default(), &mut ()).unwrap().warnings[0];
    assert_eq!(warning.severity(), Severity::Warning);
    assert!(warning.advice().unwrap().contains("burglar"), "{warning}");
}

#[test]
fn a_wrong_question_is_a_bad_option_whichever_reader_finds_it() {
    let slips: [fn(&mut Question); 6] = [
        |question| question.style = Some("noisy".into()),
        |question| question.without.push("juggle".into()),
        |question| question.via.push("key".into()),
        |question| question.never.push("thief in attic".into()),
        |question| question.after.push("juggle thief".into()),
        |question| question.after.push("unlock thief gate".into()),
    ];
    for slip in slips {
        let mut options = SolveOptions::default();
        slip(&mut options.question);
        assert_eq!(kind(cellar().solve(&options, &mut ())), ErrorKind::BadOption, "{:?}", options.question);
    }
}

#[test]
fn the_same_slip_is_bad_input_in_a_file_and_a_bad_option_in_an_option() {
    let (desk, project) = (Desk::with(""), Project::load(shipped("swords-and-dragons")).unwrap());
    let (mut in_option, mut in_file) = (SimulateOptions::default(), SimulateOptions::default());
    in_option.intervene.push("at: 1, move: moon, to: sky".into());
    desk.write("moves.yaml", "interventions: [{at: 1, move: moon, to: sky}]");
    in_file.interventions = Some(desk.path("moves.yaml"));
    assert_eq!(kind(project.simulate(&in_option)), ErrorKind::BadOption);
    assert_eq!(kind(project.simulate(&in_file)), ErrorKind::BadInput);
    let mut plot = project.plot(&Default::default()).unwrap();
    assert_eq!(kind(plot.force_event("juggle hoel")), ErrorKind::BadOption);
    assert_eq!(kind(plot.force_situation("hoel in nowhere")), ErrorKind::BadOption);
}

#[test]
fn sizes_files_and_clashes_have_kinds_of_their_own() {
    let (desk, mut board, mut video) = (Desk::with(CELLAR), BoardOptions::default(), VideoOptions::default());
    (board.grid, video.size) = (Some([60, 50]), [1, 1]);
    assert_eq!(kind(cellar().board(desk.path("out"), &board, &mut ())), ErrorKind::BadOption);
    assert_eq!(kind(cellar().video(desk.path("out"), &video, &mut ())), ErrorKind::BadOption);

    assert_eq!(kind(Project::load(desk.path("absent.yaml"))), ErrorKind::Io);
    assert_eq!(kind(cellar().export_pddl(desk.path("level.yaml/out"), &Question::default())), ErrorKind::Io);

    desk.write("out/domain.pddl", "mine");
    assert_eq!(kind(cellar().export_pddl(desk.path("out"), &Question::default())), ErrorKind::Conflict);
    assert_eq!(kind(levelboard::new_level(desk.path("level.yaml"), Starter::Story)), ErrorKind::Conflict);

    desk.write("huge.yaml", "#".repeat(33 << 20));
    assert_eq!(kind(Project::load(desk.path("huge.yaml"))), ErrorKind::TooLarge);
}
