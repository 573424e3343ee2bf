#!/bin/sh
# Runs <title> for a caller:   <batch> dropfile [switches]
# /SETUP writes this file. Keep it in the door's folder.
drop=${1:?give the drop file or its folder}
shift
case $drop in
    /*) ;;
    *) drop=$PWD/$drop ;;
esac
cd "$(dirname "$0")" || exit 8
exec '<quoted start>' "/DROP=$drop" "$@"
