//! Prints the ways to beat a level: `cargo run --example list_solutions -- levels/manor.yaml`.

use levelboard::{Error, Project, SolveOptions};

fn main() -> Result<(), Error> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "levels/seventh-floor.yaml".to_owned());
    let answer = Project::load(path)?.solve(&SolveOptions::default(), &mut ())?;
    for solution in &answer.solutions {
        println!("{}, at a cost of {}\n{}", solution.name, solution.plan.cost, solution.plan);
    }
    Ok(())
}
