//! Who may talk to the server.

use std::net::SocketAddr;

use gamehouse::Refusal;
use subtle::ConstantTimeEq;

/// 128 bits from the system, in hexadecimal.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub fn new() -> Result<Self, Refusal> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| format!("the system gave no random numbers: {cause}"))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    pub fn is(&self, given: &str) -> bool {
        self.0.as_bytes().ct_eq(given.as_bytes()).into()
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Host,
    /// May watch, and play a seat that they have taken.
    Guest,
}

/// The addresses that are served, and the tokens of their links.
pub struct Access {
    host: (SocketAddr, Secret),
    guests: Option<(SocketAddr, Secret)>,
}

fn link((address, token): &(SocketAddr, Secret)) -> String {
    format!("http://{address}/#token={}", token.text())
}

impl Access {
    pub fn new(loopback: SocketAddr, lan: Option<SocketAddr>) -> Result<Self, Refusal> {
        let guests = lan.map(|address| Secret::new().map(|secret| (address, secret))).transpose()?;
        Ok(Self { host: (loopback, Secret::new()?), guests })
    }

    pub fn link(&self) -> String {
        link(&self.host)
    }

    pub fn guest_link(&self) -> Option<String> {
        self.guests.as_ref().map(link)
    }

    pub fn role_of(&self, token: &str) -> Option<Role> {
        if self.host.1.is(token) {
            return Some(Role::Host);
        }
        self.guests.as_ref().filter(|(_, own)| own.is(token)).map(|_| Role::Guest)
    }

    /// Whether a `Host` header names this server. Any other name may be a stranger's that was pointed at it.
    pub fn serves(&self, host: &str) -> bool {
        // Browsers leave out the usual port.
        let host = if host.contains(':') { host.to_owned() } else { format!("{host}:80") }.to_ascii_lowercase();
        host == format!("localhost:{}", self.host.0.port())
            || self.guests.iter().chain([&self.host]).any(|(address, _)| host == address.to_string())
    }
}
