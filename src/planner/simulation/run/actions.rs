//! Carries steps out. They take time, compete for things and people, may fail, and are seen and felt.

use super::Run;
use super::mind::Activity;
use crate::base::name::{EntityId, Sort};
use crate::level::rules::Step;
use crate::planner::simulation::intervention::Intervention;
use crate::planner::simulation::planning::Planner;
use crate::planner::simulation::record::{Entry, Obstacle, Occurrence};
use crate::planner::simulation::world::{Seen, Witness};
use crate::planner::task::{Looping, Meaning, Var};

/// A goal is left alone for so long after it has failed.
const DISCOURAGED_SECONDS: u32 = 6;
/// A step may take longer or shorter than usual by this fraction.
const VARIATION: f32 = 0.3;

impl<'w> Run<'w> {
    /// Lets the next character who has reason to do so think, and start a step. Returns false if there is none.
    pub(super) fn let_one_act(&mut self, planner: &mut Planner<'w>) -> Result<bool, Looping> {
        let is_ready = |&who: &usize| {
            let (mind, id) = (&self.minds[who], self.world.cast[who].id);
            Some(who) != self.player
                && mind.has_reason_to_deliberate()
                && self.truth.sight.of(id) != Seen::Nowhere
                && self.user_of(id).is_none()
        };
        // Those who have been waiting for someone catch them before they start on anything else.
        let Some(who) = (0..self.minds.len()).filter(is_ready).min_by_key(|&who| !self.minds[who].is_waiting) else {
            return Ok(false);
        };
        let current = self.minds[who].intention.take();
        let next = self.deliberation(who, planner).reconsider(current);
        let mind = &mut self.minds[who];
        mind.commit_to(next);
        if let Some((operator, goals)) =
            mind.intention.as_ref().and_then(|intention| Some((*intention.plan.front()?, intention.goals.clone())))
        {
            self.begin(who, operator, goals)?;
        }
        Ok(true)
    }

    fn user_of(&self, entity: EntityId) -> Option<usize> {
        self.minds
            .iter()
            .position(|mind| mind.activity.as_ref().is_some_and(|activity| activity.claims.contains(&entity)))
    }

    pub(super) fn begin(&mut self, who: usize, operator: usize, goals: Vec<usize>) -> Result<(), Looping> {
        let (world, rules) = (self.world, self.world.level.rules);
        let is_claimed = |entity: &EntityId| {
            *entity != world.cast[who].id
                && rules.entity(*entity).sort.is_movable()
                && self
                    .truth
                    .sight
                    .of(*entity)
                    .room()
                    .is_some_and(|room| Some(room) == self.truth.sight.of(world.cast[who].id).room())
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
        let seconds = world.seconds(operator) as f32 * (1.0 + VARIATION * (2.0 * self.cast_dice.unit() - 1.0));
        let activity =
            Activity { operator, goals, start: self.now, end: self.now + (seconds.round() as u32).max(1), claims };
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

    /// Ends the activity of `who`, and returns it if it is to take effect. Only now does the world answer to what they
    /// believed, so it may fail instead.
    pub(super) fn end_activity(&mut self, who: usize) -> Result<Option<Activity>, Looping> {
        let Some(activity) = self.minds[who].activity.take() else { return Ok(None) };
        self.minds.iter_mut().for_each(|mind| mind.is_stale |= mind.is_waiting);
        self.minds[who].is_stale = true;
        if !self.world.allows(&self.truth.state, activity.operator) {
            return self.fail(who, &activity, Obstacle::Needs).map(|()| None);
        }
        self.minds[who].intention.as_mut().and_then(|intention| intention.plan.pop_front());
        Ok(Some(activity))
    }

    pub(super) fn perform(&mut self, activity: &Activity) -> Result<(), Looping> {
        let (world, who) = (self.world, self.world.actor_of(activity.operator));
        let entry =
            self.entry(Occurrence::Step(world.step(activity.operator).clone()), activity.start, &activity.goals);
        let missing = self.happen(entry, Some(who), Some(activity.operator), None)?;
        let Some(intention) = self.minds[who].intention.as_ref().filter(|_| !self.is_over) else { return Ok(()) };
        let is_needed =
            |thing: &EntityId| intention.plan.iter().any(|&operator| world.step(operator).binding().contains(thing));
        if let Some(what) =
            missing.into_iter().filter(|id| world.objects[id.index()].character.is_none()).find(is_needed)
        {
            let entry = self.entry(Occurrence::Miss { who: world.cast[who].id, what }, self.now, &activity.goals);
            self.happen(entry, Some(who), None, activity.goals.first().copied())?;
        }
        Ok(())
    }

    fn fail(&mut self, who: usize, activity: &Activity, obstacle: Obstacle) -> Result<(), Looping> {
        let (belief, until) = (self.minds[who].beliefs.state.clone(), self.now + DISCOURAGED_SECONDS);
        let mind = &mut self.minds[who];
        mind.beliefs.learn_by_failing(self.world, &self.truth, activity.operator);
        // With nothing learnt, the same plan would only be tried again.
        if mind.beliefs.state == belief {
            mind.set_aside.extend(activity.goals.last().map(|&goal| (goal, until)));
            mind.intention = None;
        }
        mind.is_stale = true;
        let entry = self.entry(
            Occurrence::Attempt(self.world.step(activity.operator).clone(), obstacle),
            activity.start,
            &activity.goals,
        );
        self.happen(entry, Some(who), None, activity.goals.first().copied()).map(drop)
    }

    pub(super) fn intervene(&mut self, intervention: &Intervention) -> Result<(), Looping> {
        let Some(operator) = self.world.bound(intervention.action, &intervention.binding) else { return Ok(()) };
        let occurrence = Occurrence::Intervention(self.world.step(operator).clone(), intervention.words.clone());
        self.happen(Entry::new(occurrence, self.now, self.now), None, Some(operator), None).map(drop)
    }

    fn entry(&self, occurrence: Occurrence, start: u32, goals: &[usize]) -> Entry {
        let goals = goals.iter().map(|&goal| &self.world.goals[goal]);
        let goals = goals.map(|goal| (goal.schema_index, goal.binding.to_vec())).collect();
        Entry { goals, ..Entry::new(occurrence, start, self.now) }
    }

    /// Applies `operator`, lets it be seen and felt, and writes it down. `thwarted` is a goal of the actor's that it
    /// sets back. Returns what the actor now finds missing.
    pub(super) fn happen(
        &mut self,
        mut entry: Entry,
        actor: Option<usize>,
        operator: Option<usize>,
        thwarted: Option<usize>,
    ) -> Result<Vec<EntityId>, Looping> {
        let (world, before) = (self.world, self.truth.state.clone());
        operator.map(|operator| world.play(operator, &mut self.truth.state)).transpose()?;
        let (audience, present) = self.audience(&before, actor, operator);
        let beliefs = Vec::from_iter(audience.iter().map(|&who| self.minds[who].beliefs.state.clone()));
        if let Some(operator) = operator {
            self.witness(operator, &before, actor, &present);
        }
        let mut missing = Vec::new();
        for &who in &audience {
            let lost = self.minds[who].beliefs.look(world, &self.truth);
            missing.extend(lost.into_iter().filter(|_| actor == Some(who)));
        }
        let witnesses = Vec::from_iter(audience.iter().zip(&beliefs).map(|(&who, belief)| Witness {
            who,
            beliefs: [belief, &self.minds[who].beliefs.state],
            is_present: present.contains(&who),
        }));
        let mut feelings = world.appraise(&witnesses, [&before, &self.truth.state], actor);
        feelings.extend(actor.zip(thwarted).map(|(who, goal)| world.appraise_setback(who, goal)));
        if !(matches!(entry.occurrence, Occurrence::Staging(_)) && self.agenda.sets_scene) {
            self.feel(&feelings, &audience, &mut entry)?;
            entry.impact = (0..world.cast.len()).map(|who| world.impact_on(who, [&before, &self.truth.state])).sum();
        }
        self.chronicle.entries.push(entry);
        self.chronicle.seconds = self.now;
        self.note_progress();
        Ok(missing)
    }

    /// Returns the characters who may notice something, and those of them who are where it is done.
    fn audience(&mut self, before: &[u64], actor: Option<usize>, operator: Option<usize>) -> (Vec<usize>, Vec<usize>) {
        let world = self.world;
        let earlier = std::mem::replace(&mut self.truth.sight, world.sight(&self.truth.state));
        let changed = world
            .space
            .transition
            .differences(before, &self.truth.state)
            .map(|var| world.task.variables[var].meaning.subject());
        let (mut subjects, doer) = (Vec::from_iter(changed), actor.map(|actor| world.cast[actor].id));
        subjects.extend(doer);
        let notices = |who: usize, subjects: &[EntityId]| {
            let own = world.cast[who].id;
            subjects.iter().any(|&one| earlier.shows(one, own) || self.truth.sight.shows(one, own))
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
        let _ = world.play(operator, &mut self.minds[actor].beliefs.state);
        let mut acted = before.to_vec();
        world.apply(operator, &mut acted);
        for var in world.space.transition.differences(before, &acted) {
            present.iter().for_each(|&who| self.minds[who].beliefs.learn(world, &self.truth, var));
        }
        if let (Some(form), Step::Act { binding, .. }) = (world.form(operator), world.step(operator)) {
            form.suggests.iter().for_each(|&(hearer, action)| self.suggest(hearer.resolve(binding), action, binding));
        }
    }

    /// Has `who` believe the effects of an action that is not taken.
    pub(super) fn suggest(&mut self, who: EntityId, action: usize, binding: &[EntityId]) {
        if let Some((who, operator)) = self.world.objects[who.index()].character.zip(self.world.bound(action, binding))
        {
            self.minds[who].beliefs.accept_suggestion(self.world, operator);
        }
    }

    fn feel(&mut self, feelings: &[(Var, i32)], audience: &[usize], entry: &mut Entry) -> Result<(), Looping> {
        let world = self.world;
        for &(var, amount) in feelings {
            let old = world.get(&self.truth.state, var);
            world.add(&mut self.truth.state, var, amount);
            let rise = world.get(&self.truth.state, var) - old;
            if let Meaning::Value(atom) = &world.task.variables[var].meaning
                && rise != 0
            {
                entry.feelings.push((atom.clone(), rise));
            }
        }
        if !entry.feelings.is_empty() {
            self.settle()?;
            audience.iter().for_each(|&who| drop(self.minds[who].beliefs.look(world, &self.truth)));
        }
        Ok(())
    }
}
