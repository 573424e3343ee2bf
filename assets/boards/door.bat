@ECHO OFF
REM Runs <title> for a caller:   <batch> dropfile [switches]
REM Write a switch with a colon, as in /NODE:2, since DOS splits at an equals.
REM SETUP writes this file. Keep it in the door's folder, not in the board's.
REM Add no PAUSE or CTTY: nothing here may wait for a key or obey the caller.

REM The door's drive and folder.
<to door>

IF NOT EXIST <DOOR>.EXE GOTO MISSING
IF "%1"=="" GOTO HERE
<DOOR>.EXE /DROP=%1 %2 %3 %4 %5 %6 %7 %8 %9
GOTO BACK

:HERE
<alone>
GOTO BACK

:MISSING
ECHO <DOOR>.EXE is not there. Check the drive and folder in <batch>.

:BACK
REM Errorlevels 0 to 4 are ordinary ends of a call. For 5 and up, the cause
REM is on the screen and in DOORJAMB.LOG.

REM The board's drive and folder.
<to board>
