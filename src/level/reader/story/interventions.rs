//! Builds the actions by which a player intervenes in a story: moving a thing, removing one, and speaking in a tone.

use super::episodes::removal;
use crate::base::name::{Sort, fold};
use crate::base::text_file;
use crate::base::yaml::{self, Fields, Node};
use crate::level::reader::actions::ActionTable;
use crate::level::reader::language::parser::Parser;
use crate::level::reader::language::symbols::Variable;
use crate::level::reader::values::{folded_names, named_entries};
use crate::level::rules::{Action, Condition, Domain, Effect, Fact, Parameter, Rules, Term};
use crate::level::setting::Wording;
use crate::level::story_spec::Tone;

const TONES: &str = include_str!("tones.yaml");

pub(super) struct Interventions {
    /// These two are the numbers of actions.
    pub moving: usize,
    pub removing: usize,
    pub tones: Vec<Tone>,
}

impl Interventions {
    /// The level's own `tones` are read before the built-in ones, and so win.
    pub fn read(
        root: &Node,
        tones: Option<&Node>,
        rules: &Rules,
        actions: &mut ActionTable,
        parser: &mut Parser,
    ) -> Self {
        let (what, room) = (rules.any_of("what", Sort::is_movable), rules.any_of("room", |sort| sort == Sort::Room));
        let put = Effect::Add(Fact::In { what: Term::Parameter(0), room: Term::Parameter(1) });
        let moving = Action::bare("move".to_owned(), vec![what.clone(), room], vec![put], &root.span);
        let removing = Action::bare("remove".to_owned(), vec![what], removal(Term::Parameter(0), 1, rules), &root.span);
        let [moving, removing] = [moving, removing].map(|action| actions.add_unplayed(action, Wording::default()));
        let mut interventions = Self { moving, removing, tones: Vec::new() };
        let source = text_file::decode("the built-in tones", TONES.as_bytes(), &mut parser.report);
        let built_in = yaml::parse(&source, &mut parser.report);
        for section in [tones, built_in.as_ref()] {
            for entry in named_entries(section, &mut parser.report) {
                interventions.add_tone(entry, rules, actions, parser);
            }
        }
        interventions
    }

    fn add_tone(
        &mut self,
        (name, key, value): (&str, &Node, &Node),
        rules: &Rules,
        actions: &mut ActionTable,
        parser: &mut Parser,
    ) {
        let fields = Fields::read(value, "a tone", &["aliases", "effects"], &mut parser.report);
        let character = |name| Variable::implicit(name, Sort::Character, Sort::Character.word());
        let variables = vec![character("who"), character("speaker")];
        let effects = parser.with_variables(variables, |parser| parser.effects(fields.items("effects")));
        let mut names = [vec![fold(name)], folded_names(fields.items("aliases"), &mut parser.report)].concat();
        if let Some(own) = self.tones.iter_mut().find(|own| own.names[0] == names[0]) {
            return own.names.append(&mut names);
        }
        let [who, speaker] = ["who", "speaker"].map(|name| rules.any_of(name, |sort| sort == Sort::Character));
        // A voice from nowhere counts as the hearer's own.
        let nobody = Parameter { name: speaker.name.clone(), domain: Domain { members: Vec::new(), outer: vec![0] } };
        let alone = Effect::Each { parameters: vec![nobody], condition: Condition::default(), then: effects.clone() };
        let [voiced, spoken] = [("voice", vec![who.clone()], vec![alone]), ("say", vec![who, speaker], effects)].map(
            |(verb, parameters, effects)| {
                actions.add_unplayed(
                    Action::bare(format!("{verb}-{}", names[0]), parameters, effects, &key.span),
                    Wording::default(),
                )
            },
        );
        self.tones.push(Tone { names, voiced, spoken });
    }
}
