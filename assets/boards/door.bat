@ECHO OFF
REM Runs Cover 11 for a caller:   CV11.BAT dropfile [switches]
REM Write a switch with a colon, as in /NODE:2, since DOS splits at an equals.
REM An upgrade replaces CV11.BA_, so copy it to CV11.BAT and edit the copy.
REM Keep the copy in the door's folder, and never in the board's.
REM Add no PAUSE or CTTY: nothing here may wait for a key or obey the caller.

REM Edit these two lines: the door's drive and folder.
C:
CD \DOORS\COVER11

IF NOT EXIST COVER11.EXE GOTO MISSING
IF "%1"=="" GOTO HERE
COVER11.EXE /DROP=%1 %2 %3 %4 %5 %6 %7 %8 %9
GOTO BACK

:HERE
{here}
GOTO BACK

:MISSING
ECHO COVER11.EXE is not there. Check the drive and folder in CV11.BAT.

:BACK
REM Errorlevels 0 to 4 are ordinary ends of a call. For 5 and up, the cause
REM is on the screen and in DOORJAMB.LOG.

REM Edit these two lines: the board's drive and folder.
C:
CD \BBS
