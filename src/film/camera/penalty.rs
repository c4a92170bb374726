//! The weights by which blockings, shots and cuts are chosen for a storyboard. The cinematic mode shares those for
//! placement and composition.

use super::weights::weights;

weights! {
    /// What a shot loses from its score. A perfect shot scores zero. A broken rule costs more than any matter of
    /// taste, and less than a subject that cannot be seen.
    pub(super) enum Penalty {
        // Each step down a list of preferences costs one of these.
        LaterBlocking = 0.15,
        LaterIdiom = 0.45,
        LaterBearing = 0.1,
        LaterPitch = 0.08,
        LaterLens = 0.1,
        /// The subjects fill less of the frame than the idiom asks.
        LooseFrame = 0.2,

        // Composition is judged by geometry alone.
        /// An insert of a hand that shows the hips is a headless figure.
        HipsInInsert = 3.0,
        /// An insert that shows the face is no insert.
        HeadInInsert = 1.5,
        LargeThingInInsert = 1.2,
        /// This is slight, as the idiom's own bearings say how the actor is to be seen.
        ActorLooksAway = 0.1,
        OtherLooksAway = 0.9,
        /// Someone who lies down is hard to make out from the head or the feet.
        LyingFigureEndOn = 1.6,
        SmallThingEdgeOn = 0.9,
        DoorTurnedAway = 0.9,
        LargeThingTurnedAway = 1.6,
        CarriedThingOverFace = 0.8,
        FaceHiddenByOwnArm = 1.2,
        SubjectSmall = 1.2,
        /// This counts for each width of the frame between the actor and the nearer third.
        ActorOffThirds = 1.0,

        // Occlusion is judged by rays.
        /// A subject that the step names is too small or too hidden to be made out.
        SubjectUnclear = 20.0,
        /// A cutaway that takes the door with it leaves the actor reaching into nothing.
        SubjectCutAway = 20.0,
        /// This counts by the fraction of a subject that is hidden.
        SubjectOccluded = 2.2,
        /// A face is hidden, or the place on a door or device that a hand is at.
        PointOfInterestOccluded = 1.5,
        /// The end of the arrow that shows the actor's way is hidden.
        ArrowTipOccluded = 1.0,
        BareBackground = 0.7,
        /// This counts by the fraction of the frame that other things fill in front of the subjects.
        Foreground = 5.0,

        // These concern the staging of one panel.
        /// A figure passes through the set, a thing or another figure.
        FigureClashes = 12.0,
        CropsJoint = 4.0,
        /// A hero faces left, against the direction of reading.
        HeroFacesLeft = 0.3,

        // These concern the cut from one panel to the next.
        BrokenCuttingRule = 4.0,
        RepeatedIdiom = 0.7,
        /// The actor faces the other way after the cut, where no rule forbids it.
        ActorTurnsRound = 0.25,
    }
}
