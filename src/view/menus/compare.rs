//! The ways that a case could be handled, each ready to forecast and to adopt.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Subject;
use super::casts::can_assign;
use super::measures::{Measure, Mundane, Step};
use crate::campaign::{Case, Casting, Command, CreatureCommand, Patient, State, Supply};
use crate::creature::{Creature, CreatureId, Edit, Field, Sheet};
use crate::forecast::{Fate, Scenario, Tally};
use crate::rules::{ActionKind, ActionRequest, ActionSpec};

/// A plan saves a patient who is more likely than not to last to the deadline by it, or with no
/// deadline, to recover.
const SAVES: f64 = 0.5;
/// Of the plans that are out of reach, the most to show.
const WISHES: usize = 3;
/// The id of a caster who is on no roster.
const STRANGER: CreatureId = CreatureId(0);

#[derive(Debug, Clone)]
pub struct Plan {
    pub label: String,
    /// Every part of it, and who does it.
    pub detail: String,
    pub reach: Reach,
    pub scenario: Scenario,
    /// What adopts it.
    pub commands: Vec<Command>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    AtHand,
    /// It takes a spell that their caster has not prepared, or a remedy that they may not have.
    Unprepared,
    /// It takes a caster whom they do not have.
    Elsewhere,
}

/// What the party can do, the simplest first, and then what it could do with more magic.
pub fn plans(state: &State, patient: &Patient, case: &Case) -> Vec<Plan> {
    let subject = Subject::new(state, &[patient.creature.id]);
    let now = Scenario::running(state, patient, case.disease.id());
    let planner = Planner { subject: &subject, patient, now };
    let Mundane { alone, together, rare } = Mundane::of(&subject, patient, case);
    let (magic, idle) = planner.magic();
    let mut plans = vec![Plan { label: "as now".into(), ..planner.plan(&[]) }];
    let singles = alone.iter().chain(&magic).map(std::slice::from_ref);
    let everything = [&together[..], &magic].concat();
    for measures in singles.chain([&magic[..], &together, &everything]) {
        plans.push(planner.plan(measures));
    }
    plans.extend(planner.unprepared(&magic));
    plans.extend(idle.into_iter().map(|measure| {
        let plan = planner.plan(&[measure]);
        Plan { detail: format!("{}: it finds no use", plan.detail), ..plan }
    }));
    plans.extend(planner.elsewhere());
    plans.extend(rare.into_iter().map(|measure| {
        let plan = planner.plan(&[measure]);
        Plan { label: format!("if they had {}", plan.label), reach: Reach::Unprepared, ..plan }
    }));
    let mut distinct: Vec<Plan> = Vec::new();
    for plan in plans {
        if distinct.iter().all(|other| other.scenario != plan.scenario) {
            distinct.push(plan);
        }
    }
    distinct
}

struct Planner<'a> {
    subject: &'a Subject<'a>,
    patient: &'a Patient,
    now: Scenario,
}

impl Planner<'_> {
    fn plan(&self, measures: &[Measure]) -> Plan {
        let (state, id) = (self.subject.state, self.patient.creature.id);
        let (mut scenario, mut commands, mut casts) = (self.now.clone(), Vec::new(), false);
        let mut steps: Vec<&Step> = Vec::new();
        for step in measures.iter().flat_map(|measure| &measure.steps) {
            if !steps.contains(&step) {
                steps.push(step);
            }
        }
        for step in steps {
            match step {
                Step::Order(order) => {
                    scenario = scenario.ordering(order, state);
                    commands.push(Command::to([id], CreatureCommand::Order(order.clone())));
                }
                &Step::Treat(spec, by) => {
                    let helper = by.or(self.patient.creature.orders.carer);
                    let helper = helper.and_then(|helper| state.attendant(helper));
                    scenario = scenario.trying(ActionRequest { by: helper, ..spec.into() });
                    commands.push(Command::to([id], CreatureCommand::act(spec, by)));
                }
                Step::Cast(supply, daily) => {
                    let (spell, caster) = (supply.act.spec.id, supply.caster().map(|it| it.id));
                    let args = Some(supply.act.args.clone().by(None));
                    let prepare = daily.map(|daily| Casting::Prepare(spell, daily));
                    let both =
                        prepare.into_iter().chain([Casting::Assign { spell, to: vec![id], args }]);
                    commands.extend(both.map(|it| Command::to(caster, CreatureCommand::Casts(it))));
                    (scenario, casts) = (scenario.supplied(supply.clone()), true);
                }
            }
        }
        if casts {
            commands.push(Command::to([id], CreatureCommand::Casts(Casting::SpendNow)));
        }
        let label = match measures {
            [one] => one.label.clone(),
            several => several.iter().map(|measure| &measure.word).unique().join(" + "),
        };
        let detail = measures.iter().map(|measure| &measure.label).join("; ");
        Plan { label, detail, reach: Reach::AtHand, scenario, commands }
    }

    fn casting(supply: Supply, daily: u16, prepare: bool) -> Measure {
        let (spell, caster) = (supply.act.spec, supply.caster().filter(|it| it.id != STRANGER));
        let by = caster.map(|caster| format!(", by {}", caster.name())).unwrap_or_default();
        let often = if daily == 1 { "daily".into() } else { format!("{daily} a day") };
        let steps = vec![Step::Cast(supply, prepare.then_some(daily))];
        Measure { label: format!("{spell} {often}{by}"), word: spell.to_string(), steps }
    }

    /// Those of the `casts` that find a use, when they are added to the `others`.
    fn useful(&self, others: &[Measure], casts: Vec<Measure>) -> Vec<Measure> {
        if casts.is_empty() {
            return casts;
        }
        let used = self.plan(&[others, &casts].concat()).scenario.spells_used();
        let is_used =
            |step: &Step| matches!(step, Step::Cast(it, _) if used.contains(&it.act.spec.id));
        casts.into_iter().filter(|measure| measure.steps.iter().any(is_used)).collect()
    }

    /// What is prepared and not yet assigned to the patient: that which could help, and the rest.
    fn magic(&self) -> (Vec<Measure>, Vec<Measure>) {
        let (state, patient) = (self.subject.state, self.patient);
        let free = self.subject.prepared.iter().filter(|(_, spell, prepared)| {
            can_assign(spell) && !prepared.is_assigned_to(patient.creature.id)
        });
        let all = Vec::from_iter(free.map(|&(caster, spell, prepared)| {
            let supply = state.supply(caster, spell, prepared, patient);
            Self::casting(supply, prepared.daily / spell.cost(), false)
        }));
        let with_the_rest = self.useful(&[], all.clone());
        let is_useful = |measure: &Measure| {
            with_the_rest.iter().any(|it| it.steps == measure.steps)
                || !self.useful(&[], vec![measure.clone()]).is_empty()
        };
        let (useful, mut idle): (Vec<_>, Vec<_>) = all.into_iter().partition(is_useful);
        // One that the living cannot take, such as a raising, is no question to answer.
        let is_unfit = |step: &Step| matches!(step, Step::Cast(it, _) if matches!(self.subject.verdict_on(&it.act), crate::rules::Verdict::Unfit(_)));
        idle.retain(|measure| !measure.steps.iter().any(is_unfit));
        (useful, idle)
    }

    fn cures(&self) -> impl Iterator<Item = &'static ActionSpec> + Clone {
        let spells = self.subject.catalog.actions(ActionKind::Spell);
        spells.filter(|spell| spell.suggested && can_assign(spell))
    }

    /// What their best caster could prepare, or prepare more of.
    fn unprepared(&self, magic: &[Measure]) -> Vec<Plan> {
        let Some(caster) = self.subject.best_caster() else { return Vec::new() };
        let (creature, level) = (&caster.creature, caster.creature.sheet.caster_level());
        let with = |daily: u16| {
            let lacking = self.cures().filter(|spell| {
                spell.least_level <= level
                    && caster.prepared(spell).is_none_or(|it| it.daily < daily)
            });
            let casts = lacking.map(|spell| {
                let supply = Supply::new(creature, spell, daily);
                let spent = caster.prepared(spell).map_or(0, |it| it.daily - it.left());
                Self::casting(supply.less(spent), daily, true)
            });
            let casts = self.useful(magic, casts.collect());
            let spells = casts.iter().map(|measure| &measure.word).join(" + ");
            let twice = if daily == 1 { "" } else { "2 × " };
            (!casts.is_empty()).then(|| Plan {
                label: format!("if {} prepares {twice}{spells}", creature.name()),
                reach: Reach::Unprepared,
                ..self.plan(&[magic, &casts].concat())
            })
        };
        [1, 2].into_iter().filter_map(with).collect()
    }

    /// What a caster of each level would do, from the humblest up.
    fn elsewhere(&self) -> Vec<Plan> {
        let levels = self.cures().map(|spell| spell.least_level).sorted().dedup();
        let plans = levels.filter_map(|level| {
            let sheet = Sheet::with(&[Edit::new(Field::LEVEL, &level.to_string()).ok()?]);
            let caster = Creature::new(STRANGER, self.patient.creature.game, sheet);
            let known = self.cures().filter(|spell| spell.least_level <= level);
            let casts = known.map(|spell| Self::casting(Supply::new(&caster, spell, 1), 1, false));
            let casts = self.useful(&[], casts.collect());
            let spells = casts.iter().map(|measure| &measure.word).join(" + ");
            let plan = self.plan(&casts);
            (!casts.is_empty()).then(|| Plan {
                label: format!("if a level {level} caster had {spells}"),
                detail: format!("a caster of level {level}: {}", plan.detail),
                reach: Reach::Elsewhere,
                commands: Vec::new(),
                ..plan
            })
        });
        plans.collect()
    }
}

/// The plans to show, by their places, with their odds as far as those are known.
#[derive(Debug, Clone)]
pub struct Ranking {
    pub rows: Vec<(usize, Option<Tally>)>,
    pub outlook: Prospect,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prospect {
    /// Some plan at hand saves the patient, or the odds are not all in.
    Hopeful,
    /// None does, so the first rows are those out of reach that would.
    NeedsMore,
    Hopeless,
}

impl Ranking {
    /// Best first, by who is alive at the `deadline` if there is one, and then by how it ends.
    pub fn of(
        plans: &[Plan],
        deadline: Option<usize>,
        ask: impl Fn(&Scenario) -> Option<Tally>,
    ) -> Self {
        let odds = |at_hand: bool| {
            let wanted =
                plans.iter().enumerate().filter(|(_, it)| (it.reach == Reach::AtHand) == at_hand);
            wanted.map(|(place, plan)| (place, ask(&plan.scenario))).collect_vec()
        };
        let saves = |(_, tally): &(usize, Option<Tally>)| {
            let chance = |tally: &Tally| match deadline {
                Some(_) => tally.saved(deadline),
                None => tally.of(Fate::Recovered),
            };
            tally.as_ref().is_some_and(|tally| chance(tally) >= SAVES)
        };
        let mut rows = odds(true);
        if rows.iter().any(|(_, tally)| tally.is_none()) {
            return Self { rows, outlook: Prospect::Hopeful };
        }
        rows.sort_by_cached_key(|(_, tally)| Reverse(tally.as_ref().map(|it| merit(it, deadline))));
        if rows.iter().any(saves) {
            return Self { rows, outlook: Prospect::Hopeful };
        }
        let wishes = odds(false);
        let outlook = match wishes.iter().any(|it| it.1.is_none() || saves(it)) {
            true => Prospect::NeedsMore,
            false => Prospect::Hopeless,
        };
        Self { rows: wishes.into_iter().filter(saves).take(WISHES).chain(rows).collect(), outlook }
    }
}

/// In whole percents and days, so that the simpler of two plans that are as good comes first.
fn merit(tally: &Tally, deadline: Option<usize>) -> [i64; 5] {
    let (days, lives) = (tally.mean_days().unwrap_or(0.0), tally.saved(None));
    [
        100.0 * tally.saved(deadline),
        100.0 * lives,
        100.0 * tally.of(Fate::Recovered),
        -100.0 * tally.lasting_harm(),
        if lives >= SAVES { -days } else { days },
    ]
    .map(|figure| figure.round() as i64)
}
