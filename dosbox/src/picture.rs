//! Draws a [`Screen`] as a VGA card would, with the font from the emulator's video ROM.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;

use crate::screen::COLUMNS;
use crate::{Cell, Drive, Machine, OrFail, Registers, Screen, drive};

const CELL_WIDTH: usize = 9;
const CELL_HEIGHT: usize = 16;
const CURSOR_LINES: [usize; 2] = [13, 14];
const UNDERLINE: usize = 15;

const PALETTE: [u32; 16] = [
    0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA, 0x555555, 0x5555FF, 0x55FF55,
    0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF,
];

static FONT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut machine = Machine::new(&Drive::new()).no_port().boot("REM").or_fail();
    let font = machine.probe().interrupt(0x10, Registers { ax: 0x1130, bx: 0x0600, ..Registers::default() });
    machine.probe().peek(font.es, font.bp, 256 * CELL_HEIGHT as u16)
});

impl Screen {
    /// Saves a picture 720 pixels wide, creating its folders. The first one boots a machine to read the font.
    #[track_caller]
    pub fn save_png(&self, path: impl AsRef<Path>) {
        self.png().and_then(|png| drive::write(path.as_ref(), &png)).or_fail();
    }

    fn png(&self) -> Result<Vec<u8>> {
        let width = COLUMNS * CELL_WIDTH;
        let height = self.cells().len() * CELL_HEIGHT;
        let pixels: Vec<u8> = (0..width * height).map(|at| self.pixel(at % width, at / width)).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(PALETTE.iter().flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1)).collect::<Vec<_>>());
        encoder.write_header()?.write_image_data(&pixels)?;
        Ok(file)
    }

    fn pixel(&self, x: usize, y: usize) -> u8 {
        let place = (y / CELL_HEIGHT, x / CELL_WIDTH);
        let line = y % CELL_HEIGHT;
        let dot = x % CELL_WIDTH;
        let cell = self.cell(place.0, place.1);
        let bits = FONT[usize::from(cell.byte) * CELL_HEIGHT + line];
        // The ninth dot repeats the eighth for the line-drawing characters alone.
        let in_glyph = (dot < 8 || (0xC0..0xE0).contains(&cell.byte)) && bits << dot.min(7) & 0x80 != 0;
        let in_cursor = self.cursor_visible && place == self.cursor && CURSOR_LINES.contains(&line);
        let in_underline = self.mono && cell.attribute & 7 == 1 && line == UNDERLINE;
        let cell = if self.mono { in_mono(cell) } else { cell };
        (if in_glyph || in_cursor || in_underline { cell.foreground() } else { cell.background() }) as u8
    }
}

/// A mono adapter has only invisible, reverse, normal and bright.
fn in_mono(cell: Cell) -> Cell {
    let attribute = match cell.attribute & 0x77 {
        plain @ (0x00 | 0x70) => plain,
        _ => 0x07 | cell.attribute & 0x08,
    };
    Cell { attribute, ..cell }
}
