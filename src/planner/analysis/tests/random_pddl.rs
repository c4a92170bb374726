//! Small PDDL tasks from a tape of random bytes, with groups of facts to find, things that are alike, and derived
//! facts.

use super::random_level::Tape;

impl Tape<'_> {
    /// Its variables are `?b`, a ball, and `?p`, a place.
    fn literal(&mut self, may_be_derived: bool) -> String {
        let plain = ["(at ?b ?p)", "(held ?b)", "(red ?b)", "(lit ?p)", "(here ?p)", "(power)", "(red ?b)", "(lit ?p)"];
        let derived = [
            "(live ?p)",
            "(dark)",
            "(exists (?c - ball) (and (at ?c ?p) (not (= ?c ?b))))",
            "(forall (?c - ball) (red ?c))",
        ];
        let atom = if may_be_derived && self.one_in(5) { self.pick(&derived) } else { self.pick(&plain) };
        if self.one_in(3) { format!("(not {atom})") } else { atom }
    }

    fn need(&mut self) -> String {
        if self.one_in(6) { format!("(or {} {})", self.literal(true), self.literal(true)) } else { self.literal(true) }
    }

    fn change(&mut self) -> String {
        let usual = [
            "(red ?b)",
            "(lit ?p)",
            "(power)",
            "(not (red ?b))",
            "(not (lit ?p))",
            "(not (power))",
            "(red ?b)",
            "(lit ?p)",
        ];
        let effect = if self.one_in(8) { self.literal(false) } else { self.pick(&usual) };
        match self.below(8) {
            6 => format!("(when {} {effect})", self.need()),
            7 => format!("(forall (?b - ball) (when {} {effect}))", self.literal(false)),
            _ => effect,
        }
    }

    fn some(&mut self, least: usize, most: usize, mut part: impl FnMut(&mut Self) -> String) -> String {
        Vec::from_iter((0..least + self.below(most - least + 1)).map(|_| part(self))).join(" ")
    }

    /// Returns a domain and a problem in one text.
    pub fn pddl(&mut self) -> String {
        let mut text = "(define (domain d) (:requirements :adl :derived-predicates :action-costs) (:types ball place)
            (:predicates (at ?b ?p) (held ?b) (free) (red ?b) (lit ?p) (here ?p) (way ?p ?q) (power) (live ?p) (dark))
            (:functions (total-cost) (toll ?p))
            (:derived (live ?p - place) (and (lit ?p) (or (power) (exists (?q - place) (and (way ?q ?p) (live ?q))) (here ?p))))
            (:derived (dark) (forall (?p - place) (not (live ?p))))
            (:action go :parameters (?p ?q - place) :precondition (and (here ?p) (way ?p ?q))
              :effect (and (not (here ?p)) (here ?q) (increase (total-cost) (toll ?q))))".to_owned();
        let cores = [
            ("(here ?p) (at ?b ?p) (free)", "(not (at ?b ?p)) (not (free)) (held ?b)"),
            ("(here ?p) (held ?b)", "(at ?b ?p) (free) (not (held ?b))"),
            ("(here ?p)", ""),
            ("(at ?b ?p)", ""),
        ];
        for (nth, (needs, effects)) in cores.into_iter().enumerate() {
            let is_core = !effects.is_empty();
            let (more, changes) =
                (self.some(0, 2 - usize::from(is_core), Self::need), self.some(usize::from(!is_core), 2, Self::change));
            let cost = self.pick(&["1", "1", "0", "3"]);
            text += &format!(
                "\n(:action a{nth} :parameters (?b - ball ?p - place) :precondition (and {needs} {more})
                :effect (and {effects} {changes} (increase (total-cost) {cost})))"
            );
        }
        let place = |tape: &mut Self| tape.pick(&["p", "q", "r"]);
        let ways = self.some(1, 4, |tape| format!("(way {} {})", place(tape), place(tape)));
        let start = format!("(at x {}) (at y {}) (= (toll r) {})", place(self), place(self), self.below(3));
        let wanted = self.some(1, 3, |tape| {
            format!("({} (?b - ball) {})", tape.pick(&["forall", "exists"]), tape.need().replace("?p", &place(tape)))
        });
        text + &format!(
            ")\n(define (problem t) (:domain d) (:objects x y - ball p q r - place)
            (:init (free) (here p) (way p q) (way q r) {ways} {start} (= (toll p) 1) (= (toll q) 1))
            (:goal (and {wanted} (or (at x r) (at y r) (lit q)))) (:metric minimize (total-cost)))"
        )
    }
}
