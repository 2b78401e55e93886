//! Submitting: a last look, the server's dry run, and then the object itself.

mod answers;
mod cautions;
mod conflict;
mod dialog;
mod look;
mod review;
mod sending;

pub(crate) use self::dialog::SubmitDialog;
