//! Tests of the program and the library from outside. They are one binary, which links once.

mod board;
mod check;
#[path = "../../benches/families.rs"]
mod families;
#[path = "../../benches/generated.rs"]
mod generated;
mod layers;
mod library;
mod look;
mod models;
mod pins;
mod questions;
mod reading;
mod reference;
mod review;
mod solve;
mod support;
mod video;
