//! Turns a relocatable ELF object into a real-mode MZ executable.
