//! The draft in a share link is refused, or can be worked on and stored. Base64 and inflating are left to libraries.

#![no_main]

use foresail_protocol::draft::{Draft, File};

libfuzzer_sys::fuzz_target!(|json: &str| {
    let Ok(mut draft) = Draft::decode(json) else { return };
    assert_eq!(Draft::decode(&draft.encode().unwrap()).as_ref(), Ok(&draft));

    let Some(name) = draft.files.first().map(|file| file.name.clone()) else { return };
    let added = draft.add(File::opened(&name, json), |_| false);
    assert_ne!(added, name);
    draft.start_on(&added);
    draft.remove(&name);
    assert_eq!(draft.file(&added).map(|file| &*file.text), Some(json));
});
