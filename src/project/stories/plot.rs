//! Co-writes a plot, stage by stage.

use std::fmt;

use super::simulate::{replayed, with_world};
use crate::base::diagnostic::{Diagnostic, Error, ErrorKind, Span};
use crate::base::name::EntityId;
use crate::level::rules::{Place, Rules, State, Step};
use crate::level::story::Cause;
use crate::level::wording::Words;
use crate::level::wording::captions::{self, capitalised};
use crate::planner::simulation::{Demand, PartialOrder, Planner, Proposal, Run, World, place_words};
use crate::project::limits::StopSignal;
use crate::project::{Project, SimulateOptions, Simulation};

/// A plot in the writing. Whatever it refuses leaves it as it was.
///
/// The limits of its options hold for each call that searches: [`Project::plot`], [`accept`](Self::accept),
/// [`force_event`](Self::force_event) and [`force_situation`](Self::force_situation). One that meets a limit fails with
/// [`Stopped`](crate::base::diagnostic::ErrorKind::Stopped), and the accepted stages stay.
///
/// ```
/// use std::sync::atomic::Ordering;
/// let level = levelboard::Project::load("levels/swords-and-dragons.yaml")?;
/// let options = levelboard::SimulateOptions::default();
/// let mut plot = level.plot(&options)?;
/// options.limits.interrupt.store(true, Ordering::Relaxed);
/// assert_eq!(plot.accept().unwrap_err().kind(), levelboard::ErrorKind::Stopped);
/// assert!(!plot.story()?.events.is_empty());
/// # Ok::<(), levelboard::Error>(())
/// ```
#[derive(Clone)]
pub struct Plot<'p> {
    project: &'p Project,
    options: SimulateOptions,
    /// Each of these conditions has been forced at some time.
    situations: Vec<String>,
    accepted: Vec<Draft>,
    next: Next,
}

/// The state of the stage after the accepted ones.
#[derive(Clone)]
enum Next {
    OnOffer(Draft),
    Finished,
    /// A limit stopped the search for it.
    Unknown,
}

#[derive(Clone, Default)]
struct Draft {
    demands: Vec<Demand>,
    proposal: Proposal,
    alternative: usize,
    /// This is the chosen alternative, in the chosen order.
    plan: Vec<usize>,
}

/// The stage that a [`Plot`] has on offer.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct PlotStage {
    /// Stages are numbered from 1.
    pub number: usize,
    /// The stage meets these goals.
    pub goals: Vec<String>,
    /// These goals were inferred too, but no plan was found for them.
    pub abandoned: Vec<String>,
    /// This is the number of the alternative on offer, from 1.
    pub alternative: usize,
    /// This many alternatives were found.
    pub alternatives: usize,
    /// The events are all the steps but plain walks, in their present order.
    pub events: Vec<PlotEvent>,
    /// These are all the steps, with the walks. [`Plot::follow`] takes them.
    pub steps: Vec<String>,
}

/// One event of a [`PlotStage`].
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct PlotEvent {
    /// The number counts on from the events of earlier stages.
    pub number: usize,
    /// This is the text of the event's step.
    pub step: String,
    /// This sentence tells the event.
    pub caption: String,
    /// The events with these numbers, in the same stage, have to come before it.
    pub after: Vec<usize>,
}

impl Project {
    /// Starts on the plot of a level that has `constraints` or `inferences`.
    pub fn plot(&self, options: &SimulateOptions) -> Result<Plot<'_>, Error> {
        if !self.level.story_spec.is_plotted() {
            let error = Diagnostic::error(format!("{} has no plot to write", self.name));
            return Err(error
                .hint("give its `story` some `inferences` or `constraints`, or run `levelboard simulate`")
                .into());
        }
        let mut plot = Plot {
            project: self,
            options: options.clone(),
            situations: Vec::new(),
            accepted: Vec::new(),
            next: Next::Unknown,
        };
        plot.offer_next().map(|()| plot)
    }
}

impl Draft {
    fn new(demands: Vec<Demand>, proposal: Proposal) -> Self {
        Self { plan: proposal.plans[0].clone(), alternative: 0, demands, proposal }
    }
}

fn is_event(world: &World, step: &Step) -> bool {
    matches!(step, Step::Act { .. }) || step.is_move(world.level.rules)
}

fn events_so_far(run: &Run) -> usize {
    run.chronicle
        .entries
        .iter()
        .filter(
            |entry| matches!(&entry.occurrence, crate::planner::simulation::Occurrence::Step(step) if is_event(run.world, step)),
        )
        .count()
}

impl Plot<'_> {
    /// Plays the accepted stages anew, as a world borrows too much to be kept.
    fn search<T>(
        &self,
        signal: &StopSignal,
        work: impl for<'w> FnOnce(Run<'w>, &mut Planner<'w>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let level = self.project.story_level(&self.situations)?;
        let result = with_world(&level, &self.options, None, &|| signal.poll(), |world, settings| {
            let (mut run, mut planner) = (Run::new(world, settings), Planner::new(world));
            run.play_stage(&mut planner)?;
            for draft in &self.accepted {
                run.adopt(&draft.proposal, &draft.plan);
                run.play_stage(&mut planner)?;
            }
            work(run, &mut planner)
        });
        // Whatever a search that was cut short has found or refused is not to be trusted.
        signal.met().map_or(result, |stop| Err(stop.error_before("the stage was found").into()))
    }

    /// Plays the accepted stages for work that searches for no new stage, which no limit stops.
    fn after_accepted<T>(
        &self,
        work: impl for<'w> FnOnce(Run<'w>, &mut Planner<'w>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.search(&StopSignal::default(), work)
    }

    fn on_offer(&mut self) -> Result<&mut Draft, Diagnostic> {
        match &mut self.next {
            Next::OnOffer(draft) => Ok(draft),
            Next::Finished => {
                Err(Diagnostic::bad_option("the plot is finished").hint("go back a stage, or force something more"))
            }
            Next::Unknown => Err(no_stage_yet()),
        }
    }

    fn offer_next(&mut self) -> Result<(), Error> {
        let next = self.search(&StopSignal::new(&self.options.limits), |run, _| {
            Ok((!run.is_over && run.has_next_stage()).then(|| run.propose(&[]).ok()).flatten())
        })?;
        self.next = next.map_or(Next::Finished, |proposal| Next::OnOffer(Draft::new(Vec::new(), proposal)));
        Ok(())
    }

    /// Returns the stage on offer, or `None` once the plot is finished.
    pub fn stage(&self) -> Result<Option<PlotStage>, Error> {
        let draft = match &self.next {
            Next::OnOffer(draft) => draft,
            Next::Finished => return Ok(None),
            Next::Unknown => return Err(no_stage_yet().into()),
        };
        self.after_accepted(|run, _| {
            let (world, story_level, first) = (run.world, run.world.level, events_so_far(&run) + 1);
            let (order, state) =
                (PartialOrder::new(world, &draft.plan), replayed(story_level, &run.chronicle)?.story.end().clone());
            let event = |(index, &place): (usize, &usize)| PlotEvent {
                number: first + index,
                step: world.step(draft.plan[place]).text(story_level.rules),
                caption: captions::of_step(
                    story_level.rules,
                    story_level.setting,
                    world.step(draft.plan[place]),
                    &state,
                ),
                after: order.follows(index).into_iter().map(|other| first + other).collect(),
            };
            let words = |goals: &[usize]| goals.iter().map(|&goal| capitalised(&world.desire_words(goal))).collect();
            Ok(Some(PlotStage {
                number: self.accepted.len() + 1,
                goals: words(&draft.proposal.goals),
                abandoned: words(&draft.proposal.abandoned),
                alternative: draft.alternative + 1,
                alternatives: draft.proposal.plans.len(),
                events: order.events.iter().enumerate().map(event).collect(),
                steps: draft.plan.iter().map(|&operator| world.step(operator).text(story_level.rules)).collect(),
            }))
        })
    }

    /// Takes the stage on offer, and searches for the next. If a limit stops that search, the stage stays accepted, and
    /// another call searches again.
    pub fn accept(&mut self) -> Result<(), Error> {
        let mut plot = self.clone();
        if !matches!(plot.next, Next::Unknown) {
            let draft = std::mem::take(plot.on_offer()?);
            plot.accepted.push(draft);
            plot.next = Next::Unknown;
        }
        let offered = plot.offer_next();
        if offered.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Stopped) {
            *self = plot;
        }
        offered
    }

    /// Offers the next alternative, and after the last the first.
    pub fn another(&mut self) -> Result<(), Error> {
        let draft = self.on_offer()?;
        if draft.proposal.plans.len() == 1 {
            return Err(Diagnostic::bad_option("no other way through this stage was found").into());
        }
        draft.alternative = (draft.alternative + 1) % draft.proposal.plans.len();
        draft.plan.clone_from(&draft.proposal.plans[draft.alternative]);
        Ok(())
    }

    /// Offers the last stage that was accepted once more.
    pub fn back(&mut self) -> Result<(), Error> {
        let last = self.accepted.pop().ok_or_else(|| Diagnostic::bad_option("no stage has been accepted"))?;
        self.next = Next::OnOffer(last);
        Ok(())
    }

    /// Puts the events of the stage on offer in the order of `numbers`. Any that are left out follow, as they are.
    pub fn order(&mut self, numbers: &[usize]) -> Result<(), Error> {
        let plan = self.on_offer()?.plan.clone();
        self.on_offer()?.plan = self.after_accepted(|run, _| {
            let (order, first) = (PartialOrder::new(run.world, &plan), events_so_far(&run) + 1);
            let (own, mut events) = (first..first + order.events.len(), Vec::new());
            for number in numbers {
                if !own.contains(number) || events.contains(&(number - first)) {
                    let error =
                        Diagnostic::bad_option(format!("{number} is named twice, or is no event of this stage"));
                    return Err(error.hint(format!("its events are those from {first} to {}", own.end - 1)).into());
                }
                events.push(number - first);
            }
            events.extend(Vec::from_iter((0..own.len()).filter(|event| !events.contains(event))));
            let text = |event: usize| {
                format!(
                    "{}, `{}`",
                    first + event,
                    run.world.step(plan[order.events[event]]).text(run.world.level.rules)
                )
            };
            Ok(order.arranged(&events).map_err(|[event, other]| {
                Diagnostic::bad_option(format!("{}, has to come after {}", text(event), text(other)))
            })?)
        })?;
        Ok(())
    }

    /// Has the stage on offer take exactly these steps, as [`PlotStage::steps`] gave them. That restores a stage in a
    /// later version of the level, whose alternatives may be others.
    pub fn follow(&mut self, steps: &[String]) -> Result<(), Error> {
        let proposal = self.on_offer()?.proposal.clone();
        let plan =
            self.after_accepted(|run, _| Ok(run.plan_of(&proposal, steps).map_err(Diagnostic::bad_option)?))?;
        let draft = self.on_offer()?;
        if draft.plan != plan {
            let plans = &mut draft.proposal.plans;
            draft.alternative = plans.iter().position(|known| *known == plan).unwrap_or(plans.len());
            plans.extend((draft.alternative == plans.len()).then(|| plan.clone()));
            draft.plan = plan;
        }
        Ok(())
    }

    /// Has the stage on offer take a step, such as `slay hoel draco`.
    pub fn force_event(&mut self, step: &str) -> Result<(), Error> {
        self.force(step, |world| {
            let steps =
                world.level.steps_written(step, &Span::of_words("the event", step)).map_err(Diagnostic::in_option)?;
            let planned = steps.iter().find_map(|step| world.planned(step));
            let why = || match steps.first().and_then(|step| world.level.hopeless_need(step)) {
                Some(need) => format!("it needs `{need}`, and nothing can bring that about"),
                None => "what it needs cannot all hold at once".to_owned(),
            };
            Ok(Demand::Event(planned.ok_or_else(|| refusal(step, &why()))?))
        })
    }

    /// Has the stage on offer pass through a condition, such as `marian in church`.
    pub fn force_situation(&mut self, condition: &str) -> Result<(), Error> {
        let mut plot = self.clone();
        plot.situations.push(condition.to_owned());
        plot.force(condition, |world| {
            Ok(Demand::Situation(world.goals.of_schema(world.level.spec.goals.len() - 1).start))
        })?;
        *self = plot;
        Ok(())
    }

    fn force(&mut self, text: &str, demand: impl FnOnce(&World) -> Result<Demand, Diagnostic>) -> Result<(), Error> {
        let mut demands = self.on_offer().map(|draft| draft.demands.clone()).unwrap_or_default();
        let proposal = self.search(&StopSignal::new(&self.options.limits), |run, _| {
            demands.push(demand(run.world)?);
            let proposal =
                if run.is_over { Err("the story has reached an ending".to_owned()) } else { run.propose(&demands) };
            Ok(proposal.map_err(|why| refusal(text, &why))?)
        })?;
        self.next = Next::OnOffer(Draft::new(demands, proposal));
        Ok(())
    }

    /// Returns all that holds after an event of an accepted stage or of the one on offer, as a level would write it.
    /// Event 0 is the start. With `about`, it returns only the facts that name that.
    pub fn state(&self, event: usize, about: Option<&str>) -> Result<Vec<String>, Error> {
        self.after_accepted(|mut run, planner| {
            if let Next::OnOffer(draft) = &self.next {
                run.adopt(&draft.proposal, &draft.plan);
                run.play_stage(planner)?;
            }
            let (story_level, story) = (run.world.level, replayed(run.world.level, &run.chronicle)?.story);
            let steps =
                story.events.iter().enumerate().filter_map(|(index, one)| {
                    if let Cause::Step(step) = &one.cause { Some((index, step)) } else { None }
                });
            let events =
                Vec::from_iter(steps.clone().filter(|(_, step)| is_event(run.world, step)).map(|(index, _)| index));
            let too_late =
                || Diagnostic::bad_option(format!("there is no event {event}: the last so far is {}", events.len()));
            let own = event.checked_sub(1).map(|nth| events.get(nth).ok_or_else(too_late)).transpose()?;
            // The state is taken just before the next step, so that it includes the event's reactions.
            let next = steps.map(|(index, _)| index).find(|index| own.is_none_or(|own| index > own));
            let state = story.before(next.unwrap_or(story.events.len()));
            let unknown = |name: &str| {
                Diagnostic::bad_option(format!("unknown name `{name}`"))
                    .suggest(name, story_level.rules.entities.iter().map(|one| one.name.as_str()))
            };
            let about =
                about.map(|name| story_level.rules.entity_named(name).ok_or_else(|| unknown(name))).transpose()?;
            let facts = facts_of(story_level.rules, state)
                .filter(|(named, _)| about.is_none_or(|about| named.contains(&about)));
            Ok(facts.map(|(_, text)| text).collect())
        })
    }

    /// Returns the accepted stages as a story. If the plot is not finished, it stalls where they end.
    pub fn story(&self) -> Result<Simulation, Error> {
        self.after_accepted(|mut run, planner| {
            if matches!(self.next, Next::Finished) {
                run.finish(planner)?
            } else {
                run.stall("The plot is not finished.", planner)
            }
            Simulation::of(&run, &self.options)
        })
    }
}

/// Returns all that holds, as a level would write it, each with what it names.
pub(crate) fn facts_of<'s>(rules: &'s Rules, state: &'s State) -> impl Iterator<Item = (Vec<EntityId>, String)> + 's {
    let places = (0..).map(EntityId).zip(&state.places).filter_map(|(entity, &place)| match place {
        Place::Room(other) | Place::HeldBy(other) => {
            Some((vec![entity, other], place_words(&Words::by_name(rules), entity, place)))
        }
        Place::OffStage => None,
    });
    places.chain(state.values.iter().map(|(key, value)| {
        let amount = rules.relation(key.relation).range.map(|_| format!(" = {value}"));
        (key.entities.clone(), Words::by_name(rules).atom(key) + &amount.unwrap_or_default())
    }))
}

fn no_stage_yet() -> Diagnostic {
    Diagnostic::stopped("the search for the next stage was stopped").hint("accept again to search for it, or go back")
}

fn refusal(text: &str, why: &str) -> Diagnostic {
    Diagnostic::bad_option(format!("`{text}` does not fit: {why}"))
}

/// Displays as `plot` prints it.
impl fmt::Display for PlotStage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Stage {}, alternative {} of {}", self.number, self.alternative, self.alternatives)?;
        self.goals.iter().try_for_each(|goal| write!(f, "\n  Goal: {goal}."))?;
        self.abandoned.iter().try_for_each(|goal| write!(f, "\n  Given up: {goal}."))?;
        self.events.iter().try_for_each(|event| {
            let after = Vec::from_iter(event.after.iter().map(usize::to_string)).join(", ");
            write!(
                f,
                "\n  {:2}  {}  [{}{}{after}]",
                event.number,
                event.caption,
                event.step,
                if after.is_empty() { "" } else { "; after " }
            )
        })
    }
}
