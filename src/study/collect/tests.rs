//! Tests that what is written to the two YAML files comes back, and that what is wrong is pointed at.

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::base::diagnostic::Error;

const QUESTIONS: &str = "\
format: 1
title: A film
consent: I agree.
parts:
  - name: hero
    questions:
      - {id: ran, text: Did she run?, kind: choice, options: [Yes, No]}
      - {id: hid, text: Did she hide?, kind: choice, options: [Yes, No]}
  - name: background
    questions:
      - {id: age, text: Your age, kind: number}
";
const KEY: &str = "format: 1\nvideos: {a.mp4: near, b.mp4: far}\nseconds: 2\nanswers:\n  ran: yes\n  hid: No\n";

fn read(questions: &str, key: &str) -> Result<(Questionnaire, AnswerKey), Error> {
    let folder = TempDir::new().unwrap();
    let paths = [QUESTIONNAIRE_FILE, KEY_FILE].map(|name| folder.path().join(name));
    std::fs::write(&paths[0], questions).unwrap();
    std::fs::write(&paths[1], key).unwrap();
    Ok((Questionnaire::read(&paths[0])?, AnswerKey::read(&paths[1])?))
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (old, new, line, cause) in [
        ("format: 1\ntitle", "format: 2\ntitle", 1, "expected format 1"),
        ("consent: I agree.\n", "", 1, "`consent` is missing"),
        ("kind: number", "kind: number, optinal: true", 11, "unknown key `optinal`"),
        ("kind: number", "kind: numbr", 11, "no kind of question named `numbr`"),
        ("kind: number", "kind: number, options: [a, b]", 11, "has no options"),
        ("id: hid", "id: RAN", 8, "duplicate name `RAN`: line 7"),
        ("id: age", "id: hero_correct", 11, "duplicate name `hero_correct`: line 5"),
        ("id: age", "id: Camera", 11, "a column of every table"),
        ("id: age", "id: 12", 11, "a name with a letter"),
        ("hide?, kind: choice, options: [Yes, No]", "hide?, kind: choice, options: [No, no]", 8, "duplicate option"),
        ("  hid: No\n", "", 5, "no answer to `hid`"),
        ("hid: No", "hid: Maybe", 6, "`Maybe` is not an option of `hid`"),
        ("hid: No", "hid: No\n  age: 3", 7, "cannot be scored"),
        ("seconds: 2", "seconds: 2\nunscored: [hidd]", 4, "the id of a question"),
        ("a.mp4", "../a.mp4", 2, "a file name"),
        ("far", "Near", 2, "two videos have the camera"),
    ] {
        let error = read(&QUESTIONS.replace(old, new), &KEY.replace(old, new)).unwrap_err();
        let [fault] = error.diagnostics() else { panic!("{error}") };
        assert!(fault.line() == Some(line) && fault.message().contains(cause), "{new}: {error}");
    }
}

#[test]
fn a_deleted_or_unscored_question_is_not_scored() {
    let without = String::from_iter(QUESTIONS.split_inclusive('\n').filter(|line| !line.contains("id: hid")));
    for (questions, key) in [(without.as_str(), KEY), (QUESTIONS, &format!("{KEY}unscored: [hid]"))] {
        assert_eq!(read(questions, key).unwrap().1.answers, [("ran".to_owned(), "Yes".to_owned())]);
    }
}

proptest! {
    #[test]
    fn any_text_survives_the_round_trip(
        text in prop_oneof![
            "(?s).{0,12}",
            "[a-b \\n\\t\\r#:,?'\"\\\\|>{\\[\\-\u{a0}\u{85}\u{200b}\u{2028}\u{feff}\u{1a}\\x00]{0,8}",
            "[a-b][a-b \\n#:?\\-]{0,8}",
            "null|~|No|---|1e3",
        ]
    ) {
        let filled = if text.trim().is_empty() { format!("{text}x{text}") } else { text.clone() };
        let kind = Kind::Choice(vec![filled.clone(), format!("not {filled}")]);
        let questions = vec![Item { id: "null".into(), text: filled.clone(), kind, is_optional: true }];
        let questionnaire = Questionnaire {
            title: filled.clone(),
            consent: filled.clone(),
            instructions: text.clone(),
            thanks: text.clone(),
            parts: vec![Part { name: "no".into(), title: text, questions }],
        };
        let (videos, answers) = (vec![("a.mp4".into(), filled.clone())], vec![("null".into(), filled)]);
        let key = AnswerKey { videos, seconds: 61.291668, answers };
        let read = read(&questionnaire.to_yaml(), &key.to_yaml()).map_err(|error| error.to_string());
        prop_assert_eq!(read, Ok((questionnaire, key)));
    }
}
