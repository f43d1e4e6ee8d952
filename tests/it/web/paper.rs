//! One PDF holds three documents; one document comes as three JPEGs.

use std::io::Cursor;

use image::{GrayImage, ImageFormat, Luma};
use serde_json::{Value, json};

use super::site::Site;
use crate::support::files::{minutes_text, order_text, text_pdf};

fn pages(site: &Site, document: &Value) -> usize {
    let text = site
        .clerk()
        .json(&format!("/api/v1/documents/{}/text", document["id"]));
    text["pages"].as_array().unwrap().len()
}

#[test]
fn a_stack_is_split_into_its_documents_and_the_original_stays() {
    let site = Site::new();
    let file = text_pdf(&[
        &order_text(1),
        "Its second page",
        &minutes_text(2),
        &order_text(3),
    ]);
    let (stack, clerk) = (site.upload("scan.pdf", file.clone()), site.clerk());
    for starts in [json!([]), json!([1]), json!([0, 2]), json!([5])] {
        assert_eq!(
            clerk.act(&stack, "split", json!({"starts": starts})).json()["code"],
            "bad-split"
        );
    }

    let split = || {
        let entries = clerk
            .act(&stack, "split", json!({"starts": [4, 3]}))
            .expect(200)
            .json();
        [0, 1, 2].map(|part| site.placed(&entries[part]["document"]))
    };
    let parts = split();
    assert_eq!(
        json!(parts.each_ref().map(|part| json!([
            part["file_name"],
            part["category"],
            pages(&site, part)
        ]))),
        json!([
            ["scan (1-2).pdf", "orders", 2],
            ["scan (3).pdf", "minutes", 1],
            ["scan (4).pdf", "orders", 1]
        ])
    );
    assert_eq!(site.document(&stack["id"])["set_aside"], true);
    assert_eq!(clerk.get("/api/v1/documents/1/file").body, file);
    clerk
        .act(&stack, "split", json!({"starts": [2]}))
        .expect(409);

    clerk.act(&stack, "undo", json!({})).expect(200);
    assert_eq!(site.document(&stack["id"])["state"], stack["state"]);
    assert!(
        parts
            .iter()
            .all(|part| site.document(&part["id"])["set_aside"] == true)
    );

    // Once somebody has taken up a part, the split stands.
    let parts = split();
    site.with_token("head")
        .act(&parts[0], "accept", json!({}))
        .expect(200);
    clerk.act(&stack, "undo", json!({})).expect(409);
    assert_eq!(site.document(&parts[1]["id"])["state"], "assigned");
    site.office.run(&["verify"]);
}

#[test]
fn three_photos_are_joined_in_the_order_given() {
    let site = Site::new();
    let clerk = site.clerk();
    for height in [100, 200, 300] {
        let mut jpeg = Cursor::new(Vec::new());
        GrayImage::from_pixel(200, height, Luma([255]))
            .write_to(&mut jpeg, ImageFormat::Jpeg)
            .unwrap();
        site.upload("photo.jpg", jpeg.into_inner());
    }
    site.upload("note.txt", "It has no pages.");
    let join = |ids: &[u8]| {
        let documents: Vec<_> = ids.iter().map(|id| json!({"id": id})).collect();
        clerk.post("/api/v1/join", json!({"documents": documents}))
    };
    assert_eq!(join(&[1, 1]).json()["code"], "nothing-to-join");
    assert_eq!(join(&[1, 4]).json()["code"], "unreadable");

    site.placed(&join(&[3, 1, 2]).expect(200).json()["document"]);
    let heights = [1, 2, 3].map(|page| {
        let jpeg = clerk
            .get(&format!("/api/v1/documents/5/pages/{page}?width=200"))
            .expect(200)
            .body;
        (image::load_from_memory(&jpeg).unwrap().height() + 50) / 100
    });
    assert_eq!(heights, [3, 1, 2]);
    let closed = [1, 2, 3, 4].map(|id| site.document(&json!(id))["set_aside"] == true);
    assert_eq!(closed, [true, true, true, false]);
    site.office.run(&["verify"]);
}
