//! Whom a contagious creature meets: most at home, fewer across its ward, fewest beyond it.
//!
//! Every pick is on the creature's own dice. `docs/towns.md` says how the figures were tuned.

use super::Simulation;
use crate::campaign::Pace;
use crate::campaign::state::Atlas;

/// In a group up to this size everyone meets everyone.
const HOUSEHOLD: usize = 8;
/// Picks in a crowd that may land on the dead or the isolated before the day's contacts are given up.
const PICKS: usize = 32;
/// Chances are in parts of this.
const CERTAIN: usize = 100_000;
const PERCENT: usize = CERTAIN / 100;
/// Each further place out, from town to shire, is met this many times less often.
const FALLING_OFF: usize = 4;

impl Pace {
    /// The daily chance of meeting a neighbour, or none for a crowd's 1d4. Someone with no
    /// household spends all of their company on neighbours.
    fn across_ward(self, is_housed: bool) -> Option<usize> {
        match (self, is_housed) {
            (Self::Crowded, _) => None,
            (Self::Village, true) => Some(10 * PERCENT),
            (Self::Village, false) => Some(40 * PERCENT),
            (Self::Scattered, true) => Some(7 * PERCENT),
            (Self::Scattered, false) => Some(30 * PERCENT),
        }
    }

    /// The daily chance of meeting someone from another ward, or over a link.
    fn beyond_ward(self) -> usize {
        match self {
            Self::Crowded => 10 * PERCENT,
            Self::Village => 3 * PERCENT,
            Self::Scattered => 2 * PERCENT,
        }
    }
}

impl Simulation<'_> {
    pub(super) fn mixes(&self, index: usize) -> bool {
        self.creature(index).is_alive() && !self.creature(index).orders.isolated
    }

    pub(super) fn pick(&mut self, index: usize, among: usize) -> usize {
        self.state.roster.patient_mut(index).dice.die(among as u32) as usize - 1
    }

    /// Those who share a creature's roof: its household, or the whole of a small group.
    pub(super) fn home(&self, index: usize) -> Option<Vec<usize>> {
        let household = self.atlas.area_of(index).and_then(|it| self.state.household_in(it, index));
        let members = &self.state.groups().of(index).members;
        household
            .or_else(|| (members.len() <= HOUSEHOLD).then(|| members.iter().copied().collect()))
    }

    /// Whether there is anyone to meet outside a `home`.
    pub(super) fn goes_out(&self, index: usize, home: Option<&[usize]>) -> bool {
        let group = self.state.groups().of(index);
        home.is_none_or(|home| home.len() < group.members.len())
            || self.state.settings.places.has_neighbours(&group.name)
    }

    /// One day's meetings outside the home. One that a quarantine stops is lost, not made up.
    pub(super) fn outings(&mut self, index: usize, home: Option<&[usize]>) -> Vec<usize> {
        let (atlas, groups) = (self.atlas.clone(), self.state.roster.groups().clone());
        let Some(own) = atlas.area_of(index) else {
            let members = &groups.of(index).members;
            return self.neighbours(index, Pace::Crowded, None, members.len(), |it| members[it]);
        };
        // A group that is all one household has the place around it for its ward.
        let is_house = home.is_some_and(|home| home.len() == atlas.areas[own].everyone.len());
        let ward = if is_house { atlas.areas[own].outer } else { Some(own) };
        let pace = atlas.areas[own].pace;
        let mut met = Vec::new();
        if let Some(ward) = ward {
            let everyone = &atlas.areas[ward].everyone;
            met = self.neighbours(index, pace, home, everyone.len(), |it| everyone[it]);
            let mut chance = pace.beyond_ward();
            for (inner, outer) in atlas.outwards(ward).zip(atlas.outwards(ward).skip(1)) {
                met.extend(self.stranger(index, &atlas, inner, outer, chance));
                chance /= FALLING_OFF;
            }
        }
        for here in atlas.outwards(own) {
            for &there in &atlas.areas[here].links {
                met.extend(self.stranger(index, &atlas, here, there, pace.beyond_ward()));
            }
        }
        met.retain(|&other| !atlas.parts(index, other));
        met
    }

    fn neighbours(
        &mut self,
        index: usize,
        pace: Pace,
        home: Option<&[usize]>,
        among: usize,
        member: impl Fn(usize) -> usize,
    ) -> Vec<usize> {
        let wanted = match pace.across_ward(home.is_some_and(|home| home.len() > 1)) {
            None => self.open(index, |px| px.context().die(4)) as usize,
            Some(chance) => usize::from(self.pick(index, CERTAIN) < chance),
        };
        let mut met = Vec::new();
        for _ in 0..PICKS {
            if met.len() == wanted {
                break;
            }
            let other = member(self.pick(index, among));
            let is_kin = other == index || home.is_some_and(|home| home.contains(&other));
            if !is_kin && self.mixes(other) && !met.contains(&other) {
                met.push(other);
            }
        }
        met
    }

    /// By `chance`, someone who is `there` and not `here`.
    fn stranger(
        &mut self,
        index: usize,
        atlas: &Atlas,
        here: usize,
        there: usize,
        chance: usize,
    ) -> Option<usize> {
        let (ours, theirs) = (atlas.areas[here].everyone.len(), &atlas.areas[there].everyone);
        let shared = if atlas.outwards(here).any(|it| it == there) { ours } else { 0 };
        let strangers = theirs.len().saturating_sub(shared);
        // Traffic goes by the smaller end, or a city would all call on one farm.
        if self.pick(index, CERTAIN) >= chance * strangers.min(ours) / ours.max(1) {
            return None;
        }
        let mut others = theirs.iter().copied().filter(|&other| !atlas.holds(here, other));
        others.nth(self.pick(index, strangers)).filter(|&other| self.mixes(other))
    }
}
