//! All integration tests, in one binary because each binary costs a link.

mod amqp;
mod daemon;
mod end_to_end;
mod faults;
mod folders;
mod layers;
mod learning;
mod nodes;
mod operations;
mod outages;
mod reading;
mod s3;
mod samples;
mod search;
mod support;
mod training;
mod web;
mod workbench;
mod workflow;
