//! A town at a glance: its counts, its curve, its wards and its likely toll.

use itertools::Itertools;

use super::curve::{self, BLANK};
use super::measures;
use crate::campaign::{Patient, State};
use crate::forecast::{Census, Counts};
use crate::rules::Ending;
use crate::view::census;
use crate::view::detail::Detail;
use crate::view::roster::Group;
use crate::view::{Ink, Phrase, Row};

/// How far a town's forecast looks, in days.
pub const HORIZON: i32 = 90;
const TALLEST_CURVE: usize = 12;
/// In a narrower pane, a ward's orders matter more than its size.
const ROOMY: usize = 60;
/// The wards that come before the curve has any room.
const FIRST_WARDS: usize = 4;

/// The forecast, as far as it has got.
#[derive(Debug, Clone, Default)]
pub struct Prospects {
    pub as_now: Option<Census>,
    pub without_orders: Option<Census>,
}

pub struct Pane<'a> {
    pub state: &'a State,
    pub group: &'a Group,
    pub wards: Vec<&'a Group>,
    /// The ill on each day of the outbreak.
    pub past: &'a [u32],
    /// None where there is nothing to forecast.
    pub prospects: Option<Prospects>,
}

/// "90 to 140".
pub fn range(counts: &Counts) -> String {
    <[u32; 2]>::from(counts.band().into_inner()).iter().dedup().join(" to ")
}

pub fn curve(past: &[u32], ahead: Option<&Census>, width: usize, height: usize) -> Vec<Phrase> {
    curve::draw(past, ahead, HORIZON as usize, width, height)
}

/// A line for each disease among them.
pub fn diseases<'a>(people: impl Iterator<Item = &'a Patient>) -> Vec<Phrase> {
    let cases = people.flat_map(Patient::cases);
    let by_disease = cases
        .into_grouping_map_by(|case| &case.disease.name)
        .fold(census::Census::default(), |census, _, case| census.with([case].into_iter()));
    let row = |(name, census): (_, census::Census)| {
        Phrase::new(Ink::Warning, name).and(Ink::Plain, ": ").then(census.words())
    };
    by_disease.into_iter().sorted_by_key(|(name, _)| *name).map(row).collect()
}

fn has_recovered(patient: &Patient) -> bool {
    let mut endings = patient.records().iter().filter_map(|record| record.last);
    patient.creature.is_alive()
        && patient.cases().is_empty()
        && endings.any(|(_, ending, _)| !matches!(ending, Ending::Resisted | Ending::Dismissed))
}

impl Pane<'_> {
    /// The curve takes whatever room the words leave.
    pub fn detail(&self, width: usize, height: usize) -> Detail {
        let lines = |rows: &[Row]| Row::lines(rows, width).count();
        let mut rows = vec![Row::from(self.counts())];
        let orders = Row::from(measures::in_force(self.state, self.group));
        let (toll, wards) = (self.toll(width), self.wards(width));
        let (first_wards, other_wards) = wards.split_at(wards.len().min(FIRST_WARDS));
        let mut below = toll;
        below.extend((!orders.body.is_empty()).then_some(orders));
        below.extend_from_slice(first_wards);
        let people = self.group.members.iter().map(|&index| &*self.state.roster[index]);
        let diseases = diseases(people).into_iter().map(Row::from).collect_vec();
        if !self.past.is_empty() || self.prospects.is_some() {
            let room = height.saturating_sub(lines(&rows) + lines(&below) + 1);
            let tall = room.saturating_sub(lines(&diseases)).clamp(2, TALLEST_CURVE);
            let ahead = self.prospects.as_ref().and_then(|it| it.as_now.as_ref());
            rows.extend(curve(self.past, ahead, width, tall).into_iter().map(Row::from));
        }
        rows.extend(below.into_iter().chain(other_wards.iter().cloned()).chain(diseases));
        let day = match self.past.len() {
            day if day > 0 && self.group.ill > 0 => format!("day {day} of the outbreak"),
            _ => String::new(),
        };
        let size = format!("{} people", self.group.members.len());
        let name = Phrase::new(Ink::Strong, &self.group.name);
        let title = Phrase::dotted([name.clone(), Phrase::plain(size), Phrase::plain(&day)]);
        let title = if title.width() + 2 > width {
            Phrase::dotted([name, Phrase::plain(day)])
        } else {
            title
        };
        Detail { title, rows, vital: 0 }
    }

    fn counts(&self) -> Phrase {
        let Group { members, ill, dead, .. } = self.group;
        let recovered =
            members.iter().filter(|&&index| has_recovered(&self.state.roster[index])).count();
        let counts = [
            (members.len() - ill - dead - recovered, "well", Ink::Good),
            (*ill, "ill", Ink::Warning),
            (recovered, "recovered", Ink::Good),
            (*dead, "dead", Ink::Bad),
        ];
        let counts = counts.into_iter().filter(|(count, ..)| *count > 0);
        Phrase::dotted(
            counts.map(|(count, what, ink)| Phrase::new(ink, format_args!("{count} {what}"))),
        )
    }

    fn toll(&self, width: usize) -> Vec<Row> {
        let Some(Prospects { as_now, without_orders }) = &self.prospects else { return Vec::new() };
        let figure = |census: &Census| Phrase::new(Ink::Bad, range(&census.dead));
        let as_now = Phrase::plain(format_args!("Dead in {HORIZON} days, as things stand: "))
            .then(as_now.as_ref().map_or(Phrase::new(Ink::Faint, '…'), figure));
        let without = without_orders
            .iter()
            .map(|it| Phrase::plain("Without the party's orders: ").then(figure(it)));
        let both = [as_now].into_iter().chain(without).collect_vec();
        match Phrase::joined(both.clone(), ". ") {
            line if line.width() <= width => vec![line.into()],
            _ => both.into_iter().map(Row::from).collect(),
        }
    }

    /// One line each, the worst first.
    fn wards(&self, width: usize) -> Vec<Row> {
        let widest =
            |width: fn(&Group) -> usize| self.wards.iter().map(|it| width(it)).max().unwrap_or(0);
        let names = widest(|ward| Phrase::plain(&ward.name).width()).min(width / 3);
        let figure = |ink, count: usize, digits: usize, what| {
            let ink = if count == 0 { Ink::Faint } else { ink };
            Phrase::new(ink, format!(" {count:>digits$}{what}").replace(' ', &BLANK.to_string()))
        };
        let digits = |count: fn(&Group) -> usize| widest(count).to_string().len();
        let digits = [digits(|it| it.members.len()), digits(|it| it.ill), digits(|it| it.dead)];
        let line = |ward: &&Group| {
            let name = Phrase::new(Ink::Strong, &ward.name).cut(names);
            let gap = BLANK.to_string().repeat(names.saturating_sub(name.width()));
            let size = if width < ROOMY {
                Phrase::default()
            } else {
                figure(Ink::Faint, ward.members.len(), digits[0], "")
            };
            let figures = name
                .and(Ink::Plain, gap)
                .then(size)
                .then(figure(Ink::Warning, ward.ill, digits[1] + 1, " ill"))
                .then(figure(Ink::Bad, ward.dead, digits[2], " dead"));
            Row::from(Phrase::dotted([figures, measures::of_ward(self.state, ward)]).cut(width))
        };
        self.wards.iter().sorted_by_key(|ward| std::cmp::Reverse(ward.ill)).map(line).collect()
    }
}
