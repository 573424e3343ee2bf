//! What a board does on Windows, for tests that run it under Wine.
//!
//! - `call PORT MODE PROGRAM ARGUMENT...` connects to the caller on that port of this machine, and runs the program
//!   with the socket inherited. `{handle}` in an argument, or in `DOOR32.SYS`, stands for the socket.
//! - `hold FILE` keeps a file to itself, as a backup program may, until its input ends.

use socket2::{Domain, Socket, Type};
use std::error::Error;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawSocket, OwnedHandle};
use std::process::{Command, Stdio, exit};
use std::time::Duration;
use std::{env, fs};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let words = Vec::from_iter(env::args().skip(1));
    match Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["call", port, mode, program, ref arguments @ ..] => exit(call(port.parse()?, mode, program, arguments)?),
        ["hold", file] => hold(file),
        _ => Err("the commands are call and hold".into()),
    }
}

/// Uses up handles, as a board does that has run for months, so that the next one does not fit 16 bits.
fn use_up_handles() -> Outcome<Vec<OwnedHandle>> {
    let handle = OwnedHandle::from(fs::File::open(env::current_exe()?)?);
    let mut handles = (0..0x4000).map(|_| handle.try_clone()).collect::<io::Result<Vec<_>>>()?;
    handles.push(handle);
    Ok(handles)
}

/// The modes are `blocking`, `non-blocking` and `old`. Gives the program's errorlevel.
fn call(port: u16, mode: &str, program: &str, arguments: &[&str]) -> Outcome<i32> {
    let _used = if mode == "old" { use_up_handles()? } else { Vec::new() };
    // Unlike those of `std`, this socket can be inherited.
    let mut socket = Socket::new_raw(Domain::IPV4, Type::STREAM, None)?;
    socket.connect(&SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into())?;
    socket.set_tcp_nodelay(true)?;
    socket.set_nonblocking(mode == "non-blocking")?;
    let with_handle = |text: &str| text.replace("{handle}", &socket.as_raw_socket().to_string());
    fs::write("DOOR32.SYS", with_handle(&fs::read_to_string("DOOR32.SYS")?))?;

    let mut door = Command::new(program);
    let status = door.args(arguments.iter().map(|word| with_handle(word))).stdin(Stdio::null()).status()?;

    // Only a read tells a socket's mode.
    socket.set_read_timeout(Some(Duration::from_millis(10)))?;
    let found = match socket.read(&mut [0]).map_err(|error| error.kind()) {
        Err(ErrorKind::TimedOut) => "blocking",
        Err(ErrorKind::WouldBlock) => "non-blocking",
        _ => "not idle",
    };
    // The caller may have hung up.
    let _ = socket.write_all(format!("\r\nThe board's socket is {found}.").as_bytes());
    Ok(status.code().ok_or("the door has no errorlevel")?)
}

fn hold(file: &str) -> Outcome<()> {
    let _held = fs::File::options().read(true).share_mode(0).open(file)?;
    println!("Holding {file}");
    io::stdin().read_to_end(&mut Vec::new())?;
    Ok(())
}
