//! Tests of the program and the library from outside. They are one binary, which links once.

mod board;
mod layers;
mod library;
mod reading;
mod reference;
mod solve;
mod support;
mod video;
