//! The weights by which the cinematic mode chooses shots. They add to the score of a placement and its composition.

use crate::film::camera::weights::weights;

weights! {
    /// What a moving shot loses from its score.
    pub(super) enum Penalty {
        /// This counts for each step down a cut's list of idioms.
        LaterIdiom = 0.35,
        /// The shot that is on air has the same idiom.
        RepeatedIdiom = 0.6,
        /// This counts by the fraction of the shot for which the main subject is out of sight.
        MainSubjectOccluded = 5.0,
        /// This counts by the fraction of the subjects that is hidden at one instant.
        SubjectsOccluded = 3.0,
        /// This counts by the fraction of the frame that other things fill in front of the focus.
        Foreground = 4.0,
        CropsJoint = 0.8,
        /// A cut from this shot of a walk to the shot of the act that follows would break a rule.
        BarsNextCut = 2.5,

        // Only a shot that has to be taken, however poor, can have these two faults.
        BrokenCuttingRule = 20.0,
        LensBlocked = 40.0,

        /// In live play there may be no shot that keeps the rules, so each broken one only costs this.
        BrokenCuttingRuleInPlay = 8.0,
    }
}
