//! Picks the template for an event, and who or what plays each of its roles.

use crate::base::name::{EntityId, Sort};
use crate::base::yaml::keyword;
use crate::film::stage::cue::Utterance;
use crate::film::stage::set::terms_of;
use crate::film::stage::{Cue, Participant, Purpose, Stage};
use crate::film::template::{ACTOR, Selector, Template};
use crate::level::rules::{Condition, Place, State, Term};
use crate::level::setting::{Say, Wording, split_sentence};
use crate::level::story::{Change, Event};
use crate::level::wording::captions;

/// Templates may defer to each other in a ring, so only so many deferrals are followed.
const MAX_DEFERRALS: usize = 4;

/// A situation is one event, as selectors see it.
pub(super) struct Situation<'s, 'a> {
    stage: &'s Stage<'a>,
    before: &'s State,
    event: &'s Event,
    actor: Option<Participant>,
    /// These are the event's other parameters.
    pub named: Vec<Participant>,
    /// Its conditions and changes mention these beside those.
    implied: Vec<Participant>,
}

impl<'s, 'a> Situation<'s, 'a> {
    pub fn new(stage: &'s Stage<'a>, before: &'s State, event: &'s Event, needs: &Condition, is_step: bool) -> Self {
        let is_character = |id: &EntityId| stage.rules.entity(*id).sort == Sort::Character;
        let can_act = |id: &EntityId| stage.rules.entity(*id).sort != Sort::Room;
        let changed = || event.changes.iter().map(Change::subject);
        let mentioned = terms_of(needs, false).into_iter().filter_map(|term| match term {
            Term::Entity(entity) => Some(entity),
            Term::Parameter(_) => None,
        });
        let implied: Vec<EntityId> = mentioned.chain(changed()).collect();
        let bound = || event.binding.iter().copied();
        let actor = match is_step {
            true => bound()
                .take(if stage.rules.semantics.actor_comes_first { 1 } else { usize::MAX })
                .find(is_character)
                .or_else(|| implied.iter().copied().find(|id| stage.rules.heroes.contains(id))),
            false => bound().find(is_character).or_else(|| bound().chain(changed()).find(can_act)),
        };
        let actor = actor.or(stage.rules.heroes.first().copied());
        let others = |ids: Vec<EntityId>| {
            ids.into_iter().filter(|&id| Some(id) != actor).map(|id| stage.participant(id)).collect::<Vec<_>>()
        };
        let (named, implied) = (others(bound().collect()), others(implied));
        Self { stage, before, event, actor: actor.map(|id| stage.participant(id)), named, implied }
    }

    /// `name` is that of the action or reaction.
    pub fn cue(&self, name: &str, wording: &Wording) -> Cue<'a> {
        let &Self { stage, before, event, .. } = self;
        let (setting, template) = (stage.setting, self.template(name, wording));
        let names = event.binding.iter().map(|&id| stage.rules.entity(id).name.as_str());
        let lines = wording.lines.iter().map(|line| Utterance {
            speaker: line.speaker.resolve(&event.binding),
            words: captions::said(setting, &line.words, &event.binding),
            is_thought: line.is_thought,
        });
        let mut cue = Cue {
            key: Vec::from_iter([name].into_iter().chain(names)).join(" "),
            roles: self.roles(template),
            named: self.named.clone(),
            after: event.after.clone(),
            lines: lines.collect(),
            ..Cue::new(Purpose::Event, template, self.actor, before)
        };
        let said = wording.says.as_ref().map(|says| captions::said(setting, says, &event.binding));
        // A template that was only guessed at must not put words in the designer's mouth.
        let is_meant =
            wording.panel.as_ref().is_some_and(|panel| stage.workshop.templates.find(&panel.value).is_some());
        let from_template =
            || template.captions.iter().filter(|_| is_meant).find_map(|one| self.filled(&cue, &one.value));
        let caption = said.filter(|text| !text.is_empty()).or_else(from_template);
        cue.caption = caption.unwrap_or_else(|| captions::from_name(setting, name, &event.binding, before));
        cue
    }

    /// Fills in a template's caption, if all of its roles are played.
    fn filled(&self, cue: &Cue, sentence: &str) -> Option<String> {
        let mut is_whole = true;
        let pieces = split_sentence(sentence, |role| {
            let label = cue.played(role).map(|participant| Say::Text(self.stage.label(participant).to_owned()));
            is_whole &= label.is_some();
            label
        });
        is_whole.then(|| captions::capitalised(&captions::said(self.stage.setting, &pieces, &[])))
    }

    fn template(&self, name: &str, wording: &Wording) -> &'a Template {
        let templates = &self.stage.workshop.templates;
        let words: Vec<String> = name.split(['-', '_']).map(keyword).collect();
        let has_word = |among: &[String]| among.iter().any(|word| words.contains(&keyword(word)));
        let finds_all = |selectors: &[Selector]| selectors.iter().all(|&one| self.select(one, &[]).is_some());
        let by_verb = || {
            words
                .iter()
                .find_map(|word| templates.all().find(|one| one.fits.words.iter().any(|own| keyword(own) == *word)))
        };
        let by_effects = || {
            let lists = templates.all().flat_map(|one| one.fits.when.iter().map(move |list| (list, one)));
            let fitting = lists.filter(|(list, _)| finds_all(list));
            fitting.min_by_key(|(list, _)| (std::cmp::Reverse(list.len()), list.first().copied())).map(|(_, one)| one)
        };
        let asked = wording.panel.as_ref().and_then(|panel| templates.find(&panel.value));
        let mut chosen = asked
            .or_else(by_verb)
            .or_else(by_effects)
            .unwrap_or_else(|| templates.named(&self.stage.workshop.kit.defaults.panels.fallback.value));
        for _ in 0..MAX_DEFERRALS {
            let mut deferrals = chosen.defers.iter();
            let found = deferrals.find(|one| finds_all(&one.when) && (one.words.is_empty() || has_word(&one.words)));
            chosen = found.map_or(chosen, |deferral| templates.named(&deferral.to.value));
        }
        chosen
    }

    fn roles(&self, template: &Template) -> Vec<(String, Participant)> {
        let mut roles: Vec<(String, Participant)> =
            self.actor.map(|actor| (ACTOR.to_owned(), actor)).into_iter().collect();
        for (role, selectors) in &template.roles.0 {
            let taken: Vec<Participant> = roles.iter().map(|(_, participant)| *participant).collect();
            let found = selectors.iter().find_map(|&selector| self.select(selector, &taken));
            roles.extend(found.map(|participant| (keyword(&role.value), participant)));
        }
        roles
    }

    fn select(&self, selector: Selector, taken: &[Participant]) -> Option<Participant> {
        let (stage, before, after) = (self.stage, self.before, &self.event.after);
        let (cast, actor) = (&stage.cast, self.actor?.entity());
        let room = self.actor.and_then(|actor| stage.room_of(before, actor));
        let is_here = |participant: Participant| room.is_some_and(|room| stage.is_in(before, participant, room));
        let everyone = || self.named.iter().chain(&self.implied).copied();
        let find = |test: &dyn Fn(EntityId) -> bool| {
            everyone().find(|&participant| is_here(participant) && participant.entity().is_some_and(test))
        };
        let free = |test: &dyn Fn(EntityId) -> bool| find(&|id| !taken.contains(&Participant::Entity(id)) && test(id));
        let is_thing = |id: EntityId| cast.things.contains(id);
        let is_character = |id: EntityId| cast.characters.contains(id);
        let is_mine = |state: &State, id: EntityId| actor.is_some_and(|actor| state.place(id) == Place::HeldBy(actor));
        let gained = || {
            let is_gained = |id| is_thing(id) && is_mine(after, id) && !is_mine(before, id);
            everyone().find(|participant| participant.entity().is_some_and(is_gained))
        };
        let lost = || find(&|id| is_thing(id) && is_mine(before, id) && !is_mine(after, id));
        let is_passed = |id| !is_mine(before, id) && !is_mine(after, id) && before.place(id) != after.place(id);
        let moved = || find(&|id| is_thing(id) && is_passed(id) && matches!(after.place(id), Place::HeldBy(_)));
        let holder = |state: &State, thing: Option<Participant>| match state.place(thing?.entity()?) {
            Place::HeldBy(holder) if Some(holder) != actor => Some(stage.participant(holder)),
            _ => None,
        };
        let goes_down = |id: EntityId| cast.is_down(after, id) && !cast.is_down(before, id);
        let travels = actor.filter(|&actor| is_character(actor) && before.place(actor) != after.place(actor));
        let facts = || {
            self.event.changes.iter().filter_map(|change| match change {
                Change::Fact { atom, holds: true } => Some((atom, cast.relations.of(atom)?)),
                _ => None,
            })
        };
        match selector {
            Selector::Character => free(&is_character),
            Selector::Thing => free(&|id| is_thing(id) && !is_mine(before, id)),
            Selector::Held => free(&|id| is_thing(id) && is_mine(before, id)),
            Selector::Door => {
                everyone().find(|&one| matches!(one, Participant::Door(_)) && is_here(one) && !taken.contains(&one))
            }
            Selector::Body => find(&|id| cast.is_down(before, id)),
            Selector::Firearm => find(&|id| is_mine(before, id) && cast.things.prop(id).is_some_and(|prop| prop.aims)),
            Selector::Crouches => actor
                .filter(|&actor| [before, after].iter().all(|state| cast.relations.is_crouching(state, actor)))
                .map(Participant::Entity),
            Selector::Gained => gained(),
            Selector::Lost => lost(),
            Selector::Moved => moved(),
            Selector::Source => holder(before, gained().or_else(moved)),
            Selector::Destination => holder(after, lost().or_else(moved)),
            Selector::Downed => find(&goes_down),
            Selector::Collapses => actor.filter(|&actor| goes_down(actor)).map(Participant::Entity),
            Selector::Worn => facts()
                .find(|(_, look)| look.wears)
                .map(|(atom, _)| stage.participant(atom.entities[atom.entities.len() - 1])),
            Selector::Opened => facts()
                .filter(|(_, look)| look.opens)
                .map(|(atom, _)| stage.participant(atom.entities[0]))
                .find(|&one| is_here(one)),
            Selector::Fallen => find(&|id| cast.has_fallen(after, id)),
            Selector::Travels => travels.map(Participant::Entity),
            Selector::Companion => {
                let goes_along = |id| {
                    matches!(before.place(id), Place::Room(_))
                        && Some(after.place(id)) == travels.map(|actor| after.place(actor))
                };
                find(&goes_along)
            }
            Selector::Changed => {
                let changed = self.event.changes.iter().filter(|change| !matches!(change, Change::Moved { .. }));
                changed
                    .map(|change| stage.participant(change.subject()))
                    .find(|&one| Some(one) != self.actor && is_here(one))
            }
            Selector::Absent => {
                self.named.iter().copied().find(|&one| one.entity().is_some_and(is_character) && !is_here(one))
            }
            Selector::Room => after.room_of(actor?).map(Participant::Entity),
        }
    }
}
