@ECHO OFF
REM A sample for a board that writes a drop file. Copy it to your board's
REM folder, and edit the copy. Searchlight needs no batch file.
C:
CD \SLGUPPY
SLGUPPY C:\BBS\
REM Errorlevels 0 to 4 are ordinary ends of a call. For 5 and up, the cause
REM is on the screen and in DOORJAMB.LOG.
CD \BBS
