//! Tests of the program and the library from outside. They are one binary, which links once.

mod board;
mod check;
#[path = "../../benches/families.rs"]
mod families;
mod layers;
mod library;
mod questions;
mod reading;
mod reference;
mod review;
mod solve;
mod support;
mod video;
