//! `board` of `seventh-floor`, on one thread and on two.

mod support;

use std::error::Error;

use levelboard::{BoardOptions, Project};

fn main() -> Result<(), Box<dyn Error>> {
    let (project, folder) = (Project::load("levels/seventh-floor.yaml")?, tempfile::tempdir()?);
    let mut times = Vec::new();
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let (time, made) =
            support::timed(3, || pool.install(|| project.board(&folder, &BoardOptions::default(), &mut ())));
        let panels = made?.panels;
        println!("{threads} thread(s): {time:.1?} for {panels} panels, {:.0?} each", time / panels as u32);
        times.push(time);
    }
    println!("ratio: {:.2}\npeak memory: {}", times[0].div_duration_f64(times[1]), support::peak_memory());
    Ok(())
}
