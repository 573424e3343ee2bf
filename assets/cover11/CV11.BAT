@ECHO OFF
REM A sample. Copy it to your board's folder, and edit the copy.
REM Line 1 of COVER11.CFG names the drop file. With several nodes, have the
REM board pass its node's folder and add /DROP=%1 after COVER11.CFG.
C:
CD \DOORS\COVER11
COVER11 COVER11.CFG
REM Errorlevels 0 to 4 are ordinary ends of a call. For 5 and up, the cause
REM is on the screen and in DOORJAMB.LOG.
CD \BBS
