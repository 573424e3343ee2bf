//! Tables as ruled text, with cells wrapped to fit the screen.

use super::plain::{WIDTH, fill, wrapping};

/// The first row is the head. A table too wide for columns becomes a paragraph for each row.
pub fn draw(rows: &[Vec<String>], right_aligned: &[bool]) -> String {
    widths(rows).map_or_else(|| paragraphs(rows), |widths| ruled(rows, &widths, right_aligned))
}

fn height(row: &[String], widths: &[usize]) -> usize {
    row.iter().zip(widths).map(|(cell, &width)| textwrap::wrap(cell, wrapping(width)).len()).max().unwrap_or(0)
}

/// Starts each column at its longest word, and then widens whichever saves the most lines for its cost.
fn widths(rows: &[Vec<String>]) -> Option<Vec<usize>> {
    let columns = 0..rows.first()?.len();
    let longest_word = |column: usize| {
        rows.iter().flat_map(|row| row[column].split(' ')).map(|word| word.chars().count()).fold(1, usize::max)
    };
    let mut widths = Vec::from_iter(columns.clone().map(longest_word));
    let lines = |widths: &[usize]| rows.iter().map(|row| height(row, widths)).sum::<usize>();
    // Cells count too, or two columns that both wrap would each wait for the other.
    let cost = |widths: &[usize]| {
        let cells = rows.iter().flat_map(|row| row.iter().zip(widths));
        4 * lines(widths) + cells.map(|(cell, &width)| textwrap::wrap(cell, wrapping(width)).len()).sum::<usize>()
    };
    loop {
        let spare = WIDTH.checked_sub(widths.iter().sum::<usize>() + 3 * widths.len() + 1)?;
        let now = cost(&widths);
        let gains =
            columns.clone().flat_map(|column| (1..=spare).map(move |more| (column, more))).map(|(column, more)| {
                let mut wider = widths.clone();
                wider[column] += more;
                (1000 * (now - cost(&wider)) / more, wider)
            });
        match gains.max().filter(|(gain, _)| *gain > 0) {
            Some((_, wider)) => widths = wider,
            None => return Some(widths),
        }
    }
}

fn ruled(rows: &[Vec<String>], widths: &[usize], right_aligned: &[bool]) -> String {
    let rule = |[left, along, cross, right]: [&str; 4]| {
        format!("{left}{}{right}\n", Vec::from_iter(widths.iter().map(|width| along.repeat(width + 2))).join(cross))
    };
    // Where the first column wraps, only a rule tells where a row starts.
    let is_ruled = rows.iter().skip(1).any(|row| height(&row[..1], widths) > 1);
    let mut text = rule(["┌", "─", "┬", "┐"]);
    for (number, row) in rows.iter().enumerate() {
        match number {
            1 => text += &rule(["╞", "═", "╪", "╡"]),
            2.. if is_ruled => text += &rule(["├", "─", "┼", "┤"]),
            _ => {}
        }
        let cells = Vec::from_iter(row.iter().zip(widths).map(|(cell, &width)| textwrap::wrap(cell, wrapping(width))));
        for line in 0..height(row, widths) {
            for ((cell, &width), &right) in cells.iter().zip(widths).zip(right_aligned) {
                let words = cell.get(line).map_or("", |words| words);
                text += &if right { format!("│ {words:>width$} ") } else { format!("│ {words:width$} ") };
            }
            text += "│\n";
        }
    }
    text + &rule(["└", "─", "┴", "┘"])
}

fn paragraphs(rows: &[Vec<String>]) -> String {
    let paragraph = |row: &Vec<String>| {
        let cells = rows[0].iter().zip(row).enumerate().filter(|(_, (_, cell))| !cell.is_empty());
        let line = |(column, (head, cell)): (usize, (&String, &String))| {
            let text = if head.is_empty() { cell.clone() } else { format!("{head}: {cell}") };
            fill(&text, if column == 0 { "" } else { "    " }, "        ") + "\n"
        };
        String::from_iter(cells.map(line))
    };
    Vec::from_iter(rows.iter().skip(1).map(paragraph)).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(rows: &[[&str; 2]]) -> String {
        draw(&Vec::from_iter(rows.iter().map(|row| row.map(String::from).to_vec())), &[false, true])
    }

    #[test]
    fn a_small_table_is_no_wider_than_it_needs() {
        let lines = ["┌───────┬────┐", "│ A key │  N │", "╞═══════╪════╡", "│ x     │ 10 │", "└───────┴────┘", ""];
        assert_eq!(drawn(&[["A key", "N"], ["x", "10"]]), lines.join("\n"));
    }

    #[test]
    fn long_cells_wrap_and_lose_no_word() {
        let text = drawn(&[["A", "B"], [&"left ".repeat(30), &"right ".repeat(40)]]);
        assert!(text.lines().all(|line| (70..=WIDTH).contains(&line.chars().count())), "{text}");
        assert_eq!((text.matches("left").count(), text.matches("right").count()), (30, 40));
    }

    #[test]
    fn words_too_long_for_columns_make_paragraphs() {
        let word = "x".repeat(40);
        assert_eq!(drawn(&[["A", "B"], [&word, &word]]), format!("A: {word}\n    B: {word}\n"));
    }
}
