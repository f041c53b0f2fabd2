//! What each action does at the table, and why it cannot when it cannot.

use crossterm::event::KeyCode;

use super::{MainScreen, PANES, Pane};
use crate::campaign::{Advance, Command, CreatureCommand, Origin};
use crate::rules::{ActionSet, Common};
use crate::time::{Duration, TimeOfDay};
use crate::tui::input::{Input, Motion};
use crate::tui::keys::Action;
use crate::tui::layers::{self, Flow, Layer, campaigns, choices, transfer};
use crate::tui::session::Status;
use crate::view::history::names;
use crate::view::menus::{self, Subject};
use crate::view::town::measures;
use crate::view::{Ink, Phrase};

const LARGEST_COUNT: i32 = 99_999;

impl MainScreen {
    pub fn input(&mut self, input: &Input) -> Flow {
        let count = self.panes.count.take();
        match (input, input.bare(), input.action(&self.keys)) {
            (_, Some(KeyCode::Char(digit @ '0'..='9')), _) => {
                let count = count.unwrap_or(0) * 10 + i32::from(digit as u8 - b'0');
                self.panes.count = (count > 0).then_some(count.min(LARGEST_COUNT));
            }
            (_, _, Some(Action::Back)) if count.is_some() => {}
            (_, _, Some(action)) => return self.perform(action, count.unwrap_or(1)),
            (Input::Paste(block), ..) => return Flow::Open(layers::sheet::pasted(block, self)),
            (Input::Wheel(at, motion), ..) => {
                self.pane_at(*at).into_iter().for_each(|pane| self.scroll(pane, *motion));
            }
            (Input::Click(at), ..) => {
                self.panes.focus = self.pane_at(*at).unwrap_or(self.panes.focus);
                let line = at.y.checked_sub(self.panes.areas[Pane::Roster as usize].y + 1);
                if let (Some(Pane::Roster), Some(line)) = (self.pane_at(*at), line) {
                    self.panes.roster.click(line);
                }
            }
            _ => {}
        }
        Flow::Stay
    }

    /// Whether the campaign's game has any use for the action.
    pub fn offers(&self, action: Action) -> bool {
        action != Action::Vigil || self.state().settings.game.rules().vigil().is_some()
    }

    /// Why the action cannot run now, if it cannot.
    pub fn obstacle(&self, action: Action) -> Option<String> {
        use Action::*;
        let campaign = self.session.campaign();
        let well = || self.patients().all(|patient| patient.cases().is_empty());
        let key = |action| self.keys.hint(action);
        match action {
            _ if !self.offers(action) => Some("this game has no long rests".into()),
            Edit | Remove | Mark | Expose | Save | Treat | Cast | Rest | Vigil | Orders | Scene
            | Forecast | Secrecy | Overrule | Filter | Next
                if campaign.state().roster.is_empty() =>
            {
                Some(format!("nobody is on the roster yet; {} adds a creature", key(Add)))
            }
            Forecast
                if well()
                    && !self.town().is_some_and(|it| measures::is_threatened(self.state(), it)) =>
            {
                Some(format!(
                    "there is no case here to forecast; {} gives the odds of each disease",
                    key(Expose)
                ))
            }
            Secrecy if well() => Some("there is no case here to reveal or hide".into()),
            Undo if !campaign.can_undo() => Some("there is nothing to undo".into()),
            Redo if !campaign.can_redo() => Some("there is nothing to redo".into()),
            Rescue if !matches!(self.session.status(), Status::Failed(_)) => {
                Some("no save has failed".into())
            }
            Backups if self.session.path().is_none() => {
                Some("only a saved campaign has backups".into())
            }
            _ => None,
        }
    }

    pub fn perform(&mut self, action: Action, count: i32) -> Flow {
        if let Some(why) = self.obstacle(action) {
            return self.refuse(why);
        }
        if matches!(action, Action::Library | Action::Expose | Action::Palette)
            && self.library_cache.is_stale(&self.home)
            && let Some(faults) = self.reload_library()
        {
            return Flow::Open(faults);
        }
        if action == Action::Forecast
            && let Some(town) = self.town()
        {
            return Flow::Open(layers::policies::open(self, town));
        }
        let layer: Box<dyn Layer> = match action {
            Action::Day => return self.mornings(count),
            Action::Week => {
                let almanac = self.state().settings.almanac.as_ref();
                return self
                    .mornings(count.saturating_mul(almanac.map_or(7, |a| a.days_in_week())));
            }
            Action::Hour => return self.advance(Advance::By(Duration::HOUR * count)),
            Action::Round => return self.advance(Advance::By(Duration::ROUND * count)),
            Action::Next => return self.advance(Advance::Next),
            Action::Remove => return self.remove(),
            Action::Rest => {
                let who = self.targets();
                let order = Subject::new(self.state(), &who).toggled(Common::Rest.spec());
                return self.run(Command::to(who, CreatureCommand::Order(order)));
            }
            Action::Vigil => {
                let Some(scene) = self.state().settings.game.rules().vigil() else {
                    return Flow::Stay;
                };
                return self.run(Command::to(self.targets(), CreatureCommand::Act(scene.into())));
            }
            Action::Undo | Action::Redo => return self.retrace(action, count),
            Action::Open => return self.open(),
            Action::Rescue => return campaigns::once_saved(self, |_| Flow::Done),
            Action::Quit => return campaigns::once_saved(self, |_| Flow::Quit),

            Action::Skip => layers::prompt::skip(),
            Action::Note => layers::prompt::note(),
            Action::Add => layers::sheet::add(self),
            Action::Edit => layers::sheet::edit(self),
            Action::Expose => layers::expose::picker(self),
            Action::Save => choices::menu(self, "Hidden save", |who, _| menus::saves(who)),
            Action::Treat => {
                let [orders, cast] =
                    [Action::Orders, Action::Cast].map(|action| self.keys.hint(action));
                let others =
                    format_args!("Rest and carers are under {orders}, and spells under {cast}.");
                let menu = choices::menu(self, "Treat", |who, _| menus::treatments(who));
                menu.introduced(Phrase::new(Ink::Faint, others))
            }
            Action::Cast => choices::menu(self, "Cast", |who, _| menus::spells(who)),
            Action::Scene => choices::menu(self, "What happened", |who, _| menus::scenes(who)),
            Action::Secrecy => choices::menu(self, "Players know", |who, _| menus::secrets(who)),
            Action::Overrule => choices::menu(self, "Overrule", menus::overrules),
            Action::Orders => choices::orders(self),
            Action::Forecast => layers::compare::open(self.state(), self.patients(), count),
            Action::Players => layers::players::open(self.snapshot()),
            Action::Library => layers::library::open(self),
            Action::Search => layers::search::open(),
            Action::Campaigns => campaigns::menu(self),
            Action::History => layers::history::open(self),
            Action::Backups => campaigns::backups(self),
            Action::Import => transfer::import(),
            Action::Export => transfer::export(self),
            Action::Palette => layers::palette::open(self, ""),
            Action::Help => layers::page::help(self),
            _ => {
                self.look(action, count);
                return Flow::Stay;
            }
        };
        Flow::Open(layer)
    }

    /// The actions that change only what is on view.
    fn look(&mut self, action: Action, count: i32) {
        let (snapshot, panes) = (self.session.campaign().snapshot(), &mut self.panes);
        let state = &snapshot.state;
        let turn = |by: usize| PANES[(panes.focus as usize + by) % PANES.len()];
        match action {
            Action::Pane => panes.focus = turn(1),
            Action::PaneBack => panes.focus = turn(PANES.len() - 1),
            Action::Mark => panes.roster.mark(state),
            Action::Filter => {
                let who: Vec<_> = panes.roster.targets(state).collect();
                panes.log.filter.toggle(names(state, &who), who);
                panes.log.restart(snapshot);
            }
            // Each press backs out of one thing, the most recent kind first.
            Action::Back if panes.log.filter.is_on() || panes.focus != Pane::Roster => {
                (panes.log.filter, panes.focus) = Default::default();
                panes.log.restart(snapshot);
            }
            Action::Back if panes.roster.has_marks() => panes.roster.unmark(),
            Action::Back => panes.pause = None,
            _ => {
                let pane = panes.focus;
                Motion::of(action, count).into_iter().for_each(|motion| self.scroll(pane, motion));
            }
        }
    }

    fn open(&mut self) -> Flow {
        let (snapshot, panes) = (self.session.campaign().snapshot(), &mut self.panes);
        match (panes.focus, panes.pause) {
            (Pane::Log, _) if panes.log.unfold(&snapshot.log) => {}
            (_, Some(pause)) => return self.advance(Advance::Until(pause.target)),
            (Pane::Roster, None) => {
                panes.roster.fold(&snapshot.state);
                self.gather();
            }
            _ => {}
        }
        Flow::Stay
    }

    fn scroll(&mut self, pane: Pane, motion: Motion) {
        let page = usize::from(self.panes.areas[pane as usize].height).saturating_sub(3);
        match pane {
            Pane::Roster => self.panes.roster.go(motion),
            Pane::Detail => self.panes.detail.go(motion, page),
            Pane::Log => {
                let focused = self.panes.focus == Pane::Log;
                self.panes.log.go(motion.lines(page), self.session.campaign().log(), focused);
            }
        }
    }

    fn advance(&mut self, advance: Advance) -> Flow {
        self.run(Command::Advance(advance))
    }

    fn mornings(&mut self, count: i32) -> Flow {
        let first = self.state().now().next(TimeOfDay::MORNING);
        self.advance(Advance::Until(first + Duration::DAY * (count - 1)))
    }

    fn remove(&mut self) -> Flow {
        let who = self.targets();
        let (names, undo) = (names(self.state(), &who), self.keys.hint(Action::Undo));
        self.tell(format_args!("Removed {names}; {undo} undoes it."));
        self.run(Command::to(who, CreatureCommand::Remove))
    }

    /// Undoes or redoes, and shows whom it concerned.
    fn retrace(&mut self, action: Action, count: i32) -> Flow {
        let present = |screen: &Self| screen.session.campaign().present().moment.clone();
        for _ in 0..count {
            if self.obstacle(action).is_some() {
                break;
            }
            let left = present(self);
            if let Flow::Stay =
                self.run(if action == Action::Undo { Command::Undo } else { Command::Redo })
            {
                break;
            }
            let retraced = if action == Action::Undo { left } else { present(self) };
            if let Some(Origin { asked: Command::For(who, _), .. }) = &retraced.origin
                && let [one] = who[..]
            {
                self.panes.roster.unfold_to(one, self.session.campaign().state());
                self.gather();
            }
        }
        Flow::Stay
    }
}
