//! A telnet client on loopback as the caller.

use super::Caller;
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};

const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WONT: u8 = 252;
const WILL: u8 = 251;
const SB: u8 = 250;
const SE: u8 = 240;

const BINARY: u8 = 0;
const ECHO: u8 = 1;
const SUPPRESS_GO_AHEAD: u8 = 3;

/// Eight clean bits both ways, a key at a time, and no local echo.
const OFFERS: [[u8; 3]; 5] = [
    [IAC, WILL, BINARY],
    [IAC, DO, BINARY],
    [IAC, WILL, ECHO],
    [IAC, WILL, SUPPRESS_GO_AHEAD],
    [IAC, DO, SUPPRESS_GO_AHEAD],
];

#[derive(Clone, Copy)]
enum State {
    Data,
    Command,
    Option(u8),
    Subnegotiation,
    SubnegotiationCommand,
}

pub struct Client {
    socket: TcpStream,
    state: State,
}

impl Client {
    /// Waits for one client. Port 0 takes any that is free.
    pub fn accept(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = listener.with_context(|| format!("cannot listen on port {port}"))?;
        eprintln!("Waiting for a telnet client on {}", listener.local_addr()?);
        let (mut socket, _) = listener.accept()?;
        socket.set_nodelay(true)?;
        socket.write_all(OFFERS.as_flattened())?;
        Ok(Self { socket, state: State::Data })
    }

    pub fn reader(&self) -> io::Result<TcpStream> {
        self.socket.try_clone()
    }

    /// Refuses what we did not offer. Answers to our offers get no answer, so negotiation cannot loop.
    fn negotiate(&mut self, verb: u8, option: u8) -> io::Result<()> {
        match verb {
            DO if !OFFERS.contains(&[IAC, WILL, option]) => self.socket.write_all(&[IAC, WONT, option]),
            WILL if !OFFERS.contains(&[IAC, DO, option]) => self.socket.write_all(&[IAC, DONT, option]),
            _ => Ok(()),
        }
    }
}

impl Caller for Client {
    fn keys(&mut self, input: &[u8]) -> Option<Vec<u8>> {
        let mut keys = Vec::new();
        for &byte in input {
            self.state = match (self.state, byte) {
                (State::Data, IAC) => State::Command,
                (State::Data, _) | (State::Command, IAC) => {
                    keys.push(byte);
                    State::Data
                }
                (State::Command, WILL..=DONT) => State::Option(byte),
                (State::Command, SB) => State::Subnegotiation,
                (State::Command, _) | (State::SubnegotiationCommand, SE) => State::Data,
                (State::Option(verb), option) => self.negotiate(verb, option).ok().map(|()| State::Data)?,
                (State::Subnegotiation, IAC) => State::SubnegotiationCommand,
                (State::Subnegotiation | State::SubnegotiationCommand, _) => State::Subnegotiation,
            };
        }
        Some(keys)
    }

    fn show(&mut self, output: &[u8]) -> io::Result<()> {
        let escaped = output.iter().flat_map(|&byte| std::iter::repeat_n(byte, if byte == IAC { 2 } else { 1 }));
        self.socket.write_all(&escaped.collect::<Vec<_>>())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}
