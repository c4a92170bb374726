//! `solve` against plain exhaustive search, on the shipped levels.

mod support;

use levelboard::{Error, Method, Project, SolveOptions};

fn main() -> Result<(), Error> {
    println!("| level | solutions | solve | exhaustive | ratio |\n|---|--:|--:|--:|--:|");
    for name in ["seventh-floor", "data-vault", "heist", "manor", "sunken-temple"] {
        let project = Project::load(format!("levels/{name}.yaml"))?;
        let [(quick, answer), (plain, _)] = [Method::Auto, Method::Exhaustive].map(|method| {
            let mut options = SolveOptions::default();
            options.limits.method = method;
            support::timed(3, || project.solve(&options, &mut ()))
        });
        println!(
            "| {name} | {} | {quick:.1?} | {plain:.1?} | {:.1} |",
            answer?.solutions.len(),
            plain.div_duration_f64(quick)
        );
    }
    println!("\npeak memory: {}", support::peak_memory());
    Ok(())
}
