//! What each overlay needs, and where that is loaded.

use crate::builder::*;
use doorjamb_linker::Linked;
use std::ops::Range;

/// Enough code to be worth loading, and little enough to have room beside its caller: `inc ax`, many times.
const SMALL: Part = Bytes(&[0x40; 3000]);
const LARGE: Part = Bytes(&[0x41; 12_000]);
const MARK: Part = Call("overlay.open");
const RARE: Part = Call("overlay.rare");
const EARLY: Part = Call("overlay.early");
const TEPID: Part = Call("overlay.tepid");

/// A program with a loader, whose `main` is `body`.
fn program(body: &[Part]) -> Builder {
    // `retl $6`
    let open = [Call("load"), Bytes(&[0x66, 0xC2, 6, 0])];
    let loader = Builder::new().code("overlay.open", &open).code("overlay.close", &[RET]).code("overlay.rare", &[RET]);
    let loader = loader.code("overlay.tepid", &[RET]).code("overlay.early", &[RET]);
    loader.function("main", 0, body).function("load", 100, &[MOV_EAX, Long("__overlays")])
}

fn entry(program: Builder, name: &str, body: &[Part]) -> Builder {
    program.function(name, 0, &[&[MARK], body].concat())
}

/// What the map says of a piece.
#[derive(PartialEq, Debug)]
struct Piece {
    /// When memory is short, from the top of the stack.
    place: Range<i32>,
    /// When there is more.
    home: Range<i32>,
    /// The entries of the overlays that need it.
    users: Vec<String>,
}

/// The piece that has the only copy of `name`, unless that is resident.
fn piece(linked: &Linked, name: &str) -> Option<Piece> {
    let has_it = |part: &&str| part.contains(" segment ") && part.lines().any(|line| line.get(26..) == Some(name));
    let holders = Vec::from_iter(linked.map.split("\n\n").filter(has_it));
    assert_eq!(holders.len(), 1, "{name} in {}", linked.map);
    let (start, rest) = holders[0].split_once(", piece ")?.1.split_once(" at ")?.1.split_once(" of overlays ")?;
    let (start, home) = start.split_once(" or ")?;
    let (users, rest) = rest.split_once(": ")?;
    let start: i32 = start.parse().unwrap();
    let home: i32 = home.parse().unwrap();
    let size: i32 = rest.split_once(' ')?.0.parse().unwrap();
    let entry = |number: usize| linked.map.lines().nth(3 + number).unwrap()[25..].replace(" (rare)", "");
    let users = users.split_terminator(',').map(|number| entry(number.parse().unwrap())).collect();
    Some(Piece { place: start..start + size, home: home..home + size, users })
}

fn users(linked: &Linked, name: &str) -> Vec<String> {
    piece(linked, name).expect("it is not resident").users
}

fn overlap(linked: &Linked, a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| piece(linked, name).expect("it is not resident").place);
    a.start < b.end && b.start < a.end
}

#[test]
fn what_only_an_entry_reaches_is_its_overlay() {
    let object = program(&[Call("cold"), Call("common")]);
    let object = entry(object, "cold", &[SMALL, Call("own"), Call("common"), MOV_EAX, Long("text")]);
    let linked = &object.function("own", 0, &[]).function("common", 0, &[]).far("text", b"rare").link();
    assert_eq!(["cold", "own", ".far.text"].map(|name| users(linked, name)), [["cold"]; 3]);
    assert_eq!(["common", "main"].map(|name| piece(linked, name)), [None, None]);
    assert!(linked.summary.code < 200 && linked.summary.overlays > 3000, "{}", linked.summary);
}

#[test]
fn overlays_that_take_turns_share_their_room_and_the_header_asks_for_both_sizes() {
    let object = entry(entry(program(&[Call("a"), Call("b")]), "a", &[SMALL]), "b", &[LARGE]);
    let Linked { exe, summary, .. } = &object.link();
    assert!((12_000..12_100).contains(&summary.overlay_room) && summary.overlays > 15_000, "{summary}");
    let word = |at: usize| u32::from(u16::from_le_bytes([exe[at], exe[at + 1]]));
    let loaded = 256 + word(4) * 512 - word(8) * 16;
    assert_eq!([loaded + word(10) * 16, loaded + word(12) * 16], [summary.memory, summary.ample_memory]);
    assert_eq!(summary.ample_memory - summary.memory, summary.overlays - summary.overlay_room);
}

#[test]
fn an_ordinary_call_wants_no_home_for_start_up_for_rare_overlays_or_for_what_fills_the_room() {
    let object = entry(program(&[Call("start"), Call("call")]), "start", &[SMALL, SMALL]);
    let object = entry(object, "call", &[LARGE, Call("a"), Call("c")]);
    let summary = entry(entry(object, "a", &[SMALL]), "c", &[RARE, SMALL, SMALL]).link().summary;
    assert!((3000..3100).contains(&(summary.usual_memory - summary.memory)), "{summary}");
    assert!((6000..6100).contains(&(summary.steady_memory - summary.usual_memory)), "{summary}");
}

#[test]
fn stages_of_a_run_share_their_homes_but_for_what_two_of_them_use() {
    let object = program(&[Call("start"), Call("call"), Call("finish")]);
    let object = entry(object, "start", &[LARGE, Call("job"), Call("common")]);
    let object = entry(entry(object, "job", &[RARE, LARGE]), "finish", &[SMALL, Call("common")]);
    let object = entry(entry(object, "call", &[LARGE, Call("chat")]), "chat", &[RARE, LARGE]);
    let linked = &object.function("common", 0, &[SMALL]).link();
    let share = |a: &str, b: &str| {
        let [a, b] = [a, b].map(|name| piece(linked, name).expect("it is not resident").home);
        a.start < b.end && b.start < a.end
    };
    assert!(!share("start", "job") && !share("call", "chat"));
    assert!(["start", "job", "call", "chat", "finish"].iter().all(|name| !share(name, "common")));
    assert!(linked.summary.steady_memory + 20_000 < linked.summary.ample_memory, "{}", linked.summary);
}

#[test]
fn early_overlays_lie_together_in_the_file() {
    let object = entry(program(&[Call("start"), Call("other"), Call("call")]), "start", &[EARLY, SMALL]);
    let map = entry(entry(object, "other", &[LARGE]), "call", &[EARLY, SMALL]).link().map;
    let at = |name: &str| map.lines().position(|line| line.get(4..5) == Some(":") && line.get(26..) == Some(name));
    assert!(at("start").is_some() && at("start") < at("call") && at("call") < at("other"), "{map}");
}

#[test]
fn what_overlays_share_is_stored_once_and_lies_clear_of_each() {
    let object = program(&[Call("a"), Call("b"), Call("apart")]);
    let object = entry(entry(object, "a", &[LARGE, Call("common")]), "b", &[LARGE, Call("common")]);
    let linked = &entry(object, "apart", &[LARGE, SMALL]).function("common", 0, &[SMALL]).link();
    assert_eq!(users(linked, "common"), ["a", "b"]);
    assert!(overlap(linked, "a", "b") && overlap(linked, "common", "apart"));
    assert!(!overlap(linked, "common", "a") && !overlap(linked, "common", "b"));
}

#[test]
fn only_a_tepid_overlay_is_kept_from_lying_over_its_caller() {
    let lies_over = |body: &[Part]| {
        let object = entry(program(&[Call("outer"), Call("other")]), "outer", &[LARGE, Call("inner")]);
        let object = entry(object, "other", &[LARGE, Call("inner")]);
        overlap(&entry(object, "inner", body).link(), "outer", "inner")
    };
    let bodies: [&[Part]; 4] = [&[SMALL], &[LARGE], &[RARE, SMALL], &[TEPID, LARGE]];
    assert_eq!(bodies.map(lies_over), [true, true, true, false]);
}

/// Overlays `a` and `b` both call `each`, which calls through slot 12 of the vtable that it is given. `a` gives it the one
/// that has `first`, and `b` gives it `%table`, which `table_of_b` sets.
fn with_callbacks(table_of_b: &str) -> Linked {
    let object = entry(program(&[Call("a"), Call("b")]), "a", &[SMALL, Call("each")]);
    let mut object = entry(object, "b", &[SMALL, Call("each")]).function("each", 0, &[CALL_EAX]);
    let mut llvm_ir = String::new();
    for name in ["first", "second", "third"] {
        object = object.function(name, 0, &[LARGE]).data(&format!("{name}.table"), &[VTABLE_HEAD, Long(name)]);
        llvm_ir += &format!(
            "@{name}.table = private constant <{{ [12 x i8], ptr }}> <{{ [12 x i8] c\"\\00, \", ptr @{name} }}>, align 4\n\
             \ndefine void @{name}() {{\n  ret void\n}}\n"
        );
    }
    object.llvm_ir = format!(
        "{llvm_ir}\ndefine void @each(i32 %n, ptr align 4 %table) {{\n  %0 = getelementptr inbounds i8, ptr %table, i32 12\n  \
         %1 = load ptr, ptr %0, align 4, !invariant.load !3\n  call void %1()\n}}\n\
         \ndefine void @a() {{\n  call void @each(i32 1, ptr nonnull @first.table)\n}}\n\
         \ndefine void @b(ptr %given) {{\n  {table_of_b}\n  call void @each(i32 1, ptr %table)\n}}\n"
    );
    object.link()
}

#[test]
fn a_callback_is_needed_only_by_the_overlays_that_can_pass_it() {
    let of_b = |table_of_b: &str| {
        let linked = &with_callbacks(table_of_b);
        let needed_by = |overlay: &str| {
            ["first", "second", "third"].map(|name| users(linked, name).iter().any(|user| user == overlay))
        };
        assert_eq!(needed_by("a"), [true, false, false], "{table_of_b}");
        needed_by("b")
    };
    assert_eq!(of_b("%table = select i1 %c, ptr @second.table, ptr @third.table"), [false, true, true]);
    assert_eq!(of_b("%table = phi ptr [ @second.table, %x ], [ %table, %y ], [ null, %z ]"), [false, true, false]);
    assert_eq!(of_b("%table = phi ptr [ @second.table, %x ], [ %given, %y ]"), [true; 3]);
    assert_eq!(of_b("%table = load ptr, ptr %given, align 4"), [true; 3]);
    assert_eq!(of_b("%table = what cannot be read"), [true; 3]);
    assert_eq!(of_b("%table = phi ptr [ @second.table, %x ]\n  call what cannot be read"), [true; 3]);
}

#[test]
fn a_tiny_overlay_is_loaded_with_its_caller() {
    let object = entry(program(&[Call("outer")]), "outer", &[LARGE, Call("tiny")]);
    assert_eq!(users(&entry(object, "tiny", &[]).link(), "tiny"), ["outer", "tiny"]);
}

#[test]
fn what_a_pointer_can_reach_is_needed_where_it_is_called_and_not_where_it_is_taken() {
    let object = program(&[MOV_EAX, Long("callback"), Call("calls"), Call("other")]);
    let object = entry(entry(object, "calls", &[SMALL, CALL_EAX]), "other", &[LARGE, MOV_EAX, Long("callback")]);
    let linked = &object.function("callback", 0, &[Call("helper")]).function("helper", 0, &[SMALL]).link();
    assert_eq!(["callback", "helper"].map(|name| users(linked, name)), [["calls"]; 2]);
}

#[test]
fn what_resident_code_can_call_through_a_pointer_is_resident() {
    let object = entry(program(&[Call("cold"), CALL_EAX]), "cold", &[SMALL, MOV_EAX, Long("callback")]);
    assert_eq!(piece(&object.function("callback", 0, &[]).link(), "callback"), None);
}

#[test]
fn a_far_constant_that_holds_the_address_of_code_is_resident() {
    let object = entry(program(&[Call("cold")]), "cold", &[SMALL, MOV_EAX, Long("table")]);
    let linked = &object.far_table("table", &[Long("callback")]).function("callback", 0, &[]).link();
    assert_eq!(piece(linked, ".far.table"), None);
}

#[test]
fn the_text_of_a_caller_stays_unless_the_overlay_is_rare() {
    let object =
        entry(program(&[Call("outer")]), "outer", &[LARGE, MOV_EAX, Long("text"), Call("inner"), Call("rare")]);
    let object = entry(entry(object, "inner", &[LARGE]), "rare", &[RARE, LARGE]);
    assert_eq!(users(&object.far("text", &[1; 3000]).link(), ".far.text"), ["outer", "inner"]);
}

#[test]
fn code_lies_in_the_stack_that_only_another_overlay_reaches() {
    let link = |frame| {
        let object = entry(program(&[Call("wide"), Call("deep")]), "wide", &[LARGE, Call("shallow")]);
        let object = entry(object, "deep", &[SMALL, Call("work")]).function("work", 20_000, &[]);
        object.function("shallow", frame, &[]).link()
    };
    let linked = &link(2000);
    let place = piece(linked, "wide").unwrap().place;
    assert!(place.start > -22_000 && place.end < -2000 - 1536, "{place:?}");
    assert!(piece(linked, "deep").unwrap().place.start >= 0);
    assert!(piece(&link(10_000), "wide").unwrap().place.start >= 0);
}

#[test]
fn the_stack_bound_has_the_deeper_of_the_loader_and_the_work() {
    let bound = |frame| {
        let object = entry(program(&[Call("cold")]), "cold", &[Call("work")]);
        object.function("work", frame, &[]).link().summary.stack_bound
    };
    // Three calls lead to the work. The gate pushes a word, and two more calls lead from it to the loader's frame.
    assert_eq!([bound(0), bound(500)], [8 + 2 + 8 + 100, 12 + 500]);
}

#[test]
fn an_overlay_under_an_interrupt_handler_is_refused() {
    let object = program(&[]).code("irq.a", &[Call("cold"), Bytes(&[0xCF])]);
    entry(object, "cold", &[]).refused(&["interrupt handler", "`cold`"]);
}

#[test]
fn so_is_a_pointer_to_the_loader() {
    program(&[MOV_EAX, Long("overlay.open")]).refused(&["`main`", "overlay loader"]);
}
