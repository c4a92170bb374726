//! `study serve` and `study export`, by plain HTTP.

use std::collections::BTreeMap;
use std::sync::Barrier;

use crate::served::{KEY, QUESTIONNAIRE, Served, Visitor, lines, small_study};
use crate::support::Desk;

/// Two of the three scored answers are right.
const PARTS: [&str; 3] = ["part=1&q1=1&q2=2&q3=3", "part=2&q4=4", "part=3&q5=30&q6=1&q6=3"];

/// The rows without the camera, which is drawn by chance.
fn exported(desk: &Desk) -> Vec<String> {
    desk.run("study export study").ends(0);
    let row = |line: &String| {
        let [participant, _, rest] = line.splitn(3, ',').collect::<Vec<_>>()[..] else { panic!("{line}") };
        format!("{participant},{rest}")
    };
    lines(desk, "study/scores.csv")[1..].iter().map(row).collect()
}

#[test]
fn the_video_comes_between_consent_and_questions_and_only_then() {
    let desk = small_study(1);
    let served = Served::start(&desk, "study", &[]);
    assert!(served.url.starts_with("http://127.0.0.1:"));
    let visitor = Visitor::new(&served);
    visitor.post("consent", "agree=no");
    assert_eq!(visitor.get("video").status, 403);
    desk.run("study export study").ends(2).says("there are no answers");

    visitor.post("consent", "agree=yes");
    let video = visitor.get("video").body;
    let range = visitor.send("GET", "video", &[("range", "bytes=10-19")], "");
    assert_eq!((range.status, &range.body[..]), (206, &video[10..20]));
    assert_eq!(range.header("content-range"), format!("bytes 10-19/{}", video.len()));
    assert_eq!(visitor.send("GET", "video", &[("range", "bytes=99999999-")], "").status, 416);

    // The clock starts with this first report, so the video cannot have ended.
    assert_eq!(visitor.post("progress", "seconds=1&ended=true").text(), "0");
    visitor.answer(&PARTS);
    visitor.sees("Continue the video");
    visitor.watch();
    assert_eq!(visitor.get("video").status, 403);
    visitor.sees("Did the thief sing &lt;i&gt;aloud");
    assert!(!visitor.get("").text().contains("butler"));

    visitor.answer(&PARTS);
    desk.run("study export study --raw -o raw.csv").ends(0).says("1 participant: 1 complete");
    let seen = ["a", "b", "c"].iter().position(|name| desk.read(&format!("study/videos/{name}.mp4")) == video);
    let camera = ["third-person", "godlike", "first-person"][seen.unwrap()];
    let header = "participant,camera,status,source,synthetic,hero_correct,likes,\
                  background_age,background_plays,background_remarks,took_key,sang,hid";
    let row = format!("p001,{camera},complete,browser,no,66.67,4,30,Chess; Video games,,Yes,No,Not sure");
    assert_eq!(lines(&desk, "raw.csv"), [header, &row]);
}

#[test]
fn answers_survive_a_reload_a_double_submit_and_a_killed_server() {
    let desk = small_study(1);
    let served = Served::start(&desk, "study", &[]);
    let visitor = Visitor::new(&served);
    let twice =
        |path, form| std::thread::scope(|scope| [(); 2].map(|()| drop(scope.spawn(|| visitor.post(path, form)))));
    twice("consent", "agree=yes");
    visitor.watch();
    twice("answers", PARTS[0]);
    visitor.answer(&["part=1&q1=2&q2=1&q3=2", PARTS[1]]);
    assert_eq!(visitor.post("draft", "part=3&q7=half+a+thought").status, 204);
    drop(served);

    // This one file has it all.
    std::fs::rename(desk.path("study/answers.sqlite"), desk.path("moved")).unwrap();
    desk.run("study export study").ends(2);
    desk.write("study/answers.sqlite", desk.read("moved"));
    assert_eq!(exported(&desk), ["p001,dropped,browser,no,66.67,4,,,"]);
    let served = Served::start(&desk, "study", &[]);
    let visitor = Visitor { url: served.url.clone(), ..visitor };
    visitor.sees(">half a thought</textarea>");
    visitor.answer(&["part=3&q5=30&q7=%3D1%2B1", "part=3&q5=99"]);
    drop(served);
    assert_eq!(exported(&desk), ["p001,complete,browser,no,66.67,4,30,,'=1+1"]);
}

#[test]
fn a_faulty_part_comes_back_with_what_was_typed_to_its_own_writer_only() {
    let desk = small_study(1);
    let served = Served::start(&desk, "study", &[]);
    let [writer, other] = [(); 2].map(|()| Visitor::consenting(&served));
    for visitor in [&writer, &other] {
        visitor.watch();
        for (form, fault) in
            [("q1=1&q2=1", "Question 3"), ("q1=9&q2=1&q3=1", "Question 1"), ("q1=1&q1=2", "one answer")]
        {
            let reply = visitor.post("answers", &format!("part=1&{form}"));
            assert!(reply.status == 422 && reply.text().contains(fault), "{form}");
        }
        visitor.answer(&PARTS[..2]);
    }
    assert!(writer.post("answers", &format!("part=3&q5=1&q7={}", "a".repeat(4001))).text().contains("shorten"));
    assert!(writer.post("answers", "part=3&q5=NaN&q7=</textarea>%0D%0Amine").text().contains("in digits"));
    writer.sees(">&lt;/textarea&gt;\nmine</textarea>");
    other.sees("></textarea>");
    Visitor { cookie: format!("levelboard-study={}", "0".repeat(64)), ..other }.sees("Before you begin");
}

#[test]
fn other_sites_files_and_oversized_requests_are_turned_away() {
    let desk = small_study(1);
    let served = Served::start(&desk, "study", &["--name", "study.test"]);
    let stranger = Visitor { url: served.url.clone(), cookie: String::new() };
    let first = stranger.get("");
    assert!(first.header("set-cookie").contains("HttpOnly"));
    assert!(first.header("content-security-policy").starts_with("default-src 'none'"));
    assert_eq!(stranger.post("consent", "agree=yes").status, 403);

    let visitor = Visitor::new(&served);
    for header in [("origin", "http://other.test"), ("origin", "null"), ("sec-fetch-site", "same-site")] {
        assert_eq!(visitor.send("POST", "consent", &[header], "agree=yes").status, 403, "{header:?}");
    }
    visitor.sees("Before you begin");
    assert_eq!(visitor.send("GET", "", &[("host", "other.test")], "").status, 403);
    let proxied = [("host", "study.test"), ("origin", "https://study.test")];
    assert_eq!(visitor.send("POST", "consent", &proxied, "agree=yes").status, 303);
    for path in ["key.yaml", "answers.sqlite", "videos/a.mp4", "video/../key.yaml", "video/%2e%2e/key.yaml"] {
        assert_eq!(visitor.get(path).status, 404, "{path}");
    }
    assert_eq!(visitor.post("draft", &"a".repeat((1 << 20) + 1)).status, 413);
    assert_eq!(visitor.post("progress", "seconds=NaN&ended=true").status, 422);
    visitor.post("leave", "");
    assert!(!visitor.post("next", "").headers.contains_key("set-cookie"));
    let port = served.url.trim_end_matches('/').rsplit(':').next().unwrap();
    desk.run(&format!("study serve study --port {port}")).ends(2).says("cannot listen");
}

#[test]
fn pilots_drop_outs_and_made_up_answers_are_marked() {
    let desk = small_study(1);
    let [pilots, served] = [&["--pilot", "--synthetic"][..], &[]].map(|flags| Served::start(&desk, "study", flags));
    Visitor::consenting(&pilots);
    let [leaver, _] = [(); 2].map(|()| Visitor::consenting(&served));
    leaver.post("leave", "");
    leaver.sees("You have left");
    assert_eq!(leaver.get("video").status, 403);
    desk.run("study export study").says("1 of those listed as dropped may").says("1 participant are synthetic");
    let rows = ["p001,pilot,browser,yes,,,,,", "p002,dropped,browser,no,,,,,", "p003,dropped,browser,no,,,,,"];
    assert_eq!(exported(&desk), rows);
}

#[test]
fn two_hundred_at_once_are_balanced_and_keep_their_own_answers() {
    let desk = small_study(1);
    let (served, start) = (Served::start(&desk, "study", &[]), Barrier::new(200));
    let take_part = |age: usize| {
        start.wait();
        let visitor = Visitor::consenting(&served);
        let video = *visitor.get("video").body.last().unwrap();
        visitor.watch();
        visitor.answer(&[PARTS[0], &format!("part=2&q4={}", 1 + age % 5), &format!("part=3&q5={age}")]);
        let camera = ["third-person", "godlike", "first-person"][usize::from(video - b'a')];
        format!("{camera},complete,browser,no,66.67,{},{age},,", 1 + age % 5)
    };
    let mut expected = std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..200).map(|age| scope.spawn(move || take_part(age))));
        Vec::from_iter(threads.into_iter().map(|thread| thread.join().unwrap()))
    });
    drop(served);
    desk.run("study export study").ends(0);
    let table = lines(&desk, "study/scores.csv");
    let mut rows = Vec::from_iter(table[1..].iter().map(|line| line.split_once(',').unwrap().1));
    rows.sort_unstable();
    expected.sort_unstable();
    assert_eq!(rows, expected);
    let mut sizes = BTreeMap::new();
    rows.iter().for_each(|row| *sizes.entry(row.split(',').next()).or_insert(0) += 1);
    assert!(sizes.values().all(|size| (66..=67).contains(size)), "{sizes:?}");
}

#[test]
fn a_study_that_has_begun_may_change_its_key_but_not_its_questions_or_videos() {
    let desk = small_study(1);
    let served = Served::start(&desk, "study", &[]);
    let visitor = Visitor::consenting(&served);
    visitor.watch();
    visitor.answer(&PARTS);
    // The port stays taken, so that a `serve` which failed to refuse would end too.
    let serve = format!("study serve study --port {}", served.url.trim_end_matches('/').rsplit(':').next().unwrap());
    for (name, changed, cause) in [
        ("questionnaire.yaml", QUESTIONNAIRE.replace("hide?", "run?").into_bytes(), "it was: Did the thief hide?"),
        ("questionnaire.yaml", QUESTIONNAIRE.replace("- {id: hid", "# ").into_bytes(), "`hid` has been removed"),
        ("key.yaml", KEY.replace("godlike", "fixed").into_bytes(), "the camera of b.mp4 has changed"),
        ("videos/a.mp4", desk.read("film.mp4"), "the video a.mp4 has changed"),
        ("answers.sqlite", b"no database, however it is named".to_vec(), "not a database"),
    ] {
        let (name, before) = (format!("study/{name}"), desk.read(&format!("study/{name}")));
        desk.write(&name, changed);
        for command in [&serve, "study export study", "study score study paper.csv"] {
            desk.run(command).ends(2).says(cause);
        }
        desk.write(&name, before);
    }
    desk.write(
        "study/questionnaire.yaml",
        QUESTIONNAIRE.replace("About you", "You").replace("thief hide", "thief  hide"),
    );
    desk.write("study/key.yaml", KEY.replace("sang: No", "sang: Yes"));
    assert_eq!(exported(&desk), ["p001,complete,browser,no,33.33,4,30,Chess; Video games,"]);
}

#[test]
fn a_server_admits_nobody_to_a_study_that_was_rebuilt_under_it() {
    let desk = small_study(1);
    let served = Served::start(&desk, "study", &[]);
    desk.write("study/questionnaire.yaml", QUESTIONNAIRE.replace("hide?", "run?"));
    assert_eq!(Visitor::new(&served).post("consent", "agree=yes").status, 503);
    assert!(desk.text("serve.log").contains("start the server again"));
    Visitor::consenting(&Served::start(&desk, "study", &[])).sees("Play the video");
}

/// The tag that the visitor's page puts in its requests.
fn tag(visitor: &Visitor) -> String {
    visitor.get("").text().split("data-tag=\"").nth(1).unwrap().split('"').next().unwrap().to_owned()
}

#[test]
fn a_page_acts_only_for_whom_it_was_made_even_if_the_store_is_moved_away() {
    let desk = small_study(1);
    let served = Served::start(&desk, "study", &[]);
    let visitor = Visitor::consenting(&served);
    let pilot = tag(&visitor);
    drop(served);
    std::fs::rename(desk.path("study/answers.sqlite"), desk.path("pilot.sqlite")).unwrap();
    let served = Served::start(&desk, "study", &[]);
    let visitor = Visitor { url: served.url.clone(), ..visitor };
    assert_eq!(visitor.post("consent?tag=another-study", "agree=yes").status, 410);
    assert_eq!(visitor.post(&format!("consent?tag={}", tag(&visitor)), "agree=yes").status, 303);
    assert_eq!(visitor.get(&format!("video?tag={pilot}")).status, 410);
    for path in ["progress", "draft", "answers", "leave"] {
        let form = format!("seconds=1&ended=true&{}", PARTS[0]);
        assert_eq!(visitor.post(&format!("{path}?tag={pilot}"), &form).status, 410, "{path}");
    }
    visitor.sees("Play the video");
}

#[test]
fn the_later_change_of_an_answer_wins_whichever_comes_first() {
    let desk = small_study(1);
    let served = Served::start(&desk, "study", &[]);
    let visitor = Visitor::consenting(&served);
    visitor.watch();
    visitor.post("draft", "part=1&q1=1&t1=20&t2=0&t3=30");
    let reply = visitor.post("answers", "part=1&q1=2&t1=10&q2=2&t2=40&q3=2&t3=10");
    assert!(reply.status == 422 && reply.text().contains("in another tab") && reply.text().contains("Question 3"));
    assert!(reply.text().contains("name=\"q1\" required value=\"1\" checked"));
    visitor.answer(&["part=1&q1=1&t1=0&q2=2&t2=40&q3=1&t3=50"]);
    assert_eq!(exported(&desk), ["p001,dropped,browser,no,100,,,,"]);
}

#[test]
fn participants_keep_their_place_in_a_moved_study_and_in_one_of_version_0_1() {
    let desk = small_study(1);
    let served = Served::start(&desk, "study", &[]);
    let visitor = Visitor::consenting(&served);
    visitor.watch();
    visitor.answer(&PARTS[..2]);
    visitor.post("draft", "part=3&q7=half+a+thought");
    drop(served);
    std::fs::rename(desk.path("study"), desk.path("moved")).unwrap();
    // That version had no such table, and one name for every study's cookie.
    rusqlite::Connection::open(desk.path("moved/answers.sqlite"))
        .unwrap()
        .execute("DROP TABLE draft_times", [])
        .unwrap();
    desk.run("study export moved").ends(0).says("1 dropped");
    let (served, secret) = (Served::start(&desk, "moved", &[]), visitor.cookie.split_once('=').unwrap().1);
    for cookie in [visitor.cookie.clone(), format!("levelboard-study={secret}")] {
        let page = Visitor { url: served.url.clone(), cookie }.get("");
        assert!(page.text().contains(">half a thought</textarea>") && page.header("set-cookie").contains(secret));
    }
    Visitor { url: served.url.clone(), ..visitor }.answer(&["part=3&q5=30&t5=1"]);
    desk.run("study export moved").ends(0).says("1 complete");
}
