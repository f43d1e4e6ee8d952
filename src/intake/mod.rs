//! How a file gets in safely. Every source hands its files to the one `Intake::accept`, and
//! lets go of them only when that has returned.

mod accept;
pub mod amqp;
pub mod folder;

pub use accept::{Content, Delivery, Earlier, Intake};
