@ECHO OFF
REM A sample. Copy it to your board's folder, and edit the copy.
C:
CD \DOORS\BREED
REM Name the drop file, or the folder that the board writes it in.
BREED C:\BBS\
REM Errorlevels 0 to 4 are ordinary ends of a call. For 5 and up, the cause
REM is on the screen and in DOORJAMB.LOG.
CD \BBS
