//! Carries steps out. They take time, compete for things and people, may fail, and are seen and felt.

use super::appraisal::Witness;
use super::beliefs::Seen;
use super::facilitator::Choice;
use super::{Entry, Intervention, Obstacle, Occurrence, Planner, Run};
use crate::base::name::{EntityId, Sort};
use crate::level::rules::Step;
use crate::level::story_spec::Emotion;
use crate::planner::task::{Looping, Meaning, Var};

/// How long a goal is left alone after it has failed.
const DISCOURAGED_SECONDS: u32 = 6;
/// How much longer or shorter than usual a step may take, as a share.
const VARIATION: f32 = 0.3;

#[derive(Clone)]
pub(super) struct Activity {
    pub operator: usize,
    pub aims: Vec<usize>,
    pub start: u32,
    pub end: u32,
    /// The things and characters at hand that it names. Nobody else can use them meanwhile.
    pub claims: Vec<EntityId>,
}

impl<'w> Run<'w> {
    /// Lets the next character who has reason to do so think, and start a step. Gives false if there is none.
    pub(super) fn let_one_act(&mut self, planner: &mut Planner<'w>) -> Result<bool, Looping> {
        let is_ready = |&who: &usize| {
            let (mind, id) = (&self.minds[who], self.world.cast[who].id);
            Some(who) != self.player
                && mind.is_stale
                && mind.activity.is_none()
                && self.sight.of(id) != Seen::Nowhere
                && self.user_of(id).is_none()
        };
        // Those who have been waiting for someone catch them before they start on anything else.
        let Some(who) = (0..self.minds.len()).filter(is_ready).min_by_key(|&who| !self.minds[who].is_waiting) else {
            return Ok(false);
        };
        self.deliberate(who, planner);
        let mind = &mut self.minds[who];
        (mind.is_stale, mind.is_waiting) = (false, false);
        if let Some((operator, aims)) =
            mind.intention.as_ref().and_then(|intention| Some((*intention.plan.front()?, intention.aims.clone())))
        {
            self.begin(who, operator, aims)?;
        }
        Ok(true)
    }

    fn user_of(&self, entity: EntityId) -> Option<usize> {
        self.minds
            .iter()
            .position(|mind| mind.activity.as_ref().is_some_and(|activity| activity.claims.contains(&entity)))
    }

    pub(super) fn begin(&mut self, who: usize, operator: usize, aims: Vec<usize>) -> Result<(), Looping> {
        let (world, rules) = (self.world, self.world.level.rules);
        let is_claimed = |entity: &EntityId| {
            *entity != world.cast[who].id
                && rules.entity(*entity).sort.is_movable()
                && self
                    .sight
                    .of(*entity)
                    .room()
                    .is_some_and(|room| Some(room) == self.sight.of(world.cast[who].id).room())
                && world.form(operator).is_some_and(|form| !form.interprets)
        };
        let claims = Vec::from_iter(world.step(operator).binding().iter().copied().filter(is_claimed));
        let partners = Vec::from_iter(claims.iter().filter_map(|entity| world.objects[entity.index()].character));
        let is_busy = |&other: &usize| {
            let is_acting =
                self.minds[other].activity.as_ref().is_some_and(|activity| world.form(activity.operator).is_some());
            is_acting || self.user_of(world.cast[other].id).is_some()
        };
        if partners.iter().any(is_busy) {
            self.minds[who].is_waiting = true;
            return Ok(());
        }
        let seconds = world.seconds(operator) as f32 * (1.0 + VARIATION * (2.0 * self.random.unit() - 1.0));
        let activity =
            Activity { operator, aims, start: self.now, end: self.now + (seconds.round() as u32).max(1), claims };
        if let Some(rival) = activity
            .claims
            .iter()
            .filter(|id| rules.entity(**id).sort == Sort::Thing)
            .find_map(|&thing| self.user_of(thing))
        {
            return self.fail(who, &activity, Obstacle::Rival(world.cast[rival].id));
        }
        // Whoever is spoken to on their way out stops.
        for other in partners {
            (self.minds[other].activity, self.minds[other].is_stale) = (None, true);
        }
        self.minds[who].activity = Some(activity);
        Ok(())
    }

    /// Only now does the world answer to what its actor believed.
    pub(super) fn complete(&mut self, who: usize, planner: &mut Planner<'w>) -> Result<(), Looping> {
        let Some(activity) = self.minds[who].activity.take() else { return Ok(()) };
        self.minds.iter_mut().for_each(|mind| mind.is_stale |= mind.is_waiting);
        self.minds[who].is_stale = true;
        if !self.world.allows(&self.truth, activity.operator) {
            return self.fail(who, &activity, Obstacle::Needs);
        }
        self.minds[who].intention.as_mut().and_then(|intention| intention.plan.pop_front());
        let outcomes = self.world.outcomes(activity.operator).into_iter();
        self.settle_on(
            outcomes
                .map(|(operator, weight)| (Choice::Outcome(Activity { operator, ..activity.clone() }), weight))
                .collect(),
            planner,
        )
    }

    pub(super) fn perform(&mut self, activity: &Activity) -> Result<(), Looping> {
        let (world, who) = (self.world, self.world.actor_of(activity.operator));
        let entry = self.entry(Occurrence::Step(world.step(activity.operator).clone()), activity.start, &activity.aims);
        let missing = self.happen(entry, Some(who), Some(activity.operator), None)?;
        let Some(intention) = self.minds[who].intention.as_ref().filter(|_| !self.is_over) else { return Ok(()) };
        let is_needed =
            |thing: &EntityId| intention.plan.iter().any(|&operator| world.step(operator).binding().contains(thing));
        if let Some(what) =
            missing.into_iter().filter(|id| world.objects[id.index()].character.is_none()).find(is_needed)
        {
            let entry = self.entry(Occurrence::Miss { who: world.cast[who].id, what }, self.now, &activity.aims);
            self.happen(entry, Some(who), None, activity.aims.first().copied())?;
        }
        Ok(())
    }

    fn fail(&mut self, who: usize, activity: &Activity, obstacle: Obstacle) -> Result<(), Looping> {
        let (belief, until) = (self.minds[who].belief.clone(), self.now + DISCOURAGED_SECONDS);
        self.learn_by_failing(who, activity.operator);
        let mind = &mut self.minds[who];
        // With nothing learnt, the same plan would only be tried again.
        if mind.belief == belief {
            mind.set_aside.extend(activity.aims.last().map(|&aim| (aim, until)));
            mind.intention = None;
        }
        mind.is_stale = true;
        let entry = self.entry(
            Occurrence::Attempt(self.world.step(activity.operator).clone(), obstacle),
            activity.start,
            &activity.aims,
        );
        self.happen(entry, Some(who), None, activity.aims.first().copied()).map(drop)
    }

    pub(super) fn intervene(&mut self, intervention: &Intervention) -> Result<(), Looping> {
        let Some(operator) = self.world.bound(intervention.action, &intervention.binding) else { return Ok(()) };
        let occurrence = Occurrence::Intervention(self.world.step(operator).clone(), intervention.words.clone());
        self.happen(Entry::new(occurrence, self.now, self.now), None, Some(operator), None).map(drop)
    }

    fn entry(&self, occurrence: Occurrence, start: u32, aims: &[usize]) -> Entry {
        let goals =
            aims.iter().map(|&aim| (self.world.aims[aim].goal, self.world.aims[aim].binding.to_vec())).collect();
        Entry { goals, ..Entry::new(occurrence, start, self.now) }
    }

    /// Applies `operator`, lets it be seen and felt, and writes it down. `thwarted` is an aim of the actor's that it
    /// sets back. Gives what the actor now finds missing.
    pub(super) fn happen(
        &mut self,
        mut entry: Entry,
        actor: Option<usize>,
        operator: Option<usize>,
        thwarted: Option<usize>,
    ) -> Result<Vec<EntityId>, Looping> {
        let (world, before) = (self.world, self.truth.clone());
        operator.map(|operator| world.play(operator, &mut self.truth)).transpose()?;
        let (audience, present) = self.audience(&before, actor, operator);
        let beliefs = Vec::from_iter(audience.iter().map(|&who| self.minds[who].belief.clone()));
        if let Some(operator) = operator {
            self.witness(operator, &before, actor, &present);
        }
        let mut missing = Vec::new();
        for &who in &audience {
            let lost = self.look(who);
            missing.extend(lost.into_iter().filter(|_| actor == Some(who)));
        }
        let witnesses = Vec::from_iter(audience.iter().zip(&beliefs).map(|(&who, belief)| Witness {
            who,
            beliefs: [belief, &self.minds[who].belief],
            is_present: present.contains(&who),
        }));
        let mut feelings = world.appraise(&witnesses, [&before, &self.truth], actor);
        feelings.extend(
            actor
                .zip(thwarted)
                .map(|(who, aim)| (world.cast[who].feeling(Emotion::Distress), 1 + world.goal(aim).importance / 3)),
        );
        if !(matches!(entry.occurrence, Occurrence::Staging(_)) && self.agenda.sets_scene) {
            self.feel(&feelings, &audience, &mut entry)?;
            entry.impact = (0..world.cast.len()).map(|who| world.impact_on(who, [&before, &self.truth])).sum();
        }
        self.chronicle.entries.push(entry);
        self.chronicle.seconds = self.now;
        self.take_stock();
        Ok(missing)
    }

    /// Those who may notice something, and those of them who are where it is done.
    fn audience(&mut self, before: &[u64], actor: Option<usize>, operator: Option<usize>) -> (Vec<usize>, Vec<usize>) {
        let world = self.world;
        let earlier = std::mem::replace(&mut self.sight, world.sight(&self.truth));
        let changed = world
            .space
            .transition
            .differences(before, &self.truth)
            .map(|var| world.task.variables[var].meaning.subject());
        let (mut subjects, doer) = (Vec::from_iter(changed), actor.map(|actor| world.cast[actor].id));
        subjects.extend(doer);
        let notices = |who: usize, subjects: &[EntityId]| {
            let own = world.cast[who].id;
            subjects.iter().any(|&one| {
                one == own || [&earlier, &self.sight].iter().any(|sight| sight.of(one).is_from(sight.of(own)))
            })
        };
        let audience = Vec::from_iter((0..world.cast.len()).filter(|&who| notices(who, &subjects)));
        let is_private = operator.and_then(|operator| world.form(operator)).is_some_and(|form| form.interprets);
        let is_present =
            |&who: &usize| doer.is_none_or(|doer| Some(who) == actor || !is_private && notices(who, &[doer]));
        (audience.clone(), audience.into_iter().filter(is_present).collect())
    }

    /// An actor expects all that follows from a step. Those who see it done learn what it does itself.
    fn witness(&mut self, operator: usize, before: &[u64], actor: Option<usize>, present: &[usize]) {
        let (world, Some(actor)) = (self.world, actor) else { return };
        // Reactions that loop only in a false belief harm nobody.
        let _ = world.play(operator, &mut self.minds[actor].belief);
        let mut acted = before.to_vec();
        world.apply(operator, &mut acted);
        for var in world.space.transition.differences(before, &acted) {
            present.iter().for_each(|&who| self.learn(who, var));
        }
        if let (Some(form), Step::Act { binding, .. }) = (world.form(operator), world.step(operator)) {
            form.suggests.iter().for_each(|&(hearer, action)| self.suggest(hearer.resolve(binding), action, binding));
        }
    }

    fn feel(&mut self, feelings: &[(Var, i32)], audience: &[usize], entry: &mut Entry) -> Result<(), Looping> {
        let world = self.world;
        for &(var, amount) in feelings {
            let old = world.get(&self.truth, var);
            world.set(&mut self.truth, var, old + amount);
            let rise = world.get(&self.truth, var) - old;
            if let Meaning::Value(atom) = &world.task.variables[var].meaning
                && rise != 0
            {
                entry.feelings.push((atom.clone(), rise));
            }
        }
        if !entry.feelings.is_empty() {
            self.settle()?;
            audience.iter().for_each(|&who| drop(self.look(who)));
        }
        Ok(())
    }
}
