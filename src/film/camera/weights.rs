//! Declares the terms of a score, so that each has a name and their weights stand together.

/// Makes an enum of a table of `Term = weight,` lines. A score is then a sum such as
/// `Penalty::CropsJoint.when(crops_joint) + Penalty::Foreground.times(fraction)`.
macro_rules! weights {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident { $($(#[$term_doc:meta])* $term:ident = $weight:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        $visibility enum $name {
            $($(#[$term_doc])* $term,)*
        }

        impl $name {
            /// Returns the term's weight multiplied by `amount`.
            pub fn times(self, amount: f32) -> f32 {
                let weight: f32 = match self {
                    $(Self::$term => $weight,)*
                };
                weight * amount
            }

            /// Returns the term's weight if it `applies`, and otherwise zero.
            #[allow(dead_code, reason = "some tables have no term that is all or nothing")]
            pub fn when(self, applies: bool) -> f32 {
                self.times(f32::from(applies))
            }
        }
    };
}

pub(super) use weights;
