//! What it takes for a level to pass, be it the designer's own or one with a cure made in it.

/// What is known so far of each thing that can make a level fail.
pub(crate) struct Criteria {
    /// It is proved that the level cannot be won, and the level does not expect that.
    pub is_wrongly_unsolvable: bool,
    /// A soft-lock has been found that the level does not accept.
    pub has_unaccepted_soft_lock: bool,
    /// One of the level's expectations is proved not to hold.
    pub has_broken_expectation: bool,
    /// Every soft-lock has been found, and every expectation is decided.
    pub is_complete: bool,
}

impl Criteria {
    /// One fault is enough to fail, but to pass takes a complete check. `None` means that neither is proved.
    pub fn passes(&self) -> Option<bool> {
        let is_faulty = self.is_wrongly_unsolvable || self.has_unaccepted_soft_lock || self.has_broken_expectation;
        (is_faulty || self.is_complete).then_some(!is_faulty)
    }
}
