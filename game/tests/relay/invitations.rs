//! Invitations as text.

use super::*;

fn invitation(relay: &str, site: Option<&str>) -> Invitation {
    Invitation {
        relay: relay.into(),
        code: unknown_code(),
        site: site.map(String::from),
    }
}

#[test]
fn each_form_is_written_and_read_back() {
    for (relay, site, text) in [
        (
            "ws://127.0.0.1:7777",
            None,
            "ws://127.0.0.1:7777/0123456789AB",
        ),
        (
            "wss://[::1]/relay/2",
            None,
            "wss://[::1]/relay/2/0123456789AB",
        ),
        (
            "ws://10.0.0.5:80",
            Some("http://10.0.0.5:80/"),
            "http://10.0.0.5:80/#join=0123456789AB",
        ),
        (
            "wss://b.test",
            Some("https://a.test/x/"),
            "https://a.test/x/#join=wss://b.test/0123456789AB",
        ),
    ] {
        assert_eq!(invitation(relay, site).to_string(), text);
        assert_eq!(Invitation::parse(text), Some(invitation(relay, site)));
    }
}

#[test]
fn what_typing_and_pasting_do_to_one_is_forgiven() {
    for text in [
        " \"ws://a.test/0123456789AB\"\n",
        "<WS://a.test/ol23456789ab/>",
        "ws://a.test/0123456789AB.",
        "https://b.test/#join=ws%3A%2F%2Fa.test%2F0123456789AB",
    ] {
        let read = Invitation::parse(text).unwrap();
        assert_eq!(
            (read.relay.as_str(), read.code),
            ("ws://a.test", unknown_code()),
            "{text}"
        );
    }
}

#[test]
fn a_desktops_invitation_may_be_typed_without_its_scheme() {
    let relay = "ws://10.0.0.5:7777";
    let with_site = Invitation::parse("10.0.0.5:7777/#join=0123456789AB");
    let without = Invitation::parse("10.0.0.5:7777/0123456789AB");
    let site = Some("http://10.0.0.5:7777/");
    assert_eq!(with_site, Some(invitation(relay, site)));
    assert_eq!(without, Some(invitation(relay, None)));

    // A name may well stand for an encrypted address, so nothing is guessed for it.
    assert_eq!(Invitation::parse("a.test/#join=0123456789AB"), None);
}

#[test]
fn anything_else_is_no_invitation() {
    for text in [
        "",
        "0123456789AB",
        "ws://0123456789AB",
        "ws://a.test/0123456789A",
        "ws://a.test/0123456789Aé",
        "http://a.test/0123456789AB",
        "ws://friend.test@stranger.test/0123456789AB",
        "ws://a.test/\r\nHost: b/0123456789AB",
        "file:///a#join=0123456789AB",
    ] {
        assert_eq!(Invitation::parse(text), None, "{text}");
    }
}
