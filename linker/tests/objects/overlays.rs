//! What goes into each overlay, and where that is loaded.

use crate::builder::*;
use doorjamb_linker::Linked;

/// Enough code to be worth loading: `inc ax`, many times.
const BULK: Part = Bytes(&[0x40; 2000]);
const MARK: Part = Call("overlay");

/// A program with a loader, whose `main` is `body`.
fn program(body: &[Part]) -> Builder {
    Builder::new().function("main", 0, body).function("overlay", 100, &[MOV_EAX, Long("__overlays")])
}

fn entry(program: Builder, name: &str, body: &[Part]) -> Builder {
    program.function(name, 0, &[&[MARK, BULK], body].concat())
}

/// A row of the map's table of overlays.
struct Row {
    number: u32,
    from: u32,
    to: u32,
}

fn row(linked: &Linked, entry: &str) -> Row {
    let mut table = linked.map.lines().skip(3).take_while(|line| !line.is_empty());
    let line = table.find(|line| line.ends_with(&format!(" {entry}"))).unwrap_or_else(|| panic!("{}", linked.map));
    let numbers: Vec<u32> = line.split_whitespace().take(4).map(|word| word.parse().unwrap()).collect();
    Row { number: numbers[0], from: numbers[2], to: numbers[3] }
}

/// The overlay of each copy of `name`.
fn holders(linked: &Linked, name: &str) -> Vec<Option<u32>> {
    let has_it = |part: &&str| part.contains(" segment ") && part.lines().any(|line| line.get(26..) == Some(name));
    let overlay = |segment: &str| segment.lines().next()?.split_once(" of overlay ")?.1.split(':').next()?.parse().ok();
    linked.map.split("\n\n").filter(has_it).map(overlay).collect()
}

/// The overlay that holds the only copy of `name`.
fn holder(linked: &Linked, name: &str) -> Option<u32> {
    let holders = holders(linked, name);
    assert_eq!(holders.len(), 1, "{name} in {}", linked.map);
    holders[0]
}

#[test]
fn what_only_an_entry_reaches_is_its_overlay() {
    let object = program(&[Call("cold"), Call("common")]);
    let object = entry(object, "cold", &[Call("own"), Call("common"), MOV_EAX, Long("text")]);
    let linked = object.function("own", 0, &[]).function("common", 0, &[]).far("text", b"rare").link();
    let holders = ["cold", "own", ".far.text", "common", "main"].map(|name| holder(&linked, name));
    assert_eq!(holders, [Some(0), Some(0), Some(0), None, None]);
    assert!(linked.summary.code < 200 && linked.summary.overlays > 2000, "{}", linked.summary);
}

#[test]
fn overlays_that_take_turns_share_their_room_and_the_header_asks_for_both_sizes() {
    let object = entry(entry(program(&[Call("a"), Call("b")]), "a", &[]), "b", &[BULK]);
    let Linked { exe, summary, .. } = &object.link();
    assert!((4000..4100).contains(&summary.overlay_room) && summary.overlays > 6000, "{summary}");
    let word = |at: usize| u32::from(u16::from_le_bytes([exe[at], exe[at + 1]]));
    let loaded = 256 + word(4) * 512 - word(8) * 16;
    assert_eq!([loaded + word(10) * 16, loaded + word(12) * 16], [summary.memory, summary.ample_memory]);
    assert_eq!(summary.ample_memory - summary.memory, summary.overlays - summary.overlay_room);
}

#[test]
fn overlays_that_take_turns_have_a_copy_each_and_nested_ones_share_the_outer_copy() {
    let object = program(&[Call("outer"), Call("apart")]);
    let object = entry(object, "outer", &[Call("a"), Call("b"), Call("nested")]);
    let object = entry(object, "a", &[Call("within"), Call("across"), Call("nested")]);
    let object = entry(object, "b", &[Call("within")]);
    let object = entry(object, "apart", &[Call("across")]);
    let object = object.function("within", 0, &[MOV_EAX, Long("text")]).far("text", b"twice");
    let linked = &object.function("across", 0, &[]).function("nested", 1, &[]).link();
    let [outer, a, b, apart] = ["outer", "a", "b", "apart"].map(|name| row(linked, name));
    assert_eq!(holders(linked, "within"), [Some(a.number), Some(b.number)]);
    assert_eq!(holders(linked, ".far.text"), [Some(a.number), Some(b.number)]);
    assert_eq!(holders(linked, "across"), [Some(a.number), Some(apart.number)]);
    assert_eq!(holder(linked, "nested"), Some(outer.number));
    assert_eq!([a.from, b.from, apart.from], [outer.to, outer.to, 0]);
}

#[test]
fn two_copies_are_never_in_memory_at_once() {
    let object = entry(program(&[Call("a"), Call("b")]), "a", &[Call("inner"), Call("common")]);
    let object = entry(entry(object, "b", &[Call("inner")]), "inner", &[Call("common")]);
    assert_eq!(holder(&object.function("common", 0, &[]).link(), "common"), None);
}

#[test]
fn what_a_displacer_enters_lies_over_its_callers_and_uses_none_of_their_code() {
    let object = entry(program(&[Call("outer")]), "outer", &[Call("displacer"), Call("common")]);
    let object = object.function("displacer", 0, &[Call("guest"), Call("overlay.restore")]);
    let object = entry(entry(object, "guest", &[Call("common"), Call("inner")]), "inner", &[]);
    let linked = &object.function("overlay.restore", 1, &[]).function("common", 0, &[]).link();
    let [outer, guest, inner] = ["outer", "guest", "inner"].map(|name| row(linked, name));
    assert_eq!([outer.from, guest.from, inner.from], [0, 0, guest.to]);
    assert_eq!(holders(linked, "common"), [Some(outer.number), Some(guest.number)]);
    assert_eq!(holder(linked, "displacer"), None);
}

#[test]
fn an_overlay_entered_by_way_of_a_pointer_lies_above_the_one_that_calls() {
    let object = program(&[MOV_EAX, Long("callback"), Call("outer")]).function("callback", 0, &[Call("inner")]);
    let linked = &entry(entry(object, "inner", &[]), "outer", &[CALL_EAX]).link();
    assert_eq!(row(linked, "inner").from, row(linked, "outer").to);
}

#[test]
fn two_that_may_enter_each_other_lie_apart() {
    let object = program(&[MOV_EAX, Long("a"), MOV_EAX, Long("b"), CALL_EAX]);
    let linked = &entry(entry(object, "a", &[CALL_EAX]), "b", &[CALL_EAX]).link();
    assert_eq!(row(linked, "b").from, row(linked, "a").to);
}

#[test]
fn what_a_pointer_or_near_data_can_reach_stays_resident() {
    let object = entry(program(&[Call("cold")]), "cold", &[MOV_EAX, Long("callback"), MOV_EAX, Long("table")]);
    let object = object.function("callback", 0, &[Call("helper")]).function("helper", 0, &[]);
    let linked = object.data("table", &[Long("text")]).far("text", b"kept").link();
    assert_eq!(["callback", "helper", ".far.text"].map(|name| holder(&linked, name)), [None; 3]);
}

#[test]
fn a_small_overlay_stays_with_its_caller() {
    let linked = program(&[Call("small")]).function("small", 0, &[MARK]).link();
    assert_eq!((linked.summary.overlays, holder(&linked, "small")), (0, None));
}

#[test]
fn far_constants_beyond_one_segment_stay_resident() {
    let object = entry(program(&[Call("cold")]), "cold", &[MOV_EAX, Long("first"), MOV_EAX, Long("second")]);
    let linked = object.far("first", &[1; 40_000]).far("second", &[2; 40_000]).link();
    assert_eq!([".far.first", ".far.second"].map(|name| holder(&linked, name)), [Some(0), None]);
}

#[test]
fn the_stack_bound_has_the_deeper_of_the_loader_and_the_work() {
    let bound = |frame| {
        let object = entry(program(&[Call("cold")]), "cold", &[Call("work")]);
        object.function("work", frame, &[]).link().summary.stack_bound
    };
    // Three calls lead to either. The gate saves eight registers, and pushes the overlay's number.
    assert_eq!([bound(0), bound(500)], [12 + 32 + 4 + 100, 12 + 500]);
}

#[test]
fn an_overlay_under_an_interrupt_handler_is_refused() {
    let object = program(&[]).code("irq.a", &[Call("cold"), Bytes(&[0xCF])]);
    entry(object, "cold", &[]).refused(&["interrupt handler", "`cold`"]);
}

#[test]
fn so_is_a_pointer_to_the_loader() {
    program(&[MOV_EAX, Long("overlay")]).refused(&["`main`", "overlay loader"]);
}
