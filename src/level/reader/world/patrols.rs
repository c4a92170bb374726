//! Reads `patrol`, `on-patrol` and `watched`.

use crate::base::diagnostic::{Diagnostic, Span, Spanned};
use crate::base::name::{EntityId, Sort, fold};
use crate::base::yaml::{Fields, Node};
use crate::level::reader::language::parser::Parser;
use crate::level::reader::language::relations::Relations;
use crate::level::reader::language::symbols::Variable;
use crate::level::rules::{
    Amount, Assignment, Comparison, Condition, Domain, Effect, Fact, Parameter, Phrase, Place, Rules, Sense, Term, Test,
};
use crate::level::setting::Patrol;

const MAX_ROOMS: usize = 200;

/// Reads the patrol of `who`, once the doors are known. Someone with no `in` starts in the first room of their round.
pub(crate) fn read(who: EntityId, fields: &Fields, rules: &mut Rules, parser: &mut Parser) -> Option<Patrol> {
    let node = fields.get("patrol")?;
    let rooms = parser.report.take(round(who, node, rules, parser))?;
    rules.entities[who.index()].start = Place::Room(rooms[0]);
    Some(Patrol { who, rooms, span: node.span.clone() })
}

/// Returns the rooms of a round, beginning where `who` starts.
fn round(who: EntityId, node: &Node, rules: &Rules, parser: &Parser) -> Result<Vec<EntityId>, Diagnostic> {
    let error = |message: String, hint: &str| Err(Diagnostic::error(message).at(&node.span).hint(hint));
    let mut rooms =
        node.items().iter().map(|item| parser.entity_of(item, &[Sort::Room])).collect::<Result<Vec<_>, _>>()?;
    let name = |id: EntityId| &rules.entity(id).name;
    if rules.heroes.contains(&who) {
        return error(format!("`{}` is a hero, and goes where the player wants", name(who)), "remove `patrol`");
    } else if !(2..=MAX_ROOMS).contains(&rooms.len()) {
        return error(format!("a patrol has from 2 to {MAX_ROOMS} rooms"), "list a room for each step: `[hall, yard]`");
    }
    let is_joined = |way: (EntityId, EntityId)| {
        way.0 == way.1 || rules.doors.iter().flat_map(|door| door.directions()).any(|own| own == way)
    };
    let mut ways = rooms.iter().copied().zip(rooms.iter().copied().cycle().skip(1));
    if let Some((from, to)) = ways.find(|&way| !is_joined(way)) {
        let hint = "list each room on the way, and on the way back, as a patrol goes round for ever: `[a, b, c, b]`";
        return error(format!("no door leads from `{}` to `{}`", name(from), name(to)), hint);
    }
    if let Place::Room(start) = rules.entity(who).start {
        let Some(first) = rooms.iter().position(|&room| room == start) else {
            return error(format!("this patrol never comes to `{}`, where it starts", name(start)), "remove `in`");
        };
        rooms.rotate_left(first);
    }
    Ok(rooms)
}

/// Reads `on-patrol`: the condition under which a patrol goes on, in which the walker is parameter 0.
pub(crate) fn on_patrol(nodes: &[Node], patrols: &[Patrol], parser: &mut Parser) -> Condition {
    let kinds = patrols.iter().map(|patrol| fold(parser.symbols.name(patrol.who))).collect();
    let walker = Variable { folded: "who".to_owned(), sorts: vec![Sort::Character], kinds };
    parser.with_variables(vec![walker], |parser| parser.all(nodes))
}

/// Returns the effects that move each patrol on at every step. A number that no level can name keeps its place in the round.
pub(crate) fn advance(patrols: &[Patrol], goes_on: &Condition, relations: &mut Relations) -> Vec<Effect> {
    let Some(longest) = patrols.iter().map(|patrol| patrol.rooms.len() as i32).max() else { return Vec::new() };
    let relation = relations.declare("patrol step", Some((0, longest - 1)), Sense::Patrol);
    let mut effects = Vec::new();
    let test = |value: Test, span: &Span| Condition::Test(Spanned { value, span: span.clone() });
    for Patrol { who, rooms, span } in patrols {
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
        effects.push(Effect::Each {
            parameters: vec![Parameter { name: "who".to_owned(), domain }],
            condition: goes_on.clone(),
            then: (0..rooms.len()).map(leg).collect(),
        });
    }
    effects
}

/// Reads `watched`, in which the room is parameter 0.
pub(crate) fn watched(node: &Node, parser: &mut Parser) -> Condition {
    let place = Variable::implicit("place", Sort::Room, Sort::Room.word());
    parser.with_variables(vec![place], |parser| parser.all(node.items()))
}
