//! What goes into a tick and what comes out of it, as plain data.

pub(crate) mod button;
pub(crate) mod event;
pub(crate) mod intent;
pub(crate) mod pace;
pub(crate) mod plan;
pub(crate) mod reason;
pub(crate) mod record;
pub(crate) mod report;
pub(crate) mod route;
pub(crate) mod things;
pub(crate) mod traits;
