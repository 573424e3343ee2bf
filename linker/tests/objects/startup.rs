//! Which code the stack may grow over.

use crate::builder::*;
use doorjamb_linker::Linked;

const HANG: Part = Bytes(&[0xEB, 0xFE]);

/// `setup` takes `early` bytes of stack and 600 of code, and `play` takes 3,000 of stack after the point of no return.
fn program(early: u16, play: &[Part]) -> Builder {
    Builder::new()
        .code("main", &[Call("setup"), Call("resident")])
        .function("setup", early, &[Bytes(&[0x40; 600]), Call("shared"), MOV_EAX, Long("callback")])
        .function("shared", 0, &[Bytes(&[0x41])])
        .function("callback", 0, &[Bytes(&[0x42])])
        .code("resident", &[Call("play"), HANG])
        .function("play", 3000, play)
}

fn in_stack(linked: &Linked) -> Vec<&str> {
    let rows = linked.map.split_once("Startup segment").map_or("", |(_, rows)| rows).lines().skip(2);
    rows.filter_map(|row| row.split(' ').next_back()).collect()
}

#[test]
fn only_what_cannot_run_again_lies_in_the_stack() {
    let linked = program(100, &[Call("shared")]).link();
    assert_eq!(in_stack(&linked), ["setup", "main"]);
    assert!(linked.summary.startup > 600 && linked.summary.code < 200, "{}", linked.summary);
    assert_eq!(in_stack(&program(100, &[Call("setup")]).link()), ["main"]);
}

#[test]
fn it_stays_clear_of_the_stack_that_it_runs_on() {
    assert!(in_stack(&program(2300, &[]).link()).contains(&"setup"));
    assert!(!in_stack(&program(2400, &[]).link()).contains(&"setup"));
}

#[test]
fn a_point_of_no_return_that_returns_is_refused() {
    Builder::new().code("main", &[Call("resident")]).code("resident", &[RET]).refused(&["resident", "may return"]);
}
