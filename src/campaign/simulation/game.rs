//! The table's choice of ruleset, and the change of game that it may bring.

use super::Simulation;
use crate::campaign::Refusal;
use crate::rulesets::RulesetId;

impl Simulation<'_> {
    pub(super) fn prefer(&mut self, ruleset: RulesetId) -> Result<(), Refusal> {
        let (old, new) = (self.state.settings.game, ruleset.game());
        if !ruleset.games().contains(&old) {
            // A sheet and its cases carry over only to a game that runs all that this one does.
            let carries_over = RulesetId::in_game(old).all(|it| it.games().contains(&new));
            if !carries_over && !self.state.roster.is_empty() {
                return Err(Refusal::Needs(
                    "those rules are another game's, and these sheets would not carry over; start a new campaign for it",
                ));
            }
            for index in 0..self.state.roster.len() {
                self.state.roster.patient_mut(index).move_to(new);
            }
            (self.state.settings.game, self.shared.game) = (new, new.rules());
            self.clerical(None, format_args!("The game is now {}", new.title()));
            for index in 0..self.state.roster.len() {
                self.attend(index, |_| ());
            }
        }
        self.state.settings.preferred = Some(ruleset);
        self.clerical(None, format_args!("The table prefers the {} rules", ruleset.title()));
        Ok(())
    }
}
