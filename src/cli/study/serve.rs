//! `study serve`: runs a study for participants in a browser.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use levelboard::{Error, ServeOptions, Study};

use crate::cli::Status;
use crate::cli::terminal::{note, say};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that `study build` wrote
    study: PathBuf,
    /// The address to listen on. 0.0.0.0 lets other computers in
    #[arg(long, value_name = "ADDRESS", value_parser = address, default_value_t = ServeOptions::default().host)]
    host: IpAddr,
    /// The port to listen on, or 0 for any free one
    #[arg(long, value_name = "N", default_value_t = ServeOptions::default().port)]
    port: u16,
    /// A host name by which participants come, if not by an IP address
    #[arg(long, value_name = "HOST")]
    name: Vec<String>,
    /// Mark those who begin now as pilots
    #[arg(long)]
    pilot: bool,
    /// Mark their answers as made up
    #[arg(long)]
    synthetic: bool,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "give an IP address, such as 0.0.0.0; a host name goes after --name")
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let mut options = ServeOptions::default();
    (options.host, options.port, options.names) = (args.host, args.port, args.name.clone());
    (options.pilot, options.synthetic) = (args.pilot, args.synthetic);
    let server = Study::open(&args.study)?.serve(&options)?;
    if !args.host.is_loopback() {
        note(
            "warning: anyone who can reach this computer can take part, by its address and the port below. \
             Answers cross the network unencrypted: beyond a network that you trust, put an HTTPS proxy in front.",
        );
    } else if args.name.is_empty() {
        note("Only browsers on this computer can take part. --host 0.0.0.0 lets others in.");
    }
    if args.pilot {
        note("Those who begin now are marked as pilots.");
    }
    if args.synthetic {
        note("Answers are marked as synthetic.");
    }
    note("Each answer is saved as it comes. Ctrl-C stops the server.");
    say(server.url());
    server.run(|error| note(error))
}
