//! Reaching the server from phones on the home network.

use std::net::{IpAddr, Ipv4Addr};

use gamehouse::Refusal;
use qrcodegen::{QrCode, QrCodeEcc};

/// This machine's address on a private network.
pub fn private_address() -> Result<Ipv4Addr, Refusal> {
    let addresses = if_addrs::get_if_addrs()?.into_iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if address.is_private() => Some(address),
        _ => None,
    });
    // Homes mostly use 192.168, then 10. The rest is where containers live.
    let chosen = addresses.min_by_key(|address| match address.octets()[0] {
        192 => 0,
        10 => 1,
        _ => 2,
    });
    chosen.ok_or_else(|| "--lan: this machine has no address on a private network".into())
}

fn code(link: &str) -> QrCode {
    QrCode::encode_text(link, QrCodeEcc::Low).expect("a link is short")
}

/// A link's QR code, as rows with `1` for dark.
pub fn qr_rows(link: &str) -> Vec<String> {
    let code = code(link);
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect();
    (0..code.size()).map(row).collect()
}

/// A link's QR code in half blocks, with its quiet zone. The ink is the dark part.
pub fn qr_lines(link: &str) -> Vec<String> {
    const BORDER: i32 = 4;
    let code = code(link);
    let span = || -BORDER..code.size() + BORDER;
    let block = |x, y| match (code.get_module(x, y), code.get_module(x, y + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    span().step_by(2).map(|y| span().map(|x| block(x, y)).collect()).collect()
}
