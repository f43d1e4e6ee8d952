//! The workbench for rules, through the command line, HTTP and a real browser.

mod browser;
mod commands;
mod pages;

use std::fs;

use crate::support::Office;
use crate::support::files::{minutes_text, order_text, text_pdf};
use crate::web::site::Site;

const TRAVEL: &str = "department/travel.toml";

fn rule_file(office: &Office, path: &str) -> String {
    fs::read_to_string(office.path("rules").join(path)).unwrap()
}

/// The test rules find nothing in it.
fn claim_text(number: usize) -> String {
    format!(
        "TRAVEL EXPENSE CLAIM {number}\nHotel bill and daily allowance for a business trip.\n\
         The railway ticket is attached, {number}00 sums."
    )
}

/// Nor in this.
fn invoice_text(number: usize) -> String {
    format!(
        "INVOICE {number}\nAmount payable to our bank account: {number}00.\nValue added tax is included."
    )
}

/// Confirms three documents of each of the test rules' categories, by importing them.
fn teach(office: &Office) {
    for number in 1..=3 {
        office.write(&format!("archive/orders/{number}.txt"), order_text(number));
        office.write(
            &format!("archive/minutes/{number}.txt"),
            minutes_text(number),
        );
        office.write(&format!("archive/travel/{number}.txt"), claim_text(number));
    }
    office.run(&["import", "archive"]);
}

/// With four claims, three invoices and a recipe in review.
fn site_with_backlog() -> Site {
    let site = Site::new();
    for number in 1..=4 {
        site.office.drop_file(
            &format!("claim-{number}.pdf"),
            text_pdf(&[&claim_text(number)]),
        );
    }
    for number in 1..=3 {
        site.office.drop_file(
            &format!("invoice-{number}.pdf"),
            text_pdf(&[&invoice_text(number)]),
        );
    }
    site.office.drop_file(
        "cake.pdf",
        text_pdf(&["Whisk three eggs into warm honey, then bake slowly"]),
    );
    site.office.all_placed(8);
    site
}

/// The names of the documents in somebody's queue, in order.
fn queue(office: &Office, login: &str) -> Vec<String> {
    let documents = office.json(&["list", "--assignee", login]);
    let mut names: Vec<_> = documents
        .iter()
        .map(|d| d["file_name"].as_str().unwrap().to_owned())
        .collect();
    names.sort();
    names
}
