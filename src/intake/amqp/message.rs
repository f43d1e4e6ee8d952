//! The two forms of message: the file as the body, or JSON with the file in base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use bytes::Bytes;
use lapin::BasicProperties;
use lapin::types::AMQPValue;
use serde::Deserialize;

use crate::intake::{Content, Delivery};

const UNNAMED: &str = "message";

#[derive(Deserialize)]
struct Envelope {
    #[serde(alias = "file_name")]
    filename: Option<String>,
    #[serde(alias = "content_base64")]
    content: String,
}

/// Never fails: a message that holds no file becomes a delivery that says why.
pub fn unpack(body: Bytes, properties: &BasicProperties) -> Delivery {
    let mut name = filename_header(properties);
    let declared_json = properties
        .content_type()
        .as_ref()
        .is_some_and(|kind| kind.as_str().contains("json"));
    let json = body
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(&body)
        .trim_ascii_start();
    // RTF starts with a brace too.
    let looks_json = json
        .strip_prefix(b"{")
        .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""));
    let content = if declared_json || looks_json {
        match open_envelope(json, &mut name) {
            Ok(file) => Content::File(file.into()),
            Err(cause) => {
                let reason =
                    format!("the message holds no file: {cause}; ask its sender to send it again");
                Content::Malformed {
                    bytes: body,
                    reason,
                }
            }
        }
    } else {
        Content::File(body)
    };
    // Senders on any system may include the path.
    let name = name
        .as_deref()
        .and_then(|name| name.rsplit(['/', '\\']).next())
        .unwrap_or(UNNAMED);
    let identity = match properties.message_id() {
        Some(id) => Some(id.as_str().into()),
        // Empty files are never duplicates of each other, so only this tells a redelivery.
        None => (content.size() == 0).then(|| name.into()),
    };
    Delivery {
        file_name: name.to_owned(),
        content,
        identity,
        continues: None,
    }
}

fn open_envelope(json: &[u8], name: &mut Option<String>) -> Result<Vec<u8>, String> {
    // serde's own message may quote the document.
    let mut envelope: Envelope = serde_json::from_slice(json).map_err(|error| {
        format!(
            "it is not a JSON object with a `content` string (line {}, column {})",
            error.line(),
            error.column()
        )
    })?;
    *name = envelope.filename.or(name.take());
    // `base64` on the command line and MIME libraries wrap their lines.
    envelope.content.retain(|c| !c.is_ascii_whitespace());
    STANDARD_PAD_INDIFFERENT
        .decode(&envelope.content)
        .map_err(|_| "its `content` is not base64".to_owned())
}

fn filename_header(properties: &BasicProperties) -> Option<String> {
    let headers = properties.headers().as_ref()?.inner();
    let (_, value) = headers
        .iter()
        .find(|(key, _)| key.as_str().eq_ignore_ascii_case("filename"))?;
    let bytes = match value {
        AMQPValue::LongString(name) => name.as_bytes(),
        AMQPValue::ShortString(name) => name.as_str().as_bytes(),
        AMQPValue::ByteArray(name) => name.as_slice(),
        _ => return None,
    };
    Some(String::from_utf8_lossy(bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unpacked(body: &'static str) -> (String, Result<Bytes, String>) {
        let delivery = unpack(body.into(), &BasicProperties::default());
        let content = match delivery.content {
            Content::File(bytes) => Ok(bytes),
            Content::Malformed { reason, .. } | Content::Refused { reason, .. } => Err(reason),
        };
        (delivery.file_name, content)
    }

    #[test]
    fn json_is_read_with_a_bom_wrapped_lines_no_padding_and_a_windows_path() {
        let body =
            "\u{feff} { \"filename\": \"C:\\\\scans\\\\a.txt\", \"content\": \"aGVs\\r\\nbG8\" }";
        assert_eq!(unpacked(body), ("a.txt".to_owned(), Ok("hello".into())));
    }

    #[test]
    fn rtf_is_not_taken_for_json() {
        assert_eq!(unpacked(r"{\rtf1 hello}").1, Ok(r"{\rtf1 hello}".into()));
    }

    #[test]
    fn a_broken_envelope_keeps_its_name_and_is_not_quoted() {
        let (name, content) = unpacked(r#"{"filename": "a.pdf", "content": "secret words!"}"#);
        let reason = content.unwrap_err();
        assert_eq!(name, "a.pdf");
        assert!(
            reason.contains("not base64") && !reason.contains("secret"),
            "{reason}"
        );
    }
}
