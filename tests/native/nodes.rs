//! Callers whom the board gives one node number.

use super::*;

#[test]
fn two_rancho_callers_on_node_1_see_each_other_until_one_leaves() {
    let folder = Folder::empty();
    let arrive = |name: &str| {
        let mut call = folder.call(Wiring::Pipes, &format!("rancho /STDIO /CHARSET=CP437 /NODE=1 /NAME={name}"));
        rancho::to_room(call.wait_for("Press a key"));
        call
    };
    let mut ada = arrive("Ada");
    let mut ben = arrive("Ben");
    ben.send("p").wait_for("Node 1: #81 Ada");
    ada.send("p").wait_for("Node 1: #82 Ben");
    ben.end_input().ends(1);
    ada.send("p").wait_for("to yourself");
    let mut cy = arrive("Cy");
    cy.send("p").wait_for("Node 1: #81 Ada");
}
