//! `patrol`, `on-patrol` and `watched`.

use super::Reader;
use super::logic::Declared;
use crate::base::diagnostic::{Diagnostic, Span, Spanned};
use crate::base::name::{EntityId, Sort, fold};
use crate::base::yaml::{Fields, Node};
use crate::level::rules::{
    Amount, Assignment, Comparison, Condition, Domain, Effect, Fact, Parameter, Phrase, Place, Sense, Term, Test,
};
use crate::level::setting::Patrol;

const LONGEST: usize = 200;

impl Reader {
    /// Once the doors are known. Someone with no `in` starts in the first room of their round.
    pub(super) fn patrol(&mut self, who: EntityId, fields: &Fields) {
        let Some(node) = fields.get("patrol") else { return };
        let round = self.round(who, node);
        if let Some(rooms) = self.report.take(round) {
            self.rules.entities[who.index()].start = Place::Room(rooms[0]);
            self.setting.patrols.push(Patrol { who, rooms, span: node.span.clone() });
        }
    }

    /// From where `who` starts.
    fn round(&self, who: EntityId, node: &Node) -> Result<Vec<EntityId>, Diagnostic> {
        let error = |message: String, hint: &str| Err(Diagnostic::error(message).at(&node.span).hint(hint));
        let mut rooms =
            node.items().iter().map(|item| self.entity_of(item, &[Sort::Room])).collect::<Result<Vec<_>, _>>()?;
        let name = |id: EntityId| &self.rules.entity(id).name;
        if self.rules.heroes.contains(&who) {
            return error(format!("`{}` is a hero, and goes where the player wants", name(who)), "remove `patrol`");
        } else if !(2..=LONGEST).contains(&rooms.len()) {
            return error(
                format!("a patrol has from 2 to {LONGEST} rooms"),
                "list a room for each step: `[hall, yard]`",
            );
        }
        let is_joined = |way: (EntityId, EntityId)| {
            way.0 == way.1 || self.rules.doors.iter().flat_map(|door| door.directions()).any(|own| own == way)
        };
        let mut ways = rooms.iter().copied().zip(rooms.iter().copied().cycle().skip(1));
        if let Some((from, to)) = ways.find(|&way| !is_joined(way)) {
            let hint =
                "list each room on the way, and on the way back, as a patrol goes round for ever: `[a, b, c, b]`";
            return error(format!("no door leads from `{}` to `{}`", name(from), name(to)), hint);
        }
        if let Place::Room(start) = self.rules.entity(who).start {
            let Some(first) = rooms.iter().position(|&room| room == start) else {
                return error(format!("this patrol never comes to `{}`, where it starts", name(start)), "remove `in`");
            };
            rooms.rotate_left(first);
        }
        Ok(rooms)
    }

    /// Adds to `every-step` what moves each patrol on. A number that no level can name keeps its place in the round.
    /// Gives the condition under which a patrol goes on.
    pub(super) fn walk_patrols(&mut self, top: &Fields) -> Condition {
        let kinds = self.setting.patrols.iter().map(|patrol| fold(&self.rules.entity(patrol.who).name)).collect();
        self.scope.push(Declared { folded: "who".to_owned(), sorts: vec![Sort::Character], kinds });
        let goes_on = self.all(top.items("on-patrol"));
        self.scope.pop();
        let Some(longest) = self.setting.patrols.iter().map(|patrol| patrol.rooms.len() as i32).max() else {
            return goes_on;
        };
        let relation = self.relations.declare("patrol step", Some((0, longest - 1)), Sense::Patrol);
        let test = |value: Test, span: &Span| Condition::Test(Spanned { value, span: span.clone() });
        for Patrol { who, rooms, span } in &self.setting.patrols {
            let (walker, place) = (Term::Entity(*who), Phrase { relation, terms: vec![Term::Entity(*who)] });
            let leg = |from: usize| {
                let to = (from + 1) % rooms.len();
                let is_there = Test::Compare(place.clone(), Comparison::Equal, Amount::Constant(from as i32));
                let then = vec![
                    Effect::Add(Fact::In { what: walker, room: Term::Entity(rooms[to]) }),
                    Effect::Assign(place.clone(), Assignment::Set, Amount::Constant(to as i32)),
                ];
                Effect::Each { parameters: Vec::new(), condition: test(is_there, span), then }
            };
            let domain = Domain { members: vec![*who], outer: Vec::new() };
            self.rules.every_step.push(Effect::Each {
                parameters: vec![Parameter { name: "who".to_owned(), domain }],
                condition: goes_on.clone(),
                then: (0..rooms.len()).map(leg).collect(),
            });
        }
        goes_on
    }

    pub(super) fn watched(&mut self, node: Option<&Node>) {
        self.scope.push(Declared {
            folded: "place".to_owned(),
            sorts: vec![Sort::Room],
            kinds: vec![Sort::Room.word().to_owned()],
        });
        self.setting.watched = node.map(|node| self.all(node.items()));
        self.scope.pop();
    }
}
