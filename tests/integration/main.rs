//! Tests of the program and the library from outside. They are one binary, which links once.

mod anytime;
mod board;
mod browser;
mod check;
mod cinematic;
mod export;
#[path = "../../benches/families.rs"]
mod families;
mod findings;
mod fuzzing;
#[path = "../../benches/generated.rs"]
mod generated;
mod glb;
mod import;
mod layers;
mod library;
mod look;
mod models;
mod narrator;
mod newcomers;
mod pddl;
mod pins;
mod plans;
mod playing;
mod questions;
mod reading;
mod reference;
mod renderers;
mod review;
mod rigs;
mod scoring;
mod served;
mod shapes;
mod solve;
mod starting;
mod stored;
mod stories;
mod study;
mod support;
mod survey;
mod surviving;
mod video;
mod workbench;
mod workbench_page;
mod worlds;
