//! The regular expressions by which a world finds its maps: classes, groups, choices, repeats and anchors.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

const LONGEST_PROGRAM: usize = 4000;
const DEEPEST: usize = 32;

/// Jumps are counted from the step itself, so that a run of steps can be copied.
#[derive(Clone)]
enum Step {
    /// One character that is in the ranges, or for `false`, is not.
    Among(Vec<RangeInclusive<char>>, bool),
    /// The first is tried first.
    Fork(isize, isize),
    Jump(isize),
    /// Notes the place, as the start or the end of a group.
    Mark(usize),
    Start,
    End,
}

pub(super) struct Pattern {
    steps: Vec<Step>,
    pub groups: usize,
}

struct Parser<'t> {
    rest: &'t str,
    groups: usize,
}

type Steps = Result<Vec<Step>, String>;

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text, groups: 0 };
        let steps = parser.choice(0)?;
        if parser.rest.is_empty() {
            Ok(Self { steps, groups: parser.groups })
        } else {
            Err("a `)` has no `(`".to_owned())
        }
    }

    /// What its groups hold at the first place in `text` where it fits.
    pub fn captures(&self, text: &str) -> Option<Vec<String>> {
        let (letters, mut tried) = (Vec::from_iter(text.chars()), FxHashSet::default());
        let mut waiting = Vec::from_iter((0..=letters.len()).rev().map(|at| (0, at, vec![0; 2 * self.groups])));
        while let Some((step, at, mut marks)) = waiting.pop() {
            // What has failed once would fail again, so no pattern takes long.
            if !tried.insert((step, at)) {
                continue;
            }
            match self.steps.get(step) {
                None => {
                    let held = |ends: &[usize]| letters.get(ends[0]..ends[1]).unwrap_or_default().iter().collect();
                    return Some(marks.chunks(2).map(held).collect());
                }
                Some(Step::Among(ranges, is_in)) => {
                    let fits = |letter: &char| ranges.iter().any(|range| range.contains(letter)) == *is_in;
                    waiting.extend(letters.get(at).is_some_and(fits).then_some((step + 1, at + 1, marks)));
                }
                Some(&Step::Fork(first, second)) => {
                    waiting.extend([second, first].map(|by| (step.wrapping_add_signed(by), at, marks.clone())));
                }
                Some(&Step::Jump(by)) => waiting.push((step.wrapping_add_signed(by), at, marks)),
                Some(&Step::Mark(mark)) => {
                    marks[mark] = at;
                    waiting.push((step + 1, at, marks));
                }
                Some(Step::Start) => waiting.extend((at == 0).then_some((step + 1, at, marks))),
                Some(Step::End) => waiting.extend((at == letters.len()).then_some((step + 1, at, marks))),
            }
        }
        None
    }
}

impl Parser<'_> {
    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn letter(&mut self) -> Result<char, String> {
        let letter = self.rest.chars().next().ok_or("it ends too soon")?;
        self.rest = &self.rest[letter.len_utf8()..];
        Ok(letter)
    }

    fn choice(&mut self, depth: usize) -> Steps {
        let mut steps = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let atom = self.atom(depth)?;
            steps.extend(self.repeated(atom)?);
            (steps.len() <= LONGEST_PROGRAM && depth <= DEEPEST).then_some(()).ok_or("it is too long")?;
        }
        if !self.eat("|") {
            return Ok(steps);
        }
        let other = if depth < DEEPEST { self.choice(depth + 1)? } else { return Err("it is too long".to_owned()) };
        let (fork, jump) = (Step::Fork(1, steps.len() as isize + 2), Step::Jump(other.len() as isize + 1));
        Ok([vec![fork], steps, vec![jump], other].concat())
    }

    fn atom(&mut self, depth: usize) -> Steps {
        Ok(vec![match self.letter()? {
            '(' if depth < DEEPEST => return self.group(depth),
            '[' => self.class()?,
            '.' => Step::Among(Vec::new(), false),
            '^' => Step::Start,
            '$' => Step::End,
            '\\' => {
                let letter = self.letter()?;
                Step::Among(escaped(letter.to_ascii_lowercase())?, !letter.is_ascii_uppercase())
            }
            letter @ ('(' | '*' | '+' | '?') => return Err(format!("a `{letter}` is out of place")),
            letter => Step::Among(vec![letter..=letter], true),
        }])
    }

    fn group(&mut self, depth: usize) -> Steps {
        let mark = (!self.eat("?:")).then_some(2 * self.groups);
        self.groups += usize::from(mark.is_some());
        if !self.rest.starts_with("?<=") && !self.rest.starts_with("?<!") && (self.eat("?<") || self.eat("?P<")) {
            while self.letter()? != '>' {}
        } else if self.rest.starts_with('?') {
            return Err("look-arounds and options are not read".to_owned());
        }
        let inner = self.choice(depth + 1)?;
        self.eat(")").then_some(()).ok_or("a `(` has no `)`")?;
        Ok(mark.map(Step::Mark).into_iter().chain(inner).chain(mark.map(|mark| Step::Mark(mark + 1))).collect())
    }

    fn class(&mut self) -> Result<Step, String> {
        let (is_in, mut ranges) = (!self.eat("^"), Vec::new());
        while ranges.is_empty() || !self.eat("]") {
            match self.letter()? {
                '\\' => ranges.extend(escaped(self.letter()?)?),
                first if !self.rest.starts_with("-]") && self.eat("-") => ranges.push(first..=self.letter()?),
                letter => ranges.push(letter..=letter),
            }
        }
        Ok(Step::Among(ranges, is_in))
    }

    /// The least and the most times, if they come next.
    fn times(&mut self) -> Option<(usize, Option<usize>)> {
        let signs = [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))];
        if let Some((_, times)) = signs.into_iter().find(|(sign, _)| self.eat(sign)) {
            return Some(times);
        }
        let (inner, rest) = self.rest.strip_prefix('{')?.split_once('}')?;
        let (least, most) = inner.split_once(',').unwrap_or((inner, inner));
        let times = (least.parse().ok()?, if most.is_empty() { None } else { Some(most.parse().ok()?) });
        self.rest = rest;
        Some(times)
    }

    fn repeated(&mut self, atom: Vec<Step>) -> Steps {
        let Some((least, most)) = self.times() else { return Ok(atom) };
        if most.unwrap_or(0).max(least).saturating_mul(atom.len() + 1) > LONGEST_PROGRAM {
            return Err("it is too long".to_owned());
        }
        let (is_lazy, length) = (self.eat("?"), atom.len() as isize);
        let fork = |past: isize| vec![if is_lazy { Step::Fork(past, 1) } else { Step::Fork(1, past) }];
        let more = match most {
            Some(most) => vec![[fork(length + 1), atom.clone()].concat(); most.saturating_sub(least)],
            None => vec![fork(length + 2), atom.clone(), vec![Step::Jump(-length - 1)]],
        };
        Ok([vec![atom; least], more].concat().concat())
    }
}

fn escaped(letter: char) -> Result<Vec<RangeInclusive<char>>, String> {
    match letter {
        'd' => Ok(vec!['0'..='9']),
        'w' => Ok(vec!['0'..='9', 'a'..='z', 'A'..='Z', '_'..='_']),
        's' => Ok(vec![' '..=' ', '\t'..='\r']),
        _ if letter.is_ascii_alphanumeric() => Err(format!("`\\{letter}` is not read")),
        _ => Ok(vec![letter..=letter]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_its_groups_hold() {
        for (pattern, text, held) in [
            (r"ow-p0*(\d+)-n0*(\d+)-o0000\.tmx", "ow-p012-n003-o0000.tmx", Some("12 3")),
            (r"^.*?_(-?[0-9]{1,3})_(?<y>[-\d]+)\.(?:tmx|tmj)$", "a_b_-1_20.tmj", Some("-1 20")),
            (r"(\d)x(\d)\.tmx$", "1x2.tmx.bak", None),
            (r"(\D+)([^.]{2})", "ab12.", Some("ab 12")),
            (r"((a*)*)b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", None),
        ] {
            assert_eq!(Pattern::new(pattern).unwrap().captures(text).map(|all| all.join(" ")).as_deref(), held);
        }
    }

    #[test]
    fn what_it_cannot_read_is_refused() {
        for pattern in
            ["(a", "a)", "[a", "*", r"\", r"(a)\1", "(?=a)", "(a{999}){999}", &"(".repeat(99), &"|".repeat(99)]
        {
            assert!(Pattern::new(pattern).is_err(), "{pattern}");
        }
    }
}
