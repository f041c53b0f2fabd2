//! The roster pane: groups that fold, a selection, and marks.

use std::collections::{BTreeSet, HashMap};

use itertools::Either;
use ratatui::layout::{Margin, Rect};

use super::footer::hint;
use super::gather::Folds;
use crate::campaign::State;
use crate::creature::CreatureId;
use crate::tui::canvas::{Canvas, row};
use crate::tui::input::{Cursor, Motion};
use crate::tui::keys::{Action, Keymap};
use crate::view::roster::{self, Group};
use crate::view::town::tree::{self, Branch};
use crate::view::{Ink, Phrase};
use crate::words::Text;

const NARROW: u16 = 40;

/// What the selection is on. It outlasts any change in the order of the lines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pick {
    Group(Text),
    Creature(CreatureId),
}

#[derive(Debug, Clone, Copy)]
struct Line {
    group: usize,
    /// None on the group's own line.
    member: Option<CreatureId>,
}

#[derive(Default)]
pub struct RosterPane {
    branches: Vec<Branch>,
    lines: Vec<Line>,
    cursor: Cursor,
    marks: BTreeSet<CreatureId>,
    /// The groups that the GM has folded or unfolded.
    folded: HashMap<Text, bool>,
}

impl RosterPane {
    pub fn picked(&self) -> Option<Pick> {
        let line = self.lines.get(self.cursor.at)?;
        let group = || Pick::Group(self.branches[line.group].group.name.clone());
        Some(line.member.map_or_else(group, Pick::Creature))
    }

    /// The group that the selection is on or in.
    pub fn group(&self) -> Option<&Group> {
        self.lines.get(self.cursor.at).map(|line| &self.branches[line.group].group)
    }

    /// The group that an action would go to as a whole.
    pub fn whole_group(&self) -> Option<&Group> {
        if self.has_marks() || self.lines.get(self.cursor.at)?.member.is_some() {
            None
        } else {
            self.group()
        }
    }

    /// The places directly within the selected group.
    pub fn wards(&self) -> impl Iterator<Item = &Group> {
        let town = self.lines.get(self.cursor.at).map(|line| line.group);
        self.branches
            .iter()
            .filter(move |it| it.outer.is_some() && it.outer == town)
            .map(|it| &it.group)
    }

    fn selected(&self, state: &State) -> impl Iterator<Item = CreatureId> + Clone {
        let member = self.lines.get(self.cursor.at).and_then(|line| line.member);
        let group = self.group().filter(|_| member.is_none()).into_iter();
        let members = group.flat_map(|group| &group.members);
        members.map(|&index| state.roster[index].creature.id).chain(member)
    }

    pub fn targets(&self, state: &State) -> impl Iterator<Item = CreatureId> {
        match self.has_marks() {
            true => Either::Left(self.marks.iter().copied()),
            false => Either::Right(self.selected(state)),
        }
    }

    pub fn refresh(&mut self, state: &State) {
        let picked = self.picked();
        self.branches = tree::branches(state);
        self.marks.retain(|id| state.patient(*id).is_some());
        self.lay_out(state);
        match picked {
            Some(Pick::Creature(id)) => self.point_at(id, state),
            Some(Pick::Group(name)) => {
                let line =
                    self.lines.iter().position(|line| self.branches[line.group].group.name == name);
                self.cursor.at = line.unwrap_or(self.cursor.at);
            }
            None => state.creatures().take(1).for_each(|first| self.point_at(first.id, state)),
        }
        self.go(Motion::Lines(0));
    }

    fn is_folded(&self, branch: &Branch) -> bool {
        self.folded.get(&branch.group.name).copied().unwrap_or(branch.starts_folded())
    }

    /// The nearest branch with a line of its own: this one, or one that it is folded into.
    /// A large ward keeps its line until the GM folds its town.
    fn shown_as(&self, place: usize) -> usize {
        let branch = &self.branches[place];
        let Some(outer) = branch.outer else { return place };
        let (town, shown) = (&self.branches[outer], self.shown_as(outer));
        let is_tucked = self
            .folded
            .get(&town.group.name)
            .copied()
            .unwrap_or(town.starts_folded() && !branch.is_large());
        if shown != outer || is_tucked { shown } else { place }
    }

    fn lay_out(&mut self, state: &State) {
        let branches =
            self.branches.iter().enumerate().filter(|(place, _)| self.shown_as(*place) == *place);
        let lines = branches.flat_map(|(place, branch)| {
            let shown = if self.is_folded(branch) { &[][..] } else { &branch.own };
            let members = shown.iter().map(|&index| Some(state.roster[index].creature.id));
            [None].into_iter().chain(members).map(move |member| Line { group: place, member })
        });
        self.lines = lines.collect();
    }

    /// The unwatched creatures who have no line, and the groups that stand for them.
    pub fn folds(&self, state: &State) -> Folds {
        let mut members = Vec::new();
        for (place, branch) in self.branches.iter().enumerate() {
            let shown = self.shown_as(place);
            if shown != place || self.is_folded(branch) {
                let own = branch.own.iter().map(|&index| &state.roster[index].creature);
                members.extend(own.filter(|it| !it.sheet.is_watched()).map(|it| (it.id, shown)));
            }
        }
        members.sort_unstable();
        Folds { groups: self.branches.iter().map(|it| it.group.name.clone()).collect(), members }
    }

    fn group_of(&self, id: CreatureId, state: &State) -> Option<usize> {
        let index = state.index_of(id)?;
        self.branches.iter().position(|branch| branch.own.contains(&index))
    }

    /// Selects a creature, or the group that it is folded into.
    pub fn point_at(&mut self, id: CreatureId, state: &State) {
        let own = self.lines.iter().position(|line| line.member == Some(id));
        let group = || {
            let group = self.shown_as(self.group_of(id, state)?);
            self.lines.iter().position(|line| line.group == group)
        };
        self.cursor.at = own.or_else(group).unwrap_or(self.cursor.at);
    }

    pub fn unfold_to(&mut self, id: CreatureId, state: &State) {
        let around = std::iter::successors(self.group_of(id, state), |&it| self.branches[it].outer);
        for place in around.collect::<Vec<_>>() {
            if self.lines.iter().any(|line| line.member == Some(id)) {
                break;
            }
            self.folded.insert(self.branches[place].group.name.clone(), false);
            self.lay_out(state);
        }
        self.point_at(id, state);
    }

    /// Folds or unfolds the group whose line is selected.
    pub fn fold(&mut self, state: &State) {
        if let (Some(Pick::Group(name)), Some(line)) =
            (self.picked(), self.lines.get(self.cursor.at))
        {
            self.folded.insert(name, !self.is_folded(&self.branches[line.group]));
            self.lay_out(state);
        }
    }

    pub fn go(&mut self, motion: Motion) {
        self.cursor.go(motion, self.lines.len());
    }

    pub fn click(&mut self, line: u16) {
        let clicked = Some(self.cursor.shown_at(line)).filter(|line| *line < self.lines.len());
        self.cursor.at = clicked.unwrap_or(self.cursor.at);
    }

    pub fn mark(&mut self, state: &State) {
        let selected: BTreeSet<_> = self.selected(state).collect();
        self.marks = match selected.is_subset(&self.marks) {
            true => &self.marks - &selected,
            false => &self.marks | &selected,
        };
        if matches!(self.picked(), Some(Pick::Creature(_))) {
            self.go(Motion::Lines(1));
        }
    }

    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    pub fn unmark(&mut self) {
        self.marks.clear();
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        frame: Rect,
        state: &State,
        keys: &Keymap,
        focused: bool,
    ) {
        let marked = self.has_marks().then(|| format!("{} marked", self.marks.len()));
        let title =
            [Phrase::new(Ink::Strong, "Roster"), Phrase::new(Ink::Key, marked.unwrap_or_default())];
        let padded = canvas.frame(frame, Phrase::dotted(title), focused);
        if self.lines.is_empty() {
            let lines = [
                Phrase::new(Ink::Faint, "Nobody yet."),
                hint(keys.hint(Action::Add), "adds a creature"),
            ];
            return canvas.write_lines(padded, lines);
        }
        let selected = self.draw_lines(canvas, frame, state);
        canvas.highlight(selected);
    }

    /// Fills a frame that is drawn already, and returns where the selection is.
    pub fn draw_lines(&mut self, canvas: &mut Canvas, frame: Rect, state: &State) -> Rect {
        let area = frame.inner(Margin::new(1, 1));
        let window = self.cursor.window(self.lines.len(), area.height);
        let shown = &self.lines[window.clone()];
        let patients = || shown.iter().filter_map(|line| state.patient(line.member?));
        let widest = |widths: &mut dyn Iterator<Item = usize>| widths.max().unwrap_or(0);
        let name_width = widest(&mut patients().map(|p| Phrase::plain(p.creature.name()).width()));
        let name_width = name_width.min(usize::from(area.width) * 2 / 5);
        let hp_width = widest(&mut patients().map(|patient| roster::hit_points(patient).width()));

        let lines = shown.iter().map(|line| match line.member.and_then(|id| state.patient(id)) {
            Some(patient) => {
                let mark = if self.marks.contains(&patient.creature.id) { "*" } else { " " };
                let hp = roster::hit_points(patient);
                let status = roster::status(state, patient);
                // In a narrow pane, what ails a creature matters more than its hit points.
                let unhurt = patient.creature.hp() == patient.creature.max_hp();
                let hp = match area.width < NARROW && unhurt && !patient.cases().is_empty() {
                    true => Phrase::default(),
                    false => Phrase::default().fitted(hp_width - hp.width()).then(hp),
                };
                let name = Phrase::name(patient.creature.name(), name_width).fitted(name_width);
                Phrase::new(Ink::Key, mark).then(Phrase::joined([name, hp, status], " "))
            }
            None => {
                let branch @ Branch { group, depth, .. } = &self.branches[line.group];
                let arrow =
                    format!("{:depth$}{} ", "", if self.is_folded(branch) { '▸' } else { '▾' });
                let (name, toll) = (Phrase::new(Ink::Strong, &group.name), group.toll());
                let room = usize::from(area.width).saturating_sub(toll.width() + 3 + depth);
                let size = Phrase::new(Ink::Faint, format_args!("({})", group.members.len()));
                let size =
                    if name.width() + size.width() < room { size } else { Phrase::default() };
                Phrase::new(Ink::Faint, arrow)
                    .then(Phrase::joined([name.cut(room.max(5)), size, toll], " "))
            }
        });
        canvas.write_lines(area, lines);
        canvas.more(frame, self.lines.len() - window.end);
        row(area, self.cursor.at.saturating_sub(window.start))
    }
}
