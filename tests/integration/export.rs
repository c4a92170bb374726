//! What `export` writes of a film. Needs the Khronos glTF validator and OpenTimelineIO, which `.ci/run` installs.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use glam::Vec3;
use serde_json::{Value, json};

use crate::glb::Glb;
use crate::support::{CELLAR, Desk, PYTHON, Run, items, point, texts};
use crate::video::shape;

const READ_CUT: &str = "
import json, sys, opentimelineio as otio
cut = otio.adapters.read_from_file(sys.argv[1])
frames = lambda span: [span.start_time.to_frames(), span.duration.to_frames()]
print(json.dumps({
    'frames': cut.duration().to_frames(), 'rate': cut.duration().rate, 'tracks': [one.kind for one in cut.tracks],
    'clips': [{'url': one.media_reference.target_url, 'source': frames(one.source_range), 'at': frames(one.range_in_parent())}
              for one in cut.tracks[0]],
    'markers': [[one.name, one.metadata['levelboard']['kind']] for one in cut.tracks.markers]}))";

fn vector(value: &Value) -> Vec3 {
    point(value).map(|number| number as f32).into()
}

fn seconds(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn commands(desk: &Desk, flags: &str) -> Vec<Value> {
    desk.run(&format!("export commands level.yaml -o out {flags}")).ends(0);
    items(&desk.json("out/cinematic.commands.json")["commands"]).to_vec()
}

fn of_kind<'v>(commands: &'v [Value], verb: &str) -> Vec<&'v Value> {
    commands.iter().filter(|command| command["command"] == verb).collect()
}

fn cut(desk: &Desk, flags: &str) -> Value {
    desk.run(&format!("export otio level.yaml -o out {flags}")).ends(0);
    assert!(std::fs::exists(PYTHON).unwrap(), "OpenTimelineIO is not installed: run .ci/run");
    Run::of(Command::new(PYTHON).args(["-c", READ_CUT]).arg(desk.path("out/cinematic.otio"))).ends(0).json()
}

fn shot_list(desk: &Desk, flags: &str) -> Vec<BTreeMap<String, String>> {
    desk.run(&format!("export shots level.yaml -o out {flags}")).ends(0);
    csv::Reader::from_path(desk.path("out/cinematic.shots.csv")).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn gltf_has_the_camera_of_every_mode_where_the_video_has_it_on_every_frame() {
    let desk = Desk::with(CELLAR);
    let glb = Glb::export(&desk, "--fps 12");
    for mode in ["cinematic", "first-person", "third-person", "godlike", "fixed"] {
        let (report, mut next) = (desk.film(mode), 0);
        for shot in glb.children(glb.find(mode)) {
            let (node, first) = (&glb.nodes()[shot], next);
            assert_eq!(node["extras"]["first_frame"], first);
            next += node["extras"]["frames"].as_u64().unwrap() as usize;
            let lens = &glb.json["cameras"][node["camera"].as_u64().unwrap() as usize]["perspective"];
            for (frame, filmed) in items(&report["frames"]).iter().enumerate().take(next).skip(first) {
                let (place, position) = (glb.place(shot, frame as f32 / 12.0), vector(&filmed["position"]));
                let ahead = (vector(&filmed["target"]) - position).normalize();
                assert!(position.distance(place.translation.into()) < 0.004, "{mode} {frame}");
                assert!(ahead.distance(place.transform_vector3(Vec3::NEG_Z)) < 0.004, "{mode} {frame}");
                assert!(place.transform_vector3(Vec3::Y).z > 0.0, "{mode} {frame}");
                let spare = seconds(&lens["yfov"]).to_degrees() - seconds(&filmed["fov"]);
                assert!(spare > -0.01 && (spare < 0.2 || node["extras"]["zoom"].is_object()), "{mode} {frame}");
            }
        }
        assert_eq!([next, glb.frames()], [items(&report["frames"]).len(); 2]);
    }
}

#[test]
fn gltf_and_the_commands_agree_that_the_thief_takes_the_key_through_the_gate() {
    let desk = Desk::with(CELLAR);
    let (glb, commands) = (Glb::export(&desk, "--fps 12 --camera fixed"), commands(&desk, "--fps 12"));
    let end = glb.frames() as f32 / 12.0;
    for placed in of_kind(&commands, "place") {
        assert!(glb.position(placed["what"].as_str().unwrap(), 0.0).distance(vector(&placed["at"])) < 0.01, "{placed}");
    }
    let walks = of_kind(&commands, "go-to");
    for waypoint in walks.iter().flat_map(|walk| items(&walk["path"]).iter().map(move |waypoint| (walk, waypoint))) {
        let (who, time) = (waypoint.0["who"].as_str().unwrap(), seconds(&waypoint.1["time"]));
        assert!(glb.position(who, time).distance(vector(&waypoint.1["at"])) < 0.25, "{waypoint:?}");
    }
    assert_eq!(walks.iter().rfind(|walk| walk["who"] == "thief").unwrap()["room"], "cellar");
    let acts = of_kind(&commands, "animate");
    assert_eq!(texts(acts.iter().map(|act| &act["animation"])), ["take", "unlock"]);
    let [taken, opened] = ["attach", "set-door"].map(|verb| of_kind(&commands, verb)[0]);
    assert_eq!([&taken["what"], &taken["to"], &opened["door"]], ["key", "thief", "gate"]);
    assert_eq!(of_kind(&commands, "set-fact")[0]["fact"], "gate is open");
    assert!(
        glb.position("key", seconds(&taken["time"]))
            .distance(glb.position("thief right hand", seconds(&taken["time"])))
            < 0.4
    );
    assert!(glb.position("key", end).distance(glb.position("thief hips", end)) < 0.4);
    let swing = |time: f32| {
        glb.children(glb.find("gate")).filter_map(|part| glb.property(part, "weights", time)).flatten().sum::<f32>()
    };
    assert!(swing(seconds(&opened["time"]) - 0.1) == 0.0 && swing(end) > 0.9);
    assert!(commands.is_sorted_by_key(|command| seconds(&command["time"])));
    assert!(desk.text("out/cinematic.commands.txt").contains("\n# The thief takes the key.\n"));
}

#[test]
fn gltf_of_a_shipped_level_changes_outfits_and_shares_its_meshes() {
    let glb = Glb::export(&Desk::with_shipped("seventh-floor"), "--fps 2 --camera godlike --using disguise-as");
    let end = glb.frames() as f32 / 2.0;
    assert_eq!(
        [0.0, end].map(|time| ["agent rig", "agent rig 2"].map(|rig| glb.is_shown(rig, time))),
        [[true, false], [false, true]]
    );
    assert!(glb.property(glb.find("agent rig 2"), "scale", 0.0).is_none(), "Blender fails on an armature with no size");
    let drawn = glb.nodes().iter().filter(|node| node["mesh"].is_number()).count();
    assert!(items(&glb.json["meshes"]).len() < drawn * 9 / 10);
}

#[test]
fn a_story_is_exported_with_its_lines() {
    let desk = Desk::with_shipped("merchant-of-venice");
    desk.run("simulate level.yaml --seed 1 --save story.json").ends(0);
    let glb = Glb::export(&desk, "--story story.json --fps 1 --camera godlike");
    assert_eq!(glb.nodes()[glb.find("shylock")]["extras"]["kind"], "character");
    desk.run("export commands level.yaml --story story.json --fps 1 --camera godlike -o out").ends(0);
    let list = desk.json("out/godlike.commands.json");
    let lines = of_kind(items(&list["commands"]), "speak");
    assert!(
        list["frames"] == glb.frames() && lines.iter().any(|line| line["who"] == "antonio" && line["to"] == "shylock")
    );
    for line in lines {
        let caption = list["events"][line["event"].as_u64().unwrap() as usize]["caption"].as_str().unwrap();
        assert!(caption.contains(line["text"].as_str().unwrap()), "{line}");
    }
}

#[test]
fn the_cut_the_shot_list_and_the_commands_cut_where_the_video_does() {
    let (desk, flags) = (Desk::with(CELLAR), "--size 64x36 --fps 5 --film-style action");
    desk.run(&format!("video level.yaml -o out {flags}")).ends(0);
    desk.run(&format!("video level.yaml -o out --format json {flags}")).ends(0);
    let starts = Vec::from_iter(
        items(&desk.json("out/cinematic.json")["shots"])
            .iter()
            .map(|shot| (seconds(&shot["from"]) * 5.0).ceil() as u64),
    );
    let (cut, rows, commands) = (cut(&desk, flags), shot_list(&desk, flags), commands(&desk, flags));
    assert!(starts.len() > 2 && cut["rate"] == 5.0 && cut["tracks"] == json!(["Video"]));
    for clip in items(&cut["clips"]) {
        assert!(clip["source"] == clip["at"] && clip["url"] == "cinematic.mp4", "{clip}");
    }
    assert_eq!(cut["frames"], shape(&desk, "out/cinematic.mp4")[2]);
    assert_eq!(Vec::from_iter(items(&cut["clips"]).iter().map(|clip| clip["at"][0].as_u64().unwrap())), starts);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row["first_frame"].parse::<u64>().unwrap())), starts);
    assert_eq!(
        Vec::from_iter(of_kind(&commands, "set-camera").iter().map(|one| one["frame"].as_u64().unwrap())),
        starts
    );
    for marker in [["take thief key", "event"], ["The thief takes the key.", "caption"]] {
        assert!(items(&cut["markers"]).contains(&json!(marker)), "{cut}");
    }
    let steps = Vec::from_iter(rows.iter().map(|row| row["steps"].as_str()).filter(|steps| !steps.is_empty()));
    assert_eq!(steps.join(", "), "take thief key, unlock thief gate, go thief hall cellar");
}

#[test]
fn a_narrated_cut_waits_for_the_narrator_and_has_the_sound() {
    let (desk, flags) = (Desk::with(CELLAR), "--size 64x36 --fps 2 --narrate --no-speech --no-music");
    desk.run(&format!("video level.yaml -o out {flags}")).ends(0);
    let narrated = cut(&desk, flags);
    assert!(
        narrated["frames"] == shape(&desk, "out/cinematic.mp4")[2] && narrated["tracks"] == json!(["Video", "Audio"])
    );
    assert!(narrated["frames"].as_u64() > cut(&desk, "--size 64x36 --fps 2")["frames"].as_u64());
    assert_eq!(
        of_kind(&commands(&desk, flags), "speak").len(),
        desk.text("out/subtitles.vtt").matches(" --> ").count()
    );
}

#[test]
fn names_stay_text_and_captions_never_become_formulas() {
    let level = CELLAR.replace("The Cellar", "../\"Cellar\"").replace("butler", "cameras").replace("thief", "вор");
    let desk = Desk::with(level.replace("{who} takes {what}.", "=1+1, \\\"said\\\" {who}"));
    let glb = Glb::export(&desk, "--fps 1 --camera fixed");
    assert_eq!(BTreeSet::from_iter(texts(glb.nodes().iter().map(|node| &node["name"]))).len(), glb.nodes().len());
    assert!(["cameras", "вор"].iter().all(|name| glb.nodes()[glb.find(name)]["extras"]["kind"] == "character"));
    let rows = shot_list(&desk, "--fps 4");
    assert!(rows.iter().any(|row| row["captions"].starts_with("'=1+1, \"said\"")));
    assert!(rows.iter().flat_map(BTreeMap::values).all(|cell| !cell.starts_with('=')));
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn what_cannot_be_exported_is_refused_and_nothing_is_written() {
    let desk = Desk::with(CELLAR);
    desk.run("export gltf level.yaml --fps 0 -o out").ends(2).says("0 frames a second");
    desk.run("export otio level.yaml --solution 9 -o out").ends(2).says("9");
    desk.run("export shots level.yaml --follow theif -o out").ends(2).says("`thief`");
    desk.run("export commands level.yaml --without gate -o out").ends(1).says("cannot be won");
    assert!(!desk.path("out").exists());
    desk.write("out/cinematic.commands.txt", "mine");
    desk.run("export commands level.yaml -o out").ends(2).says("is in the way");
    assert!(desk.text("out/cinematic.commands.txt") == "mine" && !desk.path("out/cinematic.commands.json").exists());
}
