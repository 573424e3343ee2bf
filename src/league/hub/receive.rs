//! Reading the members' packets.

use super::HubRun;
use super::roster::{Link, Roll, board_numbers};
use super::tables;
use super::transit::Transit;
use crate::door::disk::{self, File};
use crate::door::league::{BoardNumber, SHEET_BYTES};
use crate::door::stop::Stop;
use crate::league::channel::Hearing;
use crate::league::mailer::{Inbound, OWN_PACKET_TO_HUB, refuse};
use crate::league::membership::Standing;
use crate::league::packet::{Greeting, PacketReader, Section, Window};
use crate::league::parts::sheet_digest;
use crate::league::{LeagueGames, Run};
use crate::sys::{Open, Text};
use crate::{report, text};
use zerocopy::IntoBytes;

impl HubRun<'_, '_> {
    /// Reads the packets of a batch, and that of the hub's own board.
    #[inline(never)]
    pub fn read_batch<G: LeagueGames>(run: &mut Run, inbound: &Inbound) -> Result<(), Stop> {
        let roll = &mut Roll::new();
        let hub = &mut HubRun::open(run, roll)?;
        let mut transit = Transit::open()?;
        let today = hub.run.me.age;
        let is_sweeping = today != hub.run.me.office.swept;
        for number in [BoardNumber::zeros()].into_iter().chain(board_numbers()) {
            let is_due = number == hub.run.me.number() || is_sweeping && hub.roll.of(number).is_listed;
            if is_due || inbound.for_hub(number).next().is_some() {
                hub.serve::<G>(number, inbound, &mut transit)?;
            }
        }
        hub.save_transit(&mut transit)?;
        hub.run.me.office.swept = today;
        transit.close()
    }

    /// Reads one board's packets, and returns what waits for it if it has gone.
    #[inline(never)]
    fn serve<G: LeagueGames>(
        &mut self,
        number: BoardNumber,
        inbound: &Inbound,
        transit: &mut Transit,
    ) -> Result<(), Stop> {
        let link = &mut self.roster.link(number)?;
        let before = *link;
        let was_present = self.roll.of(number).is_present;
        for arrival in inbound.for_hub(number) {
            self.read_packet::<G>(link, &arrival.path(self.run.config), transit)?;
        }
        if number == self.run.me.number() {
            let counted = self.run.packets_read;
            self.read_packet::<G>(link, OWN_PACKET_TO_HUB, transit)?;
            self.run.packets_read = counted;
        }
        if link.standing() == Standing::None {
            return Ok(());
        }
        self.return_events(link, transit)?;
        let has_new_report = link.reports.as_bytes() != before.reports.as_bytes() || link.standings != before.standings;
        if has_new_report || was_present != self.roll.of(number).is_present {
            self.run.me.office.changes = self.run.me.office.changes.saturating_add(1);
        }
        if link.as_bytes() == before.as_bytes() { Ok(()) } else { transit.add_link(link) }
    }

    /// Reads a packet, and deletes it. If the power fails before it has been saved, the board sends it all again.
    #[inline(never)]
    fn read_packet<G: LeagueGames>(&mut self, link: &mut Link, path: &[u8], transit: &mut Transit) -> Result<(), Stop> {
        let Some(file) = File::find(path, Open::Read)? else { return Ok(()) };
        let mut packet = PacketReader::new(file)?;
        match self.admit(link, &mut packet)? {
            Some(cause) => refuse(path, cause),
            None => {
                self.run.packets_read += 1;
                self.read_contents::<G>(link, &mut packet, transit)?;
            }
        }
        drop(packet);
        self.run.go_on(disk::remove(path));
        Ok(())
    }

    /// Takes note of a packet, or gives the cause for which it is refused.
    #[inline(never)]
    fn admit(&mut self, link: &mut Link, packet: &mut PacketReader) -> Result<Option<Text>, Stop> {
        let today = self.run.me.age;
        if link.standing() == Standing::None {
            return Ok(Some(text!("is from a board that this hub has not invited")));
        }
        if !packet.is_sealed_by(&link.key)? {
            link.channel.refused = link.channel.refused.saturating_add(1);
            return Ok(Some(text!("has a wrong seal, so it is forged or damaged, or its board has an old key")));
        }
        match link.channel.hear(&packet.header, today) {
            Hearing::Old => return Ok(Some(text!("is a repeat, or has been overtaken by a later packet"))),
            Hearing::New => {}
            Hearing::ShowsRestore => {
                report!("{} has had packets that the hub does not remember; it is catching up", &link.board.name)
            }
        }
        if link.standing() == Standing::Invited {
            link.set_standing(Standing::Member);
            report!("{} has joined, as board {}", &link.board.name, link.board.number.number);
        }
        Ok(None)
    }

    #[inline(never)]
    fn read_contents<G: LeagueGames>(
        &mut self,
        link: &mut Link,
        packet: &mut PacketReader,
        transit: &mut Transit,
    ) -> Result<(), Stop> {
        let today = self.run.me.age;
        let Some(greeting) = packet.greeting::<Greeting>()? else { return Ok(()) };
        link.address = greeting.address;
        link.standings = greeting.standings;
        link.posts = greeting.posts;
        link.holds = greeting.holds;
        self.roll.note(link, today);
        let mut buffer = [0; SHEET_BYTES];
        let window = &mut Window::new(&mut buffer);
        while let Some((section, sheet)) = packet.next(window)? {
            match section {
                Section::Post(part) => self.take_events(link, part, sheet, transit)?,
                Section::Standings(_) if link.standing() == Standing::Out => {}
                Section::Standings(part) if part != 0 && sheet_digest(part, sheet) != link.reports.get(part) => {
                    tables::keep::<G>(&self.run.me, &self.for_games(), link, part, sheet)?;
                    link.reports.set(part, sheet_digest(part, sheet));
                }
                _ => {}
            }
        }
        let says = Standing::from_byte(greeting.standing);
        if matches!(says, Standing::Leaving | Standing::Out)
            && link.is_in_league()
            && link.board.number != self.run.me.number()
        {
            link.dismiss(today);
            report!("{} has left the league", &link.board.name);
        }
        link.owes_farewell = (link.standing() == Standing::Out && says != Standing::Out).into();
        self.roll.note(link, today);
        Ok(())
    }
}
