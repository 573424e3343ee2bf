//! The file that comes out.

use crate::builder::*;

fn word(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn image(exe: &[u8]) -> &[u8] {
    &exe[word(exe, 8) * 16..]
}

#[test]
fn the_header_asks_for_just_the_memory_in_the_summary() {
    let linked = Builder::new().function("main", 100, &[]).bss("buffer", 5000).far("text", &[1; 777]).link();
    let exe = &linked.exe;
    let summary = linked.summary;
    assert_eq!((word(exe, 2), word(exe, 4) * 512, summary.exe as usize), (0, exe.len(), exe.len()));
    assert_eq!(word(exe, 10), word(exe, 12));
    assert_eq!(256 + image(exe).len() + word(exe, 10) * 16, summary.memory as usize);
    assert_eq!(256 + word(exe, 14) * 16 + word(exe, 16), summary.memory as usize);
    assert_eq!(256 + summary.code + summary.far + summary.data + summary.bss + summary.stack, summary.memory);
    assert_eq!(summary.bss, 5000);
    assert!((104 + 1536..104 + 1536 + 20).contains(&summary.stack), "{summary}");
}

#[test]
fn the_provided_symbols_describe_the_data_group() {
    let names = ["__dgroup", "__bss_start", "__bss_size", "__irq_stack_top", "__stack_floor", "__stack_top"];
    let object = Builder::new().function("main", 0, &[]).code("irq.a", &[PUSH_EAX, POP_EAX, Bytes(&[0xCF])]);
    let exe = object.data("table", &names.map(Word)).bss("buffer", 100).link().exe;
    let group = word(&exe, 14);
    let values = [0, 1, 2, 3, 4, 5].map(|index| word(image(&exe), group * 16 + 4 + 2 * index));
    assert_eq!(values, [group, 16, 100, 376, 376, 1920]);
    assert_eq!((word(&exe, 6), word(&exe, 28), word(&exe, 30)), (1, 4, group), "one fix-up, for __dgroup");
}

#[test]
fn a_segment_has_only_the_veneers_that_it_uses() {
    let swap = Bytes(&[0x66, 0x0F, 0xC8]);
    let mut object = Builder::new().function("main", 0, &[swap, swap, Call("plain")]).function("plain", 0, &[]);
    object.options.segment_limit = 1;
    let map = object.link().map;
    let veneers: Vec<_> = map.lines().filter(|line| line.ends_with("(veneers)")).collect();
    assert!(matches!(veneers[..], [only] if only.contains(" 13 ")), "{map}");
}

#[test]
fn the_command_writes_the_program_and_its_map() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let object = Builder::new().function("main", 24, &[]);
    std::fs::write(folder.join("command.o"), object.bytes()).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_doorjamb-linker"));
    assert!(
        command
            .current_dir(folder)
            .args(["command.o", "COMMAND.EXE", "--no-shrink"])
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(std::fs::read(folder.join("COMMAND.EXE")).unwrap(), object.link().exe);
    assert!(std::fs::read_to_string(folder.join("COMMAND.map")).unwrap().contains(" 24  main\n"));
}

#[test]
fn a_counted_loop_reaches_its_target_when_its_body_grows() {
    // Each call through a register grows by a byte, which takes the `loop` out of range.
    let body = [&[CALL_EAX; 40][..], &[Bytes(&[0xE2, -122_i8 as u8]), RET]].concat();
    let exe = Builder::new().code("main", &body).link().exe;
    let [low, high] = (-167_i16).to_le_bytes();
    assert_eq!(image(&exe)[4 + 160..][..8], [0xE2, 2, 0xEB, 3, 0xE9, low, high, 0xCB]);
}
