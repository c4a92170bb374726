//! Small levels from a tape of random bytes. A tape of zeros gives the plainest level, so failures shrink well.

pub struct Tape<'a>(pub std::slice::Iter<'a, u8>);

const FLAGS: [&str; 4] = ["lamp is lit", "gate is open", "lamp is hot", "guard is down"];

impl Tape<'_> {
    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.0.next().copied().unwrap_or(0)) % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick(&mut self, words: &[&str]) -> String {
        words[self.below(words.len())].to_owned()
    }

    fn room(&mut self) -> String {
        format!("r{}", self.below(4))
    }

    fn item(&mut self) -> String {
        format!("i{}", self.below(3))
    }

    fn list(&mut self, least: usize, most: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        let count = least + self.below(most - least + 1);
        format!("[{}]", Vec::from_iter((0..count).map(|_| item(self))).join(", "))
    }

    fn condition(&mut self, who: &str) -> String {
        match self.below(14) {
            0 | 1 => format!("{who} in {}", self.room()),
            2 | 3 => format!("{who} has {}", self.item()),
            4 | 5 => self.pick(&FLAGS),
            6 => format!("not {}", self.pick(&FLAGS)),
            7 => format!("{who} near {}", self.pick(&["guard", "lamp", "i0", "gate"])),
            8 => format!("ann coins {} {}", self.pick(&[">=", "<=", "=", "!="]), self.below(3)),
            9 => format!("lamp coins {} {}", self.pick(&[">=", "<"]), self.pick(&["1", "ann coins", "2"])),
            10 => format!("not {who} has {}", self.item()),
            11 => format!("{{any: [{}, {}]}}", self.condition(who), self.condition(who)),
            12 => format!("{{{}: {{x: item}}, where: [{who} has x]}}", self.pick(&["some", "none"])),
            _ => format!("not {who} in {}", self.room()),
        }
    }

    fn effect(&mut self, who: &str) -> String {
        match self.below(13) {
            0..=2 => self.pick(&FLAGS),
            3 => format!("not {}", self.pick(&FLAGS)),
            4 => format!("{who} has {}", self.item()),
            5 => format!("not {who} has {}", self.item()),
            6 => format!("ann coins {} 1", self.pick(&["+=", "-="])),
            7 => format!("{} in {}", self.pick(&["guard", who, "i1"]), self.room()),
            8 => format!("{} near {who}", self.item()),
            9 => format!("lamp coins {} {}", self.pick(&["+=", "=", "-="]), self.pick(&["1", "ann coins", "0"])),
            10 => format!("{{if: [{}], then: [{}]}}", self.condition(who), self.effect(who)),
            11 => format!("{{each: {{y: item}}, if: [{who} has y], then: [guard has y]}}"),
            _ => "ann coins += 1".to_owned(),
        }
    }

    fn cost(&mut self) -> String {
        self.pick(&["1", "1", "1", "0", "2", "5"])
    }

    fn door(&mut self, number: usize) -> String {
        let (from, to) = if number < 3 {
            (format!("r{}", self.below(number + 1)), format!("r{}", number + 1))
        } else {
            (self.room(), self.room())
        };
        let ends = if self.one_in(4) { format!("from: {from}, to: {to}") } else { format!("between: [{from}, {to}]") };
        let name = if number == 0 { "gate".to_owned() } else { format!("d{number}") };
        let needs = if self.one_in(3) { self.condition("who") } else { String::new() };
        let effects = if self.one_in(7) { self.effect("who") } else { String::new() };
        format!(
            "  - {{{ends}, name: {name}, needs: [{needs}], effects: [{effects}], notable: {}, cost: {}}}\n",
            self.one_in(5),
            self.cost()
        )
    }

    fn action(&mut self, number: usize) -> String {
        let (needs, effects) =
            (self.list(0, 2, |tape| tape.condition("who")), self.list(1, 3, |tape| tape.effect("who")));
        format!(
            "  a{number}: {{with: {{who: hero}}, needs: {needs}, effects: {effects}, cost: {}, incidental: {}}}\n",
            self.cost(),
            self.one_in(6)
        )
    }

    /// Returns a level on the built-in libraries, with a few of their kinds of things.
    pub fn library_level(mut self) -> String {
        const THINGS: [(&str, &str); 10] = [
            ("i0: {kind: small-key, @}, i1: {kind: small-key, @}", ""),
            ("i0: {kind: small-key, @}, i1: {kind: key, @}", "i1 opens gate"),
            ("i0: {kind: small-key, @}, i1: {kind: lockpick, @}", "gate is pickable"),
            ("i0: {kind: key, @}, i1: {kind: weapon, @}", "i0 opens gate"),
            ("i0: {kind: small-key, @}, i1: {kind: weapon, @}", "i1 defeats guard"),
            ("i0: {kind: small-key, @}, i1: {kind: disguise, @}", ""),
            ("i0: {kind: small-key, @}, i1: {kind: decoy, @}", "r0 overlooks r1"),
            ("i0: {kind: small-key, @}, i1: {@}", "guard accepts i1"),
            ("i0: {kind: small-key, @}, i1: {@}", "i1 works-on gate"),
            ("i0: {kind: weapon, @}, i1: {kind: small-key, @}", "lamp opens gate"),
        ];
        let (things, fact) = THINGS[self.below(THINGS.len())];
        let is_stealthy = things.contains("disguise") || things.contains("decoy");
        let (library, guard, lamp) = match () {
            () if is_stealthy => ("stealth", "guard", "cover"),
            () if fact.starts_with("lamp") => ("combat", "enemy", "switch"),
            () if things.contains("weapon") => ("combat", "enemy", "chest"),
            () => ("adventure", "local", "chest"),
        };
        let places = ["in: r0", "in: r0", "in: r1", "held-by: ann", "held-by: lamp", "held-by: guard"];
        let things = String::from_iter(things.split_inclusive('@').map(|part| part.replace('@', &self.pick(&places))));
        let heroes = if self.one_in(6) { "[ann, bob]" } else { "ann" };
        let post = self.pick(&["in: r1", "in: r2", "patrol: [r1, r2]"]);
        let second = self.pick(&[
            "kind: door",
            "kind: small-lock",
            "needs: guard is down",
            "needs: who has i1",
            "needs: who keys >= 1",
            "needs: who keys >= lamp keys",
        ]);
        let goal = self.pick(&["ann in r1", "ann in r2", "ann in r2", "[ann in r1, ann has i0]", "ann has i1"]);
        let gate = self.pick(&["small-lock", "small-lock", "door"]);
        format!(
            "use: [keys-and-locks, {library}]\nhero: {heroes}\nrooms: {{r0: , r1: , r2: }}\ngoal: {goal}\n\
             doors: [{{name: gate, kind: {gate}, between: [r0, r1]}}, {{name: d1, between: [r1, r2], {second}}}]\n\
             cast: {{ann: {{in: r0}}, bob: {{in: r0}}, guard: {{kind: {guard}, {post}}}}}\n\
             things: {{lamp: {{kind: {lamp}, in: r0}}, {things}}}\noptional: down\nfacts: [lamp keys = 1, {fact}]\n"
        )
    }

    pub fn level(mut self) -> String {
        let heroes = if self.one_in(5) { "[ann, bob]" } else { "ann" };
        let mut text = format!("hero: {heroes}\nrooms: {{r0: , r1: , r2: , r3: }}\nnumbers: {{coins: [0, 2]}}\n");
        text += &format!("cast: {{ann: {{in: r0}}, bob: {{in: {}}}, guard: {{in: {}}}}}\n", self.room(), self.room());
        let [lamp, a, b, c] = [(); 4].map(|()| self.room());
        text += &format!(
            "things: {{lamp: {{kind: fixture, in: {lamp}}}, i0: {{in: {a}}}, i1: {{in: {b}}}, i2: {{in: {c}}}}}\n"
        );
        text += &format!(
            "goal: {}\n",
            self.list(1, 2, |tape| if tape.one_in(3) {
                tape.condition("ann")
            } else {
                tape.pick(&[FLAGS[0], "ann in r3", FLAGS[1]])
            })
        );
        text += &format!("doors:\n{}", String::from_iter((0..3 + self.below(3)).map(|number| self.door(number))));
        let counts = if self.one_in(3) { ", ann coins += 1" } else { "" };
        text += &format!(
            "actions:\n  take: {{with: {{who: hero, it: item}}, needs: [who near it], effects: [who has it{counts}]}}\n"
        );
        // The reader refuses a relation that nothing sets.
        text += &format!("  unused: {{needs: [r0 is r1], effects: [{}, ann coins = 1]}}\n", FLAGS.join(", "));
        text.extend((0..3 + self.below(4)).map(|number| self.action(number)));
        text += "reactions:\n";
        for number in 0..self.below(3) {
            let (when, effects) =
                (self.list(1, 2, |tape| tape.condition("ann")), self.list(1, 2, |tape| tape.effect("ann")));
            text += &format!("  e{number}: {{when: {when}, effects: {effects}}}\n");
        }
        if self.one_in(3) {
            text += &format!("fail: [{}]\n", self.list(2, 3, |tape| tape.condition("ann")));
        }
        if self.one_in(5) {
            text += &format!("every-step: [{}]\n", self.effect("ann"));
        }
        text
    }
}
