//! Corpses that get up again.

use std::fmt::{self, Display};

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CaseContext, Faults};
use crate::time::{Span, TimeOfDay};
use crate::words::{Text, is_default};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rising {
    /// What rises, each from the given Hit Dice up: `[(1, "a ghoul"), (4, "a ghast")]`.
    forms: Vec<(i32, Text)>,
    /// The delay, or none for the next midnight.
    #[serde(default, skip_serializing_if = "is_default")]
    after: Option<Span>,
    /// The only kind of creature that rises.
    #[serde(default, skip_serializing_if = "is_default")]
    only: Option<Text>,
    /// What any other kind rises as, if it does after all.
    #[serde(default, skip_serializing_if = "is_default")]
    others: Option<Text>,
}

impl Rising {
    pub fn validate(&self, faults: &mut Faults) {
        faults.require(!self.forms.is_empty(), "forms", "needs something to rise as");
    }

    /// Sets the host's corpse to rise, if it is of a kind and size that does.
    pub fn schedule(&self, cx: &mut CaseContext) {
        let sheet = &cx.creature().sheet;
        let form = self.forms.iter().filter(|(least, _)| *least <= sheet.level()).max();
        let form = match &self.only {
            Some(kind) if !sheet.is_kind(kind) => self.others.as_ref(),
            _ => form.map(|(_, form)| form),
        };
        let Some(form) = form else { return };
        let at = match &self.after {
            Some(after) => cx.now() + cx.time("the wait to rise", after),
            None => cx.now().next(TimeOfDay::MIDNIGHT),
        };
        let wait = at - cx.now();
        if wait.seconds() > 0 {
            cx.remark(format_args!("will rise as {form} in {wait}"));
        }
        cx.change_corpse(|corpse| corpse.rises = Some((at, form.clone())));
    }
}

impl Display for Rising {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A dead {} rises ", self.only.as_deref().unwrap_or("victim"))?;
        match &self.after {
            Some(after) if *after == Span::default() => f.write_str("at once")?,
            Some(after) => write!(f, "after {after}")?,
            None => f.write_str("at the next midnight")?,
        }
        let forms = self.forms.iter().format_with(", or ", |(least, form), out| match least {
            ..=1 => out(form),
            _ => out(&format_args!("{form} from {least} Hit Dice")),
        });
        write!(f, " as {forms}.")?;
        self.others.iter().try_for_each(|form| write!(f, " Any other rises as {form}."))
    }
}
