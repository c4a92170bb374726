//! Finds where the bytes of a glTF file are: in the chunks of a .glb, in `data:` addresses, or in other files.

use std::path::{Path, PathBuf};

use base64::Engine;

/// The error is a cause, to follow the file's name.
pub(crate) type Outcome<T> = Result<T, String>;

pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF")
}

pub(crate) fn chunks(bytes: &[u8]) -> Outcome<gltf::Glb<'_>> {
    // `from_slice` subtracts from this length before it looks at it.
    let stated = bytes.get(8..).and_then(<[u8]>::first_chunk).map_or(0, |length| u32::from_le_bytes(*length));
    let whole = bytes.get(..stated as usize).filter(|_| stated >= 20).ok_or("the file is cut short")?;
    gltf::Glb::from_slice(whole).map_err(|cause| format!("it is not a sound .glb: {cause}"))
}

/// Returns what a `data:` address holds, or what `read` gives for a path from the folder of `file`.
pub(crate) fn linked(file: &Path, uri: &str, read: impl FnOnce(&Path) -> Outcome<Vec<u8>>) -> Outcome<Vec<u8>> {
    if let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        let decoded = base64::engine::general_purpose::STANDARD_NO_PAD.decode(encoded.trim_end_matches('='));
        return decoded.map_err(|cause| format!("its embedded data is broken: {cause}"));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    read(&beside(file, &name)).map_err(|cause| format!("it needs `{name}`, but {cause}"))
}

/// Returns where a path written in `file` leads. Editors on Windows may write it with backslashes.
///
/// `//host/share` is taken as a local path, as Windows would sign in to whatever host a downloaded file names.
pub(crate) fn beside(file: &Path, written: &str) -> PathBuf {
    let written = written.replace('\\', "/");
    let slashes = written.len() - written.trim_start_matches('/').len();
    file.with_file_name(&written[slashes.saturating_sub(1)..])
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_written_path_leads_to_another_host() {
        let beside = |written| super::beside("maps/one.tmx".as_ref(), written).to_string_lossy().replace('\\', "/");
        assert_eq!([r"..\sets\a.tsx", r"\\host\share\a.tsx"].map(beside), ["maps/../sets/a.tsx", "/host/share/a.tsx"]);
    }
}
