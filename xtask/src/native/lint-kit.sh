#!/bin/sh
# Cargo runs this with rustc's command line for each of our crates. The games have no code for a platform, and are
# linted for the host and for DOS, so here they are only compiled.
case $CARGO_PKG_NAME/$CARGO_BIN_NAME in
    doorjamb/?*) exec "$@" ;;
    *) exec clippy-driver "$@" ;;
esac
