//! `kit`: draws contact sheets of the looks.

use std::path::PathBuf;

use levelboard::Error;

use super::Status;
use super::terminal::say;

#[derive(clap::Args)]
pub struct Args {
    /// Draw only these props, characters, doors, themes or poses
    names: Vec<String>,
    /// Where to write
    #[arg(long, short, value_name = "DIR", default_value = "out/kit")]
    out: PathBuf,
    /// A folder with your own kit/
    #[arg(long = "library", value_name = "DIR")]
    libraries: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    for sheet in levelboard::draw_kit(&args.out, &args.libraries, &args.names)? {
        say(sheet.display());
    }
    Ok(Status::Done)
}
