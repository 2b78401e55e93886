//! Encodings and digests, and the functions that draw on chance or the network.

use data_encoding::{BASE32, BASE64, HEXLOWER};
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use crate::go::bytes;
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::{Function, function, strings, unpredictable};
use crate::lang::expr::value::Type::{Any, Int, List, Text};
use crate::lang::expr::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    function("b64enc", &[Text], Text, |a| strings::encode(&BASE64, &a[0])),
    function("b32enc", &[Text], Text, |a| strings::encode(&BASE32, &a[0])),
    function("b64dec", &[Text], Text, |a| Ok(decoded(64, strings::decode_base64(a[0].text()?)))),
    function("b32dec", &[Text], Text, |a| Ok(decoded(32, strings::decode_base32(a[0].text()?)))),
    function("sha1sum", &[Text], Text, digest::<Sha1>),
    function("sha256sum", &[Text], Text, digest::<Sha256>),
    function("sha512sum", &[Text], Text, digest::<Sha512>),
    function("adler32sum", &[Text], Text, |a| {
        Ok(adler2::adler32_slice(&bytes::encode(a[0].text()?)).to_string().into())
    }),
    function("randInt", &[Int, Int], Int, |a| match a[1].integer()?.wrapping_sub(a[0].integer()?) {
        ..=0 => Err(Fault::runtime("the second bound must be above the first")),
        1 => Ok(a[0].clone()),
        _ => Err(Fault::Unpredictable),
    }),
    function("randAlphaNum randAlpha randAscii randNumeric randBytes", &[Int], Text, |a| {
        if a[0].integer()? == 0 { Ok("".into()) } else { Err(Fault::Unpredictable) }
    }),
    function("uuidv4", &[], Text, unpredictable),
    function("genPrivateKey", &[Text], Text, |a| match a[0].text()? {
        "" | "rsa" | "dsa" | "ecdsa" | "ed25519" => Err(Fault::Unpredictable),
        other => Ok(format!("Unknown type {other}").into()),
    }),
    function("shuffle bcrypt getHostByName", &[Text], Text, unpredictable),
    function("htpasswd", &[Text, Text], Text, |a| match a[0].text()? {
        user if user.contains(':') => Ok(format!("invalid username: {user}").into()),
        _ => Err(Fault::Unpredictable),
    }),
    function("encryptAES decryptAES", &[Text, Text], Text, |a| {
        if a[1].text()?.is_empty() { Ok("".into()) } else { Err(Fault::Unpredictable) }
    }),
    // Its counter is a `uint32`, which no expression can make. Only nil passes, as zero.
    function("derivePassword", &[Any, Text, Text, Text, Text], Text, |a| match a[0] {
        Value::Nil => Err(Fault::Unpredictable),
        _ => Err(Fault::runtime("its counter has a type that an expression cannot give")),
    }),
    function("buildCustomCert", &[Text, Text], Any, unpredictable),
    function("genCA", &[Text, Int], Any, unpredictable),
    function("genCAWithKey", &[Text, Int, Text], Any, unpredictable),
    function("genSelfSignedCert", &[Text, List, List, Int], Any, unpredictable),
    function("genSelfSignedCertWithKey", &[Text, List, List, Int, Text], Any, unpredictable),
    function("genSignedCert", &[Text, List, List, Int, Any], Any, unpredictable),
    function("genSignedCertWithKey", &[Text, List, List, Int, Any, Text], Any, unpredictable),
];

/// Sprig gives Go's error message as if it were the result.
fn decoded(base: u8, result: Result<String, usize>) -> Value {
    result.unwrap_or_else(|offset| format!("illegal base{base} data at input byte {offset}")).into()
}

fn digest<D: Digest>(arguments: &[Value]) -> Fallible<Value> {
    Ok(HEXLOWER.encode(&D::digest(bytes::encode(arguments[0].text()?))).into())
}
