//! What treatment costs.

use super::CaseContext;

impl<C> CaseContext<'_, C> {
    pub fn pay(&mut self, silver: i32) {
        self.shared.silver += i64::from(silver);
    }
}
