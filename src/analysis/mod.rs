//! Answers a designer's questions about a level. Knows nothing of pictures.

mod engines;
mod problem;
mod solutions;
#[cfg(test)]
mod tests;

pub use engines::Method;
pub(crate) use problem::{Plan, Problem, Question};
pub(crate) use solutions::{Request, Solution, list_solutions};
