//! Reads `off-turn`: what happens to a hero while another takes a step.

use super::language::parser::Parser;
use crate::base::diagnostic::Spanned;
use crate::base::yaml::Node;
use crate::level::rules::{Condition, Domain, Effect, Parameter, Rules, Term, Test};

/// Adds the effects to every door, and to every action that a hero may take. One hero alone is never off turn.
pub(super) fn off_turn(node: Option<&Node>, rules: &mut Rules, parser: &mut Parser) {
    let Some(node) = node else { return };
    let effects = parser.as_walker(|parser| parser.effects(node.items()));
    let heroes = rules.heroes.clone();
    if heroes.len() < 2 {
        return;
    }
    let test = |value: Test| Condition::Test(Spanned { value, span: node.span.clone() });
    let for_others = |actor: usize, parameters: usize| {
        let (actor, idler) = (Term::Parameter(actor), Term::Parameter(parameters));
        let is_another = Condition::Not(Box::new(test(Test::Same(actor, idler))));
        let domain = Domain { members: heroes.clone(), outer: Vec::new() };
        Effect::Each {
            parameters: vec![Parameter { name: "idler".to_owned(), domain }],
            condition: Condition::All(vec![test(Test::OfKind(actor, heroes.clone())), is_another]),
            then: effects.iter().map(|effect| effect.clone().nested(parameters)).collect(),
        }
    };
    rules.doors.iter_mut().for_each(|door| door.effects.push(for_others(0, 1)));
    for action in &mut rules.actions {
        let may_be_hero = |one: &Parameter| one.domain.members.iter().any(|member| heroes.contains(member));
        let actor = action.parameters.iter().position(may_be_hero);
        action.effects.extend(actor.map(|actor| for_others(actor, action.parameters.len())));
    }
}
