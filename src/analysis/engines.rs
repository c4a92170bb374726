//! Chooses between the search engines.

/// How to search. Every method gives the same answers and the same plans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Whatever is quickest for the level.
    #[default]
    Auto,
    /// Visits every state, with no reduction. It is slow, and there to check the others.
    Exhaustive,
}
