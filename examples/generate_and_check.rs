//! Tries each place for a key, as a level generator might, and draws the fair level that takes longest.

use levelboard::{BoardOptions, CheckOptions, Error, Project};

fn with_key_in(room: &str) -> Result<Project, Error> {
    let level = format!(
        "use: keys-and-locks
hero: ann
rooms: {{hall: , attic: , cellar: , vault: }}
doors:
  - between: [hall, attic]
  - {{between: [hall, cellar], cost: 2}}
  - {{name: gate, kind: locked-door, between: [hall, vault]}}
cast: {{ann: {{in: hall}}}}
things: {{key: {{kind: key, in: {room}}}}}
facts: key opens gate
goal: ann in vault"
    );
    Project::parse("generated", level)
}

fn main() -> Result<(), Error> {
    let mut fair = Vec::new();
    for room in ["hall", "attic", "cellar", "vault"] {
        let level = with_key_in(room)?;
        let verdict = level.check(&CheckOptions::default(), &mut ())?;
        let passes = verdict.passes() == Some(true);
        println!("With the key in the {room}, the level {}.", if passes { "passes" } else { "fails" });
        fair.extend(verdict.fastest.filter(|_| passes).map(|plan| (plan.cost, level)));
    }
    if let Some((_, level)) = fair.iter().max_by_key(|(cost, _)| cost) {
        let drawn = level.board("out/generated", &BoardOptions::default(), &mut ())?;
        drawn.files.iter().for_each(|file| println!("{}", file.display()));
    }
    Ok(())
}
